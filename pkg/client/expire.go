package client

import (
	"context"
	"errors"
	"time"

	"github.com/troupe/troupe/internal/journal"
)

// Expire erases each conversation whose turns have all settled and in which nothing has happened
// since the given time. It returns how many it erased.
func (c *Client) Expire(ctx context.Context, idleSince time.Time) (erased int, err error) {
	seen := map[string]bool{}
	for conversation, err := range c.journal.BegunBefore(ctx, idleSince) {
		if err != nil {
			return erased, err
		} else if seen[conversation] {
			continue
		}
		seen[conversation] = true
		// A conversation that cannot be found, yet has records, is one whose erasure was interrupted.
		view, err := c.journal.Read(ctx, conversation, journal.Current)
		if err == nil && !idle(view, idleSince) {
			continue
		} else if err == nil || errors.Is(err, journal.ErrNoConversation) {
			err = c.journal.Erase(ctx, conversation)
		}
		if err != nil {
			return erased, err
		}
		erased++
	}
	return erased, nil
}

func idle(view journal.View, since time.Time) bool {
	return view.Turns[len(view.Turns)-1].Status.Settled() && view.Inputs.Last().At.Before(since) && view.Log.Last().At.Before(since)
}
