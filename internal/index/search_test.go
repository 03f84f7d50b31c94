package index_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

func TestARealExportGivesOnlyBackpacksWithinTheLimit(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/catalogs/shopify-apparel.csv")
	if err != nil {
		t.Skip("the real exports are not beside the checkout")
	}
	reading, err := catalog.Read("apparel.csv", data, catalog.Options{})
	require.NoError(t, err)
	s := open(t, loadEmbedded, reading.Products, nil)
	hits := s.find(t, shop.Query{Words: "a backpack", MaxPrice: price(130), Strict: true, Sort: shop.Cheapest})
	require.Equal(t, "hudderton-backpack scout-backpack", ids(hits.Products))
	require.Equal(t, shop.Hits{Products: []shop.Hit{}}, s.find(t, shop.Query{Words: "aprons", Strict: true}))
}

func TestOnlyAffirmedTextMeetsAnAttribute(t *testing.T) {
	for attribute, texts := range map[string]map[string]bool{
		"waterproof": {
			"Waterproof.": true, "Not only waterproof but light.": true, "No seams, waterproof.": true, "No-sweat waterproof shell.": true,
			"Not heavy but waterproof.": true, "A water-proof shell.": true, "Waterproof. Free shipping.": true,
			"It isn't waterproof.": false, "Non-waterproof.": false, "Waterproof: No": false, "Not insulated or waterproof.": false,
			"Not designed to be waterproof.": false, "Water-resistant rather than waterproof.": false,
		},
		"water resistant": {"Water-resistant.": true, "Resistant to water.": true, "Holds a water bottle, tear resistant.": false},
		"BPA-free":        {"BPA free.": true, "Contains BPA.": false},
	} {
		for text, want := range texts {
			s := open(t, loadEmbedded, []shop.Product{item("a", "Jacket", "", text, 1)}, nil)
			require.Equal(t, want, len(s.find(t, shop.Query{Attributes: []string{attribute}}).Products) == 1, text)
		}
	}
}

func TestWrongQueriesAreRefused(t *testing.T) {
	s := open(t, loadEmbedded, fixture(), nil)
	for code, q := range map[protocol.Code]shop.Query{protocol.Invalid: {Sort: "newest"}, protocol.TooLarge: {Words: strings.Repeat("a", 1<<20)}} {
		_, err := s.Search(t.Context(), q, s.store, nil)
		require.Equal(t, code, protocol.CodeOf(err))
	}
}

func TestAnyQueryKeepsItsLimitsAndNeverMixesMatchesWithNearMisses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Fields(`tent jaket 2 x 4in size large for with without not and , - " red waterproof sleeping bag
		bathtub ceilingfan men free the SQ-L-NAV é 背 four like boreman in xl 1/2 12/2 8 ft w sq under between lbs + five gallon man on by`)
	text := func(most int) (joined string) {
		for range random.IntN(most + 1) {
			joined += pieces[random.IntN(len(pieces))] + []string{" ", " ", " ", ""}[random.IntN(4)]
		}
		return joined
	}
	s := open(t, loadEmbedded, fixture(), vectorOf)
	for range 4000 {
		q := shop.Query{Words: text(7), MaxPrice: price(random.IntN(400)), Strict: random.IntN(2) == 0, Limit: 3}
		switch random.IntN(8) {
		case 0:
			q.Size, q.Color, q.Attributes = text(2), text(2), []string{text(3)}
		case 1:
			q.Brand, q.Category = text(1), text(2)
		case 2:
			q.Looks = &shop.Description{Kind: text(2), Details: text(3)}
		case 3:
			q.Sort = shop.Cheapest
		}
		hits := s.find(t, q)
		require.LessOrEqual(t, len(hits.Products), q.Limit)
		require.True(t, len(hits.Products) == 0 || len(hits.Near) == 0, "%+v", q)
		require.Equal(t, len(hits.Near) > 0, len(hits.Relaxed) > 0, "%+v", q)
		for _, hit := range hits.Products {
			require.LessOrEqual(t, hit.Price, *q.MaxPrice, "%+v", q)
		}
	}
}

func TestALimitOnAMeasureIsMetOnlyByAStatedOne(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("light", "Wren Backpack 22L", "", "Weighs 640 g.", 90),
		item("heavy", "Heron Backpack", "", "Holds 55 litres and weighs 4 lb 2 oz.", 190),
		item("silent", "Rover Backpack", "", "Made of 18 oz canvas.", 98),
		item("sized", "Finch Backpack", "", "", 0, variant("F-20", 60, true, "Size", "20 L"), variant("F-30", 80, true, "Size", "30 L")),
	}, nil)
	require.Equal(t, "light", ids(s.find(t, shop.Query{Words: "backpack under 2 lbs", Strict: true}).Products))
	hits := s.find(t, shop.Query{Words: "backpack", Attributes: []string{"at least 30 litres"}, Sort: shop.Cheapest, Strict: true})
	require.Equal(t, "sized heavy", ids(hits.Products))
	require.Equal(t, *price(80), hits.Products[0].Price)

	hits = s.find(t, shop.Query{Words: "backpack under 1 lb", Strict: true})
	require.Empty(t, hits.Products)
	require.Equal(t, []string{`"under 1 lb"`}, hits.Relaxed)
}
