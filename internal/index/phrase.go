package index

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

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
		isLink := isLinkAt(tokens, i)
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

// isLinkAt passes over the linking words of "slip-on", "walk in tub" and "side by side".
func isLinkAt(tokens []token, i int) bool {
	if tokens[i].gap == words.Joined || !lexicon.Is(tokens[i].word, lexicon.Link) {
		return false
	}
	if i == 0 || i+1 == len(tokens) {
		return true
	}
	before := tokens[i-1].word
	return before != tokens[i+1].word && (tokens[i].word != "in" || !slices.Contains([]string{"built", "walk", "drop", "slide", "plug", "push"}, before))
}

const product = lexicon.Kind | lexicon.Accessory

// head returns the place of the word that says what a phrase is about, or -1. In English that is
// the last, but for sizes, model numbers and words of the skipped classes.
func head(tokens []token, p phrase, skipped lexicon.Class) int {
	for i := p.to - 1; i >= p.from; i-- {
		t := tokens[i]
		switch {
		case isMinor(tokens, i) || words.IsNumber(t.word):
		case t.word == "back" && i+1 < len(tokens) && tokens[i+1].word == "to": // "back to school"
		case lexicon.Is(t.term, product):
			return i
		case isInCode(tokens[:p.to], i) || len(t.word) < 3 || lexicon.Is(t.term, skipped):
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
		if tokens[i].term == "top" && lexicon.IsGarment(tokens[i-1].term) && !lexicon.Is(tokens[i-1].term, lexicon.Vague) { // "Bra Top"
			return tokens[i-1].term, i - 1
		}
		if closed := tokens[i-1].word + tokens[i].term; lexicon.Is(closed, lexicon.Kind) {
			return closed, i - 1
		}
	}
	return tokens[i].term, i
}

const afterTitleKind = lexicon.Color | lexicon.Suffix | lexicon.Audience | lexicon.Feature | lexicon.Vague

// titleKinds returns what a title says that the product is, and the place of that word. Where it
// is no known kind, as in "Tent Alpina", others are the known kinds that come before it.
func titleKinds(title []token) (kind string, place int, others []string) {
	longest, place := 0, -1
	for _, p := range phrases(title) {
		if kind != "" && endsName(p.link) {
			break
		}
		at := head(title, p, afterTitleKind)
		if at < 0 || kind != "" && isPacking(title, p, at) {
			continue
		}
		found, from := kindAt(title, at)
		// A "Tub and Shower Faucet" is a faucet, while a "Table and Chair Set" is a table first.
		runsOn := p.link != "" || p.from > 0 && title[p.from-1].word == "and" && from > p.from
		switch known := lexicon.Is(kind, product); {
		case known && !runsOn:
			return kind, place, nil
		case lexicon.Is(found, product):
			kind, place, others = found, at, nil
		case !known:
			if p.to-p.from > longest || runsOn {
				kind, place, longest = found, at, max(longest, p.to-p.from)
			}
			others = append(others, knownKinds(title, p.from, at)...)
		}
	}
	return kind, place, others
}

// isPacking finds the last word of "20 sq. ft. / case".
func isPacking(title []token, p phrase, at int) bool {
	return at == p.from && at > 0 && (isUnitAt(title, at-1) || endsUnitAt(title, at-1)) && len(title)-at < 3
}

func knownKinds(tokens []token, from, to int) (kinds []string) {
	for i := from; i < to; i++ {
		if kind, _ := kindAt(tokens, i); lexicon.Is(kind, lexicon.Kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// endsName is false for the links that are often within a name, as in "Over the Range Microwave".
func endsName(link string) bool {
	return link != "" && link != "over" && link != "under" && link != "above" && link != "on" && link != "to"
}

// categoryKinds returns the kinds along a path such as "Men > Hoodies & Sweatshirts". What is
// filed under "Tents > Accessories" is no tent.
func (ix *Index) categoryKinds(path string) []string {
	var kinds []string
	for level := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '>' || r == '/' }) {
		tokens := ix.tokenize(strings.ReplaceAll(level, "&", ","))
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
