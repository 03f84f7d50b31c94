package passages_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const rates = "## Shipping rates\nStandard is $6.\n"

func TestRatesAtHomeAreNotQuotedForAPlaceAbroad(t *testing.T) {
	silent := answerer(t, rates)
	limited := answerer(t, rates+"## Where we ship\nWe ship to the United States and Canada only.")
	for _, question := range []string{
		"Do you deliver to Mumbai?", "do you ship to peru", "how much is shipping to Paris?", "do you ship to timbuktu",
		"can you deliver to Ouagadougou by Friday?", "I live in Germany, can I order?", "is there free delivery in the Netherlands?",
	} {
		require.Empty(t, silent(question), question)
		require.Regexp(t, "^We ship to the United States", limited(question), question)
		require.NotContains(t, limited(question), "$6", question)
	}
	for _, question := range []string{"do you ship to Chicago?", "how much is shipping to New Mexico?", "can you deliver to my office?"} {
		require.Equal(t, "Standard is $6.", silent(question), question)
	}
}

func TestTheShopsCountryIsReadFromItsDocuments(t *testing.T) {
	for text, home := range map[string]string{
		"Delivery is £4.": "Leeds", "Delivery is Rs 60.": "Mumbai", "Delivery is $9, Australia-wide.": "Perth",
	} {
		ask := answerer(t, "## Shipping\n"+text)
		require.Equal(t, text, ask("do you deliver to "+home+"?"))
		require.Regexp(t, "^$|OPEN shipping there$", ask("do you deliver to Chicago?"), text)
	}
}

func TestAPlaceIsAnsweredByItsNameCountryOrRegion(t *testing.T) {
	ask := answerer(t, rates+"## Local delivery\nWe cycle to Hoboken for $2.\n## International shipping\nCanada is $20, and the EU is $30.")
	require.Equal(t, "We cycle to Hoboken for $2.\nStandard is $6.", ask("do you deliver to Hoboken?"))
	require.Equal(t, "Canada is $20, and the EU is $30.", ask("do you ship to Toronto?"))
	require.Equal(t, "Canada is $20, and the EU is $30.", ask("do you ship to Lisbon?"))
	require.Regexp(t, "OPEN shipping there$", ask("do you ship to Oslo?"))
}
