package policy_test

import (
	"fmt"
	"log"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/policy"
)

func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	store, err := shopdata.Open(ctx, bus) // elsewhere: troupe load
	if err == nil {
		_, err = store.Publish(ctx, shopdata.Contents{Passages: []shop.Passage{
			{Source: "shipping.md", Section: "Shipping", Text: "Orders ship within two days."},
			{Source: "returns.md", Section: "Returns", Text: "You may return any item within 30 days."},
		}})
	}
	if err != nil {
		log.Fatal(err)
	}
	natsdtest.Start(func(ready func()) error {
		return policy.Run(ctx, bus, policy.Config{Ready: ready})
	})

	answer, err := agent.Call(ctx, bus, shop.Policy, shop.Question{Text: "Can I return an item?"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Passages[0].Source, answer.Passages[0].Text)
	// Output: returns.md You may return any item within 30 days.
}
