package supervisor

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// An input that must wait its turn is checked at growing intervals, and handed back after a while
// so that waiting inputs cannot fill a supervisor.
const (
	firstCheck  = 2 * time.Millisecond
	checkEvery  = 100 * time.Millisecond
	longestWait = 5 * time.Second
)

// input is a delivered journal record that a supervisor holds.
type input struct {
	*hold
	protocol.Event
	team         string
	conversation string
	seen         uint64
}

var errUnusable = errors.New("the record is not an input")

// serve returns nil once the journal shows that the input has been dealt with.
func (s *supervisor) serve(h *hold, team string) error {
	entry, err := s.journal.Decode(h.ctx, h.seq, h.msg.Data())
	if err != nil {
		return err
	}
	in := input{hold: h, Event: entry.Last(), team: team, conversation: entry.Conversation, seen: entry.Seen}
	if !in.usable(s.bus.Subjects()) {
		return errUnusable
	}
	ctx := tracing.WithConversation(h.ctx, in.conversation)
	if h.fresh && entry.Prev == 0 && in.Kind == protocol.TurnAccepted {
		// Nobody can have begun this conversation, so there is nothing to read and nobody to fence out.
		if err := s.begin(ctx, in, journal.Entry{}, unclaimed); !errors.Is(err, journal.ErrConflict) {
			return err
		}
	}
	began := time.Now()
	for pause := firstCheck; ; pause = min(2*pause, checkEvery) {
		err := s.act(ctx, in)
		// A conflict is always looked into: handing the input back would take it from its new holder.
		if again := errors.Is(err, journal.ErrConflict) || (errors.Is(err, errNotYet) && time.Since(began) < longestWait); !again {
			return err
		}
		select {
		case <-time.After(pause):
		case <-s.stopping.Done():
			return errHandOver
		}
	}
}

// usable guards against records that were published by hand.
func (in input) usable(subjects protocol.Subjects) bool {
	complete := in.Kind == protocol.CancelRequested ||
		(in.Kind == protocol.TurnAccepted && in.Message != nil) ||
		(in.Kind == protocol.ApprovalDecided && in.Decision != nil)
	return complete && in.Turn > 0 && strings.HasPrefix(in.msg.Subject(), subjects.Inputs(in.conversation, in.team, ""))
}

// act does what the input calls for, given where the conversation's log stands.
func (s *supervisor) act(ctx context.Context, in input) error {
	head, err := s.journal.LastLog(ctx, in.conversation)
	switch {
	case err != nil:
		return err
	case head.Seq < in.seen:
		return errNotYet // a deposed leader has answered
	case head.Erased():
		return s.journal.Erase(ctx, in.conversation) // this input may have arrived behind the eraser's back
	case head.Turn > in.Turn:
		return nil
	case head.Turn < in.Turn:
		return s.beforeTurn(ctx, in, head)
	case head.Status == protocol.StatusRunning:
		return s.duringTurn(ctx, in, head)
	case head.Status == protocol.StatusWaiting && in.Kind == protocol.CancelRequested:
		return s.withdraw(ctx, head)
	case head.Status == protocol.StatusWaiting && in.Kind == protocol.ApprovalDecided && awaits(head, in.Decision.Approval):
		return s.resume(ctx, in, head, nil)
	default:
		// Whoever wrote the result may have died before announcing it.
		announce(ctx, s.bus, head, head.Last())
		return nil
	}
}

func (s *supervisor) beforeTurn(ctx context.Context, in input, head journal.Entry) error {
	behind := head.Turn < in.Turn-1 || head.Status == protocol.StatusRunning
	switch {
	case in.Kind == protocol.CancelRequested && !behind && !awaitsOnlyOperator(head):
		return s.nudge(in)
	case in.Kind != protocol.TurnAccepted:
		return nil // the turn will read its cancellation when it begins
	case behind:
		return errNotYet
	case head.Status == protocol.StatusWaiting:
		return s.afterWaiting(ctx, in, head)
	default:
		return s.begin(ctx, in, head, claimed)
	}
}

func (s *supervisor) duringTurn(ctx context.Context, in input, head journal.Entry) error {
	switch {
	case head.Run.Wake == in.seq && in.delivery > head.Run.Delivery:
		return s.resume(ctx, in, head, nil)
	case head.Run.Wake == in.seq:
		return errHeld
	case in.Kind == protocol.CancelRequested:
		return s.nudge(in)
	case in.Kind == protocol.ApprovalDecided:
		return errNotYet
	default:
		return nil // the turn has waited since, and a decision's holder now drives it
	}
}

// nudge tells the turn's supervisor of a cancellation, which is held until the turn has ended.
func (s *supervisor) nudge(in input) error {
	if err := s.bus.Conn().Publish(s.bus.Subjects().Cancel(protocol.TurnID(in.conversation, in.Turn)), nil); err != nil {
		return err
	}
	return errNotYet
}

// release tells the consumer what became of an input. If the word is lost, the input is delivered
// again after the hold period, which is always safe.
func (s *supervisor) release(h *hold, err error) {
	switch {
	case err == nil:
		_ = h.msg.Ack()
	case errors.Is(err, errHeld), errors.Is(err, errLapsed):
		// Any word now would act on the hold of whoever has the input.
	case errors.Is(err, errHandOver):
		_ = h.msg.Nak()
	case errors.Is(err, errNotYet), errors.Is(err, errElsewhere):
		_ = h.msg.NakWithDelay(checkEvery)
	case errors.Is(err, errLater):
		_ = h.msg.NakWithDelay(2 * time.Second)
	case errors.Is(err, errUnusable):
		slog.Warn("dropped a journal record", "sequence", h.seq, "error", err)
		_ = h.msg.Term()
	case protocol.CodeOf(err) == protocol.Invalid:
		// A newer build may have written it, and may be about to take this one's place.
		slog.Warn("cannot read a journal record", "sequence", h.seq, "error", err)
		_ = h.msg.NakWithDelay(min(time.Duration(h.delivery)*time.Second, time.Hour))
	default:
		slog.Warn("a turn will be tried again", "sequence", h.seq, "error", err)
		_ = h.msg.NakWithDelay(time.Second)
	}
}
