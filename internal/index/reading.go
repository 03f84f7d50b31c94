package index

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// mostWords is how much of a search is read.
const mostWords = 64

// reading is a search's words after repair, each with the forms that it takes in the catalog.
type reading struct {
	tokens []token
	slots  []slot
	// careful leaves real words alone, and searches for no second guess.
	careful bool
	// repaired is set if a word was replaced.
	repaired bool
}

// slot stands for one word of a search.
type slot struct {
	forms []form
	// weight is the word's share in a product's score.
	weight float32
	// doubt, from 0 to 1, lowers the weight of a guess.
	doubt   float32
	guessed bool
	// isMeasure is set if the forms are whole measures, such as "12 inch".
	isMeasure bool
	minor     bool
}

// form is one way that the catalog writes a word: as itself, a synonym, joined or in parts.
type form struct {
	terms []*term
	trust float32
}

// having returns the products with all of a form's terms, in their names or anywhere. The caller
// must not change the set.
func (f form) having(named bool) *roaring.Bitmap {
	var set *roaring.Bitmap
	for _, t := range f.terms {
		if named {
			set = intersect(set, &t.named)
		} else {
			set = intersect(set, &t.products)
		}
	}
	return set
}

func (s slot) having(named bool) *roaring.Bitmap {
	if len(s.forms) == 1 {
		return s.forms[0].having(named)
	}
	set := roaring.New()
	for _, f := range s.forms {
		set.Or(f.having(named))
	}
	return set
}

// intersect treats nil as everything.
func intersect(a, b *roaring.Bitmap) *roaring.Bitmap {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return roaring.And(a, b)
}

// add adds a form, unless the slot has it or the catalog lacks one of its terms.
func (s *slot) add(trust float32, terms ...*term) {
	if !slices.Contains(terms, nil) && !slices.ContainsFunc(s.forms, func(f form) bool { return slices.Equal(f.terms, terms) }) {
		s.forms = append(s.forms, form{slices.Clone(terms), trust})
	}
}

// addForm adds a term, or terms parted by spaces.
func (ix *Index) addForm(s *slot, texts string, trust float32) {
	terms := make([]*term, 0, 2)
	for text := range strings.SplitSeq(texts, " ") {
		terms = append(terms, ix.terms[text])
	}
	s.add(trust, terms...)
}

// read finds what a shopper's words stand for in this catalog.
func (ix *Index) read(text string, careful bool) reading {
	tokens := ix.tokenize(text)
	r := reading{tokens: tokens[:min(len(tokens), mostWords)], careful: careful}
	ix.writeInDigits(&r)
	ix.partFractions(&r)
	ix.mendBrokenWords(&r)
	r.slots = make([]slot, len(r.tokens))
	for i := range r.tokens {
		ix.addOwnForms(&r, i)
	}
	// The words that the catalog lacks come first, so that their repairs tell on the others.
	for _, lacking := range []bool{true, false} {
		for i := 0; i < len(r.tokens); i++ {
			if (len(r.slots[i].forms) == 0) == lacking && !r.slots[i].guessed {
				ix.repair(&r, i)
			}
		}
	}
	for i := range r.tokens {
		ix.addJoinedForms(&r, i)
		ix.addPairForms(&r, i)
	}
	for i := range r.slots {
		ix.weigh(&r, i)
	}
	return r
}

func (ix *Index) addOwnForms(r *reading, i int) {
	t, s := r.tokens[i], &r.slots[i]
	s.minor = isMinor(r.tokens, i)
	s.add(1, ix.terms[t.term])
	if s.minor {
		return
	}
	for _, same := range lexicon.Synonyms(t.term) {
		if words.IsNumber(t.word) {
			ix.addForm(s, same, synonymTrust/2)
		} else {
			ix.addForm(s, same, synonymTrust)
		}
	}
	if words.IsNumber(t.word) || len(s.forms) == 0 && !lexicon.IsEnglish(t.word) {
		return
	}
	for _, g := range ix.splits(t.word, 2) {
		if len(g.words[1]) > 2 && (g.cost < apartCost || lexicon.Is(t.term, lexicon.Feature) && len(g.words[0]) > 3) {
			s.add(0.95, g.terms...)
		}
	}
}

// addJoinedForms lets two words be met by one, as "bath tub" is by "bathtub" and "a/c" by "AC".
func (ix *Index) addJoinedForms(r *reading, i int) {
	if i == 0 {
		return
	}
	left, right := r.tokens[i-1], r.tokens[i]
	if words.IsNumber(left.word) || words.IsNumber(right.word) || right.gap > words.Space || len(left.word+right.word) < 4 && right.gap != words.Joined {
		return
	}
	joined := ix.termOf(left.word + right.word)
	for _, s := range []*slot{&r.slots[i-1], &r.slots[i]} {
		if joined != left.term && joined != right.term {
			s.add(1, ix.terms[joined])
			for _, same := range lexicon.Synonyms(joined) {
				ix.addForm(s, same, synonymTrust)
			}
		}
		for _, same := range lexicon.Synonyms(left.term + " " + right.term) {
			ix.addForm(s, same, synonymTrust)
		}
	}
}

// weigh gives a slot the rarity of all its forms together. A unit counts only with its number.
func (ix *Index) weigh(r *reading, i int) {
	s, share := &r.slots[i], 1-r.slots[i].doubt
	switch {
	case ix.addSizeForms(r, i):
		s.isMeasure, share = true, measureShare
	case len(s.forms) == 0:
		return
	case s.minor:
		share = minorShare
	case words.IsNumber(r.tokens[i].word):
		share = numberShare
	}
	s.weight = share * ix.rarityOf(s.having(true).GetCardinality(), s.having(false).GetCardinality())
}

// text gives the words as they were understood.
func (r reading) text(from, to int) string {
	var text strings.Builder
	for i, t := range r.tokens[from:to] {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.word)
	}
	return text.String()
}
