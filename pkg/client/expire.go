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
		switch view, readErr := c.journal.Read(ctx, conversation, journal.Current); {
		case readErr == nil && idle(view, idleSince), errors.Is(readErr, journal.ErrErased): // or its erasure was interrupted
			err = c.journal.Erase(ctx, conversation)
		case readErr == nil, errors.Is(readErr, journal.ErrNoConversation): // a deposed leader may miss a record
			continue
		default:
			err = readErr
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
