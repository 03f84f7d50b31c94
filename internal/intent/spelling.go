package intent

import (
	_ "embed" // for the shorthand
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/pattern"
)

// requestWords are those that a search's conditions turn on. Product words are left to search,
// which knows the catalog.
var requestWords = sync.OnceValue(func() *phrase.Speller {
	return phrase.NewSpeller(strings.Fields(`available cheaper cheapest expensive compare comparison
		difference between dollars waterproof looking recommend suggest second budget`), nil)
})

// shorthandTable has a line for each word, with the ways in which people type it in a hurry.
//
//go:embed shorthand.txt
var shorthandTable string

var shorthand = func() map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(shorthandTable) {
		word, typed, _ := strings.Cut(line, ":")
		for form := range strings.FieldsSeq(typed) {
			table[form] = word
		}
	}
	return table
}()

// namedByLetter has a letter that is no shorthand.
var namedByLetter = phrase.New(`u/r/v shape/shaped/lock/bolt/value/neck/channel/joint`)

// postage has the initials that shorthand cannot, since they are not one word.
var postage = pattern.Lazy(`(?i)\b(?:p ?& ?p|s ?& ?h)\b`)

// respell writes shorthand out, mends slips in the words of a request, and leaves the rest as it
// was typed.
func respell(text string) string {
	if strings.Contains(text, "&") {
		text = postage().ReplaceAllString(text, "shipping")
	}
	lower := strings.ToLower(text)
	keepLetters := namedByLetter.In(lower) || strings.Contains(lower, "-") || strings.Contains(lower, "u.")
	return phrase.Rewrite(text, func(word string) string {
		if full, ok := shorthand[word]; ok && (len(word) > 1 || !keepLetters) {
			return full
		}
		return requestWords().Mend(word)
	})
}
