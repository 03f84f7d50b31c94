package orders

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestAChoiceThatStockHasSettledIsNamedRatherThanAskedFor(t *testing.T) {
	shirt := productOf(shop.Hit{Card: shop.Card{Title: "Shirt", InStock: true}, Variants: []shop.Variant{
		{Options: map[string]string{"Color": "Blue"}},
		{Options: map[string]string{"Color": "Red"}, InStock: true},
	}})
	offer := clerk{}.quote(shirt, shop.Draft{Quantity: 1}, nil)
	require.Equal(t, "Red", offer.Order.Options["Color"])
	require.Contains(t, offer.Text, "Only color Red is in stock.")
}
