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
