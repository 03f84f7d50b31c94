package index

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// token is one word of a title, a label or a search.
type token struct {
	word, term string
	gap        words.Gap
}

func tokenize(text string, stem func(string) string) []token {
	tokens := make([]token, 0, min(len(text)/4, 32))
	for word, gap := range words.Scan(text) {
		tokens = append(tokens, token{word, stem(word), gap})
	}
	return tokens
}

func isUnitAt(tokens []token, i int) bool {
	return i > 0 && words.IsNumber(tokens[i-1].word) && words.IsUnit(tokens[i].word)
}

// isMinor finds the words that do not part their neighbours: "2 in. x 4 in." reads as "2 4".
func isMinor(tokens []token, i int) bool {
	return words.IsStop(tokens[i].word) || tokens[i].word == "x" || isUnitAt(tokens, i)
}

// measureAt returns the term for a unit with its number, such as "12 inch", or for the "x"
// between two numbers, such as "2 x 4". It is empty for any other word.
func measureAt(tokens []token, i int) string {
	if tokens[i].word != "x" {
		if isUnitAt(tokens, i) {
			return tokens[i-1].term + " " + tokens[i].term
		}
		return ""
	}
	before := i - 1
	if isUnitAt(tokens, before) {
		before--
	}
	if before < 0 || i+1 == len(tokens) || !words.IsNumber(tokens[before].word) || !words.IsNumber(tokens[i+1].word) {
		return ""
	}
	return tokens[before].term + " x " + tokens[i+1].term
}

// phrase is a run of tokens between punctuation, conjunctions and linking words.
type phrase struct {
	from, to int
	// link is the linking word before it, such as "for", if any.
	link string
}

func phrases(tokens []token) []phrase {
	var all []phrase
	var current phrase
	for i, t := range tokens {
		// A full stop after a short word ends an abbreviation, as in "12 in. Saw".
		pause := t.gap == words.Pause || t.gap == words.Stop && i > 0 && len(tokens[i-1].word) > 3 && !isUnitAt(tokens, i-1)
		isLink := t.gap != words.Joined && lexicon.Is(t.word, lexicon.Link)
		joins := t.word == "and" || t.word == "or"
		if (pause || isLink || joins) && i > current.from {
			current.to = i
			all, current = append(all, current), phrase{from: i}
		}
		if isLink {
			current.link = t.word
		}
		if isLink || joins {
			current.from = i + 1
		}
	}
	if current.to = len(tokens); current.to > current.from {
		all = append(all, current)
	}
	return all
}

const product = lexicon.Kind | lexicon.Accessory

// head returns the place of the word that says what a phrase is about, or -1. In English that is
// the last, but for sizes, model numbers and words of the skipped classes.
func head(tokens []token, p phrase, skipped lexicon.Class) int {
	for i := p.to - 1; i >= p.from; i-- {
		t := tokens[i]
		inCode := i+1 < p.to && tokens[i+1].gap == words.Joined && words.IsNumber(tokens[i+1].word) ||
			t.gap == words.Joined && i > 0 && words.IsNumber(tokens[i-1].word)
		switch {
		case isMinor(tokens, i) || words.IsNumber(t.word):
		case lexicon.Is(t.term, product):
			return i
		case inCode || len(t.word) < 3 || lexicon.Is(t.term, skipped):
		default:
			return i
		}
	}
	return -1
}

// kindAt returns the kind that ends at a token, and the place where it starts.
func kindAt(tokens []token, i int) (kind string, from int) {
	if i > 0 {
		if compound := tokens[i-1].term + " " + tokens[i].term; lexicon.Is(compound, lexicon.Kind) {
			return compound, i - 1
		}
		if closed := tokens[i-1].word + tokens[i].term; lexicon.Is(closed, lexicon.Kind) {
			return closed, i - 1
		}
	}
	return tokens[i].term, i
}

const afterTitleKind = lexicon.Color | lexicon.Suffix | lexicon.Audience | lexicon.Feature | lexicon.Vague

// titleKinds returns what a title says that the product is. Where that is no known kind, as in
// "Tent Alpina", others are the known kinds that come before it.
func titleKinds(title []token) (kind string, others []string) {
	longest := 0
	for _, p := range phrases(title) {
		if p.link != "" && kind != "" {
			break
		}
		at := head(title, p, afterTitleKind)
		if at < 0 {
			continue
		}
		found, _ := kindAt(title, at)
		if lexicon.Is(found, product) {
			return found, nil
		}
		if p.to-p.from > longest {
			kind, longest = found, p.to-p.from
		}
		for i := p.from; i < at; i++ {
			if other, _ := kindAt(title, i); lexicon.Is(other, lexicon.Kind) {
				others = append(others, other)
			}
		}
	}
	return kind, others
}

// categoryKinds returns the kinds along a path such as "Men > Hoodies & Sweatshirts". What is
// filed under "Tents > Accessories" is no tent.
func categoryKinds(path string) []string {
	var kinds []string
	for level := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '>' || r == '/' }) {
		tokens := tokenize(strings.ReplaceAll(level, "&", ","), words.Stem)
		var found []string
		for _, p := range phrases(tokens) {
			if at := head(tokens, p, afterTitleKind); at >= 0 && p.link == "" {
				kind, _ := kindAt(tokens, at)
				found = append(found, kind)
			}
		}
		if len(found) > 0 && lexicon.Is(found[0], lexicon.Accessory) {
			kinds = nil
		}
		kinds = append(kinds, found...)
	}
	return kinds
}

// contradicts reports whether a product whose title names one kind cannot be of another, as with
// a chair filed under "Tables".
func contradicts(titled, filed string) bool {
	if titled == filed || !lexicon.Is(titled, product) || !lexicon.Is(filed, lexicon.Kind) {
		return false
	}
	return !slices.Contains(lexicon.Family(filed), titled) && !slices.Contains(lexicon.Family(titled), filed)
}
