package demo

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
)

func TestTheDemoReadsWholeWhateverTheSettings(t *testing.T) {
	merchants := catalog.Options{Currency: "EUR", Decimal: ",", BaseURL: "https://shop.example"}
	contents, summary, err := shopdata.Parse(Files(), merchants, nil)
	require.NoError(t, err)
	require.True(t, contents.Demo)
	require.Equal(t, 100, summary.Products)
	require.Greater(t, summary.Passages, 25)

	skus, soldOut, reduced := map[string]bool{}, 0, 0
	for _, product := range contents.Products {
		require.Equal(t, "USD", product.Currency)
		require.NotEmpty(t, product.Description)
		require.Empty(t, product.URL+product.Image, "the demo points at nothing outside")
		for _, variant := range product.Variants {
			skus[variant.SKU] = true
			if !variant.InStock {
				soldOut++
			}
			if variant.CompareAt > variant.Price {
				reduced++
			}
		}
	}
	require.Len(t, skus, summary.Variants)
	require.Positive(t, soldOut)
	require.Positive(t, reduced)
}
