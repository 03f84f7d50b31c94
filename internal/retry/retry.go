// Package retry repeats requests to JetStream, which fail or go unanswered while a cluster elects a leader.
package retry

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/nats-io/nats.go/jetstream"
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

// A cluster that has only just formed has no leader at first, and then takes its own servers for
// offline. These are JetStream's codes for that.
const (
	noPeers  = 10005
	noLeader = 10008

	formingPatience = 30 * time.Second
)

// WhileForming calls open until a new cluster no longer refuses or ignores it, for up to 30 s.
func WhileForming[T any](ctx context.Context, open func(context.Context) (T, error)) (T, error) {
	var last error
	value, _ := backoff.Retry(ctx, func() (value T, _ error) {
		try, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		value, last = open(try)
		refusal, refused := errors.AsType[*jetstream.APIError](last)
		if errors.Is(last, context.DeadlineExceeded) || refused && (refusal.ErrorCode == noPeers || refusal.ErrorCode == noLeader) {
			return value, last
		}
		return value, nil
	}, backoff.WithBackOff(backoff.NewConstantBackOff(250*time.Millisecond)), backoff.WithMaxElapsedTime(formingPatience))
	return value, last
}
