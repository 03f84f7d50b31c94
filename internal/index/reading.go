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
	// repaired is set if a word was replaced.
	repaired bool
}

// slot stands for one word of a search.
type slot struct {
	forms []form
	// weight is the word's share in a product's score.
	weight float32
	minor  bool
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

// addForm adds a term, or terms parted by spaces, if the catalog has them.
func (ix *Index) addForm(s *slot, terms string, trust float32) {
	f := form{trust: trust}
	for text := range strings.SplitSeq(terms, " ") {
		if ix.terms[text] == nil {
			return
		}
		f.terms = append(f.terms, ix.terms[text])
	}
	if !slices.ContainsFunc(s.forms, func(other form) bool { return slices.Equal(other.terms, f.terms) }) {
		s.forms = append(s.forms, f)
	}
}

// read finds what a shopper's words stand for in this catalog.
func (ix *Index) read(text string, careful bool) reading {
	tokens := tokenize(text, words.Stem)
	r := reading{tokens: tokens[:min(len(tokens), mostWords)]}
	ix.mendBrokenWords(&r)
	r.slots = make([]slot, len(r.tokens))
	for i := range r.tokens {
		ix.addOwnForms(&r, i)
	}
	for i := 0; i < len(r.tokens); i++ {
		ix.repair(&r, i, careful)
	}
	for i := 1; i < len(r.tokens); i++ {
		ix.addJoinedForms(&r, i)
	}
	for i := range r.slots {
		ix.weigh(&r, i)
	}
	return r
}

// mendBrokenWords joins two words into one that the catalog has, if one of them is no word alone
// or together they name a feature.
func (ix *Index) mendBrokenWords(r *reading) {
	isWord := func(t token) bool {
		return ix.terms[t.term] != nil || lexicon.IsEnglish(t.word) || words.IsNumber(t.word)
	}
	for i := 1; i < len(r.tokens); i++ {
		left, right := r.tokens[i-1], r.tokens[i]
		joined := ix.terms[words.Stem(left.word+right.word)]
		if joined != nil && (!isWord(left) || !isWord(right) || joined.text != left.term && lexicon.Is(joined.text, lexicon.Feature)) {
			r.tokens = slices.Replace(r.tokens, i-1, i+1, token{left.word + right.word, joined.text, left.gap})
			r.repaired = true
		}
	}
}

const synonymTrust = 0.85

func (ix *Index) addOwnForms(r *reading, i int) {
	t, s := r.tokens[i], &r.slots[i]
	s.minor = isMinor(r.tokens, i)
	ix.addForm(s, t.term, 1)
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
	if len(s.forms) == 0 && !lexicon.IsEnglish(t.word) || len(t.word) > longestRepaired || words.IsNumber(t.word) {
		return
	}
	for _, g := range ix.splits(t.word, 2) {
		if len(g.words[1]) > 2 && (g.cost < apartCost || lexicon.Is(t.term, lexicon.Feature) && len(g.words[0]) > 3) {
			ix.addForm(s, g.terms[0].text+" "+g.terms[1].text, 0.95)
		}
	}
}

// addJoinedForms lets two words be met by one, as "bath tub" is by "bathtub".
func (ix *Index) addJoinedForms(r *reading, i int) {
	left, right := r.tokens[i-1], r.tokens[i]
	if words.IsNumber(left.word) || words.IsNumber(right.word) || right.gap > words.Space || len(left.word+right.word) < 4 {
		return
	}
	for _, s := range []*slot{&r.slots[i-1], &r.slots[i]} {
		if joined := words.Stem(left.word + right.word); joined != left.term && joined != right.term {
			ix.addForm(s, joined, 1)
		}
		for _, same := range lexicon.Synonyms(left.term + " " + right.term) {
			ix.addForm(s, same, synonymTrust)
		}
	}
}

// repair replaces a word that the catalog lacks by its best guess. A word that the catalog has,
// but never with the other words, gains a guess that does go with them.
func (ix *Index) repair(r *reading, i int, careful bool) {
	const rare = 3
	t, s := r.tokens[i], &r.slots[i]
	inCode := len(t.word) < 5 && (t.gap == words.Joined && words.IsNumber(r.tokens[i-1].word) ||
		i+1 < len(r.tokens) && r.tokens[i+1].gap == words.Joined && words.IsNumber(r.tokens[i+1].word))
	if s.minor || inCode || words.IsNumber(t.word) || len(s.forms) > 0 && (careful || len(t.word) < 4) {
		return
	}
	company, own := r.company(i), s.having(true)
	lonely := company != nil && !own.Intersects(company)
	suspect := own.GetCardinality() <= rare && company == nil && !lexicon.IsEnglish(t.word)
	if len(s.forms) > 0 && !lonely && !suspect {
		return
	}
	guesses := ix.guessesFor(t.word, company, careful)
	if len(guesses) == 0 {
		return
	}
	best := guesses[0]
	if len(s.forms) > 0 {
		if other := &best.terms[0].named; lonely && other.AndCardinality(company) > 1 || suspect && other.GetCardinality() > 10*rare {
			ix.addForm(s, best.terms[0].text, 0.65)
		}
		return
	}
	meant := make([]token, len(best.words))
	for j, word := range best.words {
		meant[j] = token{word, best.terms[j].text, words.Space}
	}
	meant[0].gap, r.repaired = t.gap, true
	r.tokens = slices.Replace(r.tokens, i, i+1, meant...)
	r.slots = slices.Replace(r.slots, i, i+1, make([]slot, len(meant))...)
	for j := range meant {
		ix.addOwnForms(r, i+j)
	}
	for _, g := range guesses[1:min(len(guesses), 3)] {
		if len(meant) == 1 && len(g.terms) == 1 && g.score > best.score-1 && !careful {
			ix.addForm(&r.slots[i], g.terms[0].text, 0.7)
		}
	}
}

// company returns the products named by as many of the other words as go together, nearest word
// first, or nil if the catalog has none of them.
func (r *reading) company(of int) *roaring.Bitmap {
	const reach = 4
	var company *roaring.Bitmap
	for distance := 1; distance <= reach; distance++ {
		for _, i := range []int{of + distance, of - distance} {
			if i < 0 || i >= len(r.slots) || r.slots[i].minor || words.IsNumber(r.tokens[i].word) {
				continue
			}
			if narrowed := intersect(company, r.slots[i].having(true)); !narrowed.IsEmpty() {
				company = narrowed
			}
		}
	}
	return company
}

// weigh gives a slot the rarity of all its forms together. A unit counts only with its number.
func (ix *Index) weigh(r *reading, i int) {
	t, s := r.tokens[i], &r.slots[i]
	if measure := ix.terms[measureAt(r.tokens, i)]; measure != nil {
		s.forms, s.weight = []form{{[]*term{measure}, 1}}, 0.45*measure.rarity
		return
	}
	if len(s.forms) == 0 {
		return
	}
	s.weight = ix.rarityOf(s.having(true).GetCardinality(), s.having(false).GetCardinality())
	switch {
	case s.minor:
		s.weight *= 0.25
	case words.IsNumber(t.word):
		s.weight *= 0.8
	}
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
