package ranking_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/pkg/shop"
)

func winners(t *testing.T, message string, answer *shop.Answer, descriptions ...string) (titles string) {
	scale, ok := ranking.Asked(message)
	require.True(t, ok, message)
	var hits []shop.Hit
	for i, description := range descriptions {
		hits = append(hits, shop.Hit{Title: "ABC"[i : i+1], Description: description})
	}
	for _, entry := range scale.Rank(hits, answer) {
		if entry.Best {
			titles += entry.Title
		}
	}
	return titles
}

func TestFiguresAreComparedAcrossUnits(t *testing.T) {
	for message, c := range map[string][4]string{
		"which is lightest?":           {"Weighs 2 lb 4 oz.", "Holds 1 lb. It weighs 900 g.", "1.1 kg.", "B"},
		"which weighs the most":        {"Weighs 3 lb.", "Weight: approx. 2 kg", "Holds 90 kg.", "B"},
		"which holds the most weight?": {"Weighs 200 lb.", "Supports 100 lb.", "Weight limit: 50 kg", "C"},
		"Warmest?":                     {"Rated 20°F to 60°F.", "Good to -10 °C.", "For 15-30F. Wash at 0°C.", "B"},
		"most waterproof":              {"Waterproof to 3,000 mm.", "Poles of 9000 mm.", "3000mm hydrostatic head.", "AC"},
		"the biggest one":              {"Sleeps 2 people.", "An 8-person tent.", "Roomy.", "B"},
		"which is lighter":             {"Weighs 1 kg.", "Very light.", "18 oz canvas throughout, for years of use.", ""},
	} {
		require.Equal(t, c[3], winners(t, message, nil, c[:3]...), message)
	}
}

func TestAManualGivesOnlyItsOwnProductsFigure(t *testing.T) {
	manuals := &shop.Answer{Passages: []shop.Passage{{Product: "B", Text: "Weight: 1 kg"}, {Product: "Z", Text: "Weight: 10 g"}, {Text: "Parcels weigh 5 g."}}}
	require.Equal(t, "B", winners(t, "lightest", manuals, "Weighs 2 kg.", "", ""))
}

func TestGoodsNamedLikeAComparisonAreNone(t *testing.T) {
	for _, message := range []string{"a windproof lighter", "hand warmer", "waterproof boots"} {
		_, asked := ranking.Asked(message)
		require.False(t, asked, message)
	}
}
