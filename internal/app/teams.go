package app

import (
	"context"
	"log/slog"
	"slices"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/policy"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/synth"
	"github.com/troupe/troupe/services/vision"
	"github.com/troupe/troupe/services/worker"
	"github.com/troupe/troupe/teams"
)

func checkTeams(files map[string][]byte) error {
	_, err := teamstore.Own(files)
	return err
}

// followTeams keeps a supervisor's teams in step with the team files, and calls ready once it has them.
func (p *process) followTeams(ctx context.Context, served *supervisor.Teams, ready func()) error {
	store, err := teamstore.Open(ctx, p.bus)
	if err != nil {
		return err
	}
	r := &roll{settings: p.Settings, served: served, stored: map[string]supervisor.Team{}, added: map[string]supervisor.Team{}}
	return store.Follow(ctx, teamstore.Follower{Role: Supervisor, Keep: r.keep, Use: r.use, Ready: ready})
}

// roll is the teams of one supervisor that come from files.
type roll struct {
	settings Settings
	served   *supervisor.Teams
	// stored holds a version of each team that was ever run, and added those that are in use.
	stored, added map[string]supervisor.Team
	started       bool
}

func (r *roll) compile(t team.Team) (supervisor.Team, error) {
	compiled, err := teams.Compile(t, r.settings.Models.forTeams())
	if compiled.Public && compiled.DailyTokens == 0 {
		compiled.DailyTokens = r.settings.DailyTokens
	}
	return compiled, err
}

func (r *roll) keep(t team.Team) error {
	compiled, err := r.compile(t)
	if err != nil {
		return err
	}
	r.stored[t.Name] = compiled
	return r.served.Keep(compiled)
}

func (r *roll) use(ctx context.Context, current []team.Team) error {
	gone := func(name string) bool {
		return !slices.ContainsFunc(current, func(t team.Team) bool { return t.Name == name })
	}
	for _, t := range current {
		compiled, err := r.compile(t)
		if err == nil {
			err = r.served.Add(ctx, compiled)
		}
		if err != nil {
			return err
		}
		r.added[t.Name] = compiled
	}
	// A team whose file went before this copy started may still have turns that wait.
	for name, earlier := range r.stored {
		if !r.started && gone(name) {
			if err := r.served.Add(ctx, earlier); err != nil {
				return err
			}
			r.added[name] = earlier
		}
	}
	r.started = true
	for name := range r.added {
		if gone(name) {
			if err := r.served.Remove(ctx, name); err != nil {
				return err
			}
			delete(r.added, name)
		}
	}
	return nil
}

func (p *process) worker(ctx context.Context, ready func()) error {
	store, err := teamstore.Open(ctx, p.bus)
	if err != nil {
		return err
	}
	cfg := worker.Config{Models: p.Models.forTeams(), Agents: p.Agents}
	var missing []tools.Missing
	cfg.Tools, missing = tools.Builtin(ctx, p.bus, p.Tools)
	for _, tool := range missing {
		cfg.Withheld = append(cfg.Withheld, tool.Name)
	}
	cfg.Follow = func(ctx context.Context, add func(team.Team) error) error {
		use := func(ctx context.Context, current []team.Team) error {
			warnOfUnknownAgents(ctx, p.Agents, current)
			for _, t := range current {
				if err := add(t); err != nil {
					return err
				}
			}
			return nil
		}
		return store.Follow(ctx, teamstore.Follower{Role: "worker", Keep: add, Use: use, Ready: ready})
	}
	return worker.Run(ctx, p.bus, cfg)
}

// warnOfUnknownAgents is no error, since the team's file may be loaded after the worker starts.
func warnOfUnknownAgents(ctx context.Context, agents []string, current []team.Team) {
	for _, name := range agents {
		if !slices.ContainsFunc(current, func(t team.Team) bool {
			return slices.ContainsFunc(t.Served(), func(agent string) bool { return worker.Serves([]string{name}, t.Name, agent) })
		}) {
			slog.WarnContext(ctx, "--agents names no team or agent that is loaded; `troupe teams` lists them", "name", name)
		}
	}
}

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
