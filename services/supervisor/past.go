package supervisor

import (
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// past is what earlier epochs of a run recorded.
type past struct {
	results map[string]*protocol.Task // by path
	answers []protocol.Decision       // made by a user's next message
	// spent is the whole run's usage, with the full allowance of each attempt whose end is unknown.
	spent protocol.Usage
	// turnUsage is what this turn's recorded tasks used.
	turnUsage protocol.Usage
	tasks     int
	running   time.Duration
	// idleStarts counts the epochs since the last recorded result.
	idleStarts int
	// acted says that this turn has begun a task with an effect.
	acted bool
	// history is what the run's last waiting turn left for the next, or nil.
	history []protocol.Exchange
}

func readPast(events []protocol.Event, turn int) past {
	p := past{results: make(map[string]*protocol.Task, len(events))}
	reserved := map[string]*protocol.Allowance{}
	var last time.Time
	for _, event := range events {
		switch event.Kind {
		case protocol.TurnStarted:
			p.idleStarts++
			p.forfeit(reserved)
			last = event.At
		case protocol.ApprovalDecided:
			p.answers = append(p.answers, *event.Decision)
		case protocol.TaskStarted:
			reserved[event.Task.Path] = event.Task.Allowance
			p.acted = p.acted || (event.Task.Effect && event.Turn == turn)
		case protocol.TaskEnded:
			delete(reserved, event.Task.Path)
			p.results[event.Task.Path] = event.Task
			p.spent, p.tasks, p.idleStarts = p.spent.Plus(event.Task.Usage), p.tasks+1, 0
			if event.Turn == turn {
				p.turnUsage = p.turnUsage.Plus(event.Task.Usage)
			}
		case protocol.TurnWaiting:
			p.idleStarts = 0
			if event.Turn < turn {
				p.history = event.Result.History
			}
		}
		if event.Task != nil && !last.IsZero() && event.At.After(last) {
			p.running, last = p.running+event.At.Sub(last), event.At
		}
	}
	p.forfeit(reserved)
	return p
}

func (p *past) forfeit(reserved map[string]*protocol.Allowance) {
	for _, allowance := range reserved {
		p.spent = p.spent.Plus(asUsage(allowance))
	}
	clear(reserved)
}
