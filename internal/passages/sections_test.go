package passages_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const bindery = `# Returns
## Return window
You have 14 days to return a book, in its wrapper.
## Returns after 14 days
From day 15 we keep a restocking fee of 20%.
## How to return a book
Write to us for the address, and put a proof of purchase in the parcel.
## Returning other goods
Proof of purchase is required. Signed prints are not eligible.
## Refunds
We refund your card within 5 days.
## Overdue refunds
If you have not received it by then, ask your bank to trace it.
## Damaged books
We replace torn copies, and any mismatch with your order.
## Shipping
Postage is $3.
`

func TestGoodsMayStandBetweenAVerbAndBack(t *testing.T) {
	ask := answerer(t, bindery)
	for _, question := range []string{"how long have I got to post anything back?", "may I bring my old atlas back?", "when must I mail these back?"} {
		require.Regexp(t, "^You have 14 days", ask(question), question)
	}
	for _, question := range []string{"do you ship titles on back order?", "will you ship it once back in stock?"} {
		require.NotContains(t, ask(question), "14 days", question)
	}
}

func TestAPurchasesAgePicksItsSection(t *testing.T) {
	ask := answerer(t, bindery)
	require.Regexp(t, "^You have 14 days", ask("it came 9 days ago, can I return it?"))
	require.Regexp(t, `^[^\n]*\n?From day 15`, ask("it came 3 weeks ago, can I return it?"))
	require.Contains(t, ask("it came 9 days ago, is there a fee to return it?"), "You have 14 days")
	require.Contains(t, ask("it came 9 days ago, will you refund it?"), "You have 14 days")
}

func TestAPointIsFoundInOtherWordsAndBeforeTheSteps(t *testing.T) {
	ask := answerer(t, bindery)
	for question, want := range map[string]string{
		"can I return without a receipt?":      "^Proof of purchase is required",
		"what cannot be returned?":             "^[^\n]*Signed prints are not eligible",
		"no sign of my refund":                 "^If you have not received it",
		"the book that came is the wrong one!": "^We replace torn copies",
	} {
		require.Regexp(t, want, ask(question), question)
	}
}

func TestAWarrantysTermIsNoModelNumber(t *testing.T) {
	for _, heading := range []string{"Larkfield Two (2) Year Limited Warranty", "Larkfield 2 Year Warranty"} {
		ask := answerer(t, "## "+heading+"\nWe repair faults for 2 years. Shipping fees for a repair are yours.\n"+
			"## Making a warranty claim\nReport missing parts within 10 days.\n## Warranty limitations\nWe give no other express warranty.")
		require.Regexp(t, "^We repair faults for 2 years", ask("how long does the warranty last?"), heading)
		require.Regexp(t, "^[^\n]*Shipping fees", ask("who pays shipping under the warranty?"), heading)
		require.Regexp(t, "^[^\n]*Shipping fees", ask("does a warranty repair cost anything?"), heading)
	}
}

func TestASectionHeadedWithAPlaceIsForThatPlace(t *testing.T) {
	ask := answerer(t, `# Help
## Delivery
### New Zealand
It takes 8 days.
### Domestic (Australia)
It takes 2 days.
### International
It takes 20 days.
## Within Australia
### Refunds
We refund everything in 3 days.
## Outside Australia
### Refunds
We refund the goods alone, in 9 days.`)
	for question, want := range map[string]string{
		"how fast is delivery within Australia?": "It takes 2 days.",
		"how long does delivery take?":           "It takes 2 days.",
		"how long is delivery to Auckland?":      "It takes 8 days.",
		"do you deliver to Spain?":               "It takes 20 days.",
	} {
		require.Regexp(t, "^"+want, ask(question), question)
	}
	require.NotContains(t, ask("how long does delivery take?"), "8 days")
	require.NotContains(t, ask("do you deliver to Spain?"), "8 days")
	require.Regexp(t, "^We refund the goods alone[^\n]*(\nOPEN.*)?$", ask("what refund do I get from Japan?"))
	require.Regexp(t, "^We refund everything", ask("when do I get my refund?"))
}

func TestAChartOfRatesFollowsTheFreeThreshold(t *testing.T) {
	ask := answerer(t, "## UK and international delivery\nDelivery is free over £50.\n## Delivery chart\nThe UK is £4, and France is £11.")
	require.Contains(t, ask("what does UK delivery cost?"), "The UK is £4")
}

func TestARefundComesWithWhatIsKeptOfIt(t *testing.T) {
	ask := answerer(t, bindery)
	for _, question := range []string{
		"I got it five weeks ago, will you refund it?", "it came a couple of months ago, can I have my money back?", "will I be refunded in full?",
	} {
		require.Contains(t, ask(question), "restocking fee of 20%", question)
	}
	for _, question := range []string{"it came three days ago, will you refund it?", "how long does a refund take?"} {
		require.NotContains(t, ask(question), "20%", question)
	}
}

const apiary = `# Shipping and returns
## Order processing
Every jar is filled by hand.
### Jars
These are ready in 2 days.
## Delivery times
Parcels take 6 days.
## Delivery options explained
Choose between van and post at checkout.
## Broken jars
If a jar arrives broken, tell us.
### What to do
1. Photograph the carton from each side, with the label in view, before you take anything out of it.
2. Put the glass somewhere safe, since the carrier may wish to see it before it settles with us.
3. Email the pictures to the farm office.
### Our remedy
We send a new jar.
## Returns
Sealed jars may be returned within 21 days.
### How to start a return
Ask for a slip. Return postage is paid by you.
## Trade accounts
### Returns of pallets
A pallet stays with you unless we sent the wrong product.
## Who pays the duty?
The buyer does.
## Help with a shipment
For returns and all else, ring the farm.
`

func TestOnlyAHeadingOfShippingAloneIsOnReturnPostage(t *testing.T) {
	require.Regexp(t, "^[^\n]*Return postage is paid by you", answerer(t, apiary)("who pays the return postage?"))
}

func TestAnOpeningLineComesWithItsSubsections(t *testing.T) {
	require.Regexp(t, "(?s)^If a jar arrives broken.*Photograph.*Put the glass.*Email.*a new jar", answerer(t, apiary)("my honey arrived broken, what should I do?"))
}

func TestAHeadingThatRepeatsTheQuestionIsQuoted(t *testing.T) {
	require.Contains(t, answerer(t, apiary)("what are your delivery options?"), "van and post")
}

func TestProcessingIsNotTimeInTransit(t *testing.T) {
	require.Regexp(t, "^These are ready in 2 days", answerer(t, apiary)("how many days to process my order?"))
}

func TestWholesaleTermsAreNotAShoppers(t *testing.T) {
	ask := answerer(t, apiary)
	require.NotContains(t, ask("you sent the wrong product"), "pallet")
	require.Contains(t, ask("can a wholesale pallet be returned?"), "pallet")
}
