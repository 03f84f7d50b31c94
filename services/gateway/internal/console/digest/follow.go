package digest

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	retryPause = time.Second
	// readAhead bounds the memory of records that have been fetched but not applied.
	readAhead = 8 << 20
)

// Follower keeps a Digest in step with the journal.
type Follower struct {
	*Digest
	bus  *agent.Bus
	next uint64

	caughtUp chan struct{}
	catchUp  func()
}

// Follow reads the journal from its start, in the background, until ctx ends.
func Follow(ctx context.Context, bus *agent.Bus) *Follower {
	f := &Follower{Digest: New(), bus: bus, next: 1, caughtUp: make(chan struct{})}
	f.catchUp = sync.OnceFunc(func() { close(f.caughtUp) })
	go func() {
		for err := f.read(ctx); ctx.Err() == nil; err = f.read(ctx) {
			slog.WarnContext(ctx, "the console cannot read the journal; trying again", "error", err)
			select {
			case <-time.After(retryPause):
			case <-ctx.Done():
			}
		}
	}()
	return f
}

// CaughtUp is closed once the digest holds all that the journal held when Follow was called.
func (f *Follower) CaughtUp() <-chan struct{} { return f.caughtUp }

// read goes on from the last record that was applied, until it meets an error.
func (f *Follower) read(ctx context.Context) error {
	j, err := journal.Open(ctx, f.bus)
	if err != nil {
		return err
	}
	state := j.Stream().CachedInfo().State
	consumer, err := j.Stream().OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: f.next})
	if err != nil {
		return err
	}
	messages, err := consumer.Messages(jetstream.PullMaxBytes(readAhead))
	if err != nil {
		return err
	}
	defer messages.Stop()
	if state.Msgs == 0 {
		f.catchUp()
	}
	for {
		msg, err := messages.Next(jetstream.NextContext(ctx))
		if err != nil {
			return err
		}
		place, err := msg.Metadata()
		if err != nil {
			return err
		}
		switch entry, err := j.Decode(ctx, place.Sequence.Stream, msg.Data()); {
		case err == nil:
			f.Apply(entry)
		case protocol.CodeOf(err) == protocol.Unavailable:
			return err
		case protocol.CodeOf(err) != protocol.NotFound: // which is a record that is being erased
			slog.WarnContext(ctx, "the console leaves out a record", "error", err)
		}
		f.next = place.Sequence.Stream + 1
		if f.next > state.LastSeq || place.NumPending == 0 {
			f.catchUp()
		}
	}
}
