// Package plan is the agent that reads what a shopper wants: one call of the fast model, held to
// what the message plainly says, or the rules alone.
package plan

import (
	"context"
	_ "embed"
	"log/slog"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxTokens = 256
	// maxAttributes stops a small model from repeating one until it is cut off.
	maxAttributes = 8
	// recalled is how many earlier exchanges the model sees.
	recalled = 2
)

//go:embed prompt.txt
var promptText string

// Prompt is the system text that the agent ships with.
var Prompt = prompts.Prompt{Name: "plan", Text: promptText}

var schema = llm.Schema[intent.Proposal](func(s *jsonschema.Schema) {
	s.Properties["want"].Enum = []any{"products", "policy", "both", "support", "greeting", "thanks", "off_topic", "unclear"}
	s.Properties["sort"].Enum = []any{"best_match", "cheapest", "most_expensive"}
	s.Properties["attributes"].MaxItems = new(maxAttributes)
})

// Config is what the agent needs.
type Config struct {
	// Ready, if set, is called once the agent can be reached.
	Ready func()
	// Model is the fast model. Nil leaves the work to the rules.
	Model *llm.Model
	// Prompts may override Prompt. It may be nil.
	Prompts *prompts.Library
}

// Run serves shop.Plan until ctx ends.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	plan := func(ctx context.Context, message shop.Message) (shop.Intent, error) {
		return cfg.plan(ctx, withNames(ctx, bus, message))
	}
	return agent.Serve(ctx, bus, shop.Plan, plan, agent.OnReady(cfg.Ready))
}

func (c Config) plan(ctx context.Context, message shop.Message) (shop.Intent, error) {
	result, by := c.read(ctx, message)
	protocol.MeterFrom(ctx).Note(protocol.NoteReason, string(result.Want)+", by "+by)
	return result, nil
}

func (c Config) read(ctx context.Context, message shop.Message) (result shop.Intent, by string) {
	if c.Model == nil || message.Text == "" {
		return intent.Read(message), "the rules"
	}
	proposal, err := c.propose(ctx, message)
	if err == nil {
		return intent.Weigh(message, proposal), "the model and the rules"
	}
	result = intent.Read(message)
	result.Fallback = shop.BudgetSpent
	if protocol.CodeOf(err) != protocol.LimitReached {
		result.Fallback = shop.ModelFailed
		slog.WarnContext(ctx, "planning by the rules", "error", err)
	}
	return result, "the rules"
}

func (c Config) propose(ctx context.Context, message shop.Message) (intent.Proposal, error) {
	if deadline, ok := ctx.Deadline(); ok { // a fifth of the task's time is kept for the rules to answer
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-time.Until(deadline)/5))
		defer cancel()
	}
	input := struct {
		Earlier []string `json:"earlier,omitempty"`
		Shown   []string `json:"shown,omitempty"`
		Photo   bool     `json:"photo,omitempty"`
		Message string   `json:"message"`
	}{Photo: message.Photo, Message: message.Text}
	for _, exchange := range message.History[max(0, len(message.History)-recalled):] {
		input.Earlier = append(input.Earlier, exchange.Message)
	}
	for _, card := range message.Memory.Shown {
		input.Shown = append(input.Shown, card.Title)
	}
	return llm.Extract[intent.Proposal](ctx, c.Model, llm.Request{
		Messages:    []llm.Message{llm.System(c.Prompts.Text(ctx, Prompt)), llm.Data(input)},
		Schema:      schema,
		MaxTokens:   maxTokens,
		Temperature: new(0.0),
	})
}
