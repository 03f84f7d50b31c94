package app

import (
	"context"
	"log/slog"

	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/worker"
)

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
	known := map[string]bool{}
	for _, t := range current {
		for _, agent := range t.Served() {
			known[t.Name], known[teamtask.Agent(t.Name, agent).Name] = true, true
		}
	}
	for _, name := range agents {
		if !known[name] {
			slog.WarnContext(ctx, "--agents names no team or agent that is loaded; `troupe teams` lists them", "name", name)
		}
	}
}
