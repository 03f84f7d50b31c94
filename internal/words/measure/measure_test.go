package measure_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/words/measure"
)

func TestLimitsAreCutFromTheirText(t *testing.T) {
	for text, want := range map[string][]string{
		"a tent under 2 lbs, please":              {"a tent please", "under 2 lbs"},
		"pack at least 30 litres and under $90":   {"pack and under $90", "at least 30 litres"},
		"30L+ pack weighing less than 2 lb 4 oz":  {"pack", "30L+", "weighing less than 2 lb 4 oz"},
		"pack 30+ litres <1.5kg":                  {"pack", "30+ litres", "<1.5kg"},
		"pack between 20 and 30 liters":           {"pack", "between 20 and 30 liters"},
		`a desk 48" or less wide`:                 {"a desk", `48" or less wide`},
		"a chair that holds at least 300 pounds":  {"a chair that", "holds at least 300 pounds"},
		"boots under 100 pounds":                  {"boots under 100 pounds"},
		"boots between 50 and 100 pounds":         {"boots between 50 and 100 pounds"},
		"boots under 100 in black":                {"boots under 100 in black"},
		"boots under 100 in stock":                {"boots under 100 in stock"},
		"shelves under 30 in":                     {"shelves", "under 30 in"},
		"a 30 litre pack under 100 or a 2 lb axe": {"a 30 litre pack under 100 or a 2 lb axe"},
	} {
		limits, rest := measure.CutLimits(text)
		got := []string{rest}
		for _, limit := range limits {
			got = append(got, limit.Text)
			again, _ := measure.CutLimits(limit.Text)
			require.Equal(t, []measure.Limit{limit}, again)
		}
		require.Equal(t, want, got)
	}
}

func TestALimitIsHeldOnlyAgainstWhatItMeasures(t *testing.T) {
	const met, missed, unstated = measure.Met, measure.Missed, measure.Unstated
	for text, descriptions := range map[string]map[string]measure.Verdict{
		"under 2 lbs": {
			"Weighs 850 g.": met, "Weight: 1 lb 15 oz": met, "It weighs just 2 lb 4 oz.": missed, "Weighs 1-1/2 lb and holds 300 lb.": met,
			"Floor area 20 square feet. 1.1 kg.": missed, "It carries 9 kg. 560 g a pair in size 9.": met, "80 g of down.": unstated,
			"Trail weight 1.9 lb, packed weight 2.4 lb.": missed, "18 oz waxed canvas.": unstated, "Fill weight 12 oz.": unstated, "Light.": unstated,
		},
		"holds at least 250 lb": {"Weighs 2 lb and supports 300 lb.": met, "Weight limit: 100 kg": missed, "Weighs 300 lb.": unstated},
		"at least 30 litres":    {"A 30L pack with a 2 litre pocket.": met, "Capacity: 22 liters": missed, "A liner for a 60 litre pack.": unstated},
		"under 30 inches wide":  {"24 in wide, 6 ft tall.": met, "Width 80 cm.": missed, "36 in. wide.": missed, "20 in tall.": unstated},
		"below 20 degrees":      {"Rated to 10°C.": unstated},
	} {
		limits, _ := measure.CutLimits(text)
		for description, want := range descriptions {
			require.Equal(t, want, limits[0].InProse(description), "%s: %s", text, description)
		}
	}
}

func TestABottlesOuncesAreNotItsWeight(t *testing.T) {
	for text, want := range map[string]measure.Verdict{"at least 24 oz": measure.Met, "over 1 litre": measure.Missed, "under 3 lb": measure.Unstated} {
		limits, _ := measure.CutLimits(text)
		require.Equal(t, want, limits[0].InName("Steel Bottle, 32 oz"), text)
	}
}

func TestARangeHoldsTheFiguresWithinIt(t *testing.T) {
	for cell, want := range map[string]struct{ in, out string }{
		"Up to $200":          {"a $200 order", "$200.01"},
		"Under $50":           {"49.99 dollars", "$50"},
		"$200.01—500.00":      {"a $300 order", "$200"},
		"$50 - $99.99":        {"$50", "$100"},
		"50€ to 99€":          {"60 euros", "€49"},
		"£20-£40":             {"over £30", "over £40"},
		"Over $1,000.00":      {"$1,200", "$1000"},
		"Orders $75 and over": {"$75", "under $75"},
		"$100+":               {"between $90 and $110", "$99"},
		"≥ $100":              {"$100", "$99"},
		"2-5 kg":              {"a 10 lb parcel", "$3"},
		"500 g to 2 kg":       {"1.5kg", "499 g"},
		"More than 20 lbs":    {"10 kg", "20 lb"},
	} {
		span, ok := measure.ParseSpan(cell)
		require.True(t, ok && span.IsRange(), cell)
		require.True(t, span.Overlaps(measure.Spans(want.in)[0]), "%s has %s", cell, want.in)
		require.False(t, span.Overlaps(measure.Spans(want.out)[0]), "%s lacks %s", cell, want.out)
	}
	for _, cell := range []string{"", "$", "Standard", "3-5 days", "0,00 - 49,99 €", "$5 for 2", "over 50"} {
		_, ok := measure.ParseSpan(cell)
		require.False(t, ok, cell)
	}
}
