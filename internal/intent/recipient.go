package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	// leadsToPerson and followsPerson mark someone as the one whom a product is for.
	leadsToPerson = phrase.New(`for/get/buy/give my/our/a/an/the/his/her? little/older/younger/elderly/new/teenage? $
		for/get/buy/give my/our/a/an/the/his/her? # year/years/yr old $`)
	gift          = phrase.New(`gift/gifts/present/presents idea/ideas? $`)
	followsPerson = phrase.New(`^gift/gifts/present/presents, ^day gift/gifts/present/presents, ^needs/wants/likes/loves/enjoys, ^is into`)
)

func isPerson(word string) bool { return lexicon.IsPerson(passages.Stem(word)) }

// cutRecipient takes out whom a product is for, and returns it as search reads it: "for dad".
func cutRecipient(text *string) string {
	for start, end := phrase.Word(*text, 0); start < end; start, end = phrase.Word(*text, end) {
		person, before, after := (*text)[start:end], (*text)[:start], (*text)[end:]
		next, nextEnd := phrase.Word(after, 0)
		if !isPerson(person) || isPerson(after[next:nextEnd]) { // "for her dad"
			continue
		}
		from := max(0, start-nearby)
		lead := from + closing(before[from:], leadsToPerson)
		follows, found := followsPerson.At(after, 0)
		if !found && lead == start {
			continue
		}
		before = before[:closing(before[:lead], gift)]
		if !found && hasWords(after) && !namesNothing(searchWords(before)) { // "a rug for teen rooms" reads well as it is
			return ""
		}
		*text = before + " " + after[follows.End:]
		return "for " + person
	}
	return ""
}

// recipientIn returns whom a text says that a product is for, or "".
func recipientIn(text string) string { return cutRecipient(&text) }

// carryRecipient reads "boots" as being for the person of the last message, if that named no product.
func carryRecipient(q *shop.Query, message shop.Message) {
	if len(message.History) == 0 || len(q.IDs) > 0 || slices.ContainsFunc(strings.Fields(q.Words), namesAudience) {
		return
	}
	last := plain(message.History[len(message.History)-1].Message)
	if recipient := recipientIn(last); recipient != "" && namesNothing(readQuery(last).Words) {
		q.Words = tidy(q.Words + " " + recipient)
	}
}

func namesAudience(word string) bool { return lexicon.AudienceOf(passages.Stem(word)) != "" }
