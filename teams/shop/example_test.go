package shop_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/synth"
	shopteam "github.com/troupe/troupe/teams/shop"
)

// Any agent of the shop can be replaced: here the search is a function.
func ExampleTeam() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	assistant, err := shopteam.Team(0)
	if err != nil {
		log.Fatal(err)
	}
	find := func(context.Context, shop.Query) (shop.Hits, error) {
		return shop.Hits{Products: []shop.Hit{{ID: "tent", Title: "Ridge Tent", InStock: true}}}, nil
	}
	natsdtest.Start(func(ready func()) error {
		return agent.Serve(ctx, bus, shop.Search, find, agent.OnReady(ready))
	})
	natsdtest.Start(func(ready func()) error { return plan.Run(ctx, bus, plan.Config{Ready: ready}) })
	natsdtest.Start(func(ready func()) error { return synth.Run(ctx, bus, synth.Config{Ready: ready}) })
	natsdtest.Start(func(ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{assistant}, Ready: ready})
	})

	c, err := client.Open(ctx, bus)
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	answer, err := c.Ask(ctx, client.Request{Team: shop.Team, Text: "I need a tent"})
	if err != nil {
		log.Fatal(err)
	}
	var found shop.Findings
	err = json.Unmarshal(answer.Data, &found)
	fmt.Println(answer.Status, found.Products[0].Title, err)
	// Output: completed Ridge Tent <nil>
}
