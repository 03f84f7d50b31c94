package agent

import (
	"sync"
	"time"
)

// absence remembers since when an agent has been missing, so that only the first tasks to miss
// it spend their patience.
type absence struct {
	agents sync.Map // name to gap
}

type gap struct{ since, last time.Time }

// staleAbsence is how long a sighting of an agent's absence says something about the present.
const staleAbsence = 3 * time.Second

// note records that the agent has been missing for at least the given time, and returns for how long in all.
func (a *absence) note(name string, atLeast time.Duration) time.Duration {
	now := time.Now()
	g := gap{since: now.Add(-atLeast), last: now}
	if known, ok := a.agents.Load(name); ok && now.Sub(known.(gap).last) < staleAbsence && known.(gap).since.Before(g.since) {
		g.since = known.(gap).since
	}
	a.agents.Store(name, g)
	return now.Sub(g.since)
}

func (a *absence) clear(name string) { a.agents.Delete(name) }
