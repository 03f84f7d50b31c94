package index_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/pkg/shop"
)

// BenchmarkStrictSearch times a conversation's searches in a small shop and a large one.
func BenchmarkStrictSearch(b *testing.B) {
	prose := strings.Repeat(" It is made to last, packs small and comes with a pouch for the trail.", 6)
	for _, size := range []int{50, 100_000} {
		products, models := make([]shop.Product, size), fixture()
		for i := range products {
			p := models[i%len(models)]
			p.ID, p.Title, p.Description = fmt.Sprint(p.ID, i), fmt.Sprint("Line", i/len(models), " ", p.Title), p.Description+prose
			products[i] = p
		}
		ix, err := index.Build(b.Context(), products)
		require.NoError(b, err)
		store := index.NewEmbedded(ix, nil)
		for name, q := range map[string]shop.Query{
			"kind":     {Words: "tent for my trip", MaxPrice: price(200)},
			"filters":  {Words: "jacket", Attributes: []string{"waterproof"}, Size: "large", Color: "blue"},
			"cheapest": {Words: "hiking boots", Sort: shop.Cheapest},
			"misspelt": {Words: "rover bakpack"},
			"relaxed":  {Words: "wool jacket", MaxPrice: price(200)},
			"measure":  {Words: "tent under 2 lbs"},
		} {
			q.Strict, q.Limit = true, 5
			b.Run(fmt.Sprint(size, "/", name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := ix.Search(b.Context(), q, store, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
