package app

import (
	"context"
	"errors"

	"github.com/troupe/troupe/services/supervisor"
)

func checkTeams(map[string][]byte) error { return errors.New("this build runs no team files") }

// followTeams keeps a supervisor's teams in step with the team files, and calls ready once it has them.
func (p *process) followTeams(ctx context.Context, _ *supervisor.Teams, ready func()) error {
	ready()
	<-ctx.Done()
	return nil
}

func (p *process) worker(ctx context.Context, ready func()) error {
	ready()
	<-ctx.Done()
	return nil
}
