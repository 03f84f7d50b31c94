package journal

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

// ErrConflict says that another writer has appended after the record's Prev.
var ErrConflict = protocol.Errorf(protocol.Conflict, "another writer got there first")

const retryPause = 50 * time.Millisecond

// AppendInput stores an input durably and returns it with its sequence. See AppendLog for errors.
func (j *Journal) AppendInput(ctx context.Context, conversation, team, key string, record protocol.Record) (Entry, error) {
	msg := nats.NewMsg(j.bus.Subjects().Inputs(conversation, team, key))
	msg.Header.Set(jetstream.ExpectedLastSubjSeqSubjHeader, j.allInputs(conversation))
	return j.append(ctx, msg, j.allInputs(conversation), Entry{Conversation: conversation, Record: record})
}

// AppendLog stores a log record durably and returns it with its sequence. It tries until the
// context ends, and stores the record at most once. After ErrConflict it is not stored; after any
// other error it may be.
func (j *Journal) AppendLog(ctx context.Context, conversation string, epoch int, record protocol.Record) (Entry, error) {
	msg := nats.NewMsg(j.bus.Subjects().Log(conversation))
	return j.append(ctx, msg, msg.Subject, Entry{Conversation: conversation, Epoch: epoch, Record: record})
}

func (j *Journal) append(ctx context.Context, msg *nats.Msg, chain string, entry Entry) (Entry, error) {
	entry.id = nuid.Next()
	content, err := codec.Marshal(&entry.Record)
	if err != nil {
		return entry, err
	}
	msg.Data, err = j.bus.Encode(ctx, protocol.AgentMessage{
		ID: entry.id, Type: protocol.Notification, Kind: protocol.KindRecord, Content: content,
		Conversation: entry.Conversation, Turn: protocol.TurnID(entry.Conversation, entry.Turn), Epoch: entry.Epoch,
	})
	if err != nil {
		return entry, err
	}
	msg.Header.Set(jetstream.ExpectedLastSubjSeqHeader, strconv.FormatUint(entry.Prev, 10))

	if entry.Seq, err = j.group.write(ctx, msg, chain); err == nil {
		return entry, nil
	}
	// A group fails as a whole, so only a write of its own tells whether this record is the cause.
	for ctx.Err() == nil {
		if entry.Seq, err = j.writeAlone(ctx, msg, chain, entry); err == nil || errors.Is(err, ErrConflict) {
			return entry, err
		}
		if outOfSpace(err) {
			break
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
		}
	}
	return entry, protocol.Errorf(protocol.Unavailable, "write the journal: %w", err)
}

// writeAlone publishes one record. A conflict may be with an earlier try whose answer was lost,
// so it reads back which record follows Prev.
func (j *Journal) writeAlone(ctx context.Context, msg *nats.Msg, chain string, mine Entry) (uint64, error) {
	seq, err := commit(ctx, j.bus.Conn(), msg)
	var refusal *jetstream.APIError
	if !errors.As(err, &refusal) || (refusal.ErrorCode != wrongLastSequence && refusal.ErrorCode != writeInFlight) {
		return seq, err
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	head, err := j.last(ctx, chain)
	if err != nil {
		return 0, err
	}
	if head.Seq == mine.Prev || (head.Seq != 0 && head.Seq < mine.Prev) {
		return 0, refusal // the other write is still on its way, or the answer came from a deposed leader
	}
	var follower Entry
	err = j.walk(ctx, head, func(e Entry) uint64 {
		if follower = e; e.Prev <= mine.Prev {
			return 0
		}
		return e.Prev
	})
	switch {
	case err == nil && follower.id == mine.id:
		return follower.Seq, nil
	case err == nil:
		return 0, ErrConflict
	default:
		return 0, err
	}
}

// JetStream's error codes.
const (
	wrongLastSequence     = jetstream.JSErrCodeStreamWrongLastSequence
	writeInFlight         = 10164
	accountFull           = 10002
	insufficientResources = 10023
	storageFull           = 10047
	storeFailed           = 10077
)

func outOfSpace(err error) bool {
	var refusal *jetstream.APIError
	if !errors.As(err, &refusal) {
		return false
	}
	code := refusal.ErrorCode
	return code == accountFull || code == insufficientResources || code == storageFull || code == storeFailed
}
