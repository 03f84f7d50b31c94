package client

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// Conversation refers to a conversation, which may not exist: then its methods are NotFound.
type Conversation struct {
	c  *Client
	id string // the correlation id
}

// Conversation refers to a conversation by the secret id that its user holds.
func (c *Client) Conversation(conversationID string) Conversation {
	return Conversation{c, protocol.Correlate(conversationID)}
}

// Correlated refers to a conversation by its correlation id, as logs and notifications name it.
// That id is no secret, so offer this to operators only.
func (c *Client) Correlated(correlationID string) Conversation {
	if !protocol.IsCorrelationID(correlationID) {
		return c.Conversation("") // never issued
	}
	return Conversation{c, correlationID}
}

// Turns returns all the turns, oldest first.
func (v Conversation) Turns(ctx context.Context) ([]protocol.Turn, error) {
	view, err := v.c.journal.Read(ctx, v.id, 1)
	return view.Turns, err
}

// Cancel asks for all unfinished turns to be cancelled. A turn keeps the text that it had
// streamed. One that was about to end may complete all the same.
func (v Conversation) Cancel(ctx context.Context) error {
	return v.update(ctx, func(view journal.View) error {
		_, err := v.cancelAll(ctx, view, slices.DeleteFunc(view.Turns, func(t protocol.Turn) bool { return t.Status.Ended() }))
		return err
	})
}

// cancelAll goes newest first, so that no queued turn starts when the one before it ends.
func (v Conversation) cancelAll(ctx context.Context, view journal.View, turns []protocol.Turn) (_ journal.Entry, err error) {
	for _, turn := range slices.Backward(turns) {
		if view.Inputs, err = v.command(ctx, view, turn, protocol.Event{Kind: protocol.CancelRequested}); err != nil {
			return view.Inputs, err
		}
		// The supervisor that is handed the record does this too, but later.
		_ = v.c.bus.Conn().Publish(v.c.bus.Subjects().Cancel(turn.ID), nil)
	}
	return view.Inputs, nil
}

// update reads the conversation's unfinished end and changes it, again if another writer comes between.
func (v Conversation) update(ctx context.Context, change func(journal.View) error) error {
	ctx, cancel := context.WithTimeout(ctx, acceptTimeout)
	defer cancel()
	for {
		view, err := v.c.journal.Read(ctx, v.id, journal.Current)
		if err == nil {
			err = change(view)
		}
		if !errors.Is(err, journal.ErrConflict) {
			return err
		}
	}
}

func (v Conversation) command(ctx context.Context, view journal.View, turn protocol.Turn, event protocol.Event) (journal.Entry, error) {
	event.Turn, event.At = turn.Number, time.Now()
	record := protocol.Record{Prev: view.Inputs.Seq, Turn: view.Inputs.Turn, Seen: view.Log.Seq, Events: []protocol.Event{event}}
	return v.c.journal.AppendInput(ctx, v.id, turn.Team, journal.NoKey, record)
}

// Erase removes the conversation's messages and photos for good, and stops any running turn.
// After an error, calling it again finishes the job.
func (v Conversation) Erase(ctx context.Context) error {
	last, err := v.c.journal.LastInput(ctx, v.id)
	if err != nil {
		return err
	}
	head, err := v.c.journal.LastLog(ctx, v.id)
	if err != nil {
		return err
	}
	if last.Seq == 0 && head.Seq == 0 {
		return journal.ErrNoConversation
	}
	err = v.c.journal.Erase(ctx, v.id)
	for turn := max(head.Turn, 1); turn <= last.Turn; turn++ {
		// If this is lost, the turn stops at its next write.
		_ = v.c.bus.Conn().Publish(v.c.bus.Subjects().Cancel(protocol.TurnID(v.id, turn)), nil)
	}
	if err == nil && last.Seq == 0 {
		return journal.ErrNoConversation // it was erased before
	}
	return err
}
