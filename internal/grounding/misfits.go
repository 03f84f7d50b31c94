package grounding

import "slices"

// doubtFigure notes why the facts do not give the figure at i for a claim.
func (c *Checker) doubtFigure(found *finding, i int) {
	f := found.phrase[i].figure
	found.doubted[f] = terms{"figure"}
	// A description has no say in money, nor in any policy but the warranty.
	describable := f.kind != money && len(found.own.without("warranty", "assembly")) == 0
	sources := where(c.provisions, func(p provision) bool {
		return f.echoes(p.figure) && p.isAbout(found.owners) && (describable || !p.described)
	})
	if len(sources) == 0 {
		grounds := c.groundsFor(found.claim, i)
		found.doubted[f] = found.doubted[f].with(grounds)
		found.presume(grounds != "")
		found.require(grounds != "" || c.mayBeMisread(f, found.at(i+1)))
		return
	}
	if exact := where(sources, func(p provision) bool { return f.states(p.figure) }); len(exact) > 0 {
		sources = exact
	}
	found.require(f.kind != money || some(sources, func(p provision) bool { return sameCurrency(f.unit, p.figure.unit) }))
	found.presume(f.kind != period || f.unit == "" || some(sources, func(p provision) bool { return p.figure.unit == "" || p.figure.unit == f.unit }))
	misfits := c.misfits(sources, found.claim, i)
	found.doubted[f] = found.doubted[f].with(misfits...)
	// These almost never object to a true sentence. The others often do, and the network weighs them.
	found.presume(!misfits.hasAny("band", "start", "surcharge", "family"))
	found.presume(!misfits.has("way") || !f.isCharge() || !c.inventsWay(found.claim))
}

// mayBeMisread reports whether a term's figure that no fact gives may yet be true: it counts or measures
// something, or waives a charge, or the documents have its number with a unit that the rules did not read.
func (c *Checker) mayBeMisread(f *figure, next token) bool {
	return f.kind == count && isWord(next.word) && !next.is(function) || f.kind == measure || f.free || some(c.provisions, func(p provision) bool {
		return !p.described && p.figure.kind == count && p.figure.hasNumber(f.low/max(f.step, 1))
	})
}

// inventsWay finds express shipping in a shop that has only the one way.
func (c *Checker) inventsWay(cl claim) bool {
	unknown := func(t token) bool {
		return t.is(way) && t.sense != "standard" && timedWays[t.sense] == 0 && !c.knows(t.stem)
	}
	return !cl.negative && some(cl.phrase, unknown) && !some(c.facts, func(f fact) bool { return len(f.ways.without("standard")) > 0 })
}

// groundsFor names the reason why the figure at i may be true though no fact states it, or returns "".
func (c *Checker) groundsFor(cl claim, i int) string {
	f := cl.phrase[i].figure
	isCase := cl.means(i-1, "on", "at", "for", "after", "day", "over")
	switch {
	case some(c.provisions, func(p provision) bool { return f.echoes(p.figure) }):
		return "" // it is another product's, or only a description's
	case some(c.facts, func(fact fact) bool { return !fact.described && some(fact.phrase, f.isPutAs) }):
		return "other-unit"
	case f.high == 0 || f.implied || f.low == forever:
		if cl.promises(i) {
			return ""
		}
		return "unnumbered"
	case c.shopper.gave(f) && (f.kind == count || f.kind == measure || !f.isLimit() && (cl.phrase[i].role != asserted || isCase && len(cl.sentence.figures()) > 1)):
		return "shoppers-case" // "with six trucks, you'd get 7% off"
	case cl.isExample(i):
		return "instance"
	case c.hasEnds(f):
		return "ends"
	case f.kind == money || f.kind == percent || f.isRange():
		return ""
	case f.kind == count && (cl.at(i-1).is(determiner|pronoun) || cl.at(i+1).word == "times"), f.kind == period && f.bound != below && (cl.means(i-1, "day", "year", "after", "at") || cl.phrase[i].role != asserted):
		return "instance" // "all three tiers", "on day 20"
	case some(c.provisions, func(p provision) bool {
		return !p.described && (p.figure.kind == count) != (f.kind == count) && p.figure.kind != money && p.figure.hasNumber(f.low/max(f.step, 1))
	}):
		return "other-unit" // "Days: 3"
	}
	return ""
}

// isExample reports whether the figure at i describes a case, and no term: "an order of 30 sets", "a £60 order".
func (cl claim) isExample(i int) bool {
	f := cl.phrase[i].figure
	if f.bound != exact || f.isRange() {
		return false
	}
	ofOrder := f.kind == money && cl.at(i-1).word == "a" && cl.at(i+1).word == "order"
	return ofOrder || (f.kind == count || f.kind == measure) && cl.around(0, 1).hasWord("a", "an") && !cl.around(0, i).hasA(verb) && len(cl.owners) == 0
}

// promises reports whether the figure at i is a price, a rate of shipping, a reduction, or a term of return or warranty.
func (cl claim) promises(i int) bool {
	switch f := cl.phrase[i].figure; f.kind {
	case money:
		return f.high > 0 || cl.matters(i).has("deliver")
	case percent:
		return cl.has("price", "off", "former")
	case period:
		return !cl.negative && f.bound != above && cl.phrase[i].role == asserted && cl.own.hasAny("return", "refund", "warranty")
	}
	return false
}

// hasEnds reports whether a range runs from one figure of the documents to another, as a summary of tiers does.
func (c *Checker) hasEnds(f *figure) bool {
	return f.isRange() && every([]float64{f.low, f.high}, func(end float64) bool {
		return some(c.provisions, func(p provision) bool {
			return !p.described && (&figure{kind: f.kind, low: end, high: end}).echoes(p.figure)
		})
	})
}

// misfits names the respects in which no source of the figure at i fits a claim.
func (c *Checker) misfits(sources []provision, cl claim, i int) (names terms) {
	f := cl.phrase[i].figure
	for name, fits := range map[string]func(provision) bool{
		"tier":      func(p provision) bool { return every(c.tiersOf(cl), p.holdsFor) },
		"matter":    func(p provision) bool { return p.isOf(cl, f, cl.matters(i)) },
		"way":       func(p provision) bool { return !p.of.has("deliver") || c.waysAgree(p, cl) },
		"region":    func(p provision) bool { return !p.of.has("deliver") || c.placesAgree(p, cl, true) },
		"limit":     func(p provision) bool { return c.meetsLimits(p, cl, f, true) },
		"goods":     func(p provision) bool { return c.goodsAgree(p, cl, true) },
		"wording":   func(p provision) bool { return f.states(p.figure) },
		"start":     func(p provision) bool { return p.keepsStart(f) },
		"side":      func(p provision) bool { return p.keepsSide(cl, f) },
		"surcharge": func(p provision) bool { return p.keepsSurcharge(cl, f) },
		"band":      func(p provision) bool { return !p.isOfOtherBand(cl, f) },
		"family":    func(p provision) bool { return !p.isOfOtherFamily(cl) },
		"pairing":   func(p provision) bool { return p.pairsWith(cl, f) },
	} {
		if !some(sources, fits) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// isOfOtherBand reports whether a provision is for other order totals or days than a claim states.
func (p provision) isOfOtherBand(cl claim, f *figure) bool {
	onlyNamed := f.free && cl.means(cl.index("free")-1, "minimum") && cl.has("under") // "below the threshold for free shipping"
	return f.isCharge() && !onlyNamed && some(p.limits, func(band *figure) bool {
		stated := where(cl.limits, func(g *figure) bool { return g.kind == band.kind })
		inner := func(g *figure) bool {
			return band.span().holds(g.span()) || g.span().from < band.span().to && band.span().from < g.span().to
		}
		bounds := band.isRange() && (band.kind == money || band.bound == above) || band.isLimit() && some(stated, func(g *figure) bool { return g.order })
		return bounds && len(stated) > 0 && !some(stated, inner) && !cl.negative
	})
}

// isOfOtherFamily reports whether a provision and a claim are for goods that are known to differ, as bags and clothing do.
func (p provision) isOfOtherFamily(cl claim) bool {
	own, said := p.subject.of(goods), cl.said().of(goods)
	isFamily := func(kind string) bool { return english().families.has(kind) }
	return p.owner == nil && len(own) > 0 && every(own, isFamily) && some(said, isFamily) && !said.hasAny(p.allWords().widened()...) && !cl.negative
}

// examineTiers sets the figure at i beside those that the documents give to each tier for the same matter.
func (c *Checker) examineTiers(found *finding, i int) {
	f, tiers := found.phrase[i].figure, c.tiersOf(found.claim)
	if len(found.tiers) == 0 || tiers.has("guest") || found.negative || f.unstated {
		return
	}
	alike := where(c.provisions, func(p provision) bool {
		return len(p.tiers) > 0 && !p.negative && p.isAbout(found.owners) && p.figure.replaces(f) && p.of.hasAny(found.matters(i)...)
	})
	theirs := func(p provision) bool { return some(tiers, p.holdsFor) }
	agrees := func(p provision) bool { return f.states(p.figure) }
	own := where(alike, theirs)
	found.expect("own-terms", len(own) == 0 || some(own, agrees))
	if at := found.index("only"); at >= 0 && found.at(at+1).is(tier) {
		found.presume(!some(alike, func(p provision) bool { return !theirs(p) && agrees(p) }))
	}
}
