package index_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/pkg/shop"
)

type loader func(t *testing.T, ix *index.Index, vectors [][]float32) index.Store

func loadEmbedded(_ *testing.T, ix *index.Index, vectors [][]float32) index.Store {
	return index.NewEmbedded(ix, vectors)
}

func TestEmbeddedStoreKeepsTheContract(t *testing.T) { contract(t, loadEmbedded) }

// shopUnderTest is a catalog in one of the stores.
type shopUnderTest struct {
	*index.Index
	store index.Store
	embed index.Embed
}

func open(t *testing.T, load loader, products []shop.Product, embed index.Embed) shopUnderTest {
	ix, err := index.Build(t.Context(), products)
	require.NoError(t, err)
	var vectors [][]float32
	if embed != nil {
		for _, text := range ix.Texts() {
			vectors = append(vectors, embed(t.Context(), text))
		}
	}
	return shopUnderTest{ix, load(t, ix, vectors), embed}
}

func (s shopUnderTest) find(t *testing.T, q shop.Query) shop.Hits {
	hits, err := s.Search(t.Context(), q, s.store, s.embed)
	require.NoError(t, err)
	return hits
}

// contract is what every store must do, with an embedding model and without.
func contract(t *testing.T, load loader) {
	for mode, embed := range map[string]index.Embed{"words": nil, "meaning": vectorOf} {
		for name, behaviour := range map[string]func(*testing.T, shopUnderTest){
			"copes with how shoppers type":      copesWithTyping,
			"matches only the kind asked for":   matchesOnlyTheKind,
			"holds filters on the same variant": holdsFiltersOnOneVariant,
			"relaxes once and says so":          relaxesOnce,
			"follows sales and updates":         followsPrices,
		} {
			t.Run(mode+"/"+name, func(t *testing.T) { behaviour(t, open(t, load, fixture(), embed)) })
		}
	}
	t.Run("finds by meaning what shares no word", func(t *testing.T) {
		s := open(t, load, fixture(), vectorOf)
		require.Equal(t, "solo", ids(s.find(t, shop.Query{Words: "bivouac", Limit: 1}).Products))
		blind := open(t, load, fixture(), vectorOf)
		blind.embed = func(ctx context.Context, _ string) []float32 { return vectorOf(ctx, "cooking") }
		require.Equal(t, "drill", ids(blind.find(t, shop.Query{Words: "dcd771", Limit: 1}).Products), "words outlast a model that misreads them")
		require.Equal(t, "stove", ids(s.find(t, shop.Query{Words: "cooking", MaxPrice: price(50), Limit: 1}).Products))
	})
	t.Run("sinks what has the words but is unlike the best", func(t *testing.T) {
		products := []shop.Product{item("book", "Alpine Tales", "", "", 9)}
		for i := range 40 {
			products = append(products, item(fmt.Sprint(i), fmt.Sprintf("Mark%d Alpine Shelter", i), "", "", 90))
		}
		s := open(t, load, products, vectorOf)
		vectors, err := s.store.Vectors(t.Context(), []uint32{0})
		require.NoError(t, err)
		require.InDeltaSlice(t, []float32{0, 0, 0, 1}, vectors[0], 0.01)
		require.NotContains(t, ids(s.find(t, shop.Query{Words: "alpine bivouac"}).Products), "book")
	})
	t.Run("filters and sorts beyond the best few", func(t *testing.T) {
		var products []shop.Product
		for i := range 450 {
			products = append(products, item(fmt.Sprint(i), strings.Repeat("Long ", i/50)+"Tent", "", "", 1000-i))
		}
		s := open(t, load, products, nil)
		require.Equal(t, "449 448", ids(s.find(t, shop.Query{Words: "tent", Sort: shop.Cheapest, Limit: 2}).Products))
		require.Equal(t, "449", ids(s.find(t, shop.Query{Words: "tent", MaxPrice: price(551)}).Products))
	})
}

func copesWithTyping(t *testing.T, s shopUnderTest) {
	for typed, want := range map[string]string{
		"refridgerater": "fridge", "fridge": "fridge", "celing fans": "fan", "ceilingfan": "fan", "bath tub": "tub",
		"refrig erator": "fridge", "back pack": "pack", "2x4": "stud", "4x4x2": "post", "12in miter saw": "saw12",
		`10" mitre saw`: "saw10", "dcd771c2": "drill", "DCD-771": "drill", "sq-l-nav": "shell", "borman": "drill",
		"boots size 10": "boots", "four person tent": "family", "tent stakes": "stakes",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Limit: 1}).Products), typed)
	}
	require.NotContains(t, ids(s.find(t, shop.Query{Words: "tent", Limit: 2}).Products), "stakes")
}

func matchesOnlyTheKind(t *testing.T, s shopUnderTest) {
	for typed, want := range map[string]string{
		"backpack": "pack daypack", "rucksacks": "pack daypack", "bakpack": "pack daypack", "rover backpack": "pack",
		"tent": "solo family", "2 tents": "solo family", "tent stakes": "stakes", "stakes for my tent": "stakes",
		"4 person tent": "family", "a tent for four people": "family", "2-person tent": "", "tents and stoves": "solo family stove burner",
		"aprons": "", "something to cook on": "", "skirts": "", "shirts": "shirt", "sleeping bag": "", "backpack cover": "", "table": "table", "dog jacket": "",
		"a warm jacket for my trip to Norway": "shell wind", "I'm going to Norway and need a snazzy jacket": "shell wind",
		"waterproof jacket": "shell", "water proof jacket": "shell", "something waterproof": "shell", "wool jacket": "", "patagonia jackets": "",
		"four man tent": "family", "gas stove": "",
		"blue jacket": "shell", "boots size 11": "", "boots size 10": "boots", "do you have SQ-L-NAV?": "shell", "rover": "pack",
	} {
		got := ids(s.find(t, shop.Query{Words: typed, Strict: true}).Products)
		require.ElementsMatch(t, strings.Fields(want), strings.Fields(got), typed)
	}
	require.Equal(t, "solo family", ids(s.find(t, shop.Query{Words: "tent", Strict: true, Sort: shop.Cheapest}).Products))
	require.Equal(t, "family solo", ids(s.find(t, shop.Query{Words: "tent", Sort: shop.MostExpensive}).Products))
	photo := &shop.Description{Kind: "rain jacket", Details: "yellow, with a zip"}
	require.Equal(t, "shell", ids(s.find(t, shop.Query{Words: "something like this but waterproof", Looks: photo, Strict: true}).Products))
	require.Equal(t, "boots", ids(s.find(t, shop.Query{Words: "boots", Looks: photo, Strict: true}).Products))
	require.Equal(t, "boots", ids(s.find(t, shop.Query{Looks: &shop.Description{Kind: "Zorbles", Details: "hiking boots"}, Strict: true}).Products))
	require.Empty(t, s.find(t, shop.Query{Looks: &shop.Description{Kind: "Zorbles", Details: "a canvas skirt"}, Strict: true}).Products)
	require.Empty(t, s.find(t, shop.Query{Looks: &shop.Description{Kind: "apron", Details: "leather"}, Strict: true}).Products)
}

func holdsFiltersOnOneVariant(t *testing.T, s shopUnderTest) {
	for _, c := range []struct {
		query shop.Query
		want  string
	}{
		{shop.Query{Words: "jacket", Size: "large"}, "shell 150.00"},
		{shop.Query{Words: "jacket", Size: "large", Color: "red"}, "shell 110.00"},
		{shop.Query{Words: "jacket", Size: "large", Color: "red", InStock: true}, ""},
		{shop.Query{Words: "jacket", Color: "blue", MaxPrice: price(120)}, ""},
		{shop.Query{Words: "jacket", Size: "XL"}, "shell 160.00"},
		{shop.Query{Words: "jacket", Attributes: []string{"waterproof"}}, "shell 100.00"},
		{shop.Query{Words: "jacket", Attributes: []string{"not waterproof"}}, "wind 60.00"},
		{shop.Query{Words: "stove", OnSale: true}, "stove 45.00"},
		{shop.Query{Size: "10.5"}, "boots 125.00"},
		{shop.Query{Brand: "boreman"}, "drill 99.00"},
		{shop.Query{Category: "backpacks", MinPrice: price(148)}, "daypack 148.00"},
		{shop.Query{IDs: []string{"table", "gone", "solo", "pack"}, MaxPrice: price(98)}, "table 80.00 pack 98.00"},
	} {
		for _, c.query.Strict = range []bool{false, true} {
			var got []string
			for _, hit := range s.find(t, c.query).Products {
				got = append(got, hit.ID, hit.Price.String())
			}
			require.Equal(t, c.want, strings.Join(got, " "), "%+v", c.query)
		}
	}
}

func relaxesOnce(t *testing.T, s shopUnderTest) {
	hits := s.find(t, shop.Query{Words: "backpack", MaxPrice: price(50), InStock: true, Strict: true})
	require.Empty(t, hits.Products)
	require.Equal(t, "pack daypack", ids(hits.Near))
	require.Equal(t, []string{"the price limit"}, hits.Relaxed)

	hits = s.find(t, shop.Query{Words: "leather backpack", MaxPrice: price(100), Strict: true})
	require.Equal(t, "pack", ids(hits.Near))
	require.Equal(t, []string{`"leather"`}, hits.Relaxed)

	hits = s.find(t, shop.Query{Words: "leather backpack", MaxPrice: price(50), InStock: true, Strict: true})
	require.Equal(t, []string{"the price limit", `"leather"`}, hits.Relaxed, "being in stock is not in the way")

	require.Equal(t, shop.Hits{Products: []shop.Hit{}}, s.find(t, shop.Query{Words: "aprons", MaxPrice: price(50), Strict: true}))
}

func followsPrices(t *testing.T, s shopUnderTest) {
	cheap := shop.Query{Words: "stove", MinPrice: price(40), MaxPrice: price(50), InStock: true}
	hits := s.find(t, cheap)
	require.Equal(t, "stove", ids(hits.Products))
	require.Equal(t, *price(45), hits.Products[0].Price)
	require.NotContains(t, ids(s.find(t, shop.Query{Words: "stove", MaxPrice: price(15)}).Products), "burner")

	s.Update("ST-1", func(v shop.Variant) shop.Variant { v.InStock = false; return v })
	s.Update("ST-2", func(v shop.Variant) shop.Variant { v.Price = *price(42); return v })
	require.Equal(t, "burner", ids(s.find(t, cheap).Products))
}
