package passages_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

func TestAPrivacyQuestionGetsItsOwnSection(t *testing.T) {
	ask := answerer(t, `# Privacy notice
## What we collect
Your address, and no card details.
## Who sees it
We never sell it, and share it only with those who deliver.
## How long we keep it
We keep it 6 years, for tax.
## Your rights
Write to privacy@shop.example to delete your data within 30 days.
## Cookies
One remembers your basket.`)
	for question, want := range map[string]string{
		"do you sell my data?": "We never sell", "who do you share my details with?": "We never sell", "how long do you keep my data?": "We keep it",
		"can you erase my data?": "Write to", "do you store my card details?": "Your address", "what data do you collect?": "Your address",
	} {
		require.Regexp(t, "^"+want+"[^\n]*$", ask(question), question)
	}
	require.Contains(t, ask("what is your privacy policy?"), "Your address")
	require.Empty(t, ask("do you charge tax?"))
}

func TestAQuestionForTheShopGetsNoPassageThatOnlySharesAWord(t *testing.T) {
	ask := answerer(t, manual+"\n## Features\nVents promote airflow.")
	for _, question := range []string{"do you price match? Is there a discount?", "is there a discount?", "do you have a membership?"} {
		require.Empty(t, ask(question), question)
	}
	ask = answerer(t, "## Returns\nGift cards stay with you.\n## Students\nThere is a discount.\n## Price match\nWe refund the difference.")
	require.Equal(t, "We refund the difference.", ask("do you price match? Is there a discount?"))
	require.Empty(t, ask("do you sell gift cards?"))
	ask = answerer(t, "# Tarn Tea\n## Storage\nKeep tea dry.\n## Subscriptions\nThey renew monthly.\n## Jobs\nWe have none.")
	require.Equal(t, "Keep tea dry.", ask("how should I store tea?"))
}

func TestOnlyWhatTellsHowToOrderAnswersIt(t *testing.T) {
	const others = "## Shipping\nOrders placed by 1 pm leave that day.\n## When is a pre-order charged?\nWhen it ships.\n"
	for _, question := range []string{"How do I order?", "how can I place an order", "can I order online?"} {
		require.Empty(t, answerer(t, others)(question), question)
		require.Equal(t, "Orders can be placed by phone.", answerer(t, others+"## Terms\nOrders can be placed by phone.")(question), question)
	}
	require.Equal(t, "When it ships.", answerer(t, others)("when do you charge for preorders?"))
}

func TestAPointIsNotAnsweredByANeighbour(t *testing.T) {
	ask := answerer(t, `# Help
## Delivery
### Rates
Standard is $6.
### Free shipping
Shipping is free over $50.
### Can I collect my order?
Yes, from Tuesday to Saturday.
## Refunds
The original shipping charge is not refunded.
## Warranty
It lasts 2 years.
## Repairs outside the warranty
We repair zips for a fee.
## Payment
Cash on delivery costs $2.
## Washing rain jackets
Use a proofer.
## Washing down jackets
Use tennis balls.`)
	for question, want := range map[string]string{
		"do you deliver on Sundays?":                  "Standard is $6.\nOPEN weekend delivery",
		"do I get my shipping cost back if I return?": "The original shipping charge is not refunded.",
		"do you repair zippers?":                      "We repair zips for a fee.",
		"is COD available?":                           "Cash on delivery costs $2.",
		"how do I wash a down jacket?":                "Use tennis balls.",
	} {
		require.Equal(t, want, ask(question), question)
	}
}

func TestAnExceptionThatNamesTheGoodsLeadsAndLateReturnsFollow(t *testing.T) {
	ask := answerer(t, "# Returns\n## Window\nYou have 30 days.\n## Returns after 30 days\nUp to 90 days, we keep a third.\n## Exceptions\nMuddy boots stay with you.")
	require.Regexp(t, "^Muddy boots.*\nYou have 30 days", ask("can I return muddy boots?"))
	require.Regexp(t, "(?s)^You have 30 days.*Muddy.*a third", ask("what is your return policy?"))
}

func TestAMisspeltNameGetsNoOtherProductsTerms(t *testing.T) {
	index := passages.NewIndex([]shop.Passage{
		section("Tarn Breeze Jacket manual", "Warranty", "The Tarn Breeze Jacket has 1 year."), section("Storm Jacket manual", "Warranty", "It has 5 years."),
	})
	require.NotContains(t, texts(index.Find(shop.Question{Text: "warranty on the turn breeze jacket"}, nil)), "5 years")
}
