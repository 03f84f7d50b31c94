package supervisor

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// approvalID includes the run, so that a late click cannot approve what a later turn asks.
func approvalID(run protocol.Run, path string) string { return strconv.Itoa(run.Turn) + "-" + path }

func awaits(waiting journal.Entry, approval string) bool {
	return slices.ContainsFunc(waiting.Last().Result.Approvals, func(a protocol.Approval) bool { return a.ID == approval })
}

func askedOfUser(waiting journal.Entry) []protocol.Approval {
	return slices.DeleteFunc(slices.Clone(waiting.Last().Result.Approvals), func(a protocol.Approval) bool { return a.To != protocol.User })
}

func awaitsOnlyOperator(head journal.Entry) bool {
	return head.Status == protocol.StatusWaiting && len(askedOfUser(head)) == 0
}

// afterWaiting deals with a message that follows a waiting turn: it answers it or withdraws it.
func (s *supervisor) afterWaiting(ctx context.Context, in input, waiting journal.Entry) error {
	inputs, err := s.journal.InputsSince(ctx, in.conversation, waiting.Turn)
	if err != nil {
		return err
	}
	for _, earlier := range inputs {
		event := earlier.Last()
		if event.Turn == waiting.Turn && (event.Kind == protocol.CancelRequested || (event.Decision != nil && awaits(waiting, event.Decision.Approval))) {
			return errNotYet // that input's holder goes first
		}
	}
	if awaitsOnlyOperator(waiting) {
		return errLater
	}
	// A message that was sent before the question was asked cannot be its answer.
	if answers := readAnswers(askedOfUser(waiting), in.Message.Text); len(answers) > 0 && in.seq > waiting.Seq {
		return s.resume(ctx, in, waiting, answers)
	}
	if err := s.withdraw(ctx, waiting); err != nil {
		return err
	}
	return s.act(ctx, in)
}

// withdraw ends a waiting turn as cancelled.
func (s *supervisor) withdraw(ctx context.Context, waiting journal.Entry) error {
	ended := closeWaiting(waiting, protocol.StatusCancelled)
	record := protocol.Record{Prev: waiting.Seq, Turn: waiting.Turn, Status: protocol.StatusCancelled, Run: waiting.Run, Events: []protocol.Event{ended}}
	stored, err := s.journal.AppendLog(ctx, waiting.Conversation, waiting.Epoch+1, record)
	if err == nil {
		announce(ctx, s.bus, stored, ended)
	}
	return err
}

// closeWaiting returns the event that ends a waiting turn with what it had said.
func closeWaiting(waiting journal.Entry, status protocol.Status) protocol.Event {
	result := *waiting.Last().Result
	result.Status, result.Approvals = status, nil
	return protocol.Event{Kind: protocol.TurnEnded, Turn: waiting.Turn, At: time.Now(), Result: &result}
}
