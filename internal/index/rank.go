package index

import (
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
)

// What each signal adds to a score, beside about 1 for a title that has every word.
const (
	coverageBonus    = 0.3
	neighbourBonus   = 0.2
	kindBonus        = 0.15
	accessoryPenalty = 0.2
	likenessBonus    = 0.15
	meaningBonus     = 0.4
	inStockBonus     = 0.03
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

// ranker scores products for one search.
type ranker struct {
	ix    *Index
	slots []slot
	// total is the sum of the slots' weights, and major the number of those that are not minor.
	total, major float32
	// kinds are the terms of the kind asked for, and accessory is set unless that is an accessory.
	kinds     []*term
	accessory *term
}

func (ix *Index) newRanker(r reading) *ranker {
	k := &ranker{ix: ix, slots: r.slots, total: 1e-6}
	for _, s := range r.slots {
		k.total += s.weight
		if !s.minor && len(s.forms) > 0 {
			k.major++
		}
	}
	if kind, _ := titleKinds(r.tokens); kind != "" {
		k.kinds = ix.kindTerms(sureKind, kind)
	}
	if len(k.kinds) > 0 && !slices.ContainsFunc(r.tokens, func(t token) bool { return lexicon.Is(t.term, lexicon.Accessory) }) {
		k.accessory = ix.terms[accessoryTerm]
	}
	return k
}

func (ix *Index) kindTerms(mark, kind string) []*term {
	var terms []*term
	for _, member := range lexicon.Family(kind) {
		if t := ix.terms[mark+member]; t != nil {
			terms = append(terms, t)
		}
	}
	return terms
}

// weights flattens the search into a sum over terms, which any Store can compute.
func (k *ranker) weights() []Weight {
	var weights []Weight
	add := func(t *term, value float32) {
		if at := slices.IndexFunc(weights, func(w Weight) bool { return w.Term == t.text }); at >= 0 {
			weights[at].Value = max(weights[at].Value, value)
		} else {
			weights = append(weights, Weight{t.text, value})
		}
	}
	for _, s := range k.slots {
		share := s.weight / k.total
		if !s.minor {
			share += coverageBonus / k.major
		}
		for _, f := range s.forms {
			for _, t := range f.terms {
				add(t, share*f.trust/float32(len(f.terms)))
			}
		}
	}
	for _, t := range k.kinds {
		add(t, kindBonus)
	}
	return weights
}

// score weighs what a sum over terms cannot: the best form of each word, word order and kind.
// Meaning, from 0 to 1, does not lift an accessory: models place tent stakes close to "tent".
func (k *ranker) score(number uint32, meaning float32) float32 {
	var sum, covered, neighbours float32
	before := span{-1, -1}
	for _, s := range k.slots {
		best, at := s.match(k.ix.titles[number], number, before)
		sum += s.weight * best
		if s.minor || len(s.forms) == 0 {
			continue
		}
		covered += min(1, best/0.6)
		if at.from >= 0 && before.from >= 0 {
			switch distance := at.from - before.to; {
			case distance == 0 || at == before:
				neighbours++
			case distance == 1 || at.to == before.from:
				neighbours += 0.5
			}
		}
		before = at
	}
	score := sum/k.total + coverageBonus*covered/max(1, k.major) + neighbourBonus*neighbours/max(1, k.major-1)
	if slices.ContainsFunc(k.kinds, func(t *term) bool { return t.products.Contains(number) }) {
		score += kindBonus
	} else if k.accessory != nil && k.accessory.products.Contains(number) {
		return score - accessoryPenalty
	}
	return score + meaningBonus*meaning
}

// span is a run of a title's terms.
type span struct{ from, to int }

// match returns how well a product meets a slot, and where in the title, after a span if it can.
func (s slot) match(title []*term, number uint32, after span) (best float32, at span) {
	at = span{-1, -1}
	for _, f := range s.forms {
		value := f.terms[0].impact(number)
		for _, t := range f.terms[1:] {
			value = min(value, t.impact(number))
		}
		if value == 0 {
			continue
		}
		start := max(0, after.to)
		from := indexOfRun(title[start:], f.terms)
		if from >= 0 {
			from += start
		} else if from = indexOfRun(title, f.terms); from < 0 && len(f.terms) > 1 {
			value /= 2
		}
		if value*f.trust > best {
			best, at = value*f.trust, span{from, from + len(f.terms)}
		}
	}
	return best, at
}

// rank orders candidates by words and by meaning. Models spread their cosines differently, so
// meaning counts by a candidate's place between the least and the most similar.
func (k *ranker) rank(candidates []Candidate, inStock func(uint32) bool, limit int) []uint32 {
	low, high := float32(1), float32(-1)
	for _, c := range candidates {
		low, high = min(low, c.Similarity), max(high, c.Similarity)
	}
	first := leaders{limit: len(candidates) + 1}
	for _, c := range candidates {
		score := k.score(c.Product, (c.Similarity-low)/max(high-low, 0.1))
		if inStock(c.Product) {
			score += inStockBonus
		}
		first.add(c.Product, float64(score))
	}
	first.cut()
	return k.favourTheLikeMinded(first.entries, limit)
}

// favourTheLikeMinded lifts titles that share their other words with the best ones, since those
// tell what sort of product was meant, and sinks a title that has the words by chance.
func (k *ranker) favourTheLikeMinded(ranked []scored, limit int) []uint32 {
	const voters = 10
	votes := map[*term]float64{}
	if len(ranked) > voters && k.major > 0 {
		for _, entry := range ranked[:voters] {
			for _, t := range k.ix.titles[entry.number] {
				votes[t]++
			}
		}
	}
	best := leaders{limit: limit}
	for _, entry := range ranked {
		shared, all := 0.0, 1e-6
		for _, t := range k.ix.titles[entry.number] {
			shared += float64(t.rarity) * min(1, max(0, votes[t]-1)/(voters-1))
			all += float64(t.rarity)
		}
		best.add(entry.number, entry.score+likenessBonus*shared/all)
	}
	return best.numbers()
}
