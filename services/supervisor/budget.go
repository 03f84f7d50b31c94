package supervisor

import (
	"time"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

var (
	errOutOfTasks = protocol.Errorf(protocol.LimitReached, "the turn has reached its limit on tasks")
	errOutOfTime  = protocol.Errorf(protocol.LimitReached, "the turn has reached its limit on time")
)

// budget shares a turn's limits among all its tasks, however they are nested.
type budget struct {
	limits   protocol.Limits
	deadline time.Time
	tasks    int
	spent    protocol.Usage
	reserved protocol.Usage
	// refusals counts tasks that a limit stopped, here or in their agent.
	refusals int
}

func newBudget(limits protocol.Limits, p past, ceilingReached bool) budget {
	if ceilingReached {
		limits.Tokens = 0
	}
	return budget{limits: limits, deadline: time.Now().Add(limits.Time - p.running), tasks: p.tasks, spent: p.spent}
}

// exhausted says why no further task may start, or returns nil.
func (b *budget) exhausted() *protocol.Error {
	switch {
	case b.tasks >= b.limits.Tasks:
		return errOutOfTasks
	case !time.Now().Before(b.deadline):
		return errOutOfTime
	default:
		return nil
	}
}

// grant returns a task's allowance, and reserves it if the task declares that it spends. It
// returns nil if the task should wait for others to hand back what they do not use.
func (b *budget) grant(task graph.Task) *protocol.Allowance {
	taken := b.spent.Plus(b.reserved)
	allowance := &protocol.Allowance{Tokens: max(0, b.limits.Tokens-taken.Tokens())}
	if b.limits.CostMicros > 0 {
		allowance.CostMicros = new(max(0, b.limits.CostMicros-taken.CostMicros))
	}
	if task.Tokens > 0 {
		short := allowance.Tokens < task.Tokens
		allowance.Tokens = min(allowance.Tokens, task.Tokens)
		if money := allowance.CostMicros; money != nil && task.CostMicros > 0 && *money >= task.CostMicros {
			*money = task.CostMicros
		} else if money != nil {
			short = true
		}
		if short && b.reserved != (protocol.Usage{}) {
			return nil
		}
		b.reserved = b.reserved.Plus(asUsage(allowance))
	}
	b.tasks++
	return allowance
}

// charge replaces a task's reservation with what it used.
func (b *budget) charge(res *result) {
	b.spent = b.spent.Plus(res.usage)
	if res.Tokens == 0 {
		return
	}
	held := asUsage(res.allowance)
	b.reserved.InputTokens -= held.InputTokens
	b.reserved.CostMicros -= held.CostMicros
}

func asUsage(a *protocol.Allowance) (u protocol.Usage) {
	if a != nil {
		u.InputTokens = a.Tokens
		if a.CostMicros != nil {
			u.CostMicros = *a.CostMicros
		}
	}
	return u
}
