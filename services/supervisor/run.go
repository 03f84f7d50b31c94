package supervisor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// maxStarts is how often a run may be taken up without recording a result before it counts as the
// cause of its supervisors' deaths.
const maxStarts = 5

var (
	errVersionGone = errors.New("no supervisor has the version of the team that the turn began with")
	errPoison      = errors.New("the turn was taken up too often without progress")
)

// run is one epoch of one turn: what a supervisor does from taking it up to letting it go.
// Only its own goroutine touches it, apart from interrupt and live.
type run struct {
	s       *supervisor
	in      input
	turnID  string
	runID   string            // of the turn that began the run
	origin  protocol.Message  // began the run
	message *protocol.Message // began this turn
	past    past
	log     runLog
	live    live
	budget  budget

	decisions map[string]protocol.Decision // by approval id
	cancelled bool
	interrupt context.CancelCauseFunc

	graph    execution
	queued   []graph.Task // waiting for budget
	asked    []protocol.Approval
	inFlight int
	// effects counts the tasks in flight that act on the outside.
	effects int
	results chan *result
}

func (s *supervisor) newRun(in input, head journal.Entry, where protocol.Run, stored journal.RunLog, claim bool) *run {
	epoch := 1
	if claim {
		epoch = max(head.Epoch, 1) + 1
	}
	where.Wake, where.Delivery = in.seq, in.delivery
	r := &run{s: s, in: in, turnID: protocol.TurnID(in.conversation, in.Turn), origin: stored.Origin, past: readPast(stored.Events, in.Turn), results: make(chan *result, 8)}
	r.runID = protocol.TurnID(in.conversation, where.Turn)
	r.log = runLog{journal: s.journal, timer: time.NewTimer(linger)}
	r.log.head = journal.Entry{Seq: head.Seq, Conversation: in.conversation, Epoch: epoch, Turn: in.Turn, Run: where}
	r.live = live{bus: s.bus, hold: in.hold, about: r.log.head}
	for _, decision := range r.past.answers {
		r.decide(decision)
	}
	return r
}

// run drives the turn until it settles, or until this supervisor must let it go.
func (r *run) run(ctx context.Context, claim bool) error {
	defer r.log.timer.Stop()
	team, known := r.s.teams.version(r.in.team, r.log.head.Run.Version)
	if !known && r.s.servedElsewhere(ctx, r.in.team, r.log.head.Run.Version) {
		return errElsewhere
	}
	ctx, span := r.s.metrics.startTurn(tracing.FromParent(ctx, r.message.Traceparent), r)
	defer span.End()
	r.log.add(protocol.Event{Kind: protocol.TurnStarted, Turn: r.in.Turn, At: time.Now()})
	if claim {
		if err := r.log.write(ctx, protocol.StatusRunning); err != nil {
			return err
		}
		r.live.send(protocol.Update{Kind: protocol.UpdateRunning})
	}
	r.budget = newBudget(team.limits().Lower(r.origin.Limits).Lower(r.message.Limits), r.past, r.s.ceiling.reached(ctx, team))

	switch {
	case r.cancelled:
		return r.settle(ctx, r.cutShort())
	case !known:
		return r.settle(ctx, r.conclude(protocol.Outcome{}, errVersionGone))
	case r.past.idleStarts >= maxStarts:
		return r.settle(ctx, r.conclude(protocol.Outcome{}, errPoison))
	}
	if err := contain(func() { r.graph = team.start(r.origin.Input) }); err != nil {
		return r.settle(ctx, r.conclude(protocol.Outcome{}, err))
	}
	defer r.graph.Close()
	result, err := r.drive(ctx)
	if errors.Is(err, errHandOver) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = r.log.write(ctx, protocol.StatusRunning) // what is not stored runs again
	}
	if err != nil {
		return err
	}
	return r.settle(ctx, result)
}

// drive feeds the graph until it ends, waits for a person, or is interrupted.
func (r *run) drive(ctx context.Context) (*protocol.Result, error) {
	tasks, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	r.interrupt = interrupt
	r.s.running.Store(r.turnID, r)
	defer r.s.running.CompareAndDelete(r.turnID, r)

	for tasks.Err() == nil {
		ready, err := r.advance()
		if err != nil || r.graph.Done() {
			return r.finish(err), nil
		}
		if r.inFlight == 0 {
			return r.wait(), nil
		}
		if r.log.urgent {
			err = r.log.write(ctx, protocol.StatusRunning)
		}
		if err == nil {
			err = r.in.check()
		}
		if err != nil {
			return nil, err
		}
		for i := range ready {
			life := tasks
			if ready[i].Effect {
				life = ctx // a cancellation cannot take an action back, only hide how it went
			}
			r.send(life, &ready[i])
		}
		select {
		case res := <-r.results:
			for r.receive(ctx, res); len(r.results) > 0; {
				r.receive(ctx, <-r.results)
			}
		case <-r.log.timer.C:
			r.log.urgent = true
		case <-tasks.Done():
		}
	}
	if cause := context.Cause(tasks); !errors.Is(cause, errCancelled) {
		return nil, cause
	}
	return r.windDown(ctx)
}

// windDown ends a cancelled turn once the actions under way have ended. If they were all that was
// left, the turn completes, so that the user learns what was done.
func (r *run) windDown(ctx context.Context) (*protocol.Result, error) {
	for r.effects > 0 {
		select {
		case res := <-r.results:
			if res.Effect {
				r.receive(ctx, res)
			}
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
	if r.graph.Done() {
		return r.finish(nil), nil
	}
	return r.cutShort(), nil
}

// contain turns a panic in a team's own functions into an error.
func contain(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic in the team: %v", r)
		}
	}()
	f()
	return nil
}
