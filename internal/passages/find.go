package passages

import (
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
	// A passage under this score has only words that nearly all have, such as the shop's name.
	tellingScore = 0.5
	// ownWeight is what a passage counts for, beside the shop's rule, for being the product's own.
	ownWeight = 1.5
)

// Find returns the few passages that answer a question, best first, and none if the documents
// are silent. A product's own passages are found for that product alone. meaning may be nil.
func (x *Index) Find(asked shop.Question, meaning Meaning) []shop.Passage {
	q := readQuestion(asked.Text, x.known, x.home)
	// Where a shop only exchanges, that is its rule for whatever is sent back.
	if q.topics&sendingBack != 0 && x.ruled&sendingBack == Exchanges {
		q.topics, q.wide = q.topics|Exchanges, q.wide|Exchanges
	}
	in := x.scopeOf(asked, q)
	picked := x.picked(q, in, meaning)
	if len(picked) == 0 && in.open && (q.topics == 0 || q.topics&^ofTheShop != 0 || x.products.haveTier(q)) {
		in.among = x.all
		picked = x.picked(q, in, meaning)
	}
	chosen := []shop.Passage{}
	for _, m := range picked {
		if !slices.ContainsFunc(chosen, func(c shop.Passage) bool { return c.Product == m.Product && strings.EqualFold(c.Text, m.Text) }) {
			chosen = append(chosen, m.Passage)
		}
	}
	// Several products' terms show that it matters which is meant. One's would be taken for its own.
	if (in.open || in.byKind) && q.topics&afterSale != 0 && len(chosen) > 0 && areOfOneProduct(chosen) {
		chosen = append(chosen, x.besides(chosen[0].Product, q, in, meaning)...)
	}
	if in.open && len(x.products.byName) > 1 && q.isOnOwnGoods() && areOfOneProduct(chosen) {
		return []shop.Passage{}
	}
	return chosen
}

// besides returns the best passage of any product in scope but one, if there is such a passage.
func (x *Index) besides(product string, q question, in scope, meaning Meaning) []shop.Passage {
	in.among = slices.DeleteFunc(slices.Clone(in.among), func(at int) bool { return x.entries[at].Product == product || x.entries[at].Product == "" })
	if picked := x.picked(q, in, meaning); len(picked) > 0 {
		return []shop.Passage{picked[0].Passage}
	}
	return nil
}

func areOfOneProduct(found []shop.Passage) bool {
	return !slices.ContainsFunc(found, func(p shop.Passage) bool { return p.Product == "" || p.Product != found[0].Product })
}

func (x *Index) picked(q question, in scope, meaning Meaning) []*match {
	matches := x.match(q, in, meaning)
	picked := choose(q, in.naming, ranked(q, matches))
	if closest := x.closest(q, matches, picked); closest != nil {
		picked = ledBy(closest, q, picked)
	}
	return withSubsections(picked, matches)
}

// withSubsections follows a leading passage that only introduces its subsections with them.
func withSubsections(picked []*match, matches []match) []*match {
	if len(picked) == 0 || len(picked[0].Text) > shortParagraph || picked[0].tells(period|amount) {
		return picked
	}
	lead := picked[0]
	whole := []*match{lead}
	for i := range matches {
		if m := &matches[i]; m.Source == lead.Source && strings.HasPrefix(m.Section, lead.Section+" > ") && !m.elsewhere {
			whole = append(whole, m)
		}
	}
	rest := slices.DeleteFunc(slices.Clone(picked), func(m *match) bool { return slices.Contains(whole, m) })
	if len(whole)+len(rest) > maxFound {
		return picked
	}
	return append(whole, rest...)
}

// ranked returns the best of the passages that answer, in order.
func ranked(q question, matches []match) []*match {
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
		ranked = keepBest(ranked, m, maxRanked, func(m *match) float64 { return m.score })
	}
	return ranked
}

// answers reports whether a passage speaks to the question at all.
func (m *match) answers(q question) bool {
	switch {
	case m.opinion:
		return q.says("review")
	case m.isForTrade(q):
		return false
	case q.points&ordering != 0:
		return isOnOrdering(readHeading(LastHeading(m.Section)).terms) || m.tells(ordering)
	case q.topics == Shipping && q.points&lostParcel == 0 && m.own.topics != 0 && m.own.topics&^(Pickup|Cancelling) == 0:
		// The days on which orders are collected are not those of delivery.
		return false
	case m.labelled, m.told&wrongAddress != 0, q.wide&m.on != 0, q.topics&m.mentioned != 0 && m.mentionAnswers(q):
		return true
	case q.topics >= Abroad:
		// Nothing about shipping at large answers whether the shop ships to Peru.
		return false
	}
	byWords := !q.isPolicy() && (q.topics == 0 || q.topics != Payment && m.on&afterSale == 0) && m.coverage >= enoughCoverage
	return byWords || m.meaning >= enoughMeaning
}

// isForTrade reports whether a passage has wholesale buyers' terms, and the question is a shopper's.
func (m *match) isForTrade(q question) bool {
	return m.headed&Wholesale&^q.topics != 0 && q.topics&afterSale != 0 && !readHeading(m.Section).has("retail")
}

// mentionAnswers tells a sentence on a topic from one that names it on the way to another:
// "We replace any damaged shipment" does not say how much shipping is.
func (m *match) mentionAnswers(q question) bool {
	// What cannot be returned is no offer, and a privacy notice names whatever the shop does.
	if q.topics&^(GiftCards|Discounts) == 0 && m.on&sendingBack != 0 || m.on&Privacy != 0 && q.topics&(Payment|Contact) == 0 {
		return false
	}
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
