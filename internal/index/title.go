package index

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// title is a product's title without its minor words.
type title []titleWord

type titleWord struct {
	// term is the id of the word's term.
	term   uint32
	ending uint8
	role   role
}

// role is what a word does in a title. Most words only describe, which is zero.
type role uint8

const (
	// heads marks the word that a phrase is about: the "shirt" of "Dress Shirt".
	heads role = iota + 1
	// names marks the one head that says what the product is.
	names
	// aside marks what the product comes with or is for.
	aside
)

// endingOf tells apart words of one stem, such as "floor" and "flooring", but not a word and its plural.
func endingOf(word string) uint8 {
	return uint8(min(255, len(strings.TrimRight(word, "seiy"))))
}

// newTitle takes a title's tokens, the term of each, and the place of its kind, or -1.
func newTitle(tokens []token, terms []*term, kind int) title {
	roles := make([]role, len(tokens))
	linked := false
	for i, p := range phrases(tokens) {
		// An aside runs on through "and", up to the next pause.
		linked = i > 0 && isAsideLink(p.link) || linked && tokens[p.from].gap < words.Pause
		if linked {
			for at := p.from; at < p.to; at++ {
				roles[at] = aside
			}
		} else if at := head(tokens, p, afterTitleKind); at >= 0 && p.link != "in" {
			if roles[at] = heads; at > p.from && tokens[at].gap == words.Joined { // "Drill/Driver"
				roles[at-1] = heads
			}
		}
	}
	if kind >= 0 {
		roles[kind] = names
	}
	t := make(title, 0, len(tokens))
	for i, token := range tokens {
		if !isMinor(tokens, i) {
			t = append(t, titleWord{terms[i].id, endingOf(token.word), roles[i]})
		}
	}
	return t
}

func isAsideLink(link string) bool { return link == "with" || link == "for" || link == "without" }

// find returns the first place, from a given one on, where some terms stand in a row, or -1.
func (t title) find(run []*term, from int) int {
	for i := from; i+len(run) <= len(t); i++ {
		if t[i].term == run[0].id && slices.EqualFunc(t[i:i+len(run)], run, func(a titleWord, b *term) bool { return a.term == b.id }) {
			return i
		}
	}
	return -1
}
