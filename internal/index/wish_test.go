package index_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestAConversationGetsTheKindThatTheShopMeans(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("MJ06", "Jupiter Trainer", "Men > Tops > Jackets", "", 50),
		item("plate", "Tap to Pay Plate for Counters", "", "", 5),
		item("bench", "Bench on Casters", "", "", 90),
		item("band", "Leather Helmet Band", "", "", 9),
		item("long", "Deion Long-Sleeve Tee", "", "", 30),
		item("short", "Juliana Short-Sleeve Tee", "", "", 30),
		item("plain", "Aero Tee", "", "Long sleeves and a crew neck.", 30),
		item("ring", "14k Petal Ring", "", "", 300),
		item("tent", "Heron Tent", "", "Room for four occupants.", 300),
	}, nil)
	for typed, want := range map[string]string{
		"jacket": "MJ06", "shoes": "", "mj06": "MJ06", "plates": "plate", "faucet": "", "bench": "bench", "helmet": "",
		"long sleeve shirt": "long plain", "short sleeved tee": "short", "14 karat ring": "ring", "diamond ring": "", "4 person tent": "tent",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true}).Products), typed)
	}
	hits := s.find(t, shop.Query{Words: "raincoat", Strict: true})
	require.Empty(t, hits.Products)
	require.Equal(t, "MJ06", ids(hits.Near))
}

func TestANearMissIsNoMatchAndNoMatchIsLost(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("two", "Shrink Wrap 2:1", "", "", 3),
		item("four", "Shrink Wrap 4:1", "", "", 6),
		item("powder", "Neem Powder, 100 pcs", "", "", 9),
		item("soap", "Soap Powder, 100 gm", "", "", 4),
		item("rear", "Glint Light", "", "Clips to the rear of a saddle.", 20),
		item("front", "Beam Front Light", "", "Points up.", 30),
		item("tyre", "Fell Tyre 700x28", "Wheels & Tyres", "For the road.", 30),
		item("tube", "Fell Tube 700x28", "Wheels & Tyres", "", 5),
		item("mic", "Lark USB Microphone", "", "", 40),
		item("case", "Travel Case Fits Lark USB Microphone", "", "", 10),
		item("king", "King Whey", "", "", 50),
		item("gold", "Whey Gold Standard Vanilla", "", "", 60),
		item("chest", "Chest Freezer", "", "", 900),
		item("alone", "Solar Freezer Alone", "", "", 600),
		item("press", "Dawn Coffee Press", "", "", 25),
	}, nil)
	for typed, want := range map[string]string{
		"4:1 shrink wrap": "four", "3:1 wrap": "", "neem powder 100g": "", "neem powder 100 pcs": "powder", "rear light": "rear",
		"700x28 road tires": "tyre", "usb mic": "mic", "vanilla whey": "gold", "freezer": "alone chest", "coffee maker": "press",
		"clip up light": "rear",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true, Sort: shop.Cheapest}).Products), typed)
	}
	require.Equal(t, "powder", ids(s.find(t, shop.Query{Words: "neem powder 100g", Strict: true}).Near))
	require.Empty(t, s.find(t, shop.Query{Attributes: []string{"waterproof"}, Strict: true}).Near)
	require.Equal(t, "two", ids(s.find(t, shop.Query{MaxPrice: price(1), Strict: true, Limit: 1}).Near))
}

func TestAConversationMindsWhoItIsFor(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("kids", "Kids' Boots", "", "", 30),
		item("men", "Ridge Walker Men's Boots", "", "", 90),
		item("women", "Ridge Walker Lady Women's Boots", "", "", 90),
	}, nil)
	for typed, want := range map[string]string{
		"boots": "men women kids", "boots for my wife": "women", "boots for dad": "men", "gift for dad who needs boots": "men",
		"mom boots": "men women kids", "boots for my daughter": "kids men women",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true}).Products), typed)
	}
}
