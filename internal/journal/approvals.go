package journal

import (
	"context"

	"github.com/troupe/troupe/pkg/protocol"
)

var errNotOpen = protocol.Errorf(protocol.Conflict, "approval: it is not waiting for a decision")

// OpenApproval returns an undecided approval of the current turn, whose view it is given. The turn
// may be running again after the decision of another approval.
func (j *Journal) OpenApproval(ctx context.Context, current View, id string) (protocol.Approval, error) {
	if current.Log.Seq == 0 || current.Log.Status.Ended() {
		return protocol.Approval{}, errNotOpen
	}
	var asked []protocol.Approval
	answered := false
	err := j.walk(ctx, current.Log, func(e Entry) uint64 {
		for _, event := range e.Events {
			answered = answered || (event.Decision != nil && event.Decision.Approval == id)
		}
		if e.Status == protocol.StatusWaiting {
			asked = e.Last().Result.Approvals
		}
		if asked != nil || e.Prev == e.Run.Base {
			return 0
		}
		return e.Prev
	})
	if err != nil {
		return protocol.Approval{}, err
	}
	for _, input := range current.pending {
		event := input.Last()
		cancelled := event.Kind == protocol.CancelRequested && event.Turn == current.Log.Turn
		answered = answered || cancelled || (event.Decision != nil && event.Decision.Approval == id)
	}
	for _, approval := range asked {
		if approval.ID == id && !answered {
			return approval, nil
		}
	}
	return protocol.Approval{}, errNotOpen
}
