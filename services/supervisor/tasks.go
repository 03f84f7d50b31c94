package supervisor

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// requiredPatience is how long a task with no fallback waits for an absent agent.
	requiredPatience = 30 * time.Second
	// maxRefusals stops a graph that goes on issuing tasks although each is refused.
	maxRefusals = 2000
	// maxOutput leaves room in one journal record for several results.
	maxOutput = agent.MaxContent / 16
	// guessedTokens stands for the fixed prompt and the output of a task that never reported its usage.
	guessedTokens = 500
)

// unreported are the ways in which a task can end with nothing heard of what it spent.
var unreported = []protocol.Code{protocol.Cancelled, protocol.Timeout, protocol.Lost}

// granted is a task that has its allowance and is about to be sent.
type granted struct {
	graph.Task
	allowance *protocol.Allowance
}

type result struct {
	granted
	output []byte
	err    *protocol.Error
	usage  protocol.Usage
	notes  map[string]string
	took   time.Duration
}

// advance gives the graph every result that is known without an agent, and returns the tasks that
// may now be sent. An error ends the run.
func (r *run) advance() (ready []granted, err error) {
	for {
		tasks, signals := r.graph.Next()
		r.live.signal(signals)
		for _, task := range tasks {
			if err := r.place(task); err != nil {
				return nil, err
			}
		}
		if len(tasks) > 0 {
			continue
		}
		if len(r.queued) == 0 || r.graph.Done() {
			return ready, nil
		}
		task := r.queued[0]
		if refusal := r.budget.exhausted(); refusal != nil {
			if r.budget.refusals >= maxRefusals {
				return nil, refusal
			}
			r.queued = r.queued[1:]
			r.end(&result{Task: task, err: refusal})
			continue
		}
		allowance := r.budget.grant(task)
		if allowance == nil {
			return ready, nil
		}
		r.queued = r.queued[1:]
		ready = append(ready, r.admit(granted{task, allowance}))
	}
}

// place resolves a new task from the journal, or puts it with those that wait for a person or an agent.
func (r *run) place(task graph.Task) error {
	if recorded := r.past.results[task.Path]; recorded != nil {
		if recorded.Agent != task.Agent {
			return fmt.Errorf("task %s was for %q and is now for %q: the graph changed but not its version", task.Path, recorded.Agent, task.Agent)
		}
		r.resolve(task.Path, recorded.Output, recorded.Error)
		return nil
	}
	switch {
	case task.Approval != nil:
		if decision, ok := r.ask(task.Path, *task.Approval); ok {
			output, err := codec.Marshal(decision)
			r.end(&result{Task: task, output: output, err: protocol.AsError(err)})
		}
	case task.Effect && r.origin.Fork != nil:
		again := protocol.Approval{To: protocol.Operator, Action: task.Node, Text: "This fork is about to act on the outside world: " + task.Node + "."}
		if decision, ok := r.ask(task.Path, again); ok && decision.Approved {
			r.queued = append(r.queued, task)
		} else if ok {
			r.end(&result{Task: task, err: protocol.Errorf(protocol.Cancelled, "the operator refused to let a fork act")})
		}
	default:
		r.queued = append(r.queued, task)
	}
	return nil
}

// ask returns the decision on an approval, or notes that the turn must wait for one.
func (r *run) ask(path string, approval protocol.Approval) (protocol.Decision, bool) {
	approval.ID = approvalID(r.log.head.Run, path)
	decision, decided := r.decisions[approval.ID]
	if !decided {
		r.asked = append(r.asked, approval)
	}
	return decision, decided
}

// admit counts a task as sent. One that spends or acts is recorded first, with all that led to it.
func (r *run) admit(task granted) granted {
	r.inFlight++
	if task.Effect {
		r.effects, r.past.acted = r.effects+1, true
	}
	if task.Tokens > 0 || task.Effect {
		started := task.record()
		if task.Tokens > 0 {
			started.Allowance = task.allowance
		}
		r.log.add(protocol.Event{Kind: protocol.TaskStarted, Turn: r.in.Turn, At: time.Now(), Task: started})
		r.log.urgent = true
	}
	if task.Progress != "" {
		r.live.send(protocol.Update{Kind: protocol.UpdateProgress, Text: task.Progress})
	}
	return task
}

func (t granted) record() *protocol.Task {
	return &protocol.Task{Path: t.Path, Node: t.Node, Step: t.Step, Agent: t.Agent, Effect: t.Effect}
}

// send gives a task to its agent. What it calls back runs on other goroutines, and reads only what
// does not change during the run.
func (r *run) send(ctx context.Context, task *granted) {
	began, deadline := time.Now(), r.budget.deadline
	if own := began.Add(task.Timeout); task.Timeout > 0 && own.Before(deadline) {
		deadline = own
	}
	call, cancel := context.WithDeadline(ctx, deadline)
	options := []agent.CallOption{agent.Accepted(r.in.At), agent.OnRetry(func() error {
		r.live.retract(task.Path)
		if (task.Tokens > 0 || task.Effect) && time.Since(began) > renewAfter {
			return r.stillOurs(call)
		}
		return r.in.check()
	})}
	if !task.Optional {
		options = append(options, agent.Patience(requiredPatience))
	}
	if task.Stream {
		options = append(options, agent.OnText(func(text string) { r.live.text(task.Path, text) }))
	}
	r.s.bus.Send(call, protocol.AgentMessage{
		Conversation: r.in.conversation, Turn: r.turnID, Task: r.runID + "/" + task.Path, Epoch: r.live.about.Epoch,
		To: task.Agent, Content: task.Input, Metadata: r.message.Metadata, Allowance: task.allowance,
	}, func(response protocol.AgentMessage, err error) {
		cancel()
		r.report(ctx, &result{*task, response.Content, protocol.AsError(err), response.Usage, response.Metadata, time.Since(began)})
	}, options...)
}

// report passes a result to the run's goroutine.
func (r *run) report(ctx context.Context, res *result) {
	task, err := res.granted, res.err
	switch {
	case err != nil && !time.Now().Before(r.budget.deadline):
		res.output, res.err = nil, errOutOfTime
	case len(res.output) > maxOutput:
		res.output, res.err = nil, protocol.Errorf(protocol.TooLarge, "the reply of %s is past the limit of %d bytes", task.Agent, maxOutput)
	}
	if err != nil && task.Tokens > 0 && res.usage.Tokens() == 0 && slices.Contains(unreported, err.Code) {
		// Otherwise a client could use the model for nothing, by cancelling before each reply ends.
		r.s.ceiling.count(r.in.team, protocol.Usage{InputTokens: min(task.allowance.Tokens, len(task.Input)/3+guessedTokens)})
	}
	if err != nil && ctx.Err() != nil {
		return // only the echo of the run's own interruption
	}
	select {
	case r.results <- res:
	case <-ctx.Done():
	}
}

// stillOurs asks the journal whether the run has been taken over. A hold cannot tell: a NATS server
// that is cut off from its cluster reads renewals and passes none on.
func (r *run) stillOurs(ctx context.Context) error {
	head, err := r.s.journal.LastLog(ctx, r.in.conversation)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil || head.Epoch > r.live.about.Epoch:
		r.in.cancel(errLapsed)
		return errLapsed
	}
	return r.in.check()
}

// receive takes in an agent's result.
func (r *run) receive(ctx context.Context, res *result) {
	if r.inFlight--; res.Effect {
		r.effects--
	}
	r.budget.charge(res)
	r.past.turnUsage = r.past.turnUsage.Plus(res.usage)
	r.s.ceiling.count(r.in.team, res.usage)
	if res.err != nil {
		slog.WarnContext(ctx, "task failed", "node", res.Node, "code", res.err.Code, "error", res.err.Message)
		r.live.retract(res.Path)
	}
	r.live.release(res.Path)
	r.log.urgent = r.log.urgent || res.Effect || res.usage.Tokens() > 0
	r.end(res)
}

// end records a result and hands it to the graph.
func (r *run) end(res *result) {
	task := res.record()
	task.Output, task.Error, task.Usage, task.Notes, task.Took = res.output, res.err, res.usage, res.notes, res.took
	r.log.add(protocol.Event{Kind: protocol.TaskEnded, Turn: r.in.Turn, At: time.Now(), Task: task})
	r.resolve(res.Path, res.output, res.err)
}

func (r *run) resolve(path string, output []byte, err *protocol.Error) {
	if err != nil && err.Code == protocol.LimitReached {
		r.budget.refusals++
	}
	r.graph.Resolve(path, output, asRecorded(err))
}

// asRecorded returns an error as a rebuilt run would see it: without a cause.
func asRecorded(err *protocol.Error) error {
	if err == nil {
		return nil
	}
	return &protocol.Error{Code: err.Code, Message: err.Message, Retryable: err.Retryable}
}
