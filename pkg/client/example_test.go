package client_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

// The agent, the supervisor and the client could each be a process of its own.
func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	config, stop := natsdtest.Example() // elsewhere: agent.Config{URL: "nats://127.0.0.1:4222"}
	defer stop()
	bus, err := agent.Connect(config)
	must(err)
	defer bus.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	shout := agent.Define[string, string]("shout")
	g := graph.New[string]("crier", 1)
	g.Start("shout")
	graph.Call(g, shout, func(text string) string { return text }, func(text *string, loud string) { *text = loud }).Then(graph.End)
	team, err := supervisor.NewTeam(g,
		func(in protocol.Input) string { return in.Text },
		func(text string) protocol.Outcome { return protocol.Outcome{Reply: text} })
	must(err)
	go func() { must(supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}})) }()
	go func() {
		must(agent.Serve(ctx, bus, shout, func(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil }))
	}()

	c, err := client.Open(ctx, bus, team.Info())
	must(err)
	defer c.Close()
	answer, err := c.Ask(ctx, client.Request{Team: "crier", Text: "hear ye"})
	must(err)
	fmt.Println(answer.Status, answer.Reply)
	// Output: completed HEAR YE
}
