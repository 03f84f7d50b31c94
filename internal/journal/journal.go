// Package journal stores each conversation's events in one JetStream stream.
//
// A conversation has two chains of records: inputs, which clients append, and the log, which
// supervisors append. Each record names the one before it, and an append succeeds only if that is
// still the last. Reads follow those links, so their cost does not depend on the stream's size.
package journal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/retry"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

// NoKey stands in an input's subject when it has no idempotency key.
const NoKey = "-"

// Journal reads and writes a deployment's journal. It is safe for concurrent use.
type Journal struct {
	bus    *agent.Bus
	stream jetstream.Stream
	group  group
}

// Entry is a stored record. The zero Entry stands for an empty chain.
type Entry struct {
	Seq          uint64
	Conversation string
	Epoch        int
	protocol.Record

	id         string
	contentRef string
}

// Open opens the journal, and creates it if need be. Clients and supervisors open it before anything
// else, so this is where they wait for a new cluster.
func Open(ctx context.Context, bus *agent.Bus) (*Journal, error) {
	stream, err := retry.Open(ctx, bus.Conn(), func(ctx context.Context) (jetstream.Stream, error) { return openStream(ctx, bus) })
	if err != nil {
		return nil, fmt.Errorf("open the journal: %w", err)
	}
	return &Journal{bus: bus, stream: stream, group: group{conn: bus.Conn()}}, nil
}

func openStream(ctx context.Context, bus *agent.Bus) (jetstream.Stream, error) {
	name := bus.Name("journal")
	stream, err := bus.JetStream().Stream(ctx, name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	return bus.JetStream().CreateStream(ctx, jetstream.StreamConfig{
		Name: name, Subjects: []string{bus.Subjects().Journal()}, Replicas: bus.Replicas(),
		Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew,
		AllowAtomicPublish: true, AllowMsgTTL: true,
		// Direct reads are quicker, but any replica may answer them, however far behind.
		AllowDirect: bus.Replicas() == 1,
	})
}

// Stream returns the underlying stream, for making consumers.
func (j *Journal) Stream() jetstream.Stream { return j.stream }

// ConsumerName names the consumer through which a team's inputs reach supervisors.
func ConsumerName(team string) string { return "team-" + team }

// Decode reads a record as the stream delivered it.
func (j *Journal) Decode(ctx context.Context, seq uint64, data []byte) (Entry, error) {
	m, err := j.bus.Decode(ctx, data)
	entry := Entry{Seq: seq, Conversation: m.Conversation, Epoch: m.Epoch, id: m.ID, contentRef: m.ContentRef}
	if err == nil {
		if err = codec.Unmarshal(m.Content, &entry.Record); err != nil || len(entry.Events) == 0 {
			err = protocol.Errorf(protocol.Invalid, "its content is not a record with events")
		}
	}
	if err != nil {
		return entry, fmt.Errorf("journal record %d: %w", seq, err)
	}
	return entry, nil
}

// At returns the record at a stream sequence. It is NotFound if it has been erased.
func (j *Journal) At(ctx context.Context, seq uint64) (Entry, error) {
	msg, err := read(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) { return j.stream.GetMsg(ctx, seq) })
	if err != nil {
		return Entry{}, readError(err)
	}
	return j.Decode(ctx, seq, msg.Data)
}

// LastLog returns the head of a conversation's log.
func (j *Journal) LastLog(ctx context.Context, conversation string) (Entry, error) {
	return j.last(ctx, j.bus.Subjects().Log(conversation))
}

// LastInput returns a conversation's last input.
func (j *Journal) LastInput(ctx context.Context, conversation string) (Entry, error) {
	return j.last(ctx, j.allInputs(conversation))
}

// InputByKey returns the input that was appended under an idempotency key.
func (j *Journal) InputByKey(ctx context.Context, conversation, key string) (Entry, error) {
	return j.last(ctx, j.bus.Subjects().Inputs(conversation, "*", key))
}

func (j *Journal) allInputs(conversation string) string {
	return j.bus.Subjects().Inputs(conversation, "*", "*")
}

func (j *Journal) last(ctx context.Context, subject string) (Entry, error) {
	msg, err := read(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return j.stream.GetLastMsgForSubject(ctx, subject)
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return Entry{}, nil
	} else if err != nil {
		return Entry{}, readError(err)
	}
	return j.Decode(ctx, msg.Sequence, msg.Data)
}

func read(ctx context.Context, get func(context.Context) (*jetstream.RawStreamMsg, error)) (*jetstream.RawStreamMsg, error) {
	return retry.Read(ctx, time.Second, get, jetstream.ErrMsgNotFound, nats.ErrConnectionClosed)
}

// ErrNoConversation is the answer for a conversation that never was, or was erased.
var ErrNoConversation = protocol.Errorf(protocol.NotFound, "there is no such conversation")

// ErrErased is ErrNoConversation where the journal says why. It reads the same.
var ErrErased = fmt.Errorf("%w", ErrNoConversation)

func readError(err error) error {
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return ErrNoConversation
	}
	return protocol.Errorf(protocol.Unavailable, "read the journal: %w", err)
}

// walk visits from and then the records that step names, until it names none.
func (j *Journal) walk(ctx context.Context, from Entry, step func(Entry) (next uint64)) error {
	for entry := from; entry.Seq != 0; {
		next := step(entry)
		if next == 0 {
			break
		}
		var err error
		if entry, err = j.At(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

// Last returns the record's last event.
func (e Entry) Last() protocol.Event {
	if len(e.Events) == 0 {
		return protocol.Event{}
	}
	return e.Events[len(e.Events)-1]
}

// Erased reports whether this head of a log marks its conversation as erased.
func (e Entry) Erased() bool { return e.Last().Kind == protocol.Erased }
