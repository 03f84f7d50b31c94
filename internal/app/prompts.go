package app

import (
	"context"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/policy"
	"github.com/troupe/troupe/services/synth"
	"github.com/troupe/troupe/services/vision"
)

// prompts lists the built-in text of every prompt that the operator can override.
func (p *process) prompts(ctx context.Context) ([]prompts.Prompt, error) {
	store, err := teamstore.Open(ctx, p.bus)
	if err != nil {
		return nil, err
	}
	current, err := store.Current(ctx)
	list := []prompts.Prompt{plan.Prompt, policy.Prompt, synth.Prompt, vision.Prompt}
	for _, t := range current {
		for _, name := range t.Served() {
			list = append(list, prompts.Prompt{Name: teamtask.Agent(t.Name, name).Name, Text: t.Agents[name].Instructions()})
		}
	}
	return list, err
}

// withPrompts gives a service the operator's prompt overrides for as long as it runs.
func (p *process) withPrompts(ctx context.Context, run func(*prompts.Library) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	library, err := prompts.Open(ctx, p.bus)
	if err != nil {
		return err
	}
	return run(library)
}
