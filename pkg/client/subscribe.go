package client

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/protocol"
)

// Notification is one event of one conversation.
type Notification struct {
	// Conversation is the correlation id.
	Conversation string
	// Sequence and Index place the event in the journal. Together they identify a repeat.
	Sequence uint64
	Index    int
	protocol.Event
}

// Subscribe hands every turn and task event of the deployment to handle, in order, until ctx ends
// or handle fails. The name keeps the subscriber's place: under it, a later call goes on where the
// last one stopped, and may repeat the last few events. A new name starts at the oldest event.
func (c *Client) Subscribe(ctx context.Context, name string, handle func(context.Context, Notification) error) error {
	if err := protocol.CheckName(name); err != nil {
		return err
	}
	consumer, err := c.journal.Stream().CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		// One record at a time keeps the order even across a failure.
		Durable: "subscriber-" + name, AckPolicy: jetstream.AckExplicitPolicy, MaxAckPending: 1, AckWait: 10 * time.Second,
	})
	if err != nil {
		return protocol.Errorf(protocol.Unavailable, "subscribe %s: %w", name, err)
	}
	records, err := consumer.Messages(jetstream.WithMessagesErrOnMissingHeartbeat(false))
	if err != nil {
		return protocol.Errorf(protocol.Unavailable, "subscribe %s: %w", name, err)
	}
	defer records.Stop()
	for {
		msg, err := records.Next(jetstream.NextContext(ctx))
		if err == nil {
			err = c.notify(ctx, msg, handle)
		}
		if ctx.Err() != nil && (err == nil || errors.Is(err, ctx.Err())) {
			return nil
		} else if err != nil {
			return fmt.Errorf("subscriber %s: %w", name, err)
		}
	}
}

func (c *Client) notify(ctx context.Context, msg jetstream.Msg, handle func(context.Context, Notification) error) error {
	meta, err := msg.Metadata()
	if err != nil {
		return err
	}
	entry, err := c.journal.Decode(ctx, meta.Sequence.Stream, msg.Data())
	if code := protocol.CodeOf(err); code == protocol.Invalid || code == protocol.NotFound {
		slog.WarnContext(ctx, "skipped a journal record", "error", err)
		return msg.Ack()
	}
	for i := 0; i < len(entry.Events) && err == nil; i++ {
		err = handle(ctx, Notification{Conversation: entry.Conversation, Sequence: entry.Seq, Index: i, Event: entry.Events[i]})
	}
	if err != nil {
		return errors.Join(err, msg.Nak())
	}
	return msg.Ack()
}
