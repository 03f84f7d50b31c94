package index

import (
	"slices"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// stance is what a text says of a quality.
type stance int

const (
	silent stance = iota
	affirmed
	denied
)

// quality is a few words that a text may affirm or deny.
type quality struct {
	ix    *Index
	slots []slot
	// slack is how many other words may stand among them.
	slack int
	// negative is set for words that hold their own negation, such as "non-slip" and "BPA-free".
	negative bool
	// ofLabels keeps the stance of each option, tag and category once read: they repeat.
	ofLabels map[string]stance
}

func (ix *Index) newQuality(r reading, from, to int) quality {
	q := quality{ix: ix, slack: 2, ofLabels: map[string]stance{}}
	for i := from; i < to; i++ {
		t, s := r.tokens[i], r.slots[i]
		if s.minor && !isUnitAt(r.tokens, i) {
			continue
		}
		s.forms = slices.Clone(s.forms)
		ix.addForm(&s, t.term, 1)
		if lexicon.Is(t.term, lexicon.Color) {
			for _, shade := range lexicon.Family(t.term) {
				ix.addForm(&s, shade, 1)
			}
		}
		if words.IsNumber(t.word) {
			q.slack = 0
		}
		q.negative = q.negative || lexicon.Is(t.term, lexicon.Negator) || t.word == "free"
		q.slots = append(q.slots, s)
	}
	return q
}

// stanceOfLabels returns what short texts say of the quality. One denial outweighs any other mention.
func (q quality) stanceOfLabels(texts ...string) (found stance) {
	for _, text := range texts {
		known, ok := q.ofLabels[text]
		if !ok {
			known = q.stanceOf(text)
			q.ofLabels[text] = known
		}
		found = max(found, known)
	}
	return found
}

func (q quality) stanceOf(text string) stance {
	found, tokens := silent, q.ix.tokenize(text)
	for i := range tokens {
		size := q.slots[0].sizeAt(tokens, i)
		if size == 0 || !q.restIsNear(tokens, i, size) {
			continue
		}
		if !q.negative && isNegated(tokens, i, i+max(size, len(q.slots))) {
			return denied
		}
		found = affirmed
	}
	return found
}

// ofProduct lets the title decide, and else the rest of what is said of a product.
func (q quality) ofProduct(number uint32) stance {
	p := q.ix.Product(number)
	if slices.ContainsFunc(q.slots[0].forms, func(f form) bool { return f.terms[0].named.Contains(number) }) {
		if found := q.stanceOf(p.Title); found != silent {
			return found
		}
	}
	return max(q.stanceOfLabels(p.Tags...), q.stanceOfLabels(p.Categories...), q.stanceOfLabels(p.Brand), q.ofDescription(number))
}

// ofDescription answers for a single word from the postings. They do not tell a description from
// the other fields, which is no matter here: a mention in those affirms too, or else denies.
func (q quality) ofDescription(number uint32) (found stance) {
	for _, f := range q.slots[0].forms {
		switch t := f.terms[0]; {
		case !t.products.Contains(number):
		case len(q.slots) > 1 || len(f.terms) > 1 && f.terms[1].products.Contains(number):
			return q.stanceOf(q.ix.Product(number).Description)
		case len(f.terms) > 1:
		case !q.negative && t.denied != nil && t.denied.Contains(number):
			found = denied
		default:
			found = max(found, affirmed)
		}
	}
	return found
}

// sizeAt returns how many tokens from a place on meet the slot.
func (s slot) sizeAt(tokens []token, at int) int {
	for _, f := range s.forms {
		if end := at + len(f.terms); end <= len(tokens) &&
			slices.EqualFunc(f.terms, tokens[at:end], func(a *term, b token) bool { return a.text == b.term }) {
			return len(f.terms)
		}
	}
	return 0
}

// restIsNear looks for the other words in the same clause as the first.
func (q quality) restIsNear(tokens []token, first, size int) bool {
	from, to := first, first+1
	for from > max(0, first-q.slack) && tokens[from].gap <= words.Space {
		from--
	}
	for to < min(len(tokens), first+size+len(q.slots)-1+q.slack) && (tokens[to].gap <= words.Space || q.slack == 0) {
		to++
	}
	return !slices.ContainsFunc(q.slots[1:], func(s slot) bool {
		for i := from; i < to; i++ {
			if s.sizeAt(tokens, i) > 0 {
				return false
			}
		}
		return true
	})
}

// isNegated reports whether the tokens from one place up to another are denied, as in
// "not fully waterproof", "non-waterproof", "wool-free" and "Waterproof: no".
func isNegated(tokens []token, from, to int) bool {
	if to < len(tokens) {
		next, last := tokens[to], to+1 == len(tokens) || tokens[to+1].gap > words.Space
		if next.word == "free" && (next.gap == words.Joined || last && next.gap == words.Space) || last && isNo(next.word) {
			return true
		}
	}
	const reach = 3
	for i, between := from-1, 0; i >= 0 && between <= reach && tokens[i+1].gap <= words.Space; i-- {
		switch word, after := tokens[i].word, tokens[i+1]; {
		case slices.Contains([]string{"but", "yet", "and", "with", "so", "thanks", "because"}, word):
			return false
		case lexicon.Is(tokens[i].term, lexicon.Negator):
			if after.gap == words.Joined || slices.Contains([]string{"non", "faux", "imitation"}, word) {
				return i+1 == from
			}
			return after.word != "only" && after.word != "just" && (word != "rather" || after.word == "than")
		case !words.IsStop(word):
			between++
		}
	}
	return false
}

// mayNegate finds the terms without which isNegated is never true.
func mayNegate(term string) bool {
	return lexicon.Is(term, lexicon.Negator) || term == "free" || term == "none" || term == "fals"
}

func isNo(word string) bool { return word == "no" || word == "false" || word == "none" }
