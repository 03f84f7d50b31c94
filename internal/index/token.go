package index

import (
	"iter"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// token is one word of a title, a label or a search.
type token struct {
	word, term string
	gap        words.Gap
}

// tokenize reads a text, taking the terms of the words that the catalog has from the catalog.
func (ix *Index) tokenize(text string) []token {
	tokens := make([]token, 0, min(len(text)/4+1, 64))
	for word, gap := range scan(text) {
		switch last := len(tokens) - 1; {
		case last < 0:
		case word == "man" && gap <= words.Space && isCount(tokens[last]):
			word = "person" // a two-man tent
		case word == "w" && gap == words.Space && len(tokens[last].word) > 2 && !words.IsNumber(tokens[last].word) && !isUnitAt(tokens, last):
			word = "with" // as "w/" is
		case word == "fits" || word == "compatible":
			word = "for" // what follows is another product
		}
		tokens = append(tokens, token{word, ix.termOf(word), gap})
	}
	return tokens
}

// termOf returns a word's stem, or a number's value: "1-1/2" and "1.5" are one term.
func (ix *Index) termOf(word string) string {
	if t := ix.words[word]; t != nil {
		return t.text
	}
	if words.IsNumber(word) && strings.Contains(word, "/") {
		if value, size := words.NumberAt(strings.Fields(word)); size > 0 {
			return numberTerm(value)
		}
	}
	return words.Stem(word)
}

func numberTerm(value float64) string { return strconv.FormatFloat(value, 'f', -1, 32) }

// scan is words.Scan, but a whole number and its fraction are one word, with a space. Otherwise a
// 1-1/2 in. pipe would be found for "1/2 in".
func scan(text string) iter.Seq2[string, words.Gap] {
	return func(yield func(string, words.Gap) bool) {
		whole, wholeGap := "", words.Stop
		for word, gap := range words.Scan(text) {
			if whole != "" {
				if gap <= words.Space && words.Fraction(word) > 0 {
					word, gap = whole+" "+word, wholeGap
				} else if !yield(whole, wholeGap) {
					return
				}
				whole = ""
			}
			if len(word) <= 2 && words.IsNumber(word) {
				whole, wholeGap = word, gap
			} else if !yield(word, gap) {
				return
			}
		}
		if whole != "" {
			yield(whole, wholeGap)
		}
	}
}

func isUnitAt(tokens []token, i int) bool {
	return i > 0 && words.IsNumber(tokens[i-1].word) && words.IsUnit(tokens[i].word)
}

// endsUnitAt finds the last word of "24 in. W" and of "20 sq. ft.".
func endsUnitAt(tokens []token, i int) bool {
	if !isUnitAt(tokens, i-1) {
		return false
	}
	switch unit := tokens[i-1].word; tokens[i].word {
	case "w", "h", "d", "l":
		return unit == "inch" || unit == "ft" || unit == "cm" || unit == "mm"
	case "ft", "foot", "feet":
		return unit == "sq" || unit == "cu"
	}
	return false
}

// isMinor finds the words that do not part their neighbours: "2 in. x 4 in." reads as "2 4".
func isMinor(tokens []token, i int) bool {
	return tokens[i].word == "x" || isUnitAt(tokens, i) || endsUnitAt(tokens, i) || words.IsStop(tokens[i].word)
}

// isInCode finds the letters of a model number.
func isInCode(tokens []token, i int) bool {
	return i+1 < len(tokens) && tokens[i+1].gap == words.Joined && words.IsNumber(tokens[i+1].word) ||
		i > 0 && tokens[i].gap == words.Joined && words.IsNumber(tokens[i-1].word)
}

// measureAt returns the term for a unit with its number, such as "12 inch", or for the "x"
// between two numbers, such as "2 x 4". It is empty for any other word.
func measureAt(tokens []token, i int) string {
	if isUnitAt(tokens, i) && tokens[i].word != "x" {
		return tokens[i-1].term + " " + tokens[i].term
	}
	if before := numberBeforeX(tokens, i); before >= 0 {
		return tokens[before].term + " x " + tokens[i+1].term
	}
	return ""
}

// numberBeforeX returns the place of the first of two numbers that an "x" stands between, or -1.
func numberBeforeX(tokens []token, i int) int {
	if tokens[i].word != "x" || i == 0 || i+1 == len(tokens) || !words.IsNumber(tokens[i+1].word) {
		return -1
	}
	before := i - 1
	if endsUnitAt(tokens, before) {
		before--
	}
	if isUnitAt(tokens, before) {
		before--
	}
	if !words.IsNumber(tokens[before].word) {
		return -1
	}
	return before
}
