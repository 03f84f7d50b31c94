package plan_test

import (
	"fmt"
	"log"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/plan"
)

// With no model, rules read the message.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	natsdtest.Start(func(ready func()) error {
		return plan.Run(ctx, bus, plan.Config{Ready: ready})
	})

	intent, err := agent.Call(ctx, bus, shop.Plan, shop.Message{Text: "hiking boots under $120"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(intent.Want, intent.Query.MaxPrice)
	// Output: products 120.00
}
