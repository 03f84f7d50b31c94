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
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()

	shout := agent.Define[string, string]("shout")
	g := graph.New[string]("crier", 1)
	g.Start("shout")
	graph.Call(g, shout, func(text string) string { return text }, func(text *string, loud string) { *text = loud }).Then(graph.End)
	team, err := supervisor.NewTeam(g,
		func(in protocol.Input) string { return in.Text },
		func(text string) protocol.Outcome { return protocol.Outcome{Reply: text} })
	must(err)
	natsdtest.Start(func(ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}, Ready: ready})
	})
	natsdtest.Start(func(ready func()) error {
		upper := func(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil }
		return agent.Serve(ctx, bus, shout, upper, agent.OnReady(ready))
	})

	c, err := client.Open(ctx, bus, team.Info())
	must(err)
	defer c.Close()
	answer, err := c.Ask(ctx, client.Request{Team: "crier", Text: "hear ye"})
	must(err)
	fmt.Println(answer.Status, answer.Reply)
	// Output: completed HEAR YE
}
