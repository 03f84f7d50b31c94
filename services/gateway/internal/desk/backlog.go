package desk

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/pkg/client"
)

const (
	// maxBacklog is how many unfinished turns a team may have before new conversations are turned away.
	maxBacklog   = 20_000
	backlogCheck = time.Second
)

// backlog knows roughly how far behind each team is, without making a request wait to find out.
type backlog struct {
	teams sync.Map // name to *reading
}

type reading struct{ turns, takenAt atomic.Int64 }

func (b *backlog) admit(c *client.Client, team string) error {
	known, ok := b.teams.Load(team)
	if !ok {
		known, _ = b.teams.LoadOrStore(team, &reading{})
	}
	r, now := known.(*reading), time.Now().UnixNano()
	if taken := r.takenAt.Load(); now-taken > int64(backlogCheck) && r.takenAt.CompareAndSwap(taken, now) {
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), backlogCheck)
			defer cancel()
			if turns, err := c.Backlog(ctx, team); err == nil {
				r.turns.Store(int64(turns))
			}
		}()
	}
	if r.turns.Load() >= maxBacklog {
		return Refuse(http.StatusServiceUnavailable, "too many messages are waiting; try again shortly")
	}
	return nil
}
