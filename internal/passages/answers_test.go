package passages_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/documents"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// answerer returns a function that gives what a Markdown document's quotations say to a question,
// then "OPEN" and what they leave open.
func answerer(t *testing.T, markdown string) func(question string) string {
	t.Helper()
	all, err := documents.Read("policy.md", []byte(markdown))
	require.NoError(t, err)
	index := passages.NewIndex(all)
	return func(question string) string {
		found := index.Find(shop.Question{Text: question}, nil)
		var lines []string
		for _, p := range found {
			lines = append(lines, passages.Quote(question, p)...)
		}
		if open := passages.LeftOpen(question, found); len(open) > 0 {
			lines = append(lines, "OPEN "+strings.Join(open, ", "))
		}
		return strings.Join(lines, "\n")
	}
}

const returnsPolicy = `# Returns policy

## General terms
Goods may come back within 21 days of delivery. Refunds go to the original payment method.

## Clearance
Clearance lines are final sale, and cannot be returned.

## Kettles
Kettles have 10 days.

## Exceptions
Tea and earrings stay with you.

## How to start a return
Write to us for a returns number.

## Shipping
You pay for your own shipping when you return something.

## What if my parcel arrives damaged?
Tell us within 3 days, and we replace the shipment.

## Made by hand, not by machine
Every mug is thrown in our studio.
`

func TestATopicNamedInPassingAnswersNothing(t *testing.T) {
	ask := answerer(t, returnsPolicy)
	for _, question := range []string{"how much is shipping?", "how long does delivery take?", "do you deliver on Sundays?", "what payment methods do you take?", "is there a warranty?"} {
		require.Empty(t, ask(question), question)
	}
}

func TestEachPointIsAnsweredByItsOwnSection(t *testing.T) {
	ask := answerer(t, returnsPolicy)
	for question, want := range map[string]string{
		"how do I start a return?":       "^Write to us(.|\n)*21 days",
		"who pays for return shipping?":  "^You pay for your own shipping[^\n]*$",
		"can I return a discounted mug?": "^Clearance lines(.|\n)*21 days",
		"can I return a kettle?":         "^Kettles have 10 days",
		"which items can't be returned?": "^Clearance lines(.|\n)*Tea and earrings",
		"my mug arrived broken":          "^Tell us within 3 days[^\n]*$",
		"what is your returns policy?":   "^Goods may come back[^\n]*\nTea and earrings stay with you.$",
	} {
		require.Regexp(t, want, ask(question), question)
	}
}

func TestAPointThatTheRulePassesOverIsNamed(t *testing.T) {
	require.Regexp(t, "(?s)21 days.*OPEN restocking fees$", answerer(t, returnsPolicy)("is there a restocking fee?"))
	ask := answerer(t, "# Shipping\n\nParcels take 2 to 4 days.")
	require.Equal(t, "Parcels take 2 to 4 days.\nOPEN what that costs", ask("how much is shipping?"))
	require.Equal(t, "Parcels take 2 to 4 days.", ask("how many days will my order take?"))
}

func TestRatesComeBeforeSurchargesAndWithoutTheTalk(t *testing.T) {
	ask := answerer(t, `## Delivery
Our delivery charge pays for picking, packing and a good deal of paper tape. Charges may change from time to time.

Hawaii adds $5 to standard delivery.

| Order total * | Standard | Overnight |
|---|---|---|
| Up to $50 | $6 | $20 |
| Over $50 | $3 | $15 |

*before tax`)
	require.Equal(t, "Order total *: Up to $50; Standard: $6; Overnight: $20\nOrder total *: Over $50; Standard: $3; Overnight: $15\n*before tax\nHawaii adds $5 to standard delivery.",
		ask("how much is shipping?"))
}

func TestADocumentWithNoHeadingsGivesItsRuleWithItsConditions(t *testing.T) {
	ask := answerer(t, `# Return policy

Customers can return anything that they bought from us within 14 days of delivery.

The product must be unused and in its original packaging.

A refund is paid to the card that you used, and it takes from 5 to 7 business days to show.`)
	for _, question := range []string{"how long do I have to return it?", "can I return it after 20 days?", "do I need the box to return it?"} {
		require.Regexp(t, "14 days.*\n.*must be unused", ask(question), question)
	}
}

const manual = `# Fell 2 Tent manual

## Brand
Tarn

## Setup
### Step 1: The ground
Find a level place.
### Step 2: Setting up the poles
Cross them over the Fell 2 Tent.

## Guide
It has these parts:
- Two poles

1. Light no stove inside it, whatever the weather, and keep the vents open all through the night.
2. Shake off the snow each morning, since its weight can bend the poles and tear the seams of the roof.

## Returns
- If membership is "None": You have 30 days, and you pay for return shipping, which we take from the refund.
- If membership is "Gold": You have 60 days, and we send a courier to your door at a time that suits you, on any day of the week but Sunday.
`

func TestAManualAnswersInWholeStepsAndTiers(t *testing.T) {
	ask := answerer(t, manual)
	for question, want := range map[string]string{
		"how do I set up the Fell 2?":            "^Step 1.*\nStep 2",
		"who makes the Fell 2 Tent?":             "^Tarn$",
		"can I light a stove in the Fell 2?":     "^Light no stove",
		"who pays return shipping on the Fell 2": "30 days.*\n.*60 days",
		"can a gold member return the Fell 2?":   "^If membership is \"Gold\"[^\n]*$",
	} {
		require.Regexp(t, want, ask(question), question)
	}
}

func TestACostIsFoundByTheNameOfWhatCostsIt(t *testing.T) {
	require.Equal(t, "It costs $30 a year.", answerer(t, "## Tarn Club\nIt costs $30 a year.\n## Labels\nA label costs $7.")("what does the Tarn Club cost?"))
}

func TestWhatBreaksInUseIsAMatterForTheWarranty(t *testing.T) {
	ask := answerer(t, "## Damaged parcels\nTell us within 3 days.\n## Warranty\nKettles are covered for 2 years.")
	require.Contains(t, ask("my kettle stopped working"), "2 years")
	require.Equal(t, "Tell us within 3 days.", ask("it arrived dented"))
}

func TestARefundPolicyThatSeldomSaysReturnStillGivesItsWindow(t *testing.T) {
	ask := answerer(t, `# Refund policy

You have 30 days. After that, we cannot offer you a refund or an exchange.

To qualify for a return, your item must be unused and in the box that it came in.

Please do not send your purchase back to the maker, who will only send it on to us.`)
	for _, question := range []string{"what is your returns policy?", "I changed my mind, can I send it back?"} {
		require.Regexp(t, "30 days.*\n.*must be unused", ask(question), question)
	}
}

func TestRatesAndTheirFreeThresholdComeTogether(t *testing.T) {
	ask := answerer(t, "## Shipping rates\nStandard is $6.\n## Free shipping\nOrders over $50 go free.\n## International shipping\nIt costs $20.")
	require.Equal(t, "Standard is $6.\nOrders over $50 go free.", ask("how much is shipping?"))
	require.Regexp(t, "^Orders over", ask("is there free shipping?"))
}

func TestAShopsNameInAPagesTitleIsNoProduct(t *testing.T) {
	index := passages.NewIndex([]shop.Passage{
		section("Returns | MARLO", "Featured styles", "See them all."), section("Returns | MARLO", "Returns", "You have 30 days."),
	})
	found := index.Find(shop.Question{Text: "can I return it?", About: []string{"wig"}}, nil)
	require.Len(t, found, 1)
	require.Empty(t, found[0].Product)
}

func TestAPromiseOrAnExchangeIsTheRuleWhereThereIsNoOther(t *testing.T) {
	promise := answerer(t, `# Shipping and returns
## Shipping
Parcels take 5 days.
## Our 60-night promise
Sleep on it for 60 nights. Does it not suit you? Write to us within 75 days of delivery. Send us a photo of the label, so that we know which batch it came from. We will refund the price. There is no need to wrap it up again.
## Refunds
Refunds reach your card in 5 days.
## Questions
Email help@shop.example.`)
	for _, question := range []string{"what is your return policy?", "can I get my money back?", "is there a refund if I dislike it?"} {
		require.Regexp(t, "75 days.*refund the price", promise(question), question)
		require.NotContains(t, promise(question), "help@", question)
	}
	exchange := answerer(t, "# Exchange policy\nGoods can be exchanged within 10 days.\n## Return courier\nWe book the van.")
	require.Contains(t, exchange("what is your return policy?"), "10 days")
}

func TestTheRowForTheGoodsInQuestionComesWithTheRule(t *testing.T) {
	ask := answerer(t, "# Return policy\n## Eligibility\nReturn goods within 7 to 30 days.\n## Return categories\n- Lamps: 7 days\n- Rugs: 30 days")
	require.Contains(t, ask("how many days do I have to return lamps?"), "Lamps: 7 days")
}

func TestLabelsStandInForHeadings(t *testing.T) {
	ask := answerer(t, `1. Delivery times: Parcels take 4 days at home. International parcels take 12 days.
2. Refund policy: We take goods back for 30 days, if they are unworn. Sale items are final.
3. Support contact: Write to help@shop.example. We reply within 24 hours.`)
	require.Regexp(t, "^We take goods back[^\n]*$", ask("can I return sale items?"))
	require.Contains(t, ask("how fast can it get to me?"), "4 days")
}

func TestAShopsNameInAHeadingIsNoProduct(t *testing.T) {
	ask := answerer(t, "# Help\n## FellGear Fitness Shipping\nIt costs $5.\n## FellGear Fitness Warranty\nApparel has 90 days.\n## Questions\nIs there a warranty? See above.")
	require.Contains(t, ask("what is the warranty on apparel?"), "90 days")
}

func TestAQuestionOfTimeGetsEveryWayOfShipping(t *testing.T) {
	ask := answerer(t, `## Shipping
| Method | Delivery time | Cost for orders within the contiguous states |
|---|---|---|
| Standard | 5 business days | $6 |
| Express | 2 business days | $14 |
| Overnight | 1 business day | $30 |
## Contact
We sell online, and have no stores to visit.`)
	require.Regexp(t, "Standard.*\n.*Express.*\n.*Overnight", ask("how fast can it get to me?"))
	require.Contains(t, ask("do you have a store?"), "no stores")
}

func TestHowToOrderIsNotHowToReturn(t *testing.T) {
	const returns = "## How to return an item\nEmail us your order number.\n"
	require.Empty(t, answerer(t, returns)("how do I order?"))
	require.Equal(t, "Email us your order number.", answerer(t, returns)("how do I return it?"))
	require.Equal(t, "Use the basket.", answerer(t, returns+"## How to order\nUse the basket.")("how do I order?"))
}
