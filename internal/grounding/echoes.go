package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
)

// wording is a sentence without its list number, case and marks.
func wording(sentence string) string {
	sentence, _ = passages.CutBullet(sentence)
	return " " + strings.Join(words.Split(sentence), " ") + " "
}

// parrots reports whether a sentence is the shopper's own, which small models tend to write out again.
func (w *writer) parrots(sentence string) bool {
	said := wording(sentence)
	return strings.Count(said, " ") > 3 && slices.Contains(w.asked, said)
}

func wordings(text string) (all []string) {
	for _, sentence := range passages.Sentences(text) {
		all = append(all, wording(sentence))
	}
	return all
}

// openingWords is how much of an instruction a sentence must begin with to count as reciting it.
const openingWords = 5

var preamble = lazily(`^ here (is|s) (the|my|a) (reply|response)\b`)

// recites reports whether a sentence is one of the prompt's instructions, or is addressed to the
// prompt's author. Wording that an instruction quotes does not count.
func (w *writer) recites(sentence string) bool {
	said := wording(sentence)
	return preamble().MatchString(said) || slices.ContainsFunc(w.instructions, func(opening string) bool { return strings.HasPrefix(said, opening) })
}

// briefFields are the names in the model's brief. A reply may well give productFields under a product.
var (
	briefFields   = terms{"history", "reply", "message", "products", "product", "title", "passages", "passage", "section", "text", "policy_question", "policy question", "sold_out"}
	productFields = terms{"price", "sold out", "options", "description"}
)

// copiesField reports whether a line is a field of the brief, as "- Title: ..." is. After such a line,
// a price or a description would be left with no product.
func copiesField(line string, afterField bool) bool {
	line, _ = passages.CutBullet(line)
	name, _, labelled := strings.Cut(line, ":")
	name = strings.ToLower(strings.Trim(name, "#*_ "))
	return labelled && (briefFields.has(name) || afterField && productFields.has(name))
}

// openings returns the first words of each sentence of a prompt.
func openings(prompt string) (all []string) {
	for _, sentence := range wordings(prompt) {
		if fields := strings.Fields(sentence); len(fields) >= openingWords {
			all = append(all, " "+strings.Join(fields[:openingWords], " ")+" ")
		}
	}
	return all
}
