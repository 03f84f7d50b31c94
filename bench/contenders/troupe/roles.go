package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/bench/internal/turn"
	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

type state struct {
	message, plan, reply string
	results              [3]string
}

func node(name string) protocol.Agent[string, string] { return agent.Define[string, string](name) }

func newTeam() (supervisor.Team, error) {
	g := graph.New[state]("bench", 1)
	g.Start(turn.Plan)
	graph.Call(g, node(turn.Plan), func(s state) string { return s.message }, func(s *state, plan string) { s.plan = plan }).Then(turn.Branches()...)
	for i, branch := range turn.Branches() {
		graph.Call(g, node(branch), func(s state) string { return s.plan }, func(s *state, result string) { s.results[i] = result }).Then(turn.Last)
	}
	graph.Call(g, node(turn.Last), func(s state) string { return strings.Join(s.results[:], "") }, func(s *state, reply string) { s.reply = reply }).Then(graph.End)
	return supervisor.NewTeam(g,
		func(in protocol.Input) state { return state{message: in.Text} },
		func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.reply} })
}

func play(ctx context.Context, bus *agent.Bus, role string) error {
	team, err := newTeam()
	if err != nil {
		return err
	}
	switch role {
	case "client":
		return drive(ctx, bus, team.Info())
	case "supervisor":
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}})
	default:
		return agent.Serve(ctx, bus, node(role), func(_ context.Context, input string) (string, error) {
			return turn.Work(role, input, *wait), nil
		})
	}
}

func drive(ctx context.Context, bus *agent.Bus, team protocol.TeamInfo) error {
	c, err := client.Open(ctx, bus, team)
	if err != nil {
		return err
	}
	defer c.Close()
	ask := turn.Ask(func(ctx context.Context, message string) (string, error) {
		answer, err := c.Ask(ctx, client.Request{Team: team.Name, Text: message})
		if err == nil && answer.Status != protocol.StatusCompleted {
			err = fmt.Errorf("the turn is %s: %q", answer.Status, answer.Notices)
		}
		return answer.Reply, err
	})
	return load.Obey(ctx, ask.Checked)
}

// serve runs every role on one in-process connection, as `troupe serve` does.
func serve(ctx context.Context, dir string) error {
	embedded, err := natsd.Start(natsd.Config{Dir: dir})
	if err != nil {
		return err
	}
	defer embedded.Stop()
	bus, err := agent.Connect(agent.Config{Name: "serve", Options: embedded.InProcess()})
	if err != nil {
		return err
	}
	defer bus.Close()
	ctx, stop := context.WithCancel(ctx)
	group, ctx := errgroup.WithContext(ctx)
	for _, role := range append(turn.Nodes(), "supervisor") {
		group.Go(func() error { return play(ctx, bus, role) })
	}
	group.Go(func() error {
		defer stop()
		return play(ctx, bus, "client")
	})
	return group.Wait()
}

func runNATS(ctx context.Context, args []string) error {
	options, err := server.ConfigureOptions(flag.NewFlagSet("nats", flag.ExitOnError), args, nil, nil, nil)
	if err != nil {
		return err
	}
	options.NoSigs = true
	s, err := server.NewServer(options)
	if err != nil {
		return err
	}
	s.ConfigureLogger()
	s.Start()
	<-ctx.Done()
	s.Shutdown()
	return nil
}
