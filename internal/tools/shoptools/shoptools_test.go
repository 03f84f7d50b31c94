package shoptools

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/shop"
)

func TestResultsNameTheirSourcesAndANearMissIsNoCard(t *testing.T) {
	bus := agenttest.Bus(t)
	tent := []shop.Hit{{ID: "lark", Title: "Lark Tent", Price: 990_000, URL: "https://shop.example/lark", Variants: []shop.Variant{{SKU: "L1", Price: 990_000}}}}
	agenttest.Serve(t, bus, shop.Search, func(_ context.Context, q shop.Query) (shop.Hits, error) {
		if q.MaxPrice != nil {
			return shop.Hits{Near: tent, Relaxed: []string{"the price limit"}}, nil
		}
		return shop.Hits{Products: tent}, nil
	})
	agenttest.Serve(t, bus, shop.Policy, func(context.Context, shop.Question) (shop.Answer, error) {
		return shop.Answer{Passages: []shop.Passage{{Source: "returns.md", Section: "Returns", Text: "30 days."}}}, nil
	})
	all := All(bus)

	near, err := all[0].Run(t.Context(), []byte(`{"query": "tent", "max_price": 50}`))
	require.NoError(t, err)
	require.Contains(t, near.Text, "leaving aside the price limit")
	require.Empty(t, near.Products)

	product, err := all[1].Run(t.Context(), []byte(`{"id": "lark"}`))
	require.NoError(t, err)
	require.Regexp(t, `(?s)Source: https://shop.example/lark.*"L1".*99.00, sold out`, product.Text)
	require.Equal(t, []shop.Card{tent[0].Card}, product.Products)

	passages, err := all[2].Run(t.Context(), []byte(`{"query": "returns"}`))
	require.NoError(t, err)
	require.Equal(t, "Source: returns.md > Returns\n30 days.", passages.Text)
}
