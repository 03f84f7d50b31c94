//go:build unix

package rig

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent"
)

// Record is a journal record as NATS holds it.
type Record struct {
	journal.Entry
	// Input tells what people sent from what supervisors wrote.
	Input  bool
	Stored time.Time
}

// Records returns the whole journal in the stream's order. Unlike the product, it does not follow
// the records' links, so it also finds any that no link leads to.
func Records(ctx context.Context, bus *agent.Bus) ([]Record, error) {
	j, err := journal.Open(ctx, bus)
	if err != nil {
		return nil, err
	}
	last := j.Stream().CachedInfo().State.LastSeq
	consumer, err := j.Stream().OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{})
	if err != nil {
		return nil, fmt.Errorf("read the journal: %w", err)
	}
	messages, err := consumer.Messages()
	if err != nil {
		return nil, fmt.Errorf("read the journal: %w", err)
	}
	defer messages.Stop()
	var records []Record
	for seq := uint64(0); seq < last; {
		msg, err := messages.Next(jetstream.NextContext(ctx))
		if err != nil {
			return nil, fmt.Errorf("read the journal after record %d of %d: %w", seq, last, err)
		}
		meta, err := msg.Metadata()
		if err != nil {
			return nil, err
		}
		seq = meta.Sequence.Stream
		entry, err := j.Decode(ctx, seq, msg.Data())
		if err != nil {
			return nil, err
		}
		records = append(records, Record{entry, msg.Subject() != bus.Subjects().Log(entry.Conversation), meta.Timestamp})
	}
	return records, nil
}
