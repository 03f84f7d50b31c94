package passages

import (
	"cmp"
	"slices"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// maxCompared is how many passages, the best by their words, are read sentence by sentence.
	maxCompared = 8
	// closeEnough is the share of a question that a sentence must have to answer against the rules.
	closeEnough = 0.6
	// fairlyClose is enough in a passage that the rules let through.
	fairlyClose = 0.45
	// clearlyCloser is how much more of it that must be than the rules' choice has.
	clearlyCloser = 0.09
	// nearWeight is what a word counts for in a sentence that has only a related one.
	nearWeight = 0.55
	// headedShare is what a sentence gains for standing under a heading that has the question.
	headedShare = 0.35
	// pointWeight is what a cost or a time counts for beside the words.
	pointWeight = 1.5
)

// closest returns the passage with a sentence that has most of a question's words, if the rules on
// topics have picked none as close first. They know the usual questions, and words know the rest.
func (x *Index) closest(q question, matches []match, picked []*match) (best *match) {
	if q.topics == 0 && len(picked) > 0 || q.points&ordering != 0 {
		return nil
	}
	var byWords []*match
	for i := range matches {
		if m := &matches[i]; m.byWords > 0 && m.mayLead(q) {
			byWords = keepBest(byWords, m, maxCompared, func(m *match) float64 { return m.byWords })
		}
	}
	var least float64
	var told pointSet
	if len(picked) > 0 {
		least, told = closeness(q, picked[0].Passage, x.weight)+clearlyCloser, picked[0].told&^steps
	}
	for _, m := range slices.Concat(picked, byWords) {
		if told&^m.told != 0 || q.topics&Abroad != 0 && q.destination.name != nil && !q.destination.namedIn(m.Text) {
			continue
		}
		if share := closeness(q, m.Passage, x.weight); share > least && (share >= closeEnough || share >= fairlyClose && m.answers(q)) {
			best, least = m, share
		}
	}
	return best
}

// mayLead reports whether a passage touches the question's matter, and is not headed with another:
// "Payment methods" has nothing on shipping methods.
func (m *match) mayLead(q question) bool {
	const matters = Shipping | Payment | Privacy | afterSale&^Damage
	asked, headed := q.wide.broadened(), m.headed|readHeading(m.Section).topics
	touches := (headed|m.titled|m.mentioned).broadened()&asked != 0
	if q.topics != 0 && (!touches || m.isForTrade(q) || headed&matters != 0 && headed&matters&asked == 0) {
		return false
	}
	// Only a word beyond the topic's, in the shop's own text, outweighs the rules' refusal.
	return m.answers(q) || m.Product == "" && !m.opinion && (m.particulars != 0 || m.named)
}

// ledBy puts the closest passage first. Where the rules had missed it, only those of theirs stay
// that speak for another topic or product, or give the window for a return.
func ledBy(closest *match, q question, picked []*match) []*match {
	missed := !slices.Contains(picked, closest)
	covered := cmp.Or(closest.on|closest.titled|readHeading(closest.Section).topics, closest.mentioned).widened()
	rest := slices.DeleteFunc(picked, func(m *match) bool {
		window := m.opens && m.on&q.topics&Returns != 0 && q.wantsRule()
		otherTopic := m.on&q.topics&^covered != 0
		return m == closest || missed && !window && !otherTopic && m.Product == closest.Product
	})
	return slices.Insert(rest, 0, closest)
}

// keepBest puts a match into a list of at most limit, which is in falling order of score.
func keepBest(best []*match, m *match, limit int, score func(*match) float64) []*match {
	at, _ := slices.BinarySearchFunc(best, m, func(other, m *match) int { return cmp.Or(cmp.Compare(score(m), score(other)), -1) })
	if at == limit {
		return best
	}
	return slices.Insert(best[:min(len(best), limit-1)], at, m)
}

// closeness is the greatest share of a question that one sentence has, with its headings and lead.
// It is 0 for a question of one word, which any mention would answer.
func closeness(q question, p shop.Passage, weight func(stem string) float64) (best float64) {
	asked := slices.DeleteFunc(slices.Clone(q.concepts), func(c concept) bool {
		// The figure of a $60 order is not that of 60 days.
		return askingWords[c.stem] || readHeading(p.Product).has(c.stem) || words.IsNumber(c.stem) && q.points&period == 0
	})
	if len(asked) < 2 {
		return 0
	}
	heading, title := readHeading(p.Section), readHeading(p.Document).topics
	for _, paragraph := range readText(p.Text).paragraphs {
		for i, s := range paragraph.sentences {
			whole := s.with(paragraph.leadPhrase).with(heading)
			if s.leansBack && i > 0 {
				whole = whole.with(paragraph.sentences[i-1].phrase)
			}
			// A refund's "original payment method" names no way to pay.
			if about := whole.topics.settled(); about != 0 && q.topics != 0 && about.broadened()&q.wide.broadened() == 0 {
				continue
			}
			whole.topics |= title
			best = max(best, whole.share(asked, q.points&(costs|period), weight))
		}
	}
	return best * (1 + headedShare*readHeading(LastHeading(p.Section)).share(asked, 0, weight))
}

var vagueWords = stemSet("include apply arrive paid")

// share is how much a phrase has of some concepts, and of the cost or time that is asked of them.
func (p phrase) share(asked []concept, wanted pointSet, weight func(stem string) float64) float64 {
	if p.points&amount != 0 {
		p.points |= cost
	}
	held, total := pointWeight*count(p.points&wanted), pointWeight*count(wanted)
	telling := false
	for _, c := range asked {
		total += weight(c.stem)
		switch {
		case p.has(c.stem):
			held += weight(c.stem)
		case slices.ContainsFunc(c.related, p.has), broadWords[c.stem] && c.topics&p.topics != 0:
			held += nearWeight * weight(c.stem)
		default:
			continue
		}
		telling = telling || !broadWords[c.stem] && !generalWords[c.stem] && !vagueWords[c.stem]
	}
	// A rate has "shipping" and a cost, and nothing of shipping to Paris.
	if !telling {
		return 0
	}
	return held / total
}
