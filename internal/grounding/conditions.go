package grounding

// applies reports whether a claim meets a provision's conditions. A source of its figure gets the
// benefit of what the rest of the sentence and the shopper's message say.
func (c *Checker) applies(p provision, cl claim, f *figure, source bool) bool {
	ships := p.of.has("deliver")
	if (ships || cl.own.has("deliver") && p.topics.has("deliver")) && !c.waysAgree(p, cl) || (ships || len(p.places) > 0 && len(cl.places) > 0) && !c.placesAgree(p, cl, source) {
		return false
	}
	return c.meetsLimits(p, cl, f, source) && c.goodsAgree(p, cl, source)
}

func (c *Checker) meetsLimits(p provision, cl claim, f *figure, source bool) bool {
	return every(p.limits, func(limit *figure) bool {
		idle := limit == p.figure || limit.order || limit.high == forever || limit.kind == period && (f.kind == period || p.has("before"))
		return idle || c.meets(limit, cl, f, source)
	})
}

// goodsAgree reports whether a claim is about the goods that a provision is for, in their state.
func (c *Checker) goodsAgree(p provision, cl claim, source bool) bool {
	if len(p.items) == 0 {
		return !source || !cl.named().hasAny(p.excepted()...)
	}
	said := cl.said()
	if some(p.kinds(), func(kind string) bool {
		return said.has(opposite(kind)) || kind[0] == '-' && len(cl.owners) > 0 && cl.owners[0].is(kind[1:])
	}) {
		return false // "non-electric"
	}
	if source && (cl.named().hasAny(p.excepted()...) || !cl.negative && every(p.items, func(it item) bool { return cl.cases().hasAny(opposites(it.when)...) })) {
		return false
	}
	if source {
		said = said.with(cl.sentence.of(state)...).with(c.shopper.message.of(state)...).with(cl.earlier.of(state).without(opposites(cl.cases())...)...)
	}
	if said.hasAny(atFault...) || p.topics.has("warranty") || cl.has("wrong", "problem") {
		said = said.with(atFault...)
	}
	if states := p.specialCase(); len(states) > 0 && !p.described && !said.hasAny(states...) {
		return false
	}
	own := p.kinds().of(goods)
	if p.owner != nil || len(own) == 0 || p.has("else", "other") || !p.of.hasAny("return", "warranty", "deliver", "discount", "repair") {
		return true
	}
	return said.hasAny(own...) || own.widened().hasAny(cl.kinds()...) || source && !cl.has("everything") && len(said.of(goods)) == 0
}

// meets reports whether a claim lies within a provision's limit: by the limit that it states, or by
// the price of what it is about.
func (c *Checker) meets(limit *figure, cl claim, f *figure, source bool) bool {
	stated := where(cl.limits, func(g *figure) bool { return g.kind == limit.kind && g != f })
	if len(stated) == 0 && source {
		stated = where(cl.sentence.figures(), func(g *figure) bool { return g.kind == limit.kind && g != f && !g.isCharge() })
	}
	switch {
	case limit.kind == period:
		return c.meetsDay(limit, stated, cl, source)
	case len(stated) > 0:
		return some(stated, func(g *figure) bool { return limit.span().holds(g.span()) || !source && g.high == forever })
	case limit.kind != money:
		return limit.bound == below
	case f.kind == period || source && f.kind == percent && !cl.topics.has("discount"):
		return true // only a charge or a discount misleads without its limit
	case source && cl.has("always"):
		return false
	}
	within := func(p *product) bool {
		price, _, _ := priceRange([]*product{p}, cl)
		return p.sold && limit.admits(price)
	}
	ordered := c.shopper.ordered > 0 && limit.admits(c.shopper.ordered)
	if !source {
		// "Shipping is $6, but free for the Rover" states the rule first.
		ofProduct := len(cl.products()) > 0 && (f.unstated || !cl.sentence.has("free", "usual", "otherwise"))
		return ofProduct && some(first(cl.owners, 1), within) || ordered && cl.has("your")
	}
	ofAnySold := len(cl.owners) == 0 && len(c.sold) > 0 && (cl.hasA(goods) || cl.has("they", "both", "#count", "single", "one"))
	lowest := limit.span().from == 0 && !f.free && (cl.has("starting", "from") || !some(c.provisions, func(p provision) bool { return p.figure.kind == money && p.figure.isRange() }))
	return ordered || lowest || len(cl.owners) > 0 && within(cl.owners[0]) || ofAnySold && every(c.sold, func(p *product) bool { return !p.InStock || within(p) })
}

// meetsDay reports whether the day that a claim speaks of is within a provision's period.
func (c *Checker) meetsDay(limit *figure, stated []*figure, cl claim, source bool) bool {
	if len(stated) == 0 {
		late := cl.sentence.has("late", "after") || cl.sentence.has("intime") && cl.sentence.hasA(negator)
		return limit.bound != above || late || source && c.shopper.elapsed > limit.low && !cl.has("all", "always")
	}
	day := stated[0].high
	if stated[0].bound == above && !stated[0].isRange() {
		day += 0.5
	}
	return limit.bound == exact || limit.bound == above && day > limit.low || limit.bound == below && day <= limit.high
}

// supportsLimit reports whether a threshold is the one that the documents set for a claim's customers.
func (c *Checker) supportsLimit(cl claim, f *figure) bool {
	return every(c.tiersOf(cl), func(whom string) bool {
		setters := where(c.provisions, func(p provision) bool {
			g := p.figure
			return !p.described && g.kind == money && (g.isLimit() || g.order || p.has("minimum")) && p.holdsFor(whom) && sameCurrency(f.unit, g.unit) &&
				(f.states(g) || !f.isRange() && (withinCent(f.low, g.low) || withinCent(f.low, g.high)))
		})
		// A tier that ships free on terms of its own is not held to everyone's threshold.
		ownTerms := len(cl.tiers) > 0 && !cl.tiers.has("guest") && some(cl.figures(), func(g *figure) bool { return g.free }) && some(c.provisions, func(p provision) bool {
			return len(p.tiers) > 0 && p.holdsFor(whom) && p.figure.free && p.of.has("deliver") && c.waysAgree(p, cl)
		})
		budget := f.bound == below && len(cl.own) == 0 && c.shopper.gave(f)
		return budget || some(setters, func(p provision) bool { return !ownTerms || len(p.tiers) > 0 })
	})
}
