package index

import (
	"cmp"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
)

// bestByWords returns the accepted products with the highest BM25F scores. They are taken from
// within a set or, if that is nil, from all that have one of the terms.
func (ix *Index) bestByWords(weights []Weight, within *roaring.Bitmap, limit int, accept func(uint32) bool) []uint32 {
	buffer := ix.scores.Get().(*[]float32)
	scores := *buffer
	var batch [512]uint32
	for _, weight := range weights {
		t := ix.terms[weight.Term]
		numbers, impacts := t.products.ManyIterator(), t.impacts
		for count := numbers.NextMany(batch[:]); count > 0; count = numbers.NextMany(batch[:]) {
			for i, number := range batch[:count] {
				scores[number] += weight.Value * float32(impacts[i])
			}
			impacts = impacts[count:]
		}
	}
	best := leaders{limit: limit, full: within == nil}
	if within == nil {
		for number, score := range scores {
			if float64(score) > best.bar && accept(uint32(number)) {
				best.add(uint32(number), float64(score))
			}
		}
	} else {
		for _, number := range members(within) {
			if score := float64(scores[number]); best.admits(score) && accept(number) {
				best.add(number, score)
			}
		}
	}
	clear(scores)
	ix.scores.Put(buffer)
	return best.numbers()
}

// leaders keeps the products with the highest scores. Of equals, the first in the catalog wins.
type leaders struct {
	limit   int
	entries []scored
	full    bool
	bar     float64
}

type scored struct {
	number uint32
	score  float64
}

func (l *leaders) admits(score float64) bool { return !l.full || score > l.bar }

func (l *leaders) add(number uint32, score float64) {
	if l.entries = append(l.entries, scored{number, score}); len(l.entries) >= 2*l.limit {
		l.cut()
	}
}

func (l *leaders) cut() {
	slices.SortFunc(l.entries, func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Compare(a.number, b.number)
	})
	if len(l.entries) >= l.limit {
		l.entries, l.full, l.bar = l.entries[:l.limit], true, l.entries[l.limit-1].score
	}
}

// numbers returns the leaders, best first.
func (l *leaders) numbers() []uint32 {
	l.cut()
	numbers := make([]uint32, len(l.entries))
	for i, entry := range l.entries {
		numbers[i] = entry.number
	}
	return numbers
}
