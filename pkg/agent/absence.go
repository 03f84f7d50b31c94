package agent

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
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

// rejoinTime covers a process whose attempt to reach NATS hangs on a name or an address that has gone.
const rejoinTime = 15 * time.Second

// outage knows whether NATS may have just come back. Processes then rejoin it in no order, so an
// agent that is missing may only be behind its caller.
type outage struct {
	connected   time.Time
	reconnected atomic.Pointer[time.Time]
}

// watch is a nats.Option. It comes last, so as to keep a handler that the user has set.
func (o *outage) watch(options *nats.Options) error {
	theirs := options.ReconnectedCB
	options.ReconnectedCB = func(conn *nats.Conn) {
		o.reconnected.Store(new(time.Now()))
		if theirs != nil {
			theirs(conn)
		}
	}
	return nil
}

// recent holds after a reconnection, and in a new process for work that is older than the process.
func (o *outage) recent(accepted time.Time) bool {
	if at := o.reconnected.Load(); at != nil {
		return time.Since(*at) < rejoinTime
	}
	return !accepted.IsZero() && accepted.Before(o.connected) && time.Since(o.connected) < rejoinTime
}
