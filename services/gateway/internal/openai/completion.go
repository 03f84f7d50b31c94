package openai

import (
	"context"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// completion is one turn on its way to an OpenAI client.
type completion struct {
	feed  *client.Feed
	trail *trail
	// asked is zero if the client named its conversation, and so needs no help to continue it.
	asked                         digest
	operator, streamed, withUsage bool
}

// response is a completion, or a chunk of one.
type response struct {
	ID      string   `json:"id"`
	Object  string   `json:"object"`
	Created int64    `json:"created"`
	Model   string   `json:"model"`
	Choices []choice `json:"choices"`
	Usage   *usage   `json:"usage,omitempty"`

	// The rest are Troupe's additions, named as in /v1/chat.
	ConversationID string              `json:"conversation_id"`
	TurnID         string              `json:"turn_id,omitempty"`
	Status         protocol.Status     `json:"status,omitempty"`
	Reply          string              `json:"reply,omitempty"`
	Products       []shop.Card         `json:"products,omitzero"`
	Citations      []shop.Citation     `json:"citations,omitzero"`
	Notices        []string            `json:"notices,omitzero"`
	Approvals      []protocol.Approval `json:"approvals,omitzero"`
	TraceID        string              `json:"trace_id,omitempty"`
}

type choice struct {
	Index        int     `json:"index"`
	Message      *speech `json:"message,omitempty"`
	Delta        *speech `json:"delta,omitempty"`
	FinishReason *string `json:"finish_reason"`
}

type speech struct {
	Role    string  `json:"role,omitempty"`
	Content *string `json:"content,omitempty"`
}

type usage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	TotalTokens      int `json:"total_tokens"`
}

func newUsage(u protocol.Usage) *usage { return &usage{u.InputTokens, u.OutputTokens, u.Tokens()} }

func (c *completion) chunk(choices ...choice) response {
	turn := c.feed.Turn()
	return response{
		ID: "chatcmpl-" + turn.ID, Object: "chat.completion.chunk", Created: turn.CreatedAt.Unix(), Model: turn.Team,
		Choices: api.List(choices), ConversationID: c.feed.ConversationID,
	}
}

// last returns the chunk that finishes the reply, and carries the turn's facts.
func (c *completion) last(turn protocol.Turn, final choice) response {
	final.FinishReason = new("stop")
	r, shown := c.chunk(final), api.NewTurn(c.feed.ConversationID, turn, c.operator)
	r.TurnID, r.Status, r.Reply, r.TraceID = shown.TurnID, shown.Status, shown.Reply, shown.TraceID
	r.Products, r.Citations, r.Notices, r.Approvals = shown.Products, shown.Citations, shown.Notices, shown.Approvals
	return r
}

// conclude returns what follows the text that the client has, since most clients show nothing but
// content. It also lets the next request find this turn by its history.
func (c *completion) conclude(ctx context.Context, turn protocol.Turn, text string) string {
	lines := append([]string{""}, turn.Notices...)
	if c.asked == (digest{}) {
		return strings.Join(lines, "\n\n")
	}
	if slices.ContainsFunc(turn.Approvals, func(a protocol.Approval) bool { return a.To == protocol.User }) {
		lines = append(lines, newReference(c.feed.ConversationID, turn))
	}
	ending := strings.Join(lines, "\n\n")
	c.trail.mark(ctx, c.asked.then(strings.TrimSpace(text+ending)), turn.ID)
	return ending
}

func (c *completion) whole(ctx context.Context, turn protocol.Turn) response {
	text := turn.Reply + c.conclude(ctx, turn, turn.Reply)
	r := c.last(turn, choice{Message: &speech{Role: "assistant", Content: &text}})
	r.Object, r.Usage = "chat.completion", newUsage(turn.Usage)
	return r
}

// stream ends with an error event unless the reply is whole, since the SDKs take a stream that
// merely stops for a finished one.
func (c *completion) stream(ctx context.Context, events *desk.EventWriter) {
	s := streamer{completion: c, events: events}
	err := s.send(c.chunk(choice{Delta: &speech{Role: "assistant", Content: new("")}}))
	if err == nil {
		err = events.Relay(ctx, c.feed, func(event client.Event) error { return s.relay(ctx, event) })
	}
	if err != nil {
		_ = s.send(newFailure(desk.ProblemOf(ctx, err))) // the reader may be what failed
	}
}

type streamer struct {
	*completion
	events     *desk.EventWriter
	transcript transcript
	content    strings.Builder
}

func (s *streamer) relay(ctx context.Context, event client.Event) error {
	switch event.Kind {
	case protocol.UpdateText:
		return s.say(s.transcript.add(event.Text))
	case protocol.UpdateReset:
		s.transcript.restart()
	case protocol.UpdateSettled:
		return s.finish(ctx, *event.Turn)
	}
	return nil
}

func (s *streamer) finish(ctx context.Context, turn protocol.Turn) error {
	if problem := unanswered(turn); problem != nil {
		return problem
	}
	err := s.say(s.transcript.end())
	if err == nil {
		err = s.say(s.conclude(ctx, turn, s.content.String()))
	}
	if err == nil {
		err = s.send(s.last(turn, choice{Delta: &speech{}}))
	}
	if err == nil && s.withUsage {
		counted := s.chunk()
		counted.Usage = newUsage(turn.Usage)
		err = s.send(counted)
	}
	if err != nil {
		return err
	}
	return s.events.Send("", "", []byte("[DONE]"))
}

func (s *streamer) say(text string) error {
	if text == "" {
		return nil
	}
	s.content.WriteString(text)
	return s.send(s.chunk(choice{Delta: &speech{Content: &text}}))
}

func (s *streamer) send(value any) error { return s.events.SendJSON("", "", value) }
