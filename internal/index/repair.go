package index

import (
	"slices"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// mendBrokenWords joins two words into one that the catalog has, if one of them is no word alone
// or together they name a feature.
func (ix *Index) mendBrokenWords(r *reading) {
	isWord := func(t token) bool {
		return ix.terms[t.term] != nil || words.IsNumber(t.word) || lexicon.IsEnglish(t.word)
	}
	for i := 1; i < len(r.tokens); i++ {
		left, right := r.tokens[i-1], r.tokens[i]
		if words.IsNumber(left.word) || words.IsNumber(right.word) {
			continue
		}
		word, broken := left.word+right.word, !isWord(left) || !isWord(right)
		joined := ix.written(word)
		if joined == nil && broken && !r.careful {
			word, joined = ix.mendWithSlip(left, right)
		}
		if joined != nil && (broken || joined.text != left.term && lexicon.Is(joined.text, lexicon.Feature)) {
			r.tokens = slices.Replace(r.tokens, i-1, i+1, token{word, joined.text, left.gap})
			r.repaired = true
		}
	}
}

// mendWithSlip returns the word that two pieces make but for one slip, unless that slip only
// drops a piece.
func (ix *Index) mendWithSlip(left, right token) (string, *term) {
	const shortest = 7
	if len(left.word+right.word) < shortest || len(left.word) < 2 || len(right.word) < 2 {
		return "", nil
	}
	guesses := ix.near(left.word+right.word, oneSlip)
	if ix.rate(guesses, setting{}); len(guesses) == 0 {
		return "", nil
	}
	// "celing fan" is two words in a catalog that has "ceilingfan" once.
	for _, piece := range []token{left, right} {
		if len(piece.word) > 3 && ix.terms[piece.term] == nil && slices.ContainsFunc(ix.near(piece.word, oneSlip), func(g guess) bool {
			return g.terms[0].named.GetCardinality() > guesses[0].terms[0].named.GetCardinality()
		}) {
			return "", nil
		}
	}
	return guesses[0].words[0], guesses[0].terms[0]
}

// repair weighs a word as it was typed against what else it may have been meant as. The likeliest
// takes its place, and those that come close stay as forms of it.
func (ix *Index) repair(r *reading, i int) {
	t, s := r.tokens[i], r.slots[i]
	if s.minor || words.IsNumber(t.word) || len(t.word) < 5 && isInCode(r.tokens, i) || len(s.forms) > 0 && r.careful {
		return
	}
	in, typed := ix.settingOf(r, i), ix.asTyped(t, s)
	if typed != nil && ix.isBeyondDoubt(*typed, in) {
		return
	}
	guesses := ix.alternatives(t, in, r.careful)
	if len(guesses) == 0 {
		return
	}
	if typed != nil {
		guesses = append(guesses, *typed)
	}
	ix.rate(guesses, in)
	best := guesses[0]
	if best.words[0] != t.word {
		ix.replace(r, i, best)
	}
	if r.careful || len(best.words) > 1 {
		return
	}
	if typed != nil && ix.words[t.word] != nil {
		ix.addForm(&r.slots[i], t.term, 1)
	}
	for _, g := range guesses[1:min(len(guesses), 4)] {
		if behind := float32(best.score - g.score); len(g.terms) == 1 && behind < closeGuess {
			ix.addForm(&r.slots[i], g.terms[0].text, guessTrust*(1-0.25*behind/closeGuess))
		}
	}
	if typed == nil && (best.cost > oneSlip || lexicon.IsEnglish(t.word)) && in.company != nil && !best.terms[0].named.Intersects(in.company) {
		r.slots[i].doubt = loneGuessDoubt
	}
}

// asTyped returns the guess that a word is right, or nil if the catalog has no form of it. That
// the catalog has its stem says little: the stem of "projecter" is "project".
func (ix *Index) asTyped(t token, s slot) *guess {
	if len(s.forms) == 0 {
		return nil
	}
	g := &guess{words: []string{t.word}, terms: s.forms[0].terms, cost: -typedCredit}
	switch {
	case lexicon.IsEnglish(t.word):
		g.cost -= englishCredit
	case ix.written(t.word) == nil && len(lexicon.Synonyms(t.term)) == 0:
		g.cost = stemOnlyCost
	}
	return g
}

// isBeyondDoubt spares most words the search for others.
func (ix *Index) isBeyondDoubt(typed guess, in setting) bool {
	const often = 10
	having := form{terms: typed.terms}.having(true)
	if typed.cost > 0 {
		return false
	}
	if in.company == nil {
		return having.GetCardinality() >= often || !isName(typed.words[0]) || lexicon.IsEnglish(typed.words[0])
	}
	return having.AndCardinality(in.company) >= often
}

// alternatives returns the guesses worth weighing. A careful reader takes a real word for a slip
// only where it is part of a name, since a shop with shirts must not offer them for skirts.
func (ix *Index) alternatives(t token, in setting, careful bool) []guess {
	english := lexicon.IsEnglish(t.word)
	if careful && english {
		if in.company == nil || !isName(t.word) {
			return nil
		}
		return slices.DeleteFunc(ix.near(t.word, min(0.7, budgetFor(t.word, true))), func(g guess) bool {
			return !isName(g.words[0]) || !ix.fitsBetween(g, in)
		})
	}
	return slices.DeleteFunc(ix.guessesFor(t.word, careful), func(g guess) bool {
		return english && g.cost > englishBudget || len(g.terms) == 1 && g.terms[0].text == t.term
	})
}

func (ix *Index) replace(r *reading, i int, g guess) {
	meant := make([]token, len(g.words))
	for j, word := range g.words {
		meant[j] = token{word, g.terms[j].text, words.Space}
	}
	meant[0].gap, r.repaired = r.tokens[i].gap, true
	r.tokens = slices.Replace(r.tokens, i, i+1, meant...)
	r.slots = slices.Replace(r.slots, i, i+1, make([]slot, len(meant))...)
	for j := range meant {
		ix.addOwnForms(r, i+j)
		r.slots[i+j].guessed = true
	}
}

// settingOf takes for company the products named by as many of the other words as go together,
// nearest word first.
func (ix *Index) settingOf(r *reading, of int) (in setting) {
	const reach = 4
	for distance := 1; distance <= reach; distance++ {
		for _, i := range []int{of + distance, of - distance} {
			if i < 0 || i >= len(r.slots) || r.slots[i].minor || words.IsNumber(r.tokens[i].word) {
				continue
			}
			if narrowed := intersect(in.company, r.slots[i].having(true)); !narrowed.IsEmpty() {
				in.company = narrowed
			}
		}
	}
	if of > 0 {
		in.before = ix.terms[r.tokens[of-1].term]
	}
	if of+1 < len(r.tokens) {
		in.after = ix.terms[r.tokens[of+1].term]
	}
	return in
}
