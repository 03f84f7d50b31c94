package passages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// choose takes the best passage for each topic asked about, then those that complete them.
func choose(q question, naming []string, ranked []*match) []*match {
	c := choice{ranked: ranked}
	c.picked, c.open = bestOfEachTopic(q, ranked)
	if c.open == 0 && c.told()&selfContained != 0 && q.points&^c.told() == 0 {
		return c.picked
	}
	c.pick(maxFound, func(m *match) bool {
		raised := (m.on|m.mentioned&^Damage)&q.topics != 0 && m.raisedBy(q, naming) && !m.outdone(q, c.picked)
		return c.open&m.mentioned != 0 || (m.on|m.mentioned)&q.topics != 0 && (raised || m.told&^c.told() != 0)
	})
	// A free threshold is part of what shipping costs.
	c.pick(maxFound, func(m *match) bool {
		return q.points&cost != 0 && len(m.narrows) < 2 && q.topics == Shipping && m.on&Shipping != 0 && m.own.points&freeShipping != 0
	})
	// A restocking fee is part of what a return costs, and of whether a refund is whole.
	tellsFee := func(m *match) bool { return m.tells(restocking) }
	c.pick(maxFound, func(m *match) bool {
		return q.asksWhatIsKept() && len(m.narrows) < 2 && m.on&sendingBack != 0 && (m.own.points&restocking != 0 || tellsFee(m) && !c.has(tellsFee))
	})
	// The time to pack an order is only part of the wait for it.
	givesTransit := func(m *match) bool { return m.told&period != 0 && m.own.topics&^Shipping == 0 && !m.isOnHandling() }
	c.pick(maxFound, func(m *match) bool {
		return q.topics == Shipping && givesTransit(m) && !hasAny(q.terms, handlingWords) && !c.has(givesTransit)
	})
	c.pickParallels(q, naming)
	// Whether the shop ships to a place at home is told where it says where it ships.
	c.pick(maxFound, func(m *match) bool {
		return q.topics == Shipping && q.points == 0 && m.mentioned&^m.own.topics&Abroad != 0 && q.destination.namedIn(m.Text)
	})
	// A privacy notice has no one rule, so a question on the whole of it gets several sections.
	c.pick(maxFound, func(m *match) bool {
		return q.topics == Privacy && q.says("privaci") && q.points == 0 && c.picked[0].particulars == 0 && m.on&Privacy != 0
	})
	// A table of windows by category answers for the category that is asked.
	c.pick(maxFound, func(m *match) bool {
		return m.on&q.topics != 0 && q.points&(cost|period)&m.told != 0 && m.particulars != 0 &&
			!c.has(func(other *match) bool { return other.particulars != 0 })
	})
	// A heading that repeats the question is on it, even where its words only ask, as "options" does.
	said := slices.DeleteFunc(slices.Clone(q.terms), words.IsStop)
	c.pick(maxFound, func(m *match) bool { return len(said) > 1 && words.HasRun(termsOf(LastHeading(m.Section)), said) })
	c.pickRule(q, naming)
	if !q.wantsRule() && c.told() == 0 {
		return c.picked
	}
	c.pick(maxFound, func(m *match) bool {
		// The one passage that has all of the question is not left out.
		whole := !m.labelled && m.coverage > 0.99 && q.points&c.told() == 0 && (q.isPolicy() || c.picked[0].on&q.topics == 0) &&
			!c.has(func(other *match) bool { return other.held == m.held })
		return whole || (m.labelled || c.picked[0].labelled || m.score >= nearlyAsGood*ranked[0].score) && m.addsTo(q, c.picked)
	})
	return c.picked
}

// choice is the passages picked so far, and the topics that they leave open.
type choice struct {
	ranked, picked []*match
	open           Topics
}

func (c *choice) pick(limit int, wanted func(m *match) bool) {
	for _, m := range c.ranked {
		if len(c.picked) < limit && !slices.Contains(c.picked, m) && wanted(m) {
			c.picked = append(c.picked, m)
			c.open &^= m.mentioned
		}
	}
}

func (c *choice) has(is func(m *match) bool) bool { return slices.ContainsFunc(c.picked, is) }

func (c *choice) told() (all pointSet) {
	for _, m := range c.picked {
		all |= m.told
	}
	return all
}

// pickParallels completes the last passage with its fellows, in the document's order.
func (c *choice) pickParallels(q question, naming []string) {
	if last := len(c.picked) - 1; last >= 0 {
		c.pick(maxFound+1, func(m *match) bool { return m.parallels(q, naming, c.picked[last]) })
		slices.SortFunc(c.picked[last:], func(a, b *match) int { return a.place - b.place })
	}
}

func (e *entry) tells(point pointSet) bool {
	return slices.ContainsFunc(e.statements, func(s statement) bool { return s.points&point != 0 })
}

var handlingWords = stemSet("process dispatch handling")

func (m *match) isOnHandling() bool {
	return hasAny(readHeading(LastHeading(m.Section)).terms, handlingWords)
}

// pickRule sees that a special case is not given without the rule, nor a rule without its exceptions.
func (c *choice) pickRule(q question, naming []string) {
	if q.wantsRule() || c.told() == 0 {
		c.pick(maxFound+1, func(m *match) bool {
			onlyATime := q.topics == Shipping && q.points&period == 0 && m.isOnHandling()
			return m.opens && !m.elsewhere && !onlyATime && m.completes(q, c.picked)
		})
	}
	// Whether there is a refund at all is a matter for the rule on returns.
	isReturnsRule := func(m *match) bool { return m.opens && !m.elsewhere && m.on&Returns != 0 }
	if q.topics == Refunds && (q.points == 0 || q.says("ago")) && !c.has(isReturnsRule) {
		c.pick(maxFound+1, isReturnsRule)
	}
	if !q.wantsRule() || c.told()&steps != 0 {
		return
	}
	// The section on the very goods in question says which exceptions hold for them.
	ownSection := slices.ContainsFunc(c.ranked, func(m *match) bool { return m.on&q.topics != 0 && !m.excepts && m.raisedBy(q, naming) })
	c.pick(maxFound+1, func(m *match) bool { return m.excepts && (!ownSection || m.named) && m.completes(q, c.picked) })
	// "Returns after 30 days" is the rest of the window.
	c.pick(maxFound+1, func(m *match) bool {
		return m.own.points&period != 0 && len(m.narrows) == 0 && m.on&Returns != 0 &&
			(q.topics == Returns && q.points&^period == 0 && m.completes(q, c.picked) || q.topics&sendingBack != 0 && m.isReachedBy(q))
	})
	// An exception that alone names the goods is the answer, and leads.
	at := slices.IndexFunc(c.picked, func(m *match) bool { return m.particulars != 0 || m.named })
	if at > 0 && c.picked[at].excepts && q.topics == Returns {
		c.picked = slices.Concat(c.picked[at:at+1], c.picked[:at], c.picked[at+1:])
	}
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

// outdone reports whether a picked heading has all of the question that this one has, and more:
// "Down jackets" leaves nothing for "Rain jackets" to say of a down jacket.
func (m *match) outdone(q question, picked []*match) bool {
	heading := readHeading(LastHeading(m.Section))
	return slices.ContainsFunc(picked, func(other *match) bool {
		better := readHeading(LastHeading(other.Section))
		return other.Product == m.Product && !m.excepts &&
			slices.ContainsFunc(other.narrows, func(stem string) bool { return q.says(stem) && !heading.has(stem) }) &&
			!slices.ContainsFunc(m.narrows, func(stem string) bool { return q.says(stem) && !better.has(stem) })
	})
}

// parallels reports whether two sections under one heading tell the same point for different cases,
// as "Zone 1" and "Zone 2" do, and the question picks out neither.
func (m *match) parallels(q question, naming []string, first *match) bool {
	parent := func(m *match) string { return strings.TrimSuffix(m.Section, LastHeading(m.Section)) }
	if first.told == 0 || parent(m) == "" || parent(m) != parent(first) || m.Source != first.Source || first.raisedBy(q, naming) || first.named {
		return false
	}
	return first.particulars&^m.particulars == 0 && slices.ContainsFunc(m.narrows, func(stem string) bool { return slices.Contains(first.narrows, stem) })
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
	if m.on&Privacy != 0 { // where "data" tells no section from another
		fresh = m.particulars
	}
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
	alsoTheRule := m.told&(cost|period) != 0 && m.on&q.topics != 0 && len(m.narrows) == 0 && !m.excepts &&
		(m.mentioned&Abroad&^q.topics == 0 || q.destination.namedIn(m.Text))
	asGood := m.held != 0 && picked[0].held&^m.held == 0 && m.score >= tellingScore
	return !rival || alsoTheRule || fresh != 0 && len(m.narrows) == 0 || sameSection || !headed && asGood
}
