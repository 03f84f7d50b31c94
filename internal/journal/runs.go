package journal

import (
	"context"
	"slices"

	"github.com/troupe/troupe/pkg/protocol"
)

// RunLog is all that is needed to rebuild a run.
type RunLog struct {
	// Origin is the message that began the run. Its Input has the history and memory that the run began with.
	Origin protocol.Message
	// Events are oldest first, beginning with any results that a fork took over.
	Events []protocol.Event
}

// NewRunLog returns the log of a run that a message begins after the given head of the log.
func NewRunLog(accepted protocol.Event, base Entry) RunLog {
	log := RunLog{Origin: *accepted.Message}
	if before := base.Last().Result; before != nil {
		if log.Origin.History == nil {
			log.Origin.History = before.History
		}
		log.Origin.Memory = before.Memory
	}
	if fork := log.Origin.Fork; fork != nil {
		for i := range fork.Tasks {
			log.Events = append(log.Events, protocol.Event{Kind: protocol.TaskEnded, Turn: accepted.Turn, At: accepted.At, Task: &fork.Tasks[i]})
		}
	}
	return log
}

// LoadRun reads the run that a log record belongs to, up to that record.
func (j *Journal) LoadRun(ctx context.Context, head Entry) (RunLog, error) {
	var records []Entry
	var base Entry
	err := j.walk(ctx, head, func(e Entry) uint64 {
		if e.Seq == head.Run.Base {
			base = e
			return 0
		}
		records = append(records, e)
		return e.Prev
	})
	if err != nil {
		return RunLog{}, err
	}
	origin, err := j.At(ctx, head.Run.Message)
	if err != nil {
		return RunLog{}, err
	}
	log := NewRunLog(origin.Last(), base)
	for _, record := range slices.Backward(records) {
		log.Events = append(log.Events, record.Events...)
	}
	return log, nil
}

// LogOfTurn returns the last log record of a turn, or the zero Entry if it has not begun.
func (j *Journal) LogOfTurn(ctx context.Context, conversation string, turn int) (Entry, error) {
	head, err := j.liveLog(ctx, conversation)
	if err != nil || head.Turn < turn {
		return Entry{}, err
	}
	var found Entry
	err = j.walk(ctx, head, func(e Entry) uint64 {
		if e.Turn <= turn {
			found = e
			return 0
		}
		return e.skipBack()
	})
	return found, err
}

// skipBack returns the record before this one, or before its whole run if that lies within one turn.
func (e Entry) skipBack() uint64 {
	if e.Run.Turn == e.Turn {
		return e.Run.Base
	}
	return e.Prev
}

func (j *Journal) liveLog(ctx context.Context, conversation string) (Entry, error) {
	head, err := j.LastLog(ctx, conversation)
	if err == nil && head.Erased() {
		return Entry{}, ErrErased
	}
	return head, err
}

// InputsSince returns a conversation's inputs from the message of the given turn on, oldest first.
func (j *Journal) InputsSince(ctx context.Context, conversation string, turn int) ([]Entry, error) {
	head, err := j.LastInput(ctx, conversation)
	if err != nil {
		return nil, err
	}
	if head.Seq == 0 {
		return nil, ErrNoConversation
	}
	var inputs []Entry
	err = j.walk(ctx, head, func(e Entry) uint64 {
		inputs = append(inputs, e)
		if event := e.Last(); event.Kind == protocol.TurnAccepted && event.Turn <= turn {
			return 0
		}
		return e.Prev
	})
	slices.Reverse(inputs)
	return inputs, err
}
