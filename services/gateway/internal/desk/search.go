package desk

import (
	"context"
	"time"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
)

const searchTimeout = 10 * time.Second

// Search asks the search agent directly. No turn is made and no chat model is called.
func (d *Desk) Search(ctx context.Context, query shop.Query) (shop.Hits, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	return agent.Call(ctx, d.Bus, shop.Search, query)
}
