package supervisor

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// holdPeriod is how long an input stays with a supervisor that has stopped renewing its hold.
	holdPeriod = 3 * time.Second
	renewEvery = 500 * time.Millisecond
	renewAfter = 750 * time.Millisecond
	// freshFor is the age up to which an input cannot have been delivered to anyone else.
	freshFor = 2 * time.Second
)

// hold is a supervisor's temporary right to one input.
type hold struct {
	msg      jetstream.Msg
	seq      uint64
	delivery uint64
	// fresh says that no supervisor can have seen the input before.
	fresh   bool
	ctx     context.Context
	cancel  context.CancelCauseFunc
	renewed atomic.Pointer[time.Time]
}

// check reports a hold that has run out, as it has when the process was frozen or cut off.
func (h *hold) check() error {
	if time.Since(*h.renewed.Load()) >= holdPeriod {
		h.cancel(errLapsed)
		return errLapsed
	}
	return nil
}

// holds are all that one supervisor has.
type holds struct {
	conn    *nats.Conn
	working sync.WaitGroup

	mu     sync.Mutex
	all    map[*hold]struct{}
	closed bool
	// A NATS server that crashed may forget a delivery, so only inputs stored since the connection
	// was last seen to be made can be fresh.
	reconnects uint64
	connected  time.Time
}

func newHolds(conn *nats.Conn) *holds {
	return &holds{conn: conn, all: map[*hold]struct{}{}, reconnects: conn.Stats().Reconnects, connected: time.Now()}
}

func (hs *holds) add(work context.Context, msg jetstream.Msg) (*hold, bool) {
	meta, err := msg.Metadata()
	now, reconnects := time.Now(), hs.conn.Stats().Reconnects
	hs.mu.Lock()
	defer hs.mu.Unlock()
	if err != nil || hs.closed || len(hs.all) >= capacity {
		return nil, false
	}
	if reconnects != hs.reconnects {
		hs.reconnects, hs.connected = reconnects, now
	}
	h := &hold{msg: msg, seq: meta.Sequence.Stream, delivery: meta.NumDelivered}
	h.fresh = h.delivery == 1 && meta.Timestamp.After(hs.connected) && now.Sub(meta.Timestamp) < freshFor
	h.ctx, h.cancel = context.WithCancelCause(work)
	h.renewed.Store(&now)
	hs.all[h] = struct{}{}
	hs.working.Add(1)
	return h, true
}

func (hs *holds) remove(h *hold) {
	h.cancel(nil)
	hs.mu.Lock()
	delete(hs.all, h)
	hs.mu.Unlock()
	hs.working.Done()
}

// wait refuses new holds and waits for the present ones to end.
func (hs *holds) wait() {
	hs.mu.Lock()
	hs.closed = true
	hs.mu.Unlock()
	hs.working.Wait()
}

// renew keeps the holds alive until ctx ends.
func (hs *holds) renew(ctx context.Context) {
	ticker := time.NewTicker(renewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			hs.renewOnce()
		case <-ctx.Done():
			return
		}
	}
}

func (hs *holds) renewOnce() {
	hs.mu.Lock()
	due := slices.Collect(maps.Keys(hs.all))
	hs.mu.Unlock()
	sent := time.Now()
	due = slices.DeleteFunc(due, func(h *hold) bool {
		return h.check() != nil || sent.Sub(*h.renewed.Load()) < renewAfter || h.msg.InProgress() != nil
	})
	// A renewal counts only once the server is known to have read it.
	if len(due) > 0 && hs.conn.FlushTimeout(holdPeriod/2) == nil {
		for _, h := range due {
			h.renewed.Store(&sent)
		}
	}
}
