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

// prompts gives the built-in text of every prompt that the operator can override, by name.
func (p *process) prompts(ctx context.Context) (map[string]string, error) {
	store, err := teamstore.Open(ctx, p.bus)
	if err != nil {
		return nil, err
	}
	current, err := store.Current(ctx)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, prompt := range []prompts.Prompt{plan.Prompt, policy.Prompt, synth.Prompt, vision.Prompt} {
		texts[prompt.Name] = prompt.Text
	}
	for _, t := range current {
		for _, name := range t.Served() {
			texts[teamtask.Agent(t.Name, name).Name] = t.Agents[name].Instructions()
		}
	}
	return texts, nil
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
