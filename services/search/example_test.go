package search_test

import (
	"fmt"
	"log"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/search"
)

func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	store, err := shopdata.Open(ctx, bus) // elsewhere: troupe load
	if err == nil {
		_, err = store.Publish(ctx, shopdata.Contents{Products: []shop.Product{
			{ID: "tent", Title: "Ridge Tent", Variants: []shop.Variant{{InStock: true}}},
			{ID: "boots", Title: "Ridge Boots", Variants: []shop.Variant{{InStock: true}}},
		}})
	}
	if err != nil {
		log.Fatal(err)
	}
	natsdtest.Start(func(ready func()) error {
		return search.Run(ctx, bus, search.Config{Ready: ready})
	})

	hits, err := agent.Call(ctx, bus, shop.Search, shop.Query{Words: "tents"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hits.Products[0].Title)
	// Output: Ridge Tent
}
