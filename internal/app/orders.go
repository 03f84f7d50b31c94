package app

import (
	"context"

	"github.com/troupe/troupe/services/orders"
)

// Orders says where confirmed orders go.
type Orders = orders.Webhook

func (p *process) orders(ctx context.Context, ready func()) error {
	return orders.Run(ctx, p.bus, orders.Config{Ready: ready, Webhook: p.Orders})
}
