package client

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// ErrOperatorOnly is the cause when a user edits an approval, or decides one of the operator's.
var ErrOperatorOnly = errors.New("only the operator may do that")

// Decide answers an approval, and returns the id of the turn, which then goes on. An approval that
// is unknown, or has been decided or withdrawn, is a Conflict.
func (v Conversation) Decide(ctx context.Context, d protocol.Decision) (turnID string, err error) {
	switch {
	case len(d.Text)+len(d.Arguments) > MaxTextBytes:
		return "", protocol.Errorf(protocol.TooLarge, "the decision is longer than %d bytes", MaxTextBytes)
	case len(d.Arguments) > 0 && !json.Valid(d.Arguments):
		return "", protocol.Errorf(protocol.Invalid, "arguments: they are not JSON")
	}
	err = v.update(ctx, func(view journal.View) error {
		approval, err := v.c.journal.OpenApproval(ctx, view, d.Approval)
		if err != nil {
			return err
		}
		if d.By != protocol.Operator && (approval.To != protocol.User || len(d.Arguments) > 0) {
			return protocol.Errorf(protocol.Invalid, "approval: %w", ErrOperatorOnly)
		}
		turnID = view.Turns[0].ID
		_, err = v.command(ctx, view, view.Turns[0], protocol.Event{Kind: protocol.ApprovalDecided, Decision: &d})
		return err
	})
	return turnID, err
}
