// Twoagents runs a poet and an editor: NATS_URL=... TROUPE_MODEL=... go run . autumn rain
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/worker"
	"github.com/troupe/troupe/teams"
)

var haiku = team.Team{
	Name: "haiku",
	Agents: map[string]team.Agent{
		"poet":   {Role: "A poet.", Goal: "Write a haiku on the user's subject."},
		"editor": {Role: "An editor.", Goal: "Pass only three lines with one clear image."},
	},
	Tasks: []team.Task{{Name: "poem", Agent: "poet", Critic: "editor"}},
}

func main() {
	ctx := context.Background()
	models := team.Models{Default: llm.Config{
		BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Model: os.Getenv("TROUPE_MODEL"),
	}}
	compiled := must(teams.Compile(haiku, models))
	bus := must(agent.Connect(agent.Config{URL: os.Getenv("NATS_URL")}))

	// Each of these could be a process of its own, in any number of copies.
	go func() { log.Fatal(worker.Run(ctx, bus, worker.Config{Teams: []team.Team{haiku}, Models: models})) }()
	go func() { log.Fatal(supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{compiled}})) }()

	c := must(client.Open(ctx, bus, compiled.Info()))
	answer := must(c.Ask(ctx, client.Request{Team: haiku.Name, Text: strings.Join(os.Args[1:], " ")}))
	fmt.Println(answer.Reply, answer.Notices)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
