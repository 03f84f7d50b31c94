package grounding

// denial is something that the evidence rules out, unless one of its exceptions holds.
type denial struct {
	fact
	item
	unless terms
	// implied is set if it follows only from asking for the opposite.
	implied bool
}

// denials returns what a statement rules out: in so many words, as an exception, or by asking for
// the opposite.
func (s *statement) denials() (all []denial) {
	other := s.exception()
	if s.negative {
		if some(s.figures(), func(f *figure) bool { return f.kind == period && f.bound == above }) || s.has("silent") {
			return nil
		}
		var unless terms
		if other != nil {
			unless = other.kinds().with(other.cases()...)
		}
		for _, it := range s.items {
			all = append(all, denial{statement: s, item: it, unless: unless})
		}
		if len(s.items) == 0 {
			all = append(all, denial{statement: s, when: opposites(unless)})
		}
		return all
	}
	if other != nil && !some(s.figures(), (*figure).isCharge) {
		for _, it := range other.items {
			all = append(all, denial{statement: other, item: it})
		}
	}
	for _, it := range s.items {
		if rest := (item{it.kind, it.when.without(atFault...)}); s.has("only") && it.when.hasAny(atFault...) && len(rest.terms()) > 0 && !s.topics.has("warranty") {
			all = append(all, denial{statement: s, item: rest, unless: atFault})
		} else if asked := where(it.terms(), isAskedFor); len(asked) > 0 && !it.when.hasAny(opposites(asked)...) && !s.topics.hasAny("deliver", "ship") {
			all = append(all, denial{statement: s, item: item{it.kind.of(goods), opposites(asked)}, implied: true})
		}
	}
	return all
}

// supportsDenial reports whether the evidence rules out all that a claim does.
func (c *Checker) supportsDenial(cl claim, topic string) bool {
	ofFigure := some(cl.figures(), func(f *figure) bool {
		return f.kind != period || f.bound == above || c.shopper.gave(f) || len(cl.items)+len(cl.products()) == 0
	})
	if ofFigure || cl.has("intime") || topic == "deliver" && (len(cl.places) > 0 || c.isClosedOn(cl)) {
		return true // its figure, its day or its place is what is denied
	}
	denied := func(it item) bool { return c.rulesOut(cl, it, topic, true) }
	listed := len(cl.items) > 1 && cl.around(1, len(cl.phrase)).has("and", "or", ",", "nor")
	switch {
	case some(c.facts, func(f fact) bool { return f.leavesOut(cl, topic) && c.concerns(f, cl) }):
		return true
	case listed && some(cl.items, func(it item) bool {
		return len(it.terms().of(goods|harm|state)) > 0 && !some(it.terms(), isAskedFor) && !denied(it)
	}):
		return false
	case some(cl.items, denied) || len(cl.kinds().of(goods)) == 0 && c.rulesOut(cl, item{}, topic, true):
		return true
	case len(cl.tiers)+len(cl.ways) > 0 && len(cl.items) == 0:
		return c.mentions(topic) && !some(c.facts, func(f fact) bool {
			return !f.negative && f.speaksOf(topic) && c.concerns(f, cl) && (len(cl.ways) == 0 || f.ways.hasAny(cl.ways...))
		})
	case len(cl.own) == 0:
		return len(cl.kinds().of(goods|harm))+len(cl.cases())+len(cl.products()) == 0
	}
	return len(cl.items) == 0 && c.isTooLate(cl) || topic == "discount" && !c.mentions(topic)
}

// leavesOut reports whether a fact allows the goods of a claim only something else than it denies:
// "store credit only" is no refund, and "ground only" is not by air.
func (f fact) leavesOut(cl claim, topic string) bool {
	if f.negative || f.described || !f.sentence.has("only") || len(f.items) == 0 || !every(f.items[0].terms(), cl.said().has) {
		return false
	}
	if topic == "refund" {
		return f.sentence.has("credit") && !cl.has("credit")
	}
	return topic == "deliver" && len(f.ways) > 0 && (len(cl.ways) > 0 && !f.ways.hasAny(cl.ways...) || cl.has("air") && !f.sentence.has("air"))
}

// ruledOut reports whether a denial holds for one of a claim's items.
func (c *Checker) ruledOut(cl claim, topic string) bool {
	return len(cl.items) == 0 && c.rulesOut(cl, item{}, topic, false) || some(cl.items, func(it item) bool { return c.rulesOut(cl, it, topic, false) })
}

// rulesOut is ruledOut for one item. If loose, "filters" is enough for "water filters".
func (c *Checker) rulesOut(cl claim, it item, topic string, loose bool) bool {
	said := c.caseOf(cl, it, topic)
	excepted := func(d denial) bool {
		return said.hasAny(d.unless...) || d.unless.hasAny(atFault...) && said.hasAny(atFault...)
	}
	excused := some(c.denials, func(d denial) bool { return excepted(d) && d.match(said, true) > 0 })
	return some(c.denials, func(d denial) bool {
		if !d.bearsOn(cl, topic) || excepted(d) || d.implied && excused || !c.reaches(d, cl, topic) {
			return false
		}
		matched := d.match(said, loose)
		if d.implied && len(said.of(goods)) == 0 {
			matched = len(where(d.when, said.has))
		}
		return matched > 0 && !some(c.facts, func(f fact) bool { return !f.negative && c.overrides(f, d, cl, topic, said, matched) })
	})
}

// caseOf returns all that is known of the case that one of a claim's items speaks of.
func (c *Checker) caseOf(cl claim, it item, topic string) terms {
	said := it.kind.widened().with(it.when...)
	if len(it.kind.of(goods)) == 0 || len(cl.owners) == 0 && it.kind.hasAny(holders...) {
		said = said.with(cl.goods...)
	}
	if said.has("used") && !cl.negative {
		said = said.with("opened")
	}
	switch {
	case topic == "warranty" && !cl.negative && cl.has("#period") && !cl.has("including", "even", "include") && len(it.when)+len(it.kind.of(harm)) == 0:
		// That "dropping an adjustable product" voids a warranty does not leave such products without one.
		return where(said, func(term string) bool {
			return classOf(term)&goods != 0 || !some(c.provisions, func(p provision) bool { return p.of.has(topic) && p.subject.has(term) })
		})
	case topic == "warranty" || topic == "deliver" || len(cl.owners) != 1:
		return said
	case cl.owners[0].onSale() && (cl.negative || topic == "discount"):
		said = said.with("sale")
	}
	// What the catalog says of a product may put it among the goods that are ruled out.
	for _, d := range c.denials {
		said = said.with(where(d.terms(), func(term string) bool {
			return !d.described && cl.owners[0].is(term) && (cl.negative || classOf(term)&(common|quality) != 0 || term == "custom")
		})...)
	}
	return said
}

// bearsOn reports whether a denial has a say in a topic.
func (d denial) bearsOn(cl claim, topic string) bool {
	switch {
	case d.described:
		return topic == "warranty" && d.topics.has(topic)
	case len(d.own) == 0 && len(d.terms()) > 0 && (d.section.has(topic) || cl.negative && len(d.section) == 0):
		return true
	}
	// What cannot be refunded may still come back, for an exchange or for credit.
	return d.isOn(topic) || d.isOn("return") && (topic == "refund" || topic == "exchange") || d.isOn("refund") && topic == "return" && !cl.sentence.has("exchange", "credit")
}

// reaches reports whether a denial holds for a claim's product, tier, way of shipping and place.
func (c *Checker) reaches(d denial, cl claim, topic string) bool {
	whole := len(d.terms()) == 0
	if whole && len(d.ways)+len(d.tiers) == 0 && some(c.provisions, func(p provision) bool { return p.owner == d.owner && p.of.has(topic) && p.speaksOf(topic) }) {
		return false // the documents give terms on the topic, so this denies something less
	}
	return c.concerns(d.fact, cl) && (len(d.ways) == 0 || d.ways.hasAny(cl.ways...)) && (len(d.places) == 0 || !whole && d.places.hasAny(c.regions(cl.places)...))
}

// overrides reports whether a granting fact is of the very case that a denial rules out more broadly.
func (c *Checker) overrides(f fact, d denial, cl claim, topic string, said terms, matched int) bool {
	faulty := !f.described && topic != "warranty" && said.hasAny(atFault...)
	if f.described != d.described || !f.speaksOf(topic) && !faulty || f.statement == d.statement && d.implied || !c.concerns(f, cl) {
		return false
	}
	return some(f.items, func(it item) bool {
		special, own := where(it.when, isSpecial), len(where(it.terms(), said.has))
		switch {
		case it.when.hasAny(atFault...) && topic != "warranty":
			return faulty && (!d.implied || !cl.negative || !d.when.hasAny(atFault...))
		case len(special) > 0 && !said.hasAny(special...), len(it.kind.of(goods)) > 0 && !said.hasAny(it.kind...), said.hasAny(opposites(it.when)...):
			return false
		case d.implied:
			return it.terms().hasAny(where(d.when, said.has)...) && (topic != "refund" || f.isOn(topic) || f.isOn("return"))
		}
		closer := f.overlap(cl) > d.overlap(cl)+1 && every(where(d.terms(), said.has), f.words.has)
		return f.isOn(topic) && (closer || own > 0 && own >= matched && (!d.isOn(topic) || len(d.terms()) == 0))
	})
}
