package phrase_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/intent/phrase"
)

func TestTheLongestPhraseIsCutAtWordBounds(t *testing.T) {
	set := phrase.New("in stock, very? cheap/dear one?\n^hello, size #, by _ $")
	for text, want := range map[string]string{
		"a very cheap one in-stock": "a    ",
		"cheapest, in. stock":       "cheapest, in. stock",
		"¡hello hello":              "¡  hello",
		"size 10 or size m":         "  or size m",
		"by rail, or by sea?":       "by rail, or  ?",
		"écheap":                    "écheap",
		"":                          "",
	} {
		got := text
		require.Equal(t, want != text, set.Cut(&got), text)
		require.Equal(t, want, got, text)
	}
}

func TestAMatchKnowsItsGroup(t *testing.T) {
	m, ok := phrase.New("under, less than", "over").Find("just over 5")
	require.True(t, ok)
	require.Equal(t, phrase.Match{Start: 5, End: 9, Group: 1}, m)
}

func TestOnlySlipsAreMended(t *testing.T) {
	speller := phrase.NewSpeller([]string{"refund", "delivery", "shipping", "order", "mpesa", "hiring", "logging", "howdy"}, []string{"my"})
	for typed, want := range map[string]string{
		"Refnud it, DELIVARY too": "refund it, delivery too",
		"myorder":                 "my order",
		"Shopping for older Mesa": "Shopping for older Mesa",
		"hiking legging, hoody":   "hiking legging, hoody",
		"shiping":                 "shipping", //nolint:misspell // on purpose
		"Orders":                  "Orders",
	} {
		require.Equal(t, want, phrase.Rewrite(typed, speller.Mend))
	}
}
