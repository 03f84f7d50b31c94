package supervisor

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// A run is claimed by writing its new epoch to the journal before any task is sent, which fences
// out any earlier holder. Only a new conversation's first delivery may go unclaimed, as epoch 1.
const (
	claimed   = true
	unclaimed = false
)

// begin starts a run of the team's current version after the given head of the log.
func (s *supervisor) begin(ctx context.Context, in input, head journal.Entry, claim bool) error {
	team := s.teams.current(in.team)
	where := protocol.Run{Turn: in.Turn, Message: in.seq, Base: head.Seq, Version: team.version}
	if fork := in.Message.Fork; fork != nil {
		where.Version = fork.Version
	}
	r := s.newRun(in, head, where, journal.NewRunLog(in.Event, head), claim)
	r.message = in.Message
	if claim {
		if err := r.readInputs(ctx); err != nil {
			return err
		}
	}
	return r.run(ctx, claim)
}

// resume rebuilds the run at the head of the log and goes on with it. With answers, the input is
// the next message, whose turn takes the run over from the one that waited.
func (s *supervisor) resume(ctx context.Context, in input, head journal.Entry, answers []protocol.Decision) error {
	past, err := s.journal.LoadRun(ctx, head)
	if err != nil {
		return err
	}
	r := s.newRun(in, head, head.Run, past, claimed)
	if err := r.readInputs(ctx); err != nil {
		return err
	}
	if in.Decision != nil {
		r.decide(*in.Decision) // a deposed leader may not have shown it
	}
	if len(answers) > 0 {
		r.log.add(closeWaiting(head, protocol.StatusCompleted))
	}
	for _, answer := range answers {
		// They go into the log with the claim, since no input records them.
		r.log.add(protocol.Event{Kind: protocol.ApprovalDecided, Turn: in.Turn, At: time.Now(), Decision: &answer})
		r.decide(answer)
	}
	return r.run(ctx, claimed)
}

// readInputs finds the turn's message, and any cancellation and decisions that followed it.
func (r *run) readInputs(ctx context.Context) error {
	inputs, err := r.s.journal.InputsSince(ctx, r.in.conversation, r.in.Turn)
	for _, entry := range inputs {
		switch event := entry.Last(); {
		case event.Turn != r.in.Turn:
		case event.Message != nil:
			r.message = event.Message
		case event.Decision != nil:
			r.decide(*event.Decision)
		case event.Kind == protocol.CancelRequested:
			r.cancelled = true
		}
	}
	if err == nil && r.message == nil {
		return journal.ErrNoConversation
	}
	return err
}

// decide notes a decision. The first on each approval stands.
func (r *run) decide(d protocol.Decision) {
	if _, decided := r.decisions[d.Approval]; !decided {
		if r.decisions == nil {
			r.decisions = map[string]protocol.Decision{}
		}
		r.decisions[d.Approval] = d
	}
}

// servedElsewhere reports whether any supervisor has a version of a team.
func (s *supervisor) servedElsewhere(ctx context.Context, team string, version int) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, err := s.bus.Conn().RequestWithContext(ctx, s.bus.Subjects().Inspect(team, version), nil)
	return !errors.Is(err, nats.ErrNoResponders)
}
