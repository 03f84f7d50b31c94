package passages_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/documents"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

const zonedDelivery = `# Delivery

## Processing
We pack within 2 working days.

## Rates
### Zone A (Nairobi)
Delivery takes 1 day and is KES 200, or free above KES 9,000.
### Zone B (Coast)
Delivery takes 3 days and is KES 450.
### Zone C (North)
Delivery takes 6 days and is KES 800.

## Refused deliveries
We keep 12% of what you paid.

## On the day
An adult must be present.

## Your address
Should a delivery fail over an incorrect address, a second trip is at your cost.

## Payment methods
We take cards, and bill them when the order ships.

## Members
Members have 60 days to change their minds, and free shipping.
`

func TestASentenceWithTheQuestionsWordsLeadsTheRule(t *testing.T) {
	ask := answerer(t, zonedDelivery)
	for question, want := range map[string]string{
		"what if I refuse a delivery?":                     "We keep 12% of what you paid.",
		"what if delivery fails as I gave a wrong address": "Should a delivery fail over an incorrect address, a second trip is at your cost.",
		"must I be home for the delivery?":                 "An adult must be present.",
	} {
		require.Equal(t, want, ask(question), question)
	}
}

func TestSharedWordsAloneDoNotLeadTheRule(t *testing.T) {
	ask := answerer(t, zonedDelivery)
	require.NotRegexp(t, "^We take cards", ask("which shipping methods are there?"))
	require.Regexp(t, "^Delivery takes 1 day", ask("my order is $60, what does shipping cost?"))
	require.Empty(t, answerer(t, "## Warranty\nIt lasts a year. You bear all charges for shipping.")("is there free shipping?"))
	ask = answerer(t, "## Our story\nWe began with the Lark dome tent.\n## Warranty\nIt lasts a year.")
	require.Equal(t, "It lasts a year.", ask("what warranty has the Lark dome tent?"))
}

func TestZonesAreAllGivenInOrderUnlessOneIsNamed(t *testing.T) {
	ask := answerer(t, zonedDelivery)
	require.Regexp(t, `(?s)KES 200.*KES 450.*KES 800`, ask("how much is delivery?"))
	require.Regexp(t, `(?s)We pack within.*takes 1 day.*takes 3 days.*takes 6 days`, ask("how long does delivery take?"))
	require.Regexp(t, `^Delivery takes 3 days and is KES 450.$`, ask("how much is delivery in the Coast zone?"))
}

const kilnWarranty = `Emberly warrants each kiln for three (3) years.

## Scope of the warranty
The warranty covers faults in making. It cannot be transferred.

### Buyers outside the United States
Beyond the United States, ask your dealer.

## Warranty service
Shipping to our works is free.

## Returns
Kilns may be returned within 20 days, less a charge.

### Restocking
The fee is 8%.
`

func TestEachSectionOfAWarrantyAnswersItsOwnQuestion(t *testing.T) {
	ask := answerer(t, kilnWarranty)
	for question, want := range map[string]string{
		"how long is the warranty?":                       `^Emberly warrants each kiln for three`,
		"is the warranty transferable if I sell my kiln?": `cannot be transferred`,
		"is there a warranty in Norway?":                  `ask your dealer`,
		"what does it cost to return a kiln?":             `The fee is 8%`,
	} {
		require.Regexp(t, want, ask(question), question)
	}
}

func TestALongListOfExclusionsIsQuotedWhole(t *testing.T) {
	item := "- Harm that comes of firing the kiln with a load, a glaze or a fuel that its maker has not approved in writing.\n"
	reply := answerer(t, "## Exclusions\nThe warranty does not cover:\n\n- Shelves.\n"+strings.Repeat(item, 30)+"- Thermocouples.\n")("what does the warranty not cover?")
	require.Regexp(t, `^The warranty does not cover: Shelves\.[^\n]*Thermocouples\.$`, reply)
}

func TestWordsTakenForAProductStillFindTheShopsAnswer(t *testing.T) {
	all, err := documents.Read("help.md", []byte("## Can I compost spent grounds?\nYes, with the filter.\n## Jobs\nWe have none."))
	require.NoError(t, err)
	found := passages.NewIndex(all).Find(shop.Question{Text: "Can I compost spent grounds?", About: []string{"compost spent grounds"}}, nil)
	require.Len(t, found, 1)
	require.Equal(t, "Yes, with the filter.", found[0].Text)
}

func TestATierThatOnlyManualsNameIsAnsweredFromThem(t *testing.T) {
	require.Regexp(t, `^If membership is "Gold"[^\n]*$`, answerer(t, manual)("what are the perks of Gold membership?"))
}
