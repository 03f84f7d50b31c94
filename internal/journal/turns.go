package journal

import (
	"context"
	"slices"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// Current asks Read for the turns from the one that the log has reached.
const Current = 0

// View is a conversation's turns from some point on.
type View struct {
	// Turns are oldest first, and never empty.
	Turns []protocol.Turn
	// Inputs and Log are the heads of the two chains.
	Inputs, Log Entry

	pending []Entry // the inputs from the first turn's message on
}

// Turn returns the view's turn with the given number, or nil.
func (v View) Turn(number int) *protocol.Turn {
	if i := number - v.Turns[0].Number; i >= 0 && i < len(v.Turns) {
		return &v.Turns[i]
	}
	return nil
}

// Read returns a conversation's turns from the given number on, at about two reads a turn.
func (j *Journal) Read(ctx context.Context, conversation string, from int) (View, error) {
	// The log is read first, so that every turn in it has its message among the inputs.
	head, err := j.liveLog(ctx, conversation)
	if err != nil {
		return View{}, err
	}
	if from == Current {
		from = head.Turn
	}
	inputs, err := j.InputsSince(ctx, conversation, from)
	if err != nil {
		return View{}, err
	}
	view := View{Inputs: inputs[len(inputs)-1], Log: head, pending: inputs}
	for _, input := range inputs {
		if event := input.Last(); event.Kind == protocol.TurnAccepted {
			view.Turns = append(view.Turns, NewTurn(conversation, event))
		}
	}
	if len(view.Turns) == 0 {
		return View{}, ErrNoConversation
	}
	if err := j.walk(ctx, head, view.applyLog); err != nil {
		return View{}, err
	}
	for _, input := range inputs {
		view.applyPending(input.Last())
	}
	return view, nil
}

// NewTurn returns a turn as it stands when it has just been accepted.
func NewTurn(conversation string, accepted protocol.Event) protocol.Turn {
	m := accepted.Message
	return protocol.Turn{
		ID: protocol.TurnID(conversation, accepted.Turn), Number: accepted.Turn, Team: m.Team, Status: protocol.StatusQueued,
		Message: m.Text, Images: m.Images, TraceID: tracing.TraceID(m.Traceparent), CreatedAt: accepted.At,
	}
}

// applyLog takes records newest first, so the first word on a turn is the last.
func (v View) applyLog(record Entry) (next uint64) {
	for _, event := range slices.Backward(record.Events) {
		turn := v.Turn(event.Turn)
		switch {
		case turn == nil || turn.Status != protocol.StatusQueued:
		case event.Result != nil:
			turn.Settle(event.Result, event.At)
		default:
			turn.Status = protocol.StatusRunning
		}
	}
	if v.Turns[0].Status != protocol.StatusQueued || record.Turn < v.Turns[0].Number {
		return 0
	}
	return record.skipBack()
}

// applyPending shows the certain effect of an input that no supervisor has acted on yet.
func (v View) applyPending(input protocol.Event) {
	turn := v.Turn(input.Turn)
	if turn == nil {
		return
	}
	switch {
	case input.Kind == protocol.ApprovalDecided && turn.Status == protocol.StatusWaiting:
		if slices.ContainsFunc(turn.Approvals, func(a protocol.Approval) bool { return a.ID == input.Decision.Approval }) {
			turn.Status, turn.Reply = protocol.StatusRunning, ""
		}
	case input.Kind == protocol.CancelRequested && turn.Status == protocol.StatusWaiting:
		turn.Status = protocol.StatusRunning
	}
	if input.Kind == protocol.ApprovalDecided {
		turn.Approvals = slices.DeleteFunc(slices.Clone(turn.Approvals), func(a protocol.Approval) bool { return a.ID == input.Decision.Approval })
	}
}
