package supervisor

import (
	"context"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// linger is how long a result that cost nothing may wait for others to share its record.
	linger = 100 * time.Millisecond
	// recordBytes is the size of task output past which events are written without waiting.
	recordBytes = 256 << 10
)

// runLog gathers a run's events and appends them to the journal.
type runLog struct {
	journal *journal.Journal
	// head is the last stored record, with the conversation, epoch, turn and run of the next.
	head   journal.Entry
	events []protocol.Event
	bytes  int
	// urgent says that the events must be stored before any further task is sent.
	urgent bool
	timer  *time.Timer
}

func (l *runLog) add(event protocol.Event) {
	if len(l.events) == 0 {
		l.timer.Reset(linger)
	}
	l.events = append(l.events, event)
	if event.Task != nil {
		l.bytes += len(event.Task.Output)
		l.urgent = l.urgent || l.bytes > recordBytes
	}
}

// write stores the gathered events as one record. journal.ErrConflict means that the run has been
// taken over or erased.
func (l *runLog) write(ctx context.Context, status protocol.Status) error {
	if len(l.events) == 0 {
		return nil
	}
	l.timer.Stop()
	record := protocol.Record{Prev: l.head.Seq, Turn: l.head.Turn, Status: status, Run: l.head.Run, Events: l.events}
	stored, err := l.journal.AppendLog(ctx, l.head.Conversation, l.head.Epoch, record)
	if err == nil {
		l.head.Seq, l.events, l.bytes, l.urgent = stored.Seq, nil, 0, false
	}
	return err
}
