package passages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxFound = 4
	// maxRanked is how many of the best passages the few are chosen from.
	maxRanked = 64
	// A passage that shares no topic with the question must hold this share of its words' weight.
	enoughCoverage = 0.55
	// A passage after the first must score this share of the first's score.
	nearlyAsGood = 0.7
	// ownWeight is what a passage counts for, beside the shop's rule, for being the product's own.
	ownWeight = 1.5
)

// Find returns the few passages that answer a question, best first, and none if the documents
// are silent. A product's own passages are found for that product alone. meaning may be nil.
func (x *Index) Find(asked shop.Question, meaning Meaning) []shop.Passage {
	q := readQuestion(asked.Text, x.known)
	// Where a shop only exchanges, that is its rule for whatever is sent back.
	if q.topics&sendingBack != 0 && x.ruled&sendingBack == Exchanges {
		q.topics, q.wide = q.topics|Exchanges, q.wide|Exchanges
	}
	in := x.scopeOf(asked, q)
	ranked := x.ranked(q, in, meaning)
	if len(ranked) == 0 && in.open {
		in.among = x.all
		ranked = x.ranked(q, in, meaning)
	}
	chosen := []shop.Passage{}
	for _, m := range choose(q, in.naming, ranked) {
		if !slices.ContainsFunc(chosen, func(c shop.Passage) bool { return c.Product == m.Product && strings.EqualFold(c.Text, m.Text) }) {
			chosen = append(chosen, m.Passage)
		}
	}
	return chosen
}

// ranked returns the best of the passages that answer, in order.
func (x *Index) ranked(q question, in scope, meaning Meaning) []*match {
	matches := x.match(q, in, meaning)
	// A caption answers for its product. Others must have the measure that is asked.
	labelled := map[string]bool{}
	for i := range matches {
		if m := &matches[i]; m.labelled && m.answers(q) {
			labelled[m.Product] = true
		}
	}
	// Returns and warranties answer for goods that arrive damaged only where nothing speaks of those.
	onDamage := func(m match) bool { return (m.on|m.mentioned)&Damage != 0 }
	damage := q.topics == Damage && slices.ContainsFunc(matches, func(m match) bool { return onDamage(m) && m.answers(q) })
	var ranked []*match
	for i := range matches {
		m := &matches[i]
		if len(labelled) > 0 && !m.labelled && (labelled[m.Product] || !m.measures) || damage && !onDamage(*m) || !m.answers(q) {
			continue
		}
		if m.Product != "" {
			m.score *= ownWeight
		}
		at, _ := slices.BinarySearchFunc(ranked, m, func(other, m *match) int { return cmp.Or(cmp.Compare(m.score, other.score), -1) })
		if at < maxRanked {
			ranked = slices.Insert(ranked[:min(len(ranked), maxRanked-1)], at, m)
		}
	}
	return ranked
}

// answers reports whether a passage speaks to the question at all.
func (m *match) answers(q question) bool {
	switch {
	case m.opinion:
		return q.says("review")
	case m.labelled, q.wide&m.on != 0, q.topics&m.mentioned != 0 && m.mentionAnswers(q):
		return true
	case q.topics >= Abroad:
		// Nothing about shipping at large answers whether the shop ships to Peru.
		return false
	}
	byWords := !q.isPolicy() && (q.topics == 0 || q.topics != Payment && m.on&afterSale == 0) && m.coverage >= enoughCoverage
	return byWords || m.meaning >= enoughMeaning
}

// mentionAnswers tells a sentence on a topic from one that names it on the way to another:
// "We replace any damaged shipment" does not say how much shipping is.
func (m *match) mentionAnswers(q question) bool {
	if q.topics&m.mentioned >= Abroad || m.joins || m.told&^broadPoints != 0 {
		return true
	}
	switch {
	case q.topics&Damage&m.mentioned != 0:
		return m.on&^(afterSale|Shipping) == 0
	case q.topics == Payment:
		return (m.on|m.titled)&(afterSale|Cancelling) == 0 && slices.ContainsFunc(m.statements, func(s statement) bool { return s.subject == Payment })
	case !q.isPolicy():
		return m.held != 0 && (m.on == 0 || m.coverage >= enoughCoverage)
	}
	wanted := q.points & period
	if q.points&cost != 0 {
		wanted |= amount
	}
	return slices.ContainsFunc(m.statements, func(s statement) bool {
		switch {
		case s.topics&q.topics == 0, wanted != 0 && s.points&wanted == 0:
			return false
		case (m.on|m.titled)&afterSale == 0 || m.titled&Shipping != 0:
			return wanted != 0 || q.points&^steps == 0 || q.topics&sending == 0
		case q.topics&Shipping != 0:
			return s.topics == Shipping && s.points&(amount|period) != 0 && m.own.topics == 0
		}
		return s.subject&q.topics != 0
	})
}

// choose takes the best passage for each topic asked about, then those that complete them.
func choose(q question, naming []string, ranked []*match) []*match {
	picked, open := bestOfEachTopic(q, ranked)
	pick := func(limit int, wanted func(m *match) bool) {
		for _, m := range ranked {
			if len(picked) < limit && !slices.Contains(picked, m) && wanted(m) {
				picked, open = append(picked, m), open&^m.mentioned
			}
		}
	}
	told := func() (all pointSet) {
		for _, m := range picked {
			all |= m.told
		}
		return all
	}
	// The section on the very goods in question says which exceptions hold for them.
	ownSection := slices.ContainsFunc(ranked, func(m *match) bool { return m.on&q.topics != 0 && !m.excepts && m.raisedBy(q, naming) })
	pick(maxFound, func(m *match) bool {
		return open&m.mentioned != 0 || (m.on|m.mentioned)&q.topics != 0 && (m.raisedBy(q, naming) || m.told&^told() != 0)
	})
	pick(maxFound, func(m *match) bool {
		return q.topics == Shipping && q.points&cost != 0 && m.on&Shipping != 0 && m.own.points&freeShipping != 0 && len(m.narrows) < 2
	})
	// A table of windows by category answers for the category that is asked.
	pick(maxFound, func(m *match) bool {
		return m.on&q.topics != 0 && q.points&(cost|period)&m.told != 0 && m.particulars != 0 &&
			!slices.ContainsFunc(picked, func(other *match) bool { return other.particulars != 0 })
	})
	// A special case is not given without the rule, nor a rule without its exceptions.
	if q.wantsRule() || told() == 0 {
		pick(maxFound+1, func(m *match) bool { return m.opens && m.completes(q, picked) })
	}
	// Whether there is a refund at all is a matter for the rule on returns.
	if q.topics == Refunds && q.points == 0 && !slices.ContainsFunc(picked, func(m *match) bool { return m.opens && m.on&Returns != 0 }) {
		pick(maxFound+1, func(m *match) bool { return m.opens && m.on&Returns != 0 })
	}
	if q.wantsRule() && told()&steps == 0 {
		pick(maxFound+1, func(m *match) bool { return m.excepts && (!ownSection || m.named) && m.completes(q, picked) })
	}
	if !q.wantsRule() && told() == 0 {
		return picked
	}
	pick(maxFound, func(m *match) bool {
		// Nor is the one passage that has all of the question left out.
		whole := !m.labelled && m.coverage > 0.99 && q.points&told() == 0 && (q.isPolicy() || picked[0].on&q.topics == 0) &&
			!slices.ContainsFunc(picked, func(other *match) bool { return other.held == m.held })
		return whole || (m.labelled || picked[0].labelled || m.score >= nearlyAsGood*ranked[0].score) && m.addsTo(q, picked)
	})
	return picked
}

// bestOfEachTopic also returns the topics that those passages leave open.
func bestOfEachTopic(q question, ranked []*match) (picked []*match, open Topics) {
	open = q.topics
	for n, m := range ranked {
		if n == 0 && m.joins {
			return ranked[:1:1], 0
		}
		if covers := open & m.on; n == 0 || covers != 0 {
			picked, open = append(picked, m), open&^covers
		}
	}
	for _, m := range picked {
		open &^= m.mentioned
	}
	return picked, open
}

// completes reports whether a passage is headed with the same topic as one picked from its document.
func (m *match) completes(q question, picked []*match) bool {
	return slices.ContainsFunc(picked, func(other *match) bool {
		return other.on&cmp.Or(m.own.topics, m.on)&q.topics != 0 && other.Source == m.Source && other.Product == m.Product
	})
}

// addsTo reports whether a passage may say something that those picked do not: it has a word of
// the question that they lack, or is another product's, or no topic tells which section is meant.
func (m *match) addsTo(q question, picked []*match) bool {
	if m.own.topics >= Abroad && m.own.topics&q.topics == 0 {
		return false
	}
	fresh := m.held
	var rival, headed, sameSection bool
	for _, other := range picked {
		sameSection = sameSection || other.Section == m.Section && other.Source == m.Source
		if other.Product == m.Product {
			fresh &^= other.held
			rival, headed = true, headed || other.on&q.topics != 0 && (other.opens || len(other.narrows) == 0)
		}
	}
	if m.labelled || picked[0].labelled {
		return !rival
	}
	alsoTheRule := m.told&(cost|period) != 0 && m.on&q.topics != 0 && len(m.narrows) == 0 && !m.excepts
	return !rival || alsoTheRule || fresh != 0 && len(m.narrows) == 0 || sameSection || !headed && m.coverage >= max(picked[0].coverage, 0.01)
}
