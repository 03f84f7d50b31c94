package llm

import (
	"sync"
	"time"
)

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
