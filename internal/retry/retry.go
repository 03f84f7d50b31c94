// Package retry repeats requests to JetStream, which fail or go unanswered while a cluster elects a leader.
package retry

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/nats-io/nats.go/jetstream"
)

// pace is the time for each try, between tries, and for all of them.
type pace struct{ each, pause, patience time.Duration }

// Read calls read, giving each try the given time, until it succeeds or fails with one of the final
// errors, or for ten seconds, which outlast an election.
func Read[T any](ctx context.Context, each time.Duration, read func(context.Context) (T, error), final ...error) (T, error) {
	return repeat(ctx, pace{each, 50 * time.Millisecond, 10 * time.Second}, read, func(err error) bool {
		return !slices.ContainsFunc(final, func(target error) bool { return errors.Is(err, target) })
	})
}

// A cluster that has only just formed has no leader at first, and then takes its own servers for
// offline. These are JetStream's codes for that.
const (
	noPeers  = 10005
	noLeader = 10008
)

// Conn is a NATS connection.
type Conn interface{ ConnectedClusterName() string }

// Open calls open, which finds or makes a stream, until a cluster no longer refuses or ignores it,
// for up to 30 s. A cluster may leave unanswered all but one of those who make a stream at once.
func Open[T any](ctx context.Context, conn Conn, open func(context.Context) (T, error)) (T, error) {
	if conn.ConnectedClusterName() == "" {
		return open(ctx)
	}
	return repeat(ctx, pace{3 * time.Second, 250 * time.Millisecond, 30 * time.Second}, open, func(err error) bool {
		refusal, refused := errors.AsType[*jetstream.APIError](err)
		return errors.Is(err, context.DeadlineExceeded) || refused && (refusal.ErrorCode == noPeers || refusal.ErrorCode == noLeader)
	})
}

// repeat returns what the last try gave, even if it is ctx that ended the tries.
func repeat[T any](ctx context.Context, p pace, try func(context.Context) (T, error), passing func(error) bool) (T, error) {
	var last error
	value, _ := backoff.Retry(ctx, func() (value T, _ error) {
		limited, cancel := context.WithTimeout(ctx, p.each)
		defer cancel()
		if value, last = try(limited); last != nil && passing(last) {
			return value, last
		}
		return value, nil
	}, backoff.WithBackOff(backoff.NewConstantBackOff(p.pause)), backoff.WithMaxElapsedTime(p.patience))
	return value, last
}
