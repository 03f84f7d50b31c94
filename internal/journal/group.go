package journal

import (
	"context"
	"errors"
	"maps"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/warm"
)

const (
	// NATS takes 1,000 messages in a batch. The byte limit keeps one sync from holding up many turns.
	maxGroupRecords = 500
	maxGroupBytes   = 4 << 20
	// A batch costs NATS about three syncs, as it stages it on disk, so fewer records go one by one.
	minGroupRecords = 4
	commitTimeout   = 2 * time.Second
)

// group sends the records that arrive during one write together in the next, as an atomic batch,
// whose records NATS syncs to disk together.
type group struct {
	conn    *nats.Conn
	mu      sync.Mutex
	queue   []*write
	writing bool
}

type write struct {
	ctx   context.Context
	msg   *nats.Msg
	chain string
	seq   uint64
	done  chan error
}

func (g *group) write(ctx context.Context, msg *nats.Msg, chain string) (uint64, error) {
	w := &write{ctx: ctx, msg: msg, chain: chain, done: make(chan error, 1)}
	g.mu.Lock()
	g.queue = append(g.queue, w)
	if !g.writing {
		g.writing = true
		warm.Go(g.drain)
	}
	g.mu.Unlock()
	select {
	case err := <-w.done:
		return w.seq, err
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func (g *group) drain() {
	for batch := g.next(); len(batch) > 0; batch = g.next() {
		last, err := g.send(batch)
		for i, w := range batch {
			w.seq = last - uint64(len(batch)-1-i) // a batch is stored without gaps
			w.done <- err
		}
	}
}

// next takes the next batch from the queue. An empty one ends the writing goroutine.
func (g *group) next() (batch []*write) {
	g.mu.Lock()
	defer g.mu.Unlock()
	most := maxGroupRecords
	if len(g.queue) < minGroupRecords {
		most = 1
	}
	// NATS checks a wildcard expectation against the stream, not against the rest of the batch, so
	// two inputs of one conversation would both be stored.
	chains := map[string]bool{}
	for bytes := 0; len(g.queue) > 0 && len(batch) < most && bytes < maxGroupBytes; g.queue = g.queue[1:] {
		if w := g.queue[0]; chains[w.chain] {
			break
		} else if w.ctx.Err() == nil {
			chains[w.chain] = true
			batch, bytes = append(batch, w), bytes+len(w.msg.Data)
		}
		g.queue[0] = nil
	}
	g.writing = len(batch) > 0
	return batch
}

func (g *group) send(batch []*write) (lastSeq uint64, err error) {
	if len(batch) == 1 {
		return commit(context.Background(), g.conn, batch[0].msg)
	}
	id := nuid.Next()
	var msg *nats.Msg
	for i, w := range batch {
		if msg != nil {
			if err := g.conn.PublishMsg(msg); err != nil {
				return 0, err
			}
		}
		msg = &nats.Msg{Subject: w.msg.Subject, Data: w.msg.Data, Header: maps.Clone(w.msg.Header)}
		msg.Header.Set("Nats-Batch-Id", id)
		msg.Header.Set("Nats-Batch-Sequence", strconv.Itoa(i+1))
	}
	msg.Header.Set("Nats-Batch-Commit", "1")
	return commit(context.Background(), g.conn, msg)
}

// commit publishes a message and waits for JetStream's word that it is stored.
func commit(ctx context.Context, conn *nats.Conn, msg *nats.Msg) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	reply, err := conn.RequestMsgWithContext(ctx, msg)
	if err != nil {
		return 0, err
	}
	var ack struct {
		Seq   uint64              `json:"seq"`
		Error *jetstream.APIError `json:"error"`
	}
	switch err := codec.Unmarshal(reply.Data, &ack); {
	case err != nil:
		return 0, err
	case ack.Error != nil:
		return 0, ack.Error
	case ack.Seq == 0:
		return 0, errors.New("JetStream's answer holds no sequence")
	}
	return ack.Seq, nil
}
