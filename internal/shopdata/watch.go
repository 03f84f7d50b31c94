package shopdata

import (
	"context"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
)

// Copies read when a change is announced, and at this interval in case an announcement was lost.
// That needs no consumer, so there is nothing to rebuild when NATS restarts.
const pollEvery = time.Second

const (
	topicRelease = "released"
	topicUpdate  = "updated"
)

func (s *Store) announce(ctx context.Context, topic string) {
	if err := s.bus.Conn().Publish(s.bus.Subject("shopdata", topic), nil); err != nil {
		slog.WarnContext(ctx, "copies will see the change at their next poll", "error", err)
	}
}

// watcher wakes a reader when there may be something new.
type watcher struct {
	subscription *nats.Subscription
	announced    chan struct{}
}

func (s *Store) watch(topic string) (*watcher, error) {
	announced := make(chan struct{}, 1)
	subscription, err := s.bus.Conn().Subscribe(s.bus.Subject("shopdata", topic), func(*nats.Msg) {
		select {
		case announced <- struct{}{}:
		default:
		}
	})
	return &watcher{subscription, announced}, err
}

// wait reports false once ctx has ended.
func (w *watcher) wait(ctx context.Context, atMost time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-w.announced:
	case <-time.After(atMost):
	}
	return ctx.Err() == nil
}

func (w *watcher) stop() { _ = w.subscription.Unsubscribe() }
