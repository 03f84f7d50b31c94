package supervisor

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/history"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// What users are told when a turn does not go to plan. They never see an error's own text.
const (
	noticeLimit       = "This turn reached its limit, so the answer may be incomplete."
	noticePartial     = "Part of the work could not be done, so the answer may be incomplete."
	noticeFailed      = "Something went wrong and there is no answer. Please try again."
	noticeLimitFailed = "This turn reached its limit before there was an answer."
	noticeActed       = "An action had already begun and may have gone through. Check before you repeat it."
	noticeVersionGone = "The team was changed while it worked on this message. Please send it again."
)

const maxOutcome = 4 << 20

// finish returns the result of a graph that has ended, or that was stopped for the given reason.
func (r *run) finish(stopped error) *protocol.Result {
	outcome, err := r.outcome()
	return r.conclude(outcome, errors.Join(stopped, r.graph.Err(), err))
}

// outcome asks the team for its outcome, and refuses one that the journal could not hold.
func (r *run) outcome() (o protocol.Outcome, err error) {
	switch err = contain(func() { o = r.graph.outcome() }); {
	case err != nil:
	case len(o.Reply)+len(o.Data)+len(o.Memory) > maxOutcome:
		err = protocol.Errorf(protocol.TooLarge, "the team's outcome is past the limit of %d bytes", maxOutcome)
	case (len(o.Data) > 0 && !json.Valid(o.Data)) || (len(o.Memory) > 0 && !json.Valid(o.Memory)):
		err = errors.New("the team's Data or Memory is not JSON")
	default:
		return o, nil
	}
	return protocol.Outcome{}, err
}

// conclude decides the status and the notice of a turn that has ended, early if err is set.
func (r *run) conclude(outcome protocol.Outcome, err error) *protocol.Result {
	result := &protocol.Result{Status: protocol.StatusCompleted, Outcome: outcome, Error: protocol.AsError(err)}
	limited := errors.Is(err, graph.ErrStepLimit) || protocol.CodeOf(err) == protocol.LimitReached
	var notice string
	switch {
	case errors.Is(err, errVersionGone):
		result.Status, notice = protocol.StatusFailed, noticeVersionGone
	case limited && outcome.Reply == "":
		result.Status, notice = protocol.StatusFailed, noticeLimitFailed
	case err != nil && outcome.Reply == "":
		result.Status, notice = protocol.StatusFailed, noticeFailed
	case limited, r.budget.refusals > 0 && len(outcome.Notices) == 0:
		notice = noticeLimit
	case protocol.CodeOf(err) == protocol.NoModel && len(outcome.Notices) > 0: // the team has said so itself
	case err != nil:
		notice = noticePartial
	}
	if notice != "" {
		result.Notices = append(slices.Clone(outcome.Notices), notice)
	}
	return result
}

// wait returns the result of a turn that can go no further without a person.
func (r *run) wait() *protocol.Result {
	outcome, err := r.outcome()
	if err != nil {
		return r.conclude(outcome, err)
	}
	var lines []string
	for _, approval := range r.asked {
		if approval.To == protocol.User {
			lines = append(lines, approval.Text)
		}
	}
	if outcome.Reply = strings.Join(lines, "\n\n"); len(lines) == 0 {
		outcome.Reply = "This needs an operator's approval before it can go on."
	}
	return &protocol.Result{Status: protocol.StatusWaiting, Outcome: outcome, Approvals: r.asked}
}

// cutShort returns the result of a cancelled turn, which keeps the text already shown.
func (r *run) cutShort() *protocol.Result {
	shown := r.live.end()
	return &protocol.Result{Status: protocol.StatusCancelled, Reply: shown, CutShort: shown != ""}
}

// settle stores the turn's result, with all events not yet written, and then announces it.
func (r *run) settle(ctx context.Context, result *protocol.Result) error {
	r.live.end()
	if r.past.acted && (result.Status == protocol.StatusCancelled || result.Status == protocol.StatusFailed) {
		result.Notices = append(result.Notices, noticeActed)
	}
	result.Usage = r.past.turnUsage
	if r.graph != nil {
		result.Path = r.graph.Path()
	}
	if result.Memory == nil {
		result.Memory = r.origin.Memory
	}
	before := r.origin.History
	if r.past.history != nil {
		before = r.past.history
	}
	result.History = history.Extend(before, protocol.Exchange{Message: r.message.Text, Reply: result.Reply})

	event := protocol.Event{Kind: protocol.TurnEnded, Turn: r.in.Turn, At: time.Now(), Result: result}
	if result.Status == protocol.StatusWaiting {
		event.Kind = protocol.TurnWaiting
	}
	r.log.add(event)
	if err := r.log.write(ctx, result.Status); err != nil {
		return err
	}
	announce(ctx, r.s.bus, r.log.head, event)
	r.s.metrics.endTurn(ctx, r.in.team, result, time.Since(r.in.At))
	if result.Error != nil {
		slog.WarnContext(ctx, "turn stopped early", "team", r.in.team, "turn", r.in.Turn, "status", result.Status, "error", result.Error.Message)
	} else {
		slog.InfoContext(ctx, "turn settled", "team", r.in.team, "turn", r.in.Turn, "status", result.Status, "tokens", result.Usage.Tokens())
	}
	return nil
}
