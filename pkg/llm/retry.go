package llm

import (
	"context"
	"errors"
	"math/rand/v2"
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
