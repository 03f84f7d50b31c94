package worker_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/worker"
	"github.com/troupe/troupe/teams"
)

// The worker gives an agent a tool written in Go. A scripted model stands in for a real one.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	server := httptest.NewServer(llmtest.Sequence(llmtest.Call("weather", map[string]string{"city": "Oslo"}), llmtest.Text("Take a coat.")))
	defer server.Close()
	models := team.Models{Default: llm.Config{BaseURL: server.URL, Model: "scripted"}}

	type place struct {
		City string `json:"city"`
	}
	weather := team.NewTool("weather", "Gives a city's weather.", func(_ context.Context, p place) (team.Result, error) {
		fmt.Println("the tool is asked about", p.City)
		return team.Result{Text: "Sleet."}, nil
	})
	travel := team.Team{Name: "travel", Start: "guide", Agents: map[string]team.Agent{"guide": {Role: "A guide.", Tools: []string{"weather"}}}}
	natsdtest.Start(func(ready func()) error {
		return worker.Run(ctx, bus, worker.Config{Teams: []team.Team{travel}, Tools: []team.Tool{weather}, Models: models, Ready: ready})
	})

	compiled, err := teams.Compile(travel, models)
	if err != nil {
		log.Fatal(err)
	}
	natsdtest.Start(func(ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{compiled}, Ready: ready})
	})
	c, err := client.Open(ctx, bus)
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	answer, err := c.Ask(ctx, client.Request{Team: "travel", Text: "What should I wear in Oslo?"})
	fmt.Println(answer.Reply, err)
	// Output:
	// the tool is asked about Oslo
	// Take a coat. <nil>
}
