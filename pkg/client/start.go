package client

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// acceptTimeout rides out the election of a NATS leader.
const acceptTimeout = 10 * time.Second

// Answer is a settled turn and the id with which its conversation can be continued.
type Answer struct {
	ConversationID string
	protocol.Turn
}

// Ask sends a message and waits until its turn has ended or waits for a person.
func (c *Client) Ask(ctx context.Context, req Request) (Answer, error) {
	feed, err := c.Start(ctx, req)
	if err != nil {
		return Answer{}, err
	}
	defer feed.Close()
	turn, err := feed.Wait(ctx)
	return Answer{feed.ConversationID, turn}, err
}

// Start sends a message and returns once it is on disk. From then on the turn will be finished,
// whether or not anyone reads the Feed, which the caller must close. After Unavailable the message
// may have been accepted all the same: repeat it under the same IdempotencyKey.
func (c *Client) Start(ctx context.Context, req Request) (*Feed, error) {
	if err := req.check(); err != nil {
		return nil, err
	}
	var template protocol.Message
	if conversation, number := protocol.ParseTurnID(req.Follows); number > 0 && req.ConversationID == "" {
		if head, err := c.journal.LogOfTurn(ctx, conversation, number); err == nil && head.Last().Result != nil {
			template.Memory = head.Last().Result.Memory
		}
	}
	return c.start(ctx, req, template)
}

// start accepts a message. The template holds what it inherits from another turn.
func (c *Client) start(ctx context.Context, req Request, template protocol.Message) (feed *Feed, err error) {
	// A caller that hung up between the two writes would leave a photo that no record names.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), acceptTimeout)
	defer cancel()
	id := req.ConversationID
	if id == "" {
		if id, err = c.newConversationID(ctx, req.IdempotencyKey); err != nil {
			return nil, err
		}
	}
	s := submission{Conversation: c.Conversation(id), req: req, message: template}
	s.key, s.message.Fingerprint = req.key()
	s.message.Text, s.message.History, s.message.Limits, s.message.Metadata = req.Text, req.History, req.Limits, req.Metadata
	s.message.Traceparent = tracing.Parent(ctx)
	// Listening begins before the write, so that no update can be missed.
	if feed, err = s.listen(); err != nil {
		return nil, err
	}
	feed.ConversationID = id
	for err = journal.ErrConflict; errors.Is(err, journal.ErrConflict); {
		err = s.try(ctx, feed)
	}
	if err != nil {
		feed.Close()
		s.discardImages(ctx, err)
		return nil, err
	}
	return feed, nil
}

// submission is a message on its way into the journal.
type submission struct {
	Conversation
	req     Request
	key     string
	message protocol.Message
}

// try appends the message after the conversation's last input, or finds that it is there already.
func (s *submission) try(ctx context.Context, feed *Feed) error {
	view, err := s.read(ctx)
	if err != nil {
		return err
	}
	if s.key != journal.NoKey && view.Inputs.Seq != 0 {
		if repeated, err := s.findRepeat(ctx, feed); repeated || err != nil {
			return err
		}
	}
	if err := s.chooseTeam(ctx, view); err != nil {
		return err
	}
	if view.Inputs, err = s.makeWay(ctx, view); err != nil {
		return err
	}
	for _, image := range s.req.Images[len(s.message.Images):] {
		file, err := s.c.bus.PutFile(ctx, s.id, image.MediaType, image.Data)
		if err != nil {
			return err
		}
		s.message.Images = append(s.message.Images, file)
	}
	accepted := protocol.Event{Kind: protocol.TurnAccepted, Turn: view.Inputs.Turn + 1, At: time.Now(), Message: &s.message}
	record := protocol.Record{Prev: view.Inputs.Seq, Turn: accepted.Turn, Events: []protocol.Event{accepted}}
	if _, err := s.c.journal.AppendInput(ctx, s.id, s.message.Team, s.key, record); err != nil {
		return err
	}
	feed.turn = journal.NewTurn(s.id, accepted)
	return nil
}

// discardImages deletes the photos of a refused message, which erasure would not find. They stay
// if the message may have been stored after all and its sender can come back to it.
func (s *submission) discardImages(ctx context.Context, refusal error) {
	reachable := s.req.ConversationID != "" || s.key != journal.NoKey
	unavailable := protocol.CodeOf(refusal) == protocol.Unavailable
	if len(s.message.Images) == 0 || reachable && unavailable {
		return
	}
	patience := acceptTimeout
	if unavailable {
		patience = time.Second // the sender has waited for the journal once already
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if err := s.c.journal.DeleteUnnamed(ctx, s.id, s.message.Images); err != nil {
		slog.WarnContext(ctx, "a refused message's photo could not be deleted", "error", err)
	}
}

// read returns the conversation's unfinished end, which is empty for a new conversation.
func (s *submission) read(ctx context.Context) (journal.View, error) {
	isNew := s.req.ConversationID == ""
	if isNew && s.key == journal.NoKey {
		return journal.View{}, nil
	}
	view, err := s.c.journal.Read(ctx, s.id, journal.Current)
	switch {
	case isNew && errors.Is(err, journal.ErrErased):
		return view, protocol.Errorf(protocol.Conflict, "Idempotency-Key: its conversation has been erased")
	case isNew && errors.Is(err, journal.ErrNoConversation):
		return journal.View{}, nil
	}
	return view, err
}

func (s *submission) findRepeat(ctx context.Context, feed *Feed) (bool, error) {
	earlier, err := s.c.journal.InputByKey(ctx, s.id, s.key)
	if err != nil || earlier.Seq == 0 {
		return false, err
	}
	first := earlier.Last()
	if first.Message.Fingerprint != s.message.Fingerprint || (s.req.Team != "" && s.req.Team != first.Message.Team) {
		return false, protocol.Errorf(protocol.Conflict, "Idempotency-Key: it was used for another request")
	}
	return true, feed.join(ctx, first.Turn)
}

func (s *submission) chooseTeam(ctx context.Context, view journal.View) error {
	s.message.Team = s.req.Team
	if len(view.Turns) > 0 {
		s.message.Team = view.Turns[0].Team
	}
	if s.req.Team != "" && s.req.Team != s.message.Team {
		return protocol.Errorf(protocol.Invalid, "team: the conversation is with %q", s.message.Team)
	}
	_, err := s.c.Team(ctx, s.message.Team)
	return err
}

// makeWay applies WhenBusy, and returns the input that the message is to follow.
func (s *submission) makeWay(ctx context.Context, view journal.View) (journal.Entry, error) {
	var unfinished []protocol.Turn
	for _, turn := range view.Turns {
		if !turn.Status.Ended() && !waitsForUser(turn) {
			unfinished = append(unfinished, turn)
		}
	}
	switch {
	case s.req.WhenBusy == Interrupt && len(unfinished) <= MaxQueued:
		return s.cancelAll(ctx, view, unfinished)
	case len(unfinished) >= MaxQueued:
		return view.Inputs, protocol.Errorf(protocol.Busy, "the conversation has %d unanswered messages", len(unfinished))
	case len(unfinished) > 0 && s.req.WhenBusy == Refuse:
		return view.Inputs, protocol.Errorf(protocol.Conflict, "an earlier message is still being answered")
	}
	return view.Inputs, nil
}

func waitsForUser(turn protocol.Turn) bool {
	return turn.Status == protocol.StatusWaiting &&
		slices.ContainsFunc(turn.Approvals, func(a protocol.Approval) bool { return a.To == protocol.User })
}
