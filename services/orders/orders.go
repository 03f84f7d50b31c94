// Package orders turns "I'll take the second one in large" into an order that the shopper can
// confirm, and sends a confirmed one to the shop's webhook. It calls no model.
package orders

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
)

// Config sets up the service.
type Config struct {
	Webhook Webhook
	// Ready, if set, is called once both agents answer.
	Ready func()
}

// Run serves shop.Orders and shop.Checkout until ctx ends.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	if err := cfg.Webhook.Check(); err != nil {
		return err
	}
	c := clerk{canOrder: cfg.Webhook.URL != "", search: func(ctx context.Context, q shop.Query) (shop.Hits, error) {
		return agent.Call(ctx, bus, shop.Search, q)
	}}
	var serving atomic.Int32
	ready := agent.OnReady(func() {
		if serving.Add(1) == 2 && cfg.Ready != nil {
			cfg.Ready()
		}
	})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return agent.Serve(ctx, bus, shop.Orders, c.offer, ready) })
	group.Go(func() error { return agent.Serve(ctx, bus, shop.Checkout, cfg.Webhook.place, ready) })
	return group.Wait()
}
