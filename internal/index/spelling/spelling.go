// Package spelling finds the words of a vocabulary that a typed word may stand for.
package spelling

import (
	"iter"
	"math/bits"
	"strings"
)

// The lengths, in bytes, of the words that are repaired.
const (
	Shortest = 3
	Longest  = 30
)

// Vocabulary holds words by their length. Its zero value is empty.
type Vocabulary [Longest + 1][]entry

type entry struct {
	letters uint32
	first   byte
	word    string
}

// Add takes in a folded word.
func (v *Vocabulary) Add(word string) {
	if len(word) >= Shortest && len(word) <= Longest {
		v[len(word)] = append(v[len(word)], entry{letterSet(word), word[0], word})
	}
}

// letterSet lets most words be ruled out at a glance: a slip adds at most one letter to the set,
// and takes at most one away.
func letterSet(word string) (set uint32) {
	for _, r := range word {
		set |= 1 << (r % 32)
	}
	return set
}

// Near yields the other words that a word may be a slip for, each with a cost up to a budget. A
// common slip costs about 0.7. With more than one, the first letter must be right.
func (v *Vocabulary) Near(word string, budget float64) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		if len(word) < Shortest || len(word) > Longest {
			return
		}
		letters, slips := letterSet(word), min(3, int(budget/likelySlip))
		for _, sameLength := range v[max(0, len(word)-slips) : min(Longest, len(word)+slips)+1] {
			for _, known := range sameLength {
				allowed := slips
				if known.first != word[0] && (word[0] != 'f' || known.first != 'p') { // "fone"
					allowed = 1
				}
				if bits.OnesCount32(letters&^known.letters) > allowed || bits.OnesCount32(known.letters&^letters) > allowed {
					continue
				}
				if cost := costOf(word, known.word, budget); cost > 0 && cost <= budget && !yield(known.word, cost) {
					return
				}
			}
		}
	}
}

// Completions yields the words that start with a word: "galv" may be "galvanized".
func (v *Vocabulary) Completions(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		letters := letterSet(word)
		for _, sameLength := range v[min(len(word)+2, len(v)):] {
			for _, known := range sameLength {
				if letters&^known.letters == 0 && strings.HasPrefix(known.word, word) && !yield(known.word) {
					return
				}
			}
		}
	}
}
