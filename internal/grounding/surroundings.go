package grounding

// drawAll lets a sentence draw on the facts, and more weakly the earlier sentence and the shopper's message.
func (m *comparison) drawAll() {
	m.drawWith(m.said, 1)
	if m.said.leans() {
		m.drawWith(m.before, leanedOn)
	} else {
		m.drawWith(m.before, fromBefore)
	}
	if m.said.addresses() {
		m.asked = first(where(m.shopper.message, func(t token) bool { return t.pull() > 0 || t.is(negator) || t.denied }), maxAsked)
		m.drawWith(m.asked, fromShopper)
	}
	m.drawWith(m.implied(), fromShopper)
}

// leans reports whether a sentence says too little to stand alone: "So is soap."
func (p phrase) leans() bool {
	const few = 3
	return !p.hasA(topic) && len(where(p, func(t token) bool { return t.pull() > 0 })) <= few
}

// addresses reports whether a sentence answers the shopper, or speaks of their case.
func (p phrase) addresses() bool {
	return p.has("you", "your", "agree") || p.around(0, 2).hasA(pronoun)
}

// implied returns the tiers that a sentence is about without naming them: "unless you are Gold" is about guests.
func (m *comparison) implied() (all phrase) {
	for _, s := range m.statements {
		for _, name := range s.tiers.with(m.shopper.tiers...) {
			all = append(all, tokenOf(name))
		}
	}
	return all
}

// drawWith adds a draw for each word that has none yet.
func (m *comparison) drawWith(words phrase, share float64) {
	for _, t := range words {
		if m.keyOf(t) > len(m.draws) {
			m.draws = append(m.draws, m.drawOf(t, share))
			m.wider = m.wider.with(t.wider()...)
		}
	}
}
