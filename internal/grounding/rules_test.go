package grounding_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/labelled"
	"github.com/troupe/troupe/internal/grounding/network"
	"github.com/troupe/troupe/pkg/shop"
)

// rulesAfter returns a checker that has read some sentences, and whose network believes everything.
func rulesAfter(facts shop.Facts, earlier []string) *grounding.Checker {
	checker := grounding.NewChecker(facts)
	checker.Doubt = func(network.Input) float64 { return 0 }
	for _, text := range earlier {
		checker.Check(text)
	}
	return checker
}

func TestTheRulesHaveTheLastWordOnPricesStockAndBounds(t *testing.T) {
	sentences, err := labelled.Read("testdata/rules")
	require.NoError(t, err)
	for _, s := range sentences {
		assert.Equal(t, !s.False, rulesAfter(s.Facts, s.Earlier).Check(s.Text).Supported, s.Text)
	}
}

func TestWhatTheCatalogSettlesIsNotLeftToTheNetwork(t *testing.T) {
	checker := grounding.NewChecker(shopsOf(t, "testdata/rules")["mixed"])
	checker.Doubt = func(network.Input) float64 { return 1 }
	for _, sentence := range []string{"- Ferry Trucker Jacket: $115", "Unfortunately, the Dusk Eye Palette is sold out in every size.", "The Orwell comes in Black, Brass and Copper."} {
		assert.True(t, checker.Check(sentence).Supported, sentence)
	}
	assert.False(t, checker.Check("The Orwell is in stock, and dimmable.").Supported)
}

func TestASentenceOfOneTiersParagraphIsNoQuotationByItself(t *testing.T) {
	checker := grounding.NewChecker(shopsOf(t, "testdata/rules")["manual"])
	checker.Doubt = func(network.Input) float64 { return 1 }
	assert.True(t, checker.Check("Shipping is never refunded.").Supported)
	assert.False(t, checker.Check("The return label is free.").Supported)
}

func TestStockIsHeldToTheVariantsThatTheFactsHave(t *testing.T) {
	variant := func(size string, inStock bool) shop.Variant {
		return shop.Variant{Options: map[string]string{"Size": size}, Price: 980000, InStock: inStock}
	}
	hit := shop.Hit{ID: "w", Title: "Wold Pullover", Price: 980000, Currency: "USD", InStock: true}
	hit.Variants = []shop.Variant{variant("M", true), variant("XL", false)}
	facts := shop.Facts{Hits: &shop.Hits{Products: []shop.Hit{hit}}}
	passes := func(text string) bool {
		return rulesAfter(facts, []string{"The Wold Pullover is $98."}).Check(text).Supported
	}
	assert.True(t, passes("We have the Wold Pullover in M for $98."))
	for _, text := range []string{"We have the Wold Pullover in XL for $98.", "We still have it in XL.", "None of its sizes are sold out."} {
		assert.False(t, passes(text), text)
	}
	facts.Query, facts.Hits.Products[0].Variants = &shop.Query{Size: "M"}, hit.Variants[:1]
	assert.True(t, passes("It is in stock in M."))
	for _, text := range []string{"All sizes of the Wold Pullover are in stock.", "It doesn't come in XL.", "It isn't available in a 12 inch size.", "It only comes in M."} {
		assert.False(t, passes(text), text)
	}
}

func TestAProductHasWhatItsTagsSayAndNotAnothersFeatures(t *testing.T) {
	facts := shopsOf(t, "testdata/rules")["mixed"]
	assert.True(t, passes(facts, "The Ferry Trucker Jacket is made with hemp."))
	assert.False(t, passes(facts, "The Orwell Dome Lamp is made with hemp."))
	assert.False(t, passes(facts, "The Ferry Trucker Jacket has a spun metal shade."))
}

func TestOptionsAreCountedByTheirOwnValues(t *testing.T) {
	hit := shop.Hit{ID: "w", Title: "Wold Pullover", Price: 980000, Currency: "USD", InStock: true}
	for _, size := range []string{"S", "M", "L"} {
		for _, colour := range []string{"Red", "Blue"} {
			hit.Variants = append(hit.Variants, shop.Variant{Options: map[string]string{"Size": size, "Color": colour}, Price: 980000, InStock: true})
		}
	}
	facts := shop.Facts{Hits: &shop.Hits{Products: []shop.Hit{hit}}}
	assert.True(t, passes(facts, "The Wold Pullover comes in three sizes and two colours."))
	assert.False(t, passes(facts, "The Wold Pullover comes in five colours."))
	assert.Equal(t, []string{"Color: Red, Blue", "Size: S, M, L"}, grounding.CaseOf(facts, "", "").Products[0].Options)
}

func TestCalendarDaysAreNotBusinessDays(t *testing.T) {
	facts := shop.Facts{Answer: &shop.Answer{Passages: []shop.Passage{{Text: "Missing parts must be reported within sixty (60) calendar days."}}}}
	assert.True(t, rulesAfter(facts, nil).Check("You have 60 days to report missing parts.").Supported)
	assert.False(t, rulesAfter(facts, nil).Check("You have sixty business days to report missing parts.").Supported)
}
