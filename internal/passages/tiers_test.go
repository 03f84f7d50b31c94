package passages_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

const tieredManual = `# Fell Ridge Tent manual
## Warranty
This section explains the warranty on your tent.

- Term: The warranty runs for 3 years from the day of sale.
- Cover: Broken poles and defective seams are mended at our cost.
- Exclusions: The warranty does not cover damage by storms or bears.

We strive to honour every warranty. Enjoy your tent!
## Returns
- Club level "None": Return it unused within 14 days. If it was damaged in transit, contact us within 5 days.
- Club level "Silver": Return it unused within 40 days. If it was damaged in transit, contact us within 5 days.
- Club level "Jade": Jade members return it unused within 70 days. If it was damaged in transit, contact us within 5 days.`

func TestOnlyTheShoppersTierIsQuoted(t *testing.T) {
	ask, windows := answerer(t, tieredManual), regexp.MustCompile(`\d\d days`)
	every := []string{"14 days", "40 days", "70 days"}
	for question, want := range map[string][]string{
		"Can I return the Fell tent?":                                 every,
		"Can I return the Fell tent? And if I'm a Silver member?":     {"40 days"},
		"I'm not a member. Can I return the Fell tent?":               {"14 days"},
		"I don't have a membership, can I return the Fell tent?":      {"14 days"},
		"I am not a Silver member. Can I return the Fell tent?":       every,
		"I am not a Silver or Jade member. Can I return the Fell?":    every,
		"Can Silver or Jade members return the Fell tent for longer?": {"40 days", "70 days"},
	} {
		require.Equal(t, want, windows.FindAllString(ask(question), -1), question)
	}
}

func TestGoodsDamagedOnTheWayGetTheSentenceOnThat(t *testing.T) {
	ask := answerer(t, tieredManual)
	for _, question := range []string{"My Fell tent was damaged in shipping. How do I return it?", "The Fell tent arrived broken"} {
		require.Equal(t, "If it was damaged in transit, contact us within 5 days.", ask(question), question)
	}
}

func TestAWarrantyIsQuotedWithItsTermAndWithoutItsSignposts(t *testing.T) {
	ask := answerer(t, tieredManual)
	reply := ask("Does the Fell tent have a warranty?")
	require.Regexp(t, "^Term: ", reply)
	require.NotRegexp(t, "strive|Enjoy", reply)
	require.Contains(t, ask("A pole of my Fell tent snapped. What can I do?"), "3 years")
	require.Contains(t, ask("I bought the Fell tent in May. Is it still covered?"), "3 years")
}

func TestAWarrantyWithNoTermLeavesItOpen(t *testing.T) {
	ask := answerer(t, `## Warranty
### Coverage
Seams and zips are mended.
### Limitations of liability
We are not liable for a spoilt holiday.`)
	for _, question := range []string{"How long is the warranty?", "What is the warranty period?"} {
		require.Equal(t, "Seams and zips are mended.\nOPEN the warranty's time limits", ask(question), question)
	}
}

func TestAFailedDeliveryIsQuotedOnlyWhenAskedAbout(t *testing.T) {
	ask := answerer(t, ratesByTotal+"\n\nWe deliver on weekdays. Overnight orders carry a further charge after a failed delivery.")
	for _, question := range []string{"What does overnight shipping cost?", "Can I get it with overnight shipping?"} {
		require.Regexp(t, "^Order total", ask(question), question)
		require.NotContains(t, ask(question), "failed", question)
	}
	require.Contains(t, ask("What if I miss the delivery?"), "failed delivery")
}

func TestNoProductsTermsStandInForAnothers(t *testing.T) {
	index := passages.NewIndex([]shop.Passage{
		section("Ridge 2 Tent manual", "Returns", "Return it within 14 days for a refund."),
		section("EmberLite Stove manual", "Returns", "Return it within 40 days for a refund."),
		section("EmberLite Stove manual", "Warranty", "The warranty lasts two years."),
	})
	for question, want := range map[string][]string{
		"Can I still return them?":                                         {"Ridge 2 Tent", "EmberLite Stove"},
		"Is there a warranty on it?":                                       nil,
		"I bought the EmberLite Stove 45 days ago. Can I still return it?": {"EmberLite Stove"},
		"Can I return the Ridge 2? What about the EmberLite?":              {"EmberLite Stove"},
		"Can I return the Ridge 2? How about a stove?":                     {"EmberLite Stove"},
		"Can I return the Ridge 2? What about a wet tent?":                 {"Ridge 2 Tent"},
		"Is it possible to get a refund?":                                  {"Ridge 2 Tent", "EmberLite Stove"},
	} {
		var whose []string
		for _, p := range index.Find(shop.Question{Text: question}, nil) {
			whose = append(whose, p.Product)
		}
		require.ElementsMatch(t, want, whose, question)
	}
}
