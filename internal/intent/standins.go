package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
)

// namedClauses reads a message with "it" in place of each product's name, and "them" in place of a
// list of names. What a clause has as typed then says "the tent" there, which is still English.
func namedClauses(text string, all []naming, names []string) parts {
	var out strings.Builder
	var meant []string // for each "it" or "them" that is written out, in order
	keep := func(own string) {
		out.WriteString(own)
		for start, end := phrase.Word(own, 0); start < end; start, end = phrase.Word(own, end) {
			if isStandIn(strings.ToLower(own[start:end])) {
				meant = append(meant, strings.ToLower(own[start:end]))
			}
		}
	}
	done := 0
	for len(all) > 0 {
		n, word := 1, "it"
		for n < len(all) && onlyLists(text[all[n-1].end:all[n].start]) {
			n, word = n+1, "them"
		}
		keep(text[done:all[0].start])
		out.WriteString(word)
		meant = append(meant, byKind(text, all[:n]))
		done, all = all[n-1].end, all[n:]
	}
	keep(text[done:])
	found := clauses(respell(out.String(), names), names)
	for i := range found {
		typed := phrase.Rewrite(found[i].typed, func(word string) string {
			if isStandIn(word) && len(meant) > 0 {
				word, meant = meant[0], meant[1:]
			}
			return word
		})
		if passages.TopicsIn(found[i].typed)&^passages.TopicsIn(typed) == 0 { // "set it up" needs its pronoun
			found[i].typed = typed
		}
	}
	return found
}

func isStandIn(word string) bool { return word == "it" || word == "them" }

var listing = set(`, and or & vs vs. versus plus`)

func onlyLists(between string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(between)), func(word string) bool { return !listing[word] })
}

// byKind calls some products of a text by their kinds, as "the tent and the stove".
func byKind(text string, list []naming) string {
	var called []string
	for _, n := range list {
		said := typedWords(text[n.start:n.end])
		kind := cmp.Or(SharedKind(n.cards), "product")
		if last := said[len(said)-1]; last.isGoods() {
			kind = last.plain // in the shopper's own number
		}
		if articles[said[0].plain] || !counted.In(plain(text[:n.start])) {
			kind = "the " + kind
		}
		called = addOnce(called, kind)
	}
	if len(list) > 1 && len(called) == 1 {
		return pluralOf(called[0])
	}
	return strings.Join(called, " and ")
}

func pluralOf(noun string) string {
	switch {
	case strings.HasSuffix(noun, "ss"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"), strings.HasSuffix(noun, "x"):
		return noun + "es"
	case strings.HasSuffix(noun, "s"):
		return noun
	}
	return noun + "s"
}

// counted ends a text whose next noun needs no article.
var counted = phrase.New(`my/our/his/her/this/that/these/those/new/old/some/both/each/one/two/three/four/five/six $, 1/2/3/4/5/6/7/8/9/10 $`)
