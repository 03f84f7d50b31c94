package index

import (
	"slices"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// ranker scores products for one search.
type ranker struct {
	ix *Index
	reading
	// total is the sum of the slots' weights, and major the number of those that are not minor.
	total, major float32
	// subject is the place of the word that says what is asked for, or -1.
	subject int
	// kinds are the terms of the kind asked for, and accessory is set unless that is an accessory.
	kinds     []*term
	accessory *term
}

func (ix *Index) newRanker(r reading) *ranker {
	kind, subject := ix.subjectOf(r)
	k := &ranker{ix: ix, reading: r, total: 1e-6, subject: subject}
	if kind != "" {
		k.kinds = ix.kindTerms(sureKind, kind)
	}
	for _, s := range r.slots {
		k.total += s.weight
		if !s.minor && len(s.forms) > 0 {
			k.major++
		}
	}
	if len(k.kinds) > 0 && !slices.ContainsFunc(r.tokens, func(t token) bool { return lexicon.Is(t.term, lexicon.Accessory) }) {
		k.accessory = ix.terms[accessoryTerm]
	}
	return k
}

// subjectOf returns the kind that a search asks for, and the place of that word. It passes over
// words that no title is about, such as the brand in "drill makita".
func (ix *Index) subjectOf(r reading) (kind string, place int) {
	for tokens := r.tokens; ; tokens = tokens[:place] {
		if kind, place, _ = titleKinds(tokens); kind == "" || lexicon.Is(kind, product) {
			return kind, place
		}
		for _, f := range r.slots[place].forms {
			if ix.terms[sureKind+f.terms[len(f.terms)-1].text] != nil {
				return kind, place
			}
		}
	}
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

// score adds to a product's words what its kind is worth, less its distance in meaning.
func (k *ranker) score(number uint32, distance float32) float32 {
	score, share, isKind := k.scoreWords(number)
	penalty := min(leeway, meaningPenalty*max(0, distance-aptDistance))
	switch {
	case isKind || slices.ContainsFunc(k.kinds, func(t *term) bool { return t.products.Contains(number) }):
		return score + kindBonus*share - min(penalty, kindLeeway)
	case k.accessory != nil && k.accessory.products.Contains(number):
		return score - accessoryPenalty - penalty
	}
	return score - penalty
}

// scoreWords weighs what a sum over terms cannot: the best form of each word, word order, and
// what the words do in the title. Share, from 0 to 1, is how much of the search the product meets:
// to be of the right kind is worth little without the rest. IsKind tells whether the title is about
// the search's subject.
func (k *ranker) scoreWords(number uint32) (score, share float32, isKind bool) {
	var sum, covered, neighbours, headed, extra float32
	var met uint64 // a bit for each word of the title
	title, before := k.ix.titles[number], span{-1, -1}
	for i, s := range k.slots {
		best, at := s.match(title, number, before)
		nearness := at.nearness(before)
		if at.from >= 0 && k.endsOtherwise(i, title[at.from]) {
			best, nearness = best*endingTrust, nearness/2
		}
		if best > 0 && k.isStray(i, number, nearness) {
			best *= strayTrust
		}
		sum, share = sum+s.weight*best, share+s.weight*min(1, best/0.6)/k.total
		if s.minor || len(s.forms) == 0 {
			continue
		}
		covered += min(1, best/0.6)
		neighbours += nearness
		if before = at; at.from < 0 {
			continue
		}
		met |= 1<<at.to - 1<<at.from
		switch role := title[at.to-1].role; {
		case role == heads || role == names:
			headed, isKind = 1, isKind || role == names && i == k.subject
		case role == aside && i == k.subject:
			extra -= asidePenalty
		}
		if at.from == 0 && !words.IsNumber(k.tokens[i].word) { // most often the brand
			extra += leadBonus
		}
	}
	if len(title) > 1 && met == 1<<len(title)-1 && neighbours == k.major-1 { // the whole title, in order
		extra += nameBonus
	}
	return sum/k.total + coverageBonus*covered/max(1, k.major) + neighbourBonus*neighbours/max(1, k.major-1) + headBonus*headed*share + extra, share, isKind
}

// hasAWord reports whether a product has the whole of some form.
func (k *ranker) hasAWord(number uint32) bool {
	return slices.ContainsFunc(k.slots, func(s slot) bool {
		return slices.ContainsFunc(s.forms, func(f form) bool {
			return !slices.ContainsFunc(f.terms, func(t *term) bool { return !t.products.Contains(number) })
		})
	})
}

// isStray reports whether a product has a number without the unit that the search gave it, or the
// "3" of "ps3" away from its letters.
func (k *ranker) isStray(i int, number uint32, nearness float32) bool {
	if k.tokens[i].gap == words.Joined && i > 0 && !k.slots[i].minor && !k.slots[i-1].minor && len(k.slots[i-1].forms) > 0 &&
		words.IsNumber(k.tokens[i].word) != words.IsNumber(k.tokens[i-1].word) && len(k.tokens[i].word) < 3 {
		return nearness < 1
	}
	return i+1 < len(k.slots) && k.slots[i+1].isMeasure && isUnitAt(k.tokens, i+1) &&
		!slices.ContainsFunc(k.slots[i+1].forms, func(f form) bool { return f.terms[0].products.Contains(number) })
}

// endsOtherwise reports whether a title's word has only the stem of a search's.
func (k *ranker) endsOtherwise(i int, word titleWord) bool {
	t, own := k.tokens[i], k.slots[i].forms[0].terms[0]
	return word.term == own.id && own.text == t.term && !words.IsNumber(t.word) && word.ending != endingOf(t.word)
}

// span is a run of a title's words. It starts at -1 if there is none.
type span struct{ from, to int }

// nearness is 1 for a span that follows another, and half for one that almost does.
func (s span) nearness(before span) float32 {
	switch distance := s.from - before.to; {
	case s.from < 0 || before.from < 0:
	case distance == 0 || s == before:
		return 1
	case distance == 1 || s.to == before.from:
		return 0.5
	}
	return 0
}

// match returns how well a product meets a slot, and where in the title, after a span if it can.
func (s slot) match(in title, number uint32, after span) (best float32, at span) {
	at = span{-1, -1}
	for _, f := range s.forms {
		value := f.terms[0].impact(number)
		for _, t := range f.terms[1:] {
			value = min(value, t.impact(number))
		}
		if value == 0 {
			continue
		}
		from := in.find(f.terms, max(0, after.to))
		if from < 0 {
			from = in.find(f.terms, 0)
		}
		if from < 0 && len(f.terms) > 1 {
			value /= 2
		}
		if value*f.trust > best {
			best, at = value*f.trust, span{from, from + len(f.terms)}
		}
	}
	return best, at
}

// scoreAll returns candidates best first. Models spread their cosines differently, so meaning
// counts by a candidate's place between the most similar and the least.
func (k *ranker) scoreAll(candidates []Candidate) []scored {
	low, high := float32(1), float32(-1)
	for _, c := range candidates {
		low, high = min(low, c.Similarity), max(high, c.Similarity)
	}
	spread := max(high-low, leastSpread*(1-low), 1e-6)
	all := leaders{limit: len(candidates) + 1, entries: make([]scored, 0, len(candidates))}
	for _, c := range candidates {
		all.add(c.Product, float64(k.score(c.Product, (high-c.Similarity)/spread)))
	}
	all.cut()
	return all.entries
}

// rank returns the best candidates, given also what speaks against each and their likeness to the best.
func (k *ranker) rank(candidates []Candidate, penalty func(uint32) float64, limit int) []uint32 {
	ranked := k.scoreAll(candidates)
	votes, best := k.votes(ranked), leaders{limit: limit}
	for _, entry := range ranked {
		if !best.admits(entry.score + likenessBonus) {
			break
		}
		score := entry.score + float64(likenessBonus*k.likeness(entry.number, votes))
		best.add(entry.number, score-penalty(entry.number))
	}
	return best.numbers()
}

// voters is how many of the best titles are asked what the others should be like.
const voters = 10

// votes counts the terms of the best titles, since those tell what sort of product was meant.
func (k *ranker) votes(ranked []scored) map[uint32]float32 {
	if len(ranked) <= voters || k.major == 0 {
		return nil
	}
	votes := make(map[uint32]float32, 8*voters)
	for _, entry := range ranked[:voters] {
		for _, word := range k.ix.titles[entry.number] {
			votes[word.term]++
		}
	}
	return votes
}

// likeness, from 0 to 1, is low for a title that has the search's words by chance.
func (k *ranker) likeness(number uint32, votes map[uint32]float32) float32 {
	shared, all := float32(0), float32(1e-6)
	for _, word := range k.ix.titles[number] {
		rarity := k.ix.rarities[word.term]
		shared += rarity * min(1, max(0, votes[word.term]-1)/(voters-1))
		all += rarity
	}
	return shared / all
}
