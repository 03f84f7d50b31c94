package intent

import (
	_ "embed" // for the shorthand
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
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

// respell writes shorthand out, mends slips in the words of a request, and leaves the rest, and
// any known name, as it was typed.
func respell(text string, known []string) string {
	if strings.Contains(text, "&") {
		text = postage().ReplaceAllString(text, "shipping")
	}
	lower := strings.ToLower(text)
	keepLetters := namedByLetter.In(lower) || strings.Contains(lower, "-") || strings.Contains(lower, "u.")
	names := namesIn(text)
	return phrase.Rewrite(text, func(word string) string {
		if names[word] || slices.Contains(known, word) {
			return word
		}
		if full, ok := shorthand[word]; ok && (len(word) > 1 || !keepLetters) {
			return full
		}
		return requestWords().Mend(word)
	})
}

// alsoNames is the shorthand that is a word or a brand too, as in "wan router".
var alsoNames = set(`wan wen ned bellow prise msg`)

// namesIn returns the words of a text that seem to name something, and so are no slips.
func namesIn(text string) map[string]bool {
	names, fields := map[string]bool{}, tokens(text)
	// Capitals tell nothing where every word has one.
	cased := slices.ContainsFunc(fields, func(field string) bool { return unicode.IsLower([]rune(field)[0]) })
	for i, field := range fields {
		word := strings.ToLower(field)
		switch {
		case alsoNames[word]:
			afterSpeaker := i > 0 && speakers[strings.ToLower(fields[i-1])]
			if !afterSpeaker && (i+1 == len(fields) || isDescriptive(plain(fields[i+1]))) {
				names[word] = true
			}
		case cased && i > 0 && field != word && shorthand[word] == "":
			names[word] = true
		}
	}
	return names
}

var speakers = set(`i we u you just also really dont`)

func isDescriptive(word string) bool {
	return !onlyAsks(word) && !hasDigit(word) && shorthand[word] == ""
}

// mendAsking mends the words with which a question asks, and none that could be part of a name.
func mendAsking(typed string, names []string) string {
	return phrase.Rewrite(typed, func(word string) string {
		if mended := topic.Mend(word); !slices.Contains(names, word) && slices.ContainsFunc(strings.Fields(mended), onlyAsks) {
			return mended
		}
		return word
	})
}

// slipsIn guesses at a question's slips, outside the names of what it is about. They are only
// guesses: "Summit" is one letter from "submit", and the shop's documents know which was meant.
func slipsIn(typed string, about []string) (slips map[string]string) {
	named := tokens(plain(strings.Join(about, " ")))
	for start, end := phrase.Word(typed, 0); start < end; start, end = phrase.Word(typed, end) {
		word := strings.ToLower(typed[start:end])
		if mended := topic.Mend(word); mended != word && !slices.Contains(named, word) {
			if slips == nil {
				slips = map[string]string{}
			}
			slips[word] = mended
		}
	}
	return slips
}
