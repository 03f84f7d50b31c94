package app

import (
	"context"
	"slices"

	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/supervisor"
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
