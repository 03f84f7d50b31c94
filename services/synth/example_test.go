package synth_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/synth"
)

// With no model, the reply is written from the facts by template, and streamed all the same.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	natsdtest.Start(func(ready func()) error {
		return synth.Run(ctx, bus, synth.Config{Ready: ready})
	})

	tent := shop.Hit{ID: "tent", Title: "Ridge Tent", Price: 98_0000, Currency: "USD", InStock: true}
	facts := shop.Facts{Message: "a tent", Query: &shop.Query{Words: "tent"}, Hits: &shop.Hits{Products: []shop.Hit{tent}}}
	var streamed string
	reply, err := agent.Call(ctx, bus, shop.Synth, facts, agent.OnText(func(piece string) { streamed += piece }))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("names the price:", strings.Contains(reply.Text, "$98.00"))
	fmt.Println("was streamed:", streamed == reply.Text)
	// Output:
	// names the price: true
	// was streamed: true
}
