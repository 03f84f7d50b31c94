package passages_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATableAnswersWithTheRowThatIsNamed(t *testing.T) {
	ask := answerer(t, `## Shipping
| Service | Orders under $99 | Orders of $99 and over | Time in transit |
|---|---|---|---|
| Ground | $9 | Free | 4 to 7 business days |
| 2-Day Air | $20 | $13 | 2 business days |

Orders placed by 1 pm leave the same afternoon.

## Returns
| Category | Return window | Restocking fee |
|---|---|---|
| Laptop bags | 60 days | Nothing at all, in any condition |
| Sleeping bags | 15 days | 15% of the price if opened |
| Drones | 14 days | 20% of the price if opened |`)
	require.Contains(t, ask("is 2 day shipping free?"), "2-Day Air")
	require.Regexp(t, "(?s)Ground.*Air", ask("how many days does shipping take?"))
	require.Contains(t, ask("what is the cutoff for express shipping?"), "1 pm")
	require.Regexp(t, "^Category: Sleeping bags[^\n]*$", ask("how long do I have to return sleeping bags?"))
}

func TestAFootnoteComesOnlyWithItsMark(t *testing.T) {
	ask := answerer(t, `## Shipping
| Order total | Standard ** | Overnight ** |
|---|---|---|
| Up to $50 | $6 | $20 |
| Over $50 | $3 | $15 |

We deliver on weekdays, in vans of our own, whose drivers will gladly carry a parcel up as many stairs as you have.

**if ordered by noon`)
	require.Regexp(t, "(?s)Standard†: \\$6.*\n†if ordered by noon", ask("how much is shipping?"))
	require.NotContains(t, ask("do you deliver on Saturday?"), "noon")
}

func TestAManualsWarrantyAndStepsComeWhole(t *testing.T) {
	ask := answerer(t, `# Fell X2 Ridge Tent manual
## Specs
- Cup holder: Holds a drink
- Weight capacity: 250 lbs
## Warranty
Thank you for buying the Fell X2 Ridge Tent. These are the terms:

1. **Coverage**: The Fell X2 Ridge Tent has a warranty of 2 years.
2. **Parts**: `+strings.Repeat("Poles are included. ", 56)+`
3. **Not covered**: Storms and bears.
4. **Claims**: Email us a photo. Add the receipt.
## Takedown
### Step 1: Pegs
Pull every peg out of the ground, and knock the earth off each before it goes in the bag.
### Step 2: Taking down the body
Collapse the poles with care, draw them from their sleeves, and fold the body in three.`)
	require.Regexp(t, "(?s)2 years.*Storms and bears", ask("what is the warranty on the Fell X2 Ridge Tent?"))
	require.NotContains(t, ask("what is the warranty on the Fell X2 Ridge Tent?"), "Thank you")
	require.Contains(t, ask("how do I make a claim on the Fell X2 warranty?"), "Add the receipt")
	require.Regexp(t, "^Step 1.*\nStep 2", ask("how do I take down the Fell X2?"))
	require.Contains(t, ask("how much does the Fell X2 hold?"), "250 lbs")
}

const ratesByTotal = `## Shipping
Our delivery charge pays for picking, packing and a good deal of paper tape.

Hawaii adds $5 to standard delivery.

| Order total | Standard | Overnight |
|---|---|---|
| Under $50 | $6 | $20 |
| $50–249.99 | $8 | $24 |
| $250 to $500 | $11 | $29 |
| Over $500 | $14 | $35 |`

func TestARateTableAnswersWithTheRowWhoseRangeHoldsTheOrder(t *testing.T) {
	ask := answerer(t, ratesByTotal)
	rows := regexp.MustCompile(`Standard: \$\d+`)
	for question, want := range map[string][]string{
		"how much is shipping on a $300 order?":            {"Standard: $11"},
		"my order is 50 dollars, what does shipping cost?": {"Standard: $8"},
		"overnight shipping for a $500 order?":             {"Standard: $11"},
		"how much is shipping for orders over $300?":       {"Standard: $11", "Standard: $14"},
		"how much is shipping to Hawaii on a $600 order?":  {"Standard: $14"},
		"is overnight shipping $29 on a $300 order?":       {"Standard: $11"},
		"does overnight shipping cost $29?":                {"Standard: $6", "Standard: $8", "Standard: $11", "Standard: $14"},
		"how much is shipping for 3 kg?":                   {"Standard: $6", "Standard: $8", "Standard: $11", "Standard: $14"},
	} {
		require.Equal(t, want, rows.FindAllString(ask(question), -1), question)
	}
}

func TestARangeMayBeOfWeightsAndInAnyColumn(t *testing.T) {
	ask := answerer(t, `## Shipping
| Service | Parcel weight (kg) | Price | Time in transit |
|---|---|---|---|
| Ground | Up to 2 | $6 | 4 to 7 business days |
| Ground | 2-10 | $12 | 4 to 7 business days |
| Air | Up to 2 | $18 | 2 business days |
| Air | 2-10 | $40 | 2 business days |`)
	prices := regexp.MustCompile(`\$\d+`)
	require.Equal(t, []string{"$12", "$40"}, prices.FindAllString(ask("how much is shipping for 3 kg?"), -1))
	require.Equal(t, []string{"$18"}, prices.FindAllString(ask("how much is air shipping for a 2 lb parcel?"), -1))
	require.Len(t, prices.FindAllString(ask("how much is shipping for 30 kg?"), -1), 4)
}

func TestASurchargeComesWithTheRatesThatItAddsTo(t *testing.T) {
	require.Regexp(t, `(?s)Hawaii adds \$5.*Under \$50.*Over \$500`, answerer(t, ratesByTotal)("how much is shipping to Hawaii?"))
}
