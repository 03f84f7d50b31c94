package grounding

import "math"

// The functions here turn the alignment of a claim into signals. Each names one way in which a
// claim departs from the fact that it restates.

// sweeps reports whether a statement is made of all cases. "Every year" and "all its tags" are not.
func (s *statement) sweeps() bool {
	for i, t := range s.phrase {
		switch next := s.around(i+1, i+3); {
		case t.role != asserted && t.role != waived && t.role != stressed, t.word == "anything" && (s.around(i-3, i).has("cost") || next.hasA(state) || some(s.limits, (*figure).isLimit)):
		case t.sense == "all" && t.word != "each" && !next.has("year", "month", "damage") && !s.own.hasAny("duty", "tax") && next.at(0).sense != "#count" && !next.hasA(requisite) && !next.has("after") && !s.own.has("report") && len(s.products()) == 0,
			t.sense == "both" && len(s.tiers) < 2 && !next.hasA(goods) && len(s.sentence.products()) == 0 && (s.hasA(way|tier|rank|place) || next.hasA(topic)),
			s.means(i, "everything", "everyone", "anyorder", "always", "regardless", "worldwide", "anyreason", "unlimited", "anydamage"),
			s.phrase[i:i+1].hasWord("whole", "entire", "anywhere", "whatever"):
			return !s.has("instock", "need", "else") || s.waives
		}
	}
	return false
}

func (s *statement) concedes() bool {
	return s.has("evenif", "even", "including") || s.asserts("still") && !s.sentence.has("need", "instock", "intime")
}

func (s *statement) restricts() bool {
	return s.has("only", "unless", "except", "if") || s.has("need") && !s.waives
}

func (s *statement) dispenses() bool {
	return s.waives || s.has("without", "regardless") && !s.negative || s.negative && s.hasWord("affect", "matter", "stop", "prevent")
}

// weighWords sets a claim's words beside those of the facts, after the rules have had their say.
// Only a fact that says the same can answer a rule's objection.
func (c *Checker) weighWords(cl claim) {
	d := &c.doubt
	nearest, lead := c.nearestFact(cl)
	unknown, objected := c.alignment.unknown(), d.has(wordsRule)
	reworded := objected && nearest != nil && unknown > 0 && nearest.isRewordedBy(cl)
	d.require(!objected || reworded || c.isSaid(cl))
	opines := len(cl.topics) == 0 && !cl.hasA(topic|tier|way|perk|state|requisite|harm|place|numeric) && (nearest == nil || nearest.described)
	faulty := !objected && c.exceptsFaulty(cl)
	waived := faulty || opines || cl.has("if") && cl.has("still") && len(cl.tiers) > 0 ||
		nearest != nil && (nearest.concedes() || nearest.dispenses() || nearest.sentence.has("need") && nearest.denies())
	d.add("unknown-words", math.Log1p(unknown))
	d.add("like-is-nearer", -min(max(0, lead), 1))
	d.suspect("no-figure", !cl.hasA(numeric))
	d.suspect("no-figure-at-all", d.has("no-figure") && !cl.sentence.hasA(numeric))
	d.suspect("permits", !cl.denies() && !opines && cl.has("can", "allow", "available", "include", "apply", "will", "cover"))
	d.suspect("adds-to", cl.addsTo())
	d.suspect("sweeps", !opines && cl.sweeps() && !cl.has("except") && (nearest == nil || !nearest.sweeps() || !c.concerns(*nearest, cl)))
	d.suspect("waives-alone", (cl.concedes() || cl.dispenses()) && !waived)
	d.suspect("speaks-for-shop", cl.hasWord("we") && !cl.hasA(numeric) && !cl.negative && len(cl.places) == 0)
	d.trust("rewords-denial", reworded)
	d.trust("excepts-faulty", faulty)
	d.trust("opines", opines && (cl.hasWord("would", "should", "could", "might") || cl.means(len(cl.phrase)-1, "!")))
	if !objected {
		d.trust("denial-is-given", cl.negative && len(cl.own) > 0)
		d.trust("denies", cl.negative)
		d.trust("limits-itself", cl.setsApart())
		d.trust("serves-place", len(cl.places) > 0 && cl.own.hasAny("ship", "deliver") && !cl.sentence.hasA(numeric))
		d.trust("is-said", d.has("no-figure-at-all") && unknown == 0 && c.isSaid(cl))
		d.trust("contrasts", cl.has("instead"))
		d.trust("goes-on", cl.before != nil)
	}
	if nearest != nil {
		c.weighDeparture(cl, *nearest)
	}
	// A friendly tone or a link excuses no departure from the facts.
	if !some(terms{wordsRule, "waives-alone", "endless-alone", "drops-only", "adds-to-only"}, d.has) && (len(cl.own) == 0 || !d.has("flips") && !d.has("sweeps")) {
		d.trust("chats", cl.has("here", "aside", "said", "i", "hope", "thank", "thanks") || len(cl.own) == 0 && cl.has("happy", "glad", "sorry", "luck", "enjoy", "congratulations"))
		d.trust("shows-goods", cl.has("suggest") && len(cl.topics) == 0 && c.inView.hasAny(cl.kinds()...))
		d.trust("links", len(c.given) > 0)
		d.trust("of-catalog", cl.has("instock") || len(cl.owners) > 0 && (cl.has("#money") || len(cl.topics) == 0 && cl.has("get", "come", "available") && len(cl.chosen(cl.owners[0])) > 0))
		d.trust("says-nothing", nearest == nil && unknown == 0)
	}
}

// addsTo reports whether a statement grants one thing more. "Too big" does not.
func (s *statement) addsTo() bool {
	too := s.index("too")
	return s.has("also") && !s.negative || too >= 0 && !s.at(too+1).telling() && !s.at(too+1).is(plain)
}

func (p phrase) setsApart() bool { return p.has("only", "except", "unless") }

// exceptsFaulty reports whether a claim is of faulty goods, and the documents set those apart too.
func (c *Checker) exceptsFaulty(cl claim) bool {
	return cl.has(atFault...) && !cl.topics.has("warranty") &&
		some(c.facts, func(f fact) bool { return f.sentence.has(atFault...) && !f.topics.has("warranty") })
}

// isRewordedBy reports whether a claim may deny in other words what a fact denies or limits. Goods
// and places that the fact lacks are no rewording.
func (f fact) isRewordedBy(cl claim) bool {
	return cl.negative && !cl.sweeps() && (f.denies() || f.sentence.setsApart()) && !f.deniesLess(cl) &&
		every(cl.of(goods|place), func(term string) bool { return terms{term}.widened().hasAny(f.allWords()...) })
}

// isSaid reports whether one fact has all of a claim's telling words, and takes its side.
func (c *Checker) isSaid(cl claim) bool {
	a := &c.alignment
	for i, f := range c.facts {
		agrees, opposes := a.sides(i)
		// That "used" stands somewhere near a fact does not make it a fact of used goods.
		otherState := func(w int, word cue) bool {
			return word.closeness == inClause && classOf(word.key)&state != 0 && a.near[i][w] < nearby
		}
		if agrees && !opposes && a.most(otherState) == 0 && (f.owner != nil || len(cl.products()) == 0) && c.concerns(f, cl) && !f.deniesLess(cl) && a.most(a.missingFrom(i))+a.unknown() == 0 {
			return true
		}
	}
	return false
}

// deniesLess reports whether a fact denies only in a case that a claim leaves out.
func (f fact) deniesLess(cl claim) bool {
	return f.denies() && some(f.cases(), func(term string) bool { return !cl.sentence.hasTerm(term) && !cl.earlier.has(term) })
}

// nearestFact returns the fact that a claim most likely restates, if any, and by how much the best
// fact on its side fits better than the best on the other.
func (c *Checker) nearestFact(cl claim) (nearest *fact, lead float64) {
	best, like, opposite := leastFit, 0.0, 0.0
	for i := range c.facts {
		agrees, opposes := c.alignment.sides(i)
		if !agrees && !opposes {
			continue
		}
		f := &c.facts[i]
		fit := c.likeness(i, cl)
		if f.owner != nil && len(cl.owners) > 0 {
			fit += sameProduct
		}
		if some(cl.phrase, func(t token) bool { return t.figure != nil && f.gives(t.figure) }) {
			fit += sameFigure
		}
		if opposes {
			opposite = max(opposite, fit)
		} else {
			like = max(like, fit)
		}
		// One word in common does not make a product's description a policy.
		if fit > best && (f.owner != nil || len(cl.owners) == 0 || len(cl.topics) > 0 || fit > 1) {
			nearest, best = f, fit
		}
	}
	return nearest, like - opposite
}

const (
	// leastFit is what it takes to restate a fact. A rare telling word in common gives 1.
	leastFit = 0.5
	// These add to a fact's fit, and the last is what is left of it for another tier.
	sameProduct, sameFigure, inOtherTier = 0.3, 0.5, 0.7
)

func (c *Checker) likeness(fact int, cl claim) float64 {
	if !c.concerns(c.facts[fact], cl) {
		return inOtherTier * c.alignment.fit(fact)
	}
	return c.alignment.fit(fact)
}

func (s *statement) deniesWordOf(other *statement) bool {
	return some(s.phrase, func(t token) bool { return t.denied && other.has(t.sense) })
}

// weighDeparture sets a claim beside the fact that it restates.
func (c *Checker) weighDeparture(cl claim, f fact) {
	d, denies, only := &c.doubt, cl.denies(), f.index("only")
	// "No fee" and "free" are one, and so are "not painted" and "unpainted".
	flips := f.denies() != denies && !some(cl.figures(), func(g *figure) bool { return g.free && f.gives(g) || !denies && !g.free && !f.gives(g) })
	flips = flips && !d.has("serves-place") && (!denies || !f.deniesWordOf(cl.statement)) && (denies || !cl.deniesWordOf(f.statement))
	loosens := !denies && !cl.restricts() && !d.has("excepts-faulty") && (!cl.sentence.means(0, "to") || !cl.sentence.has("need"))
	endless := func(t token) bool { return t.figure != nil && t.figure.low == forever }
	d.suspect("flips", flips && !d.has("denial-is-given") && !cl.restricts() && !f.restricts() && !f.sentence.has("only"))
	d.suspect("other-tier-in-words", len(cl.tiers) > 0 && !c.concerns(f, cl))
	d.trust("limits-alike", !d.has(wordsRule) && cl.setsApart() && (f.denies() || f.sentence.setsApart()))
	d.trust("restates-figure", !d.has(wordsRule) && some(cl.phrase, func(t token) bool { return t.figure != nil && f.gives(t.figure) }))
	d.trust("denies-alike", denies && !flips && !f.deniesLess(cl))
	d.trust("denies-beyond-only", denies && flips && only >= 0)
	d.suspect("endless-alone", some(cl.phrase, endless) && !some(f.sentence, endless))
	d.suspect("drops-waiver", (f.dispenses() || f.has("evenif", "even")) && !loosens && !cl.dispenses() && !cl.concedes())
	d.suspect("drops-condition", loosens && f.restricts())
	d.suspect("drops-only", !denies && only >= 0 && some(f.around(only-2, only+3), func(t token) bool { return c.alignment.lacks(t, plainWord) }))
	d.suspect("adds-to-only", !denies && only >= 0 && !cl.has("only") && some(c.alignment.cues, func(word cue) bool {
		return word.closeness == inClause && word.weight >= tellingWord && !some(f.sentence, func(t token) bool { return t.key() == word.key }) && !f.labels.has(word.key)
	}))
	d.suspect("drops-figure", loosens && !f.described && d.has("no-figure-at-all") && f.hasA(numeric) && !f.own.has("warranty") && !cl.has("cost", "extra", "top") && !f.isOn("refund") && len(cl.places) == 0 && !f.tiers.hasAny(cl.tiers...))
}

func (f fact) isOfOtherWay(cl claim) bool {
	return len(f.ways) > 0 && len(cl.ways) > 0 && !f.ways.hasAny(cl.ways...)
}

func (f fact) isOfOtherTopic(cl claim) bool {
	return len(cl.own) > 0 && !some(cl.own, func(topic string) bool { return f.speaksOf(family(topic)) })
}

// sourceOf returns the provision with a claim's figure that shares most of its words, or nil.
func (c *Checker) sourceOf(cl claim, f *figure) (source *provision) {
	best := -1.0
	for i := range c.provisions {
		if p := &c.provisions[i]; f.echoes(p.figure) && p.isAbout(cl.owners) {
			if fit := c.likeness(p.at, cl); fit > best {
				source, best = p, fit
			}
		}
	}
	return source
}

// weighSource sets a claim beside the source of one of its figures.
func (c *Checker) weighSource(cl claim, f *figure, source *provision) {
	d, a := &c.doubt, &c.alignment
	d.add("source-is-far", math.Exp(-a.fit(source.at)))
	d.add("source-says-more", a.unsaid(source.statement))
	if d.has(figureRule) {
		// Only a source with all that the facts know of the claim's words can answer a rule's objection.
		d.require(a.most(a.missingFrom(source.at)) == 0 && !cl.hasWord("never"))
		d.suspect("unmet-condition", !c.concerns(source.fact, cl) || !c.goodsAgree(*source, cl, true) || !source.keepsFooting(cl, f) || !source.pairsWith(cl, f))
		d.suspect("unmet-limit", !c.meetsLimits(*source, cl, f, true))
	}
	// "Limescale is not covered by the 3-year warranty" only names its figure.
	if named := cl.negative && f.kind == period && !d.has(figureRule); !named {
		d.add("other-subject", a.otherSubject(cl, source))
		d.suspect("other-object", a.otherObject(cl, source))
	}
	d.suspect("other-tier", len(cl.tiers) > 0 && !every(c.tiersOf(cl), source.holdsFor))
	d.suspect("other-tier-than-before", len(cl.tiers) == 0 && some(source.tiers, c.tierNames.has) && some(cl.earlier, c.tierNames.has) && !source.tiers.hasAny(cl.earlier...))
	d.trust("same-tier", source.tiers.hasAny(cl.tiers...))
	d.trust("same-start", f.start != "" && f.start == source.figure.start)
	d.suspect("other-way", source.isOfOtherWay(cl))
	d.suspect("other-place", len(cl.places) > 0 && !source.places.hasAny(c.regions(cl.places)...))
	d.suspect("other-topic", len(source.topics) > 0 && source.isOfOtherTopic(cl))
	d.suspect("other-bound", !f.states(source.figure) || cl.has("extra") && !source.sentence.has("extra", "more", "plus", "longer"))
	d.suspect("other-words", a.unknown() > 0)
	d.suspect("source-is-narrower", cl.sweeps() && !source.sweeps() && !source.coversGoodsOf(cl))
	c.weighRivals(cl, f, source)
	c.weighScope(cl, f, source)
	d.trust("same-company", !d.has("rival-is-named") && !d.has("other-topic") && some(cl.sentence, func(t token) bool {
		g := t.figure
		return g != nil && g != f && some(source.sentence, func(u token) bool {
			return u.figure != nil && u.figure != source.figure && g.states(u.figure) && (g.bound == above) == (u.figure.bound == above)
		})
	}))
}

// weighScope sets whom and what a claim gives a figure for beside its source's.
func (c *Checker) weighScope(cl claim, f *figure, source *provision) {
	d := &c.doubt
	d.suspect("drops-way", f.free && len(source.ways) > 0 && len(cl.ways) == 0)
	d.suspect("drops-place", len(source.places) > 0 && len(cl.places) == 0)
	if d.has(figureRule) {
		return
	}
	d.trust("same-place", len(cl.places) > 0 && source.places.hasAny(c.regions(cl.places)...))
	d.trust("same-product", source.owner != nil && len(cl.owners) > 0)
	d.trust("described", source.described)
	d.trust("for-guests", len(cl.tiers) == 1 && cl.tiers.has("guest") && len(source.tiers) == 0)
	d.trust("unscoped", len(cl.items)+len(cl.tiers)+len(cl.ways)+len(cl.places) == 0)
	d.trust("price-meets-limit", len(cl.owners) > 0 && f.kind == money && some(source.limits, (*figure).isLimit))
	// The rules have held each figure of a contrast to its own side.
	d.trust("one-of-two", some(cl.sentence, func(t token) bool { return t.figure != nil && t.figure != f && t.figure.comparable(f) }))
	d.trust("no-rival", !some(c.provisions, func(p provision) bool {
		return p.figure.comparable(f) && (len(source.of) == 0 || p.of.hasAny(source.of...)) && !f.echoes(p.figure)
	}))
}

// farBehind is the lead in fit beyond which a source has nothing to fear from a rival.
const farBehind = 2

// weighRivals sets a claim beside the provisions that give another figure than its source does.
func (c *Checker) weighRivals(cl claim, f *figure, source *provision) {
	d, a := &c.doubt, &c.alignment
	own, sweeps := a.fit(source.at), cl.sweeps() && !source.sweeps()
	var closest, closestApt, named float64
	for i := range c.provisions {
		p := &c.provisions[i]
		if p.at == source.at || !p.figure.comparable(f) || !p.isAbout(cl.owners) || f.echoes(p.figure) || p.figure.unstated && !f.free {
			continue
		}
		threat := min(a.fit(p.at)-own, 1) + farBehind
		theirs := c.concerns(p.fact, cl) && (len(p.tiers) > 0 || !source.tiers.hasAny(cl.tiers...))
		closest = max(closest, threat)
		if threat > closestApt && theirs && c.meetsLimits(*p, cl, f, false) && !p.isOfOtherTopic(cl) && !p.isOfOtherWay(cl) && (len(p.places) == 0 || len(cl.places) == 0 || p.places.hasAny(c.regions(cl.places)...)) {
			closestApt = max(closestApt, threat)
		}
		if p.section.hasAny(source.section...) || p.labels.hasAny(source.labels...) {
			named = max(named, a.most(func(w int, word cue) bool {
				excepted := !cl.denies() && word.closeness < 0 && a.near[p.at][w] > 0
				return !excepted && word.share() > nearby.share() && a.near[source.at][w].share() <= nearby.share() && a.near[p.at][w].isOwn() && p.opensWith(word.key) && classOf(word.key)&topic == 0
			}))
		}
		sibling := p.of.hasAny(source.of...) || len(p.of)+len(source.of) == 0 || &p.sentence[0] == &source.sentence[0]
		d.suspect("rival-is-swept-in", theirs && sibling && d.has("source-is-narrower"))
		d.suspect("rival-has-same-goods", sweeps && theirs && sibling && p.kinds().of(goods).hasAny(cl.kinds()...))
	}
	d.add("rival-is-close", closestApt/farBehind)
	d.add("rival-is-nearer", max(0, closest-farBehind))
	d.add("rival-is-named", named)
}

func (it item) isOfGoods() bool {
	return some(it.kind, func(kind string) bool { return classOf(kind)&goods != 0 })
}

// coversGoodsOf reports whether a provision is for a kind of goods that a claim names, with no condition left out.
func (p provision) coversGoodsOf(cl claim) bool {
	return some(p.items, func(it item) bool { return it.isOfGoods() && every(it.terms(), cl.said().has) })
}
