// Package retry repeats reads of JetStream, which fail or go unanswered while a cluster elects a leader.
package retry

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"
)

// patience outlasts an election.
const patience = 10 * time.Second

// Read calls read, giving each try the given time, until it succeeds or fails with one of the final
// errors, or until ten seconds have passed.
func Read[T any](ctx context.Context, each time.Duration, read func(context.Context) (T, error), final ...error) (T, error) {
	var last error
	value, _ := backoff.Retry(ctx, func() (value T, _ error) {
		try, cancel := context.WithTimeout(ctx, each)
		defer cancel()
		value, last = read(try)
		for _, err := range final {
			if errors.Is(last, err) {
				return value, nil
			}
		}
		return value, last
	}, backoff.WithBackOff(backoff.NewConstantBackOff(50*time.Millisecond)), backoff.WithMaxElapsedTime(patience))
	return value, last
}
