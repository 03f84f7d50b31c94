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
		item("chair", "High-Back Chair", "", "", 55),
	}, nil)
	for typed, want := range map[string]string{
		"jacket": "MJ06", "shoes": "", "mj06": "MJ06", "plates": "plate", "faucet": "", "bench": "bench", "helmet": "",
		"long sleeve shirt": "long plain", "short sleeved tee": "short", "14 karat ring": "ring", "diamond ring": "", "4 person tent": "tent",
		"back to school jackets": "MJ06", "high back chair": "chair",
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
		"mom boots": "men women kids", "boots for my daughter": "kids women", "boots for her": "women", "boots for my son": "kids men",
		"for dad": "men", "ladies boots": "women",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true}).Products), typed)
	}
}

func TestAPileOfKeywordsIsNotWhatItGoesWith(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("display", "Wall Display - Tilt Your Ukulele, Electric Guitar", "", "", 9),
		item("pegs", "Chrome Tuning Pegs Electric Guitar", "", "", 12),
		item("picks", "Guitar Picks Thin Electric Guitar", "", "", 3),
		item("guard", "Pickguard, Electric Guitar", "", "", 14),
		item("pearl", "Pearl Pickguard", "", "", 15),
		item("mint", "Mint Pickguard", "", "", 15),
		item("six", "6 Strings Electric Guitar", "", "", 90),
		item("brand", "Larkin - Comet Electric Guitar, Sunburst", "", "", 120),
		item("filed", "Larkin Comet Deluxe Stage Bundle, Electric Guitar", "Guitars", "", 150),
		item("long", "Harlow Nightfall Studio Custom Shop, Baritone Guitar", "", "", 400),
		item("serum", "Eye Serum, Fights Wrinkles and Dark Circles, Reduces Bags", "", "", 20),
	}, nil)
	for typed, want := range map[string]string{
		"electric guitar": "six brand filed", "harlow guitar": "long", "baritone guitar": "long", "bag": "",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true, Sort: shop.Cheapest}).Products), typed)
	}
}

func TestACompoundIsFoundByItsHalves(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("velo", "Velo Wireless Cyclocomputer", "", "", 30),
		item("desk", "Desktop Computer", "", "", 500),
		item("socks", "Grip Toesocks", "", "", 9),
		item("station", "Compact Brewstation", "", "", 10),
		item("phones", "Studio Headphones", "", "", 50),
		item("paint", "Wall Anaglypta Paintable", "", "", 20),
		item("jack", "Fitness Jackshirt", "Jackets", "", 45),
	}, nil)
	for typed, want := range map[string]string{
		"bike computer": "velo", "computer": "velo desk", "cyclocomputer": "velo", "socks": "socks", "station": "station",
		"phone": "", "table": "", "jacket": "jack",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true, Sort: shop.Cheapest}).Products), typed)
	}
	require.Equal(t, "velo", ids(s.find(t, shop.Query{Words: "bike computer", Limit: 1}).Products))
}

func TestANameIsTheLastWordToBeRelaxed(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("chaz", "Chaz Hoodie", "", "", 50),
		item("eos", "Eos Hoodie", "", "With a kangaroo pocket.", 50),
	}, nil)
	require.Equal(t, "chaz", ids(s.find(t, shop.Query{Words: "chaz kangaroo hoodie", Strict: true}).Near))
}

func TestAColourIsTheProductsAndNotItsMakers(t *testing.T) {
	products := []shop.Product{
		item("plaid", "Plaid Shirt", "", "Sewn by Blue Ridge.", 30),
		item("sky", "Chambray Shirt", "", "Pale blue cotton.", 40),
		item("red", "Camp Shirt", "", "", 0, variant("C-1", 50, true, "Color", "Red")),
		item("pack", "Day Bag", "", "", 0, variant("D-1", 50, true, "Color", "Red"), variant("D-2", 60, false, "Color", "Blue")),
		item("bra", "Trail Bra Top", "", "", 20),
	}
	for i := range products {
		products[i].Brand = "Blue Ridge"
	}
	s := open(t, loadEmbedded, products, nil)
	for want, q := range map[string]shop.Query{
		"sky":           {Words: "blue shirt"},
		"sky red":       {Words: "shirt", Color: "red or blue"},
		"plaid sky red": {Words: "blue ridge shirt"},
		"bra":           {Words: "bra"},
	} {
		q.Strict, q.Sort = true, shop.Cheapest
		require.Equal(t, want, ids(s.find(t, q).Products), q.Words)
	}
	require.Len(t, s.find(t, shop.Query{Words: "blue ridge bag", Strict: true}).Products[0].Variants, 2)
}

func TestAQuantityIsNoCondition(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("nfc", "NFC Plate", "", "", 5),
		item("steel", "Steel Plate", "", "", 9),
		item("strip", "4 Outlet Power Strip", "", "", 12),
		item("tent", "Heron Tent", "", "Light enough for one person to carry.", 300),
	}, nil)
	for typed, want := range map[string]string{
		"250 nfc plates": "nfc", "12 steel plates": "steel", "4 outlet power strips": "strip",
		"6 outlet power strips": "", "6 person tents": "", "12 inch plates": "", "3 leather plates": "",
	} {
		require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Strict: true}).Products), typed)
	}
}
