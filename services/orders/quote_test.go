package orders

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestAChoiceThatStockHasSettledIsNamedRatherThanAskedFor(t *testing.T) {
	shirt := productOf(shop.Hit{Title: "Shirt", InStock: true, Variants: []shop.Variant{
		{Options: map[string]string{"Color": "Blue"}},
		{Options: map[string]string{"Color": "Red"}, InStock: true},
	}})
	offer := clerk{}.quote(shirt, shop.Draft{Quantity: 1}, nil)
	require.Equal(t, "Red", offer.Order.Options["Color"])
	require.Contains(t, offer.Text, "Only color Red is in stock.")
}

func TestAValueIsOrderedAsItselfRatherThanAsPartOfAnother(t *testing.T) {
	offer := func(color string, blackInStock bool) shop.Offer {
		shoe := productOf(shop.Hit{Title: "Shoe", InStock: true, Variants: []shop.Variant{
			{SKU: "two-tone", Options: map[string]string{"Color": "Black, White"}, InStock: true},
			{SKU: "black", Options: map[string]string{"Color": "Black"}, InStock: blackInStock},
		}})
		return clerk{}.quote(shoe, shop.Draft{Quantity: 1, Options: map[string]string{"Color": color}}, nil)
	}
	require.Equal(t, "black", offer("Black", true).Order.SKU)
	require.Equal(t, "two-tone", offer("White", true).Order.SKU)
	require.Equal(t, "Sorry, the Shoe is sold out in color Black. Would you like it in color White instead?", offer("Black", false).Text)
}
