package index

import (
	"cmp"
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/index/spelling"
	"github.com/troupe/troupe/internal/words"
)

// guess is what a word may have been meant as.
type guess struct {
	words []string
	terms []*term
	// cost is that of the slips that it takes for granted.
	cost  float64
	score float64
}

// What a guess costs, in the terms of package spelling.
const (
	oneSlip        = 1.0
	spaceCost      = 0.5
	completionCost = 1.3
	// apartCost is added to a split whose words no title has side by side.
	apartCost = 1.0
)

// budgetFor returns the most that a guess at a word may cost.
func budgetFor(word string, careful bool) float64 {
	if careful {
		return []float64{0, 0, 0, 0, 1, 1.25, 1.3, 1.3, 1.9}[min(len(word), 8)]
	}
	return []float64{0, 0, 0, 1.1, 1.35, 1.75, 2, 2.1, 2.6}[min(len(word), 8)]
}

func (ix *Index) near(word string, budget float64) []guess {
	var guesses []guess
	for meant, cost := range ix.vocabulary.Near(word, budget) {
		guesses = append(guesses, guess{words: []string{meant}, terms: []*term{ix.words[meant]}, cost: cost})
	}
	return guesses
}

func (ix *Index) completions(word string) []guess {
	var guesses []guess
	for meant := range ix.vocabulary.Completions(word) {
		guesses = append(guesses, guess{words: []string{meant}, terms: []*term{ix.words[meant]}, cost: completionCost})
	}
	return guesses
}

// written returns the term of a word that the catalog has as it is, or but for a plural ending.
func (ix *Index) written(word string) *term {
	if t := ix.words[word]; t != nil || len(word) < 4 || word[len(word)-1] != 's' {
		return t
	}
	return ix.words[word[:len(word)-1]]
}

// splits returns the ways to read a word as two or three.
func (ix *Index) splits(word string, parts int) []guess {
	var guesses []guess
	for cut := 1; cut < len(word)-1 && len(word) <= spelling.Longest; cut++ {
		left := ix.written(word[:cut])
		if left == nil {
			continue
		}
		var rests []guess
		if right := ix.written(word[cut:]); right != nil {
			rests = []guess{{words: []string{word[cut:]}, terms: []*term{right}}}
		} else if parts > 2 {
			rests = ix.splits(word[cut:], parts-1)
		}
		for _, rest := range rests {
			g := pair(guess{words: []string{word[:cut]}, terms: []*term{left}}, rest)
			if !ix.standTogether(left, rest.terms[0]) {
				if cut < 3 || len(rest.words[0]) < 3 {
					continue
				}
				g.cost += apartCost
			}
			guesses = append(guesses, g)
		}
	}
	return guesses
}

func pair(left, right guess) guess {
	return guess{words: slices.Concat(left.words, right.words), terms: slices.Concat(left.terms, right.terms), cost: left.cost + spaceCost + right.cost}
}

// misspeltSplits returns the ways to read a word as two, one of them with a slip, that some
// product has together.
func (ix *Index) misspeltSplits(word string) []guess {
	var guesses []guess
	try := func(left, right guess) {
		g := pair(left, right)
		if !ix.standTogether(left.terms[0], right.terms[0]) {
			if len(word) < 9 || min(len(left.words[0]), len(right.words[0])) < 4 || !left.terms[0].named.Intersects(&right.terms[0].named) {
				return
			}
			g.cost += apartCost
		}
		guesses = append(guesses, g)
	}
	for cut := spelling.Shortest; cut <= len(word)-spelling.Shortest && len(word) <= spelling.Longest; cut++ {
		if left := ix.written(word[:cut]); left != nil {
			for _, right := range ix.near(word[cut:], oneSlip+0.25) {
				try(guess{words: []string{word[:cut]}, terms: []*term{left}}, right)
			}
		}
		if right := ix.written(word[cut:]); right != nil {
			for _, left := range ix.near(word[:cut], oneSlip+0.25) {
				try(left, guess{words: []string{word[cut:]}, terms: []*term{right}})
			}
		}
	}
	return guesses
}

func (ix *Index) standTogether(left, right *term) bool {
	const enoughTitles = 100
	if !left.named.Intersects(&right.named) {
		return false
	}
	for place, number := range members(roaring.And(&left.named, &right.named)) {
		if ix.titles[number].find([]*term{left, right}, 0) >= 0 {
			return true
		}
		if place == enoughTitles {
			break
		}
	}
	return false
}

// guessesFor returns what else a word may have been meant as.
func (ix *Index) guessesFor(word string, careful bool) []guess {
	budget := budgetFor(word, careful)
	if ix.written(word) != nil {
		return ix.near(word, min(budget, oneSlip))
	}
	guesses := append(ix.near(word, budget), ix.splits(word, 3)...)
	if !slices.ContainsFunc(guesses, func(g guess) bool { return g.cost <= oneSlip }) {
		guesses = append(guesses, ix.misspeltSplits(word)...)
	}
	if !careful && len(word) >= spelling.Shortest {
		guesses = append(guesses, ix.completions(word)...)
	}
	return guesses
}

// setting is what the rest of a search says of one word.
type setting struct {
	// company holds the products that the other words point to, or is nil.
	company *roaring.Bitmap
	// before and after are the terms on either side, if the catalog has them.
	before, after *term
}

// rate scores guesses and sorts them, likeliest first. It favours few slips, common words, and
// words that go with the rest of the search.
func (ix *Index) rate(guesses []guess, in setting) {
	for i := range guesses {
		g := &guesses[i]
		having := form{terms: g.terms}.having(true)
		g.score = commonness*math.Log(0.3+float64(having.GetCardinality())) - slipWeight*g.cost
		if in.company == nil {
			continue
		}
		together := having.AndCardinality(in.company)
		g.score += math.Log(0.3 + float64(together))
		if together > 0 && ix.fitsBetween(*g, in) {
			g.score += sideBySide
		}
	}
	slices.SortFunc(guesses, func(a, b guess) int {
		return cmp.Or(cmp.Compare(b.score, a.score), slices.Compare(a.words, b.words))
	})
}

func (ix *Index) fitsBetween(g guess, in setting) bool {
	return in.before != nil && ix.standTogether(in.before, g.terms[0]) || in.after != nil && ix.standTogether(g.terms[len(g.terms)-1], in.after)
}

// isName finds a word that says nothing of what a product is or is like.
func isName(word string) bool { return !lexicon.Is(words.Stem(word), ^lexicon.Class(0)) }
