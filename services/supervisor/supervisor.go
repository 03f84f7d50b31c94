// Package supervisor drives teams' graphs from the journal.
//
// Any number of supervisors may run. Each input in the journal is delivered to one of them, which
// holds it until the journal shows that it has been dealt with. If that supervisor dies, the input
// is delivered again, and another rebuilds the run and sends only the unfinished tasks.
package supervisor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/roster"
	"github.com/troupe/troupe/internal/warm"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// capacity is the most inputs that one supervisor holds. More go to other copies, or wait.
	capacity = 20_000
	// drainTimeout is how long running turns get to finish before they are handed to another copy.
	drainTimeout = 20 * time.Second
)

// presence lists supervisors beside the agents, and answers with the teams that a copy has.
var presence = agent.Define[struct{}, []protocol.TeamInfo]("supervisor")

// Config sets up a supervisor.
type Config struct {
	Teams []Team
	// Follow, if set, runs beside the supervisor and may add and remove teams while it runs.
	// An error from it stops the supervisor.
	Follow func(ctx context.Context, teams *Teams) error
	// Ready, if set, is called once Teams can take turns.
	Ready func()
}

type supervisor struct {
	bus     *agent.Bus
	journal *journal.Journal
	teams   *Teams
	holds   *holds
	ceiling *ceiling
	metrics metrics
	// running maps the id of each turn that this copy drives to its *run.
	running sync.Map
	// stopping ends when the supervisor should take no more work.
	stopping context.Context
	fail     context.CancelCauseFunc
}

// Run drives the teams until ctx ends. It then lets running turns finish for up to 20 s, and hands
// the rest to other copies.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	work, stopWork := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopWork(nil)
	s := &supervisor{bus: bus, holds: newHolds(bus.Conn()), metrics: newMetrics()}
	s.stopping, s.fail = context.WithCancelCause(ctx)
	defer s.fail(nil)
	if err := s.open(ctx, work); err != nil {
		return fmt.Errorf("supervisor: %w", err)
	}
	defer s.teams.close()
	control, err := bus.Conn().Subscribe(bus.Subject("turn", ">"), s.control)
	if err != nil {
		return fmt.Errorf("supervisor: %w", err)
	}
	defer func() { _ = control.Unsubscribe() }()

	var background sync.WaitGroup
	background.Go(func() { s.holds.renew(work) })
	background.Go(func() { s.ceiling.share(work) })
	background.Go(func() { s.fail(s.start(cfg)) })
	if cfg.Follow != nil {
		background.Go(func() {
			if err := cfg.Follow(s.stopping, s.teams); err != nil {
				s.fail(err)
			}
		})
	}
	<-s.stopping.Done()

	s.teams.stopConsuming()
	impatient := time.AfterFunc(drainTimeout, func() { stopWork(errHandOver) })
	defer impatient.Stop()
	s.holds.wait()
	stopWork(nil)
	background.Wait()
	_ = bus.Conn().FlushTimeout(time.Second) // sends the last acknowledgements
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("supervisor: %w", context.Cause(s.stopping))
}

func (s *supervisor) open(ctx, work context.Context) (err error) {
	if s.journal, err = journal.Open(ctx, s.bus); err != nil {
		return err
	}
	if err = s.bus.PrepareFiles(ctx); err != nil {
		return err
	}
	if s.ceiling, err = openCeiling(ctx, s.bus); err != nil {
		return err
	}
	list, err := roster.Open(ctx, s.bus)
	s.teams = &Teams{s: s, work: work, roster: list, served: map[string]*served{}}
	return err
}

// start adds the configured teams and then serves the supervisor's presence until it stops.
func (s *supervisor) start(cfg Config) error {
	for _, team := range cfg.Teams {
		if err := s.teams.Add(s.stopping, team); err != nil {
			return err
		}
	}
	list := func(context.Context, struct{}) ([]protocol.TeamInfo, error) { return s.teams.infos(), nil }
	return agent.Serve(s.stopping, s.bus, presence, list, agent.OnReady(cfg.Ready))
}

// control answers what is addressed to a turn's supervisor, whichever that is.
func (s *supervisor) control(msg *nats.Msg) {
	subjects := s.bus.Subjects()
	if id, ok := strings.CutPrefix(msg.Subject, subjects.Cancel("")); ok {
		if r, ok := s.running.Load(id); ok {
			r.(*run).interrupt(errCancelled)
		}
	} else if id, ok := strings.CutPrefix(msg.Subject, subjects.Replay("")); ok {
		if r, ok := s.running.Load(id); ok {
			r.(*run).live.replay()
		}
	}
}

// Why a supervisor lets go of an input without having dealt with it.
var (
	errHandOver  = errors.New("the supervisor is shutting down")
	errLapsed    = errors.New("the hold on the turn has lapsed")
	errNotYet    = errors.New("an earlier turn must settle first")
	errLater     = errors.New("an earlier turn waits for the operator")
	errHeld      = errors.New("a later delivery of this input is being dealt with")
	errElsewhere = errors.New("another supervisor has the turn's version of the team")
	errCancelled = errors.New("the turn was cancelled")
)

// take deals with one delivered input, and then settles up with the consumer.
func (s *supervisor) take(work context.Context, team string, msg jetstream.Msg) {
	h, ok := s.holds.add(work, msg)
	if !ok {
		_ = msg.NakWithDelay(100 * time.Millisecond) // if this is lost, the hold period does the same
		return
	}
	warm.Go(func() {
		defer s.holds.remove(h)
		err := s.serve(h, team)
		if cause := context.Cause(h.ctx); err != nil && cause != nil {
			err = cause
		}
		s.release(h, err)
	})
}
