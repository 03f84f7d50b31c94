package llm

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	maxAttempts  = 3
	firstBackoff = 200 * time.Millisecond
)

// errReworded asks for another attempt at once, because the request will differ. Each cause of it
// can occur only a few times in a call.
var errReworded = errors.New("the request was reworded")

// retry runs attempt until it succeeds or fails for good. It starts no attempt after patience has passed.
func (m *Model) retry(ctx context.Context, patience time.Duration, attempt func(context.Context) error) error {
	giveUp := time.Now().Add(patience)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(giveUp) {
		giveUp = deadline
	}
	for failures := 0; ; {
		err := attempt(ctx)
		if errors.Is(err, errReworded) {
			continue
		}
		var f *fault
		if !errors.As(err, &f) {
			return err
		}
		backoff := firstBackoff << failures
		wait := f.retryAfter + backoff/2 + rand.N(backoff/2)
		failures++
		if !f.transient || failures == maxAttempts || time.Until(giveUp) < wait {
			m.breaker.rest(time.Now(), f)
			return m.failed(f.Error())
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return protocol.AsError(ctx.Err())
		}
	}
}

const (
	breakerFailures = 8
	breakerRest     = 2 * time.Second
)

// breaker spares a server that is down. While it is open, one request in each rest goes through.
type breaker struct {
	mu       sync.Mutex
	failures int       // in a row
	heard    time.Time // when any request last got output
	until    time.Time // zero while closed
	asked    time.Time // the end of a Retry-After that was too long to wait for
	reason   string
}

// refuses reports whether a request must not be sent now, and the failure that is the reason.
func (b *breaker) refuses(now time.Time) (string, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.Before(b.until) || now.Before(b.asked) {
		return b.reason, true
	}
	if now.Before(b.until.Add(breakerRest)) { // any later, and there is no crowd to hold back
		b.until = now.Add(breakerRest)
	}
	return "", false
}

// hear notes that the server is producing output.
func (b *breaker) hear(now time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.heard, b.until = now, time.Time{}
}

// record takes the outcome of a request. One silence opens the breaker if the server said nothing
// to anyone all that time, so that a turn does not wait for it twice.
func (b *breaker) record(began, now time.Time, f *fault) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if f == nil || !f.transient && !f.silent && !f.barred {
		b.failures, b.heard, b.until = 0, now, time.Time{}
		return
	}
	b.failures++
	if b.failures >= breakerFailures || f.silent && b.heard.Before(began) {
		b.until, b.reason = now.Add(breakerRest), f.Error()
	}
}

// rest makes later calls honour a Retry-After that this one did not wait for.
func (b *breaker) rest(now time.Time, f *fault) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if f.retryAfter > 0 {
		b.asked, b.reason = now.Add(f.retryAfter), f.Error()
	}
}
