package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const maxDoubted = 8

// Doubted returns the words of a text that would be read as slips, in lower case. Only the catalog
// can tell whether "comparo" is a name.
func Doubted(text string) (doubted []string) {
	for start, end := phrase.Word(text, 0); start < end && len(doubted) < maxDoubted; start, end = phrase.Word(text, end) {
		word := strings.ToLower(text[start:end])
		if (requestWords().Mend(word) != word || topic.Mend(word) != word) && !slices.Contains(doubted, word) {
			doubted = append(doubted, word)
		}
	}
	return doubted
}

// Names reports whether a word of a text names a product. Titles have slips too, so a word
// further into one counts only if the text has it beside another word of the title.
func Names(text, word string, hit shop.Hit) bool {
	title := words.Terms(hit.Title)
	at := slices.Index(words.Split(hit.Title), word)
	if at == 0 || slices.Contains(words.Split(hit.Brand), word) {
		return true
	}
	said := words.Terms(text)
	afterName := at > 0 && !onlyAsks(title[at-1]) && words.HasRun(said, title[at-1:at+1])
	beforeKind := at > 0 && slices.ContainsFunc(title[at+1:], func(term string) bool {
		return words.HasRun(said, []string{title[at], term})
	})
	return afterName || beforeKind
}

// withoutNames puts a word that tells no topic in place of each name.
func withoutNames(text string, names []string) string {
	if len(names) == 0 {
		return text
	}
	return phrase.Rewrite(text, func(word string) string {
		if slices.Contains(names, word) {
			return "acme"
		}
		return word
	})
}
