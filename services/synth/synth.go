// Package synth serves the agent that writes the shop assistant's reply.
package synth

import (
	"context"
	_ "embed"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/shop"
)

//go:embed prompt.txt
var promptText string

// Prompt is the built-in system text.
var Prompt = prompts.Prompt{Name: shop.Synth.Name, Text: promptText}

// Config is what the service needs. Every field may be nil.
type Config struct {
	// Ready is called once the service answers.
	Ready func()
	// Model writes the reply. With none, it is written by template and quotation.
	Model *llm.Model
	// CheckModel judges the sentences that the check is unsure of, if it passes an exam.
	CheckModel *llm.Model
	Prompts    *prompts.Library
}

// Run serves shop.Synth until ctx ends.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	judge := referee.New(ctx, cfg.CheckModel)
	write := func(ctx context.Context, facts shop.Facts) (shop.Reply, error) {
		author := grounding.Author{Model: cfg.Model, Referee: judge}
		if cfg.Model != nil {
			author.Prompt = cfg.Prompts.Text(ctx, Prompt)
		}
		return author.Write(ctx, facts, func(text string) { agent.Stream(ctx, text) }), nil
	}
	return agent.Serve(ctx, bus, shop.Synth, write, agent.OnReady(cfg.Ready))
}
