package grounding

import (
	"slices"
	"strings"
)

// The functions here find the provision that a claim's figure must come from. Finding the same
// number somewhere is not enough: its provision must apply to the claim, and no rival with another
// figure may fit the claim better.

// documents reports whether the evidence gives the figure at i for all that a claim says it of.
func (c *Checker) documents(cl claim, i int) bool {
	f, matters := cl.phrase[i].figure, cl.matters(i)
	forAll := func(cl claim, matters ...string) bool {
		return every(c.tiersOf(cl), func(name string) bool {
			return every(cl.apart(), func(one claim) bool { return c.gives(one, f, matters, name) })
		})
	}
	if f.free && cl.joins("return", "deliver") && len(matters) > 1 && !cl.hasWord("postage") {
		return every(matters, func(matter string) bool { return forAll(cl, matter) })
	}
	return forAll(cl, matters...) || some(c.tiersMeant(cl, f), func(name string) bool { return forAll(cl.forTier(name), matters...) })
}

// tiersMeant returns the tiers that a claim may be about without naming them: the shopper's own, or
// any in "it depends on your tier" and "up to 15%".
func (c *Checker) tiersMeant(cl claim, f *figure) terms {
	members := slices.Equal(cl.tiers, terms{"member"})
	utmost := cl.hasWord("highest", "biggest", "longest", "maximum", "best", "top") || f.bound == below && (members || f.kind == percent)
	switch {
	case len(cl.tiers) > 0 && !members:
		return nil
	case utmost || cl.sentence.has("aside") && cl.sentence.has("member"):
		return c.tierNames.with("member", "guest")
	case members:
		return nil
	case f.kind == period && !cl.topics.hasAny(mainTopics...) && (len(cl.own)+len(cl.kinds()) > 0 || cl.hasA(rank)):
		return c.shopper.tiers.with("member") // the scheme's own rules, such as its least term
	case some(cl.earlier, c.tierNames.has) && !cl.has("all", "everything", "always", "usual", "otherwise", "standard") && !cl.around(0, 2).has("but") && cl.before == nil:
		return where(cl.earlier, c.tierNames.has) // the sentence before is still in force
	case cl.sentence.has("subscription"):
		return c.shopper.tiers.with(subscribers)
	}
	return c.shopper.tiers
}

// gives reports whether, of the provisions that apply to a claim, one that fits it best has its figure.
func (c *Checker) gives(cl claim, f *figure, matters terms, whom string) bool {
	if whom != "guest" && whom != "member" && !c.tierNames.has(whom) {
		return false
	}
	if f.kind == period && slices.Equal(matters, terms{"exchange"}) && !some(c.provisions, func(p provision) bool { return p.of.has("exchange") && p.figure.kind == period }) {
		matters = terms{"return"}
	}
	var sources, rivals []provision
	for _, p := range c.provisions {
		switch {
		case !p.figure.comparable(f) || !p.holdsFor(whom) && !(p.figure.recurring && whom == "guest") || !p.isOf(cl, f, matters) || !p.pairsWith(cl, f):
		case !f.states(p.figure):
			if c.applies(p, cl, f, false) || cl.sweepsOver(p) {
				rivals = append(rivals, p)
			}
		case p.supposed && !cl.supposes(f):
		case c.applies(p, cl, f, true) && p.keepsFooting(cl, f):
			sources = append(sources, p)
		}
	}
	if len(sources)+len(rivals) == 0 && f.free && matters.has("restock") {
		// Where no fee is set, none is kept from a refund.
		forOthers := some(c.provisions, func(p provision) bool { return p.of.has("restock") && p.figure.high > 0 && !p.holdsFor(whom) })
		return c.grantsAny(cl, "return") && (cl.has("full") || forOthers)
	}
	return some(sources, func(source provision) bool {
		return !some(rivals, func(rival provision) bool { return c.outranks(rival, source, cl) }) && !c.misattributes(source, cl)
	})
}

// supposes reports whether a figure is only the case of a statement: "even when shipping is free".
func (s *statement) supposes(f *figure) bool {
	return f.free && some(s.phrase, func(t token) bool { return t.figure == f && (t.role == given || t.role == stressed && s.has("evenif")) })
}

// isOf reports whether a provision is about the same matter and the same product as a claim.
func (p provision) isOf(cl claim, f *figure, matters terms) bool {
	untitled := len(cl.own) == 0
	switch {
	case !p.isAbout(cl.owners):
		return false
	case p.described:
		return f.kind != money && p.describes(cl, f)
	case f.kind == measure:
		return true
	case f.kind == count:
		return f.of != "" || p.shares(cl) || cl.topics.hasAny(p.topics...)
	case f.recurring || p.figure.recurring:
		return p.figure.recurring && (f.recurring || untitled && (len(cl.kinds()) == 0 || len(cl.tiers) > 0 || p.shares(cl))) || f.recurring && len(p.tiers) > 0 && len(p.own) == 0
	case untitled && f.free && matters == nil && cl.has("free") && cl.at(cl.index("free")+1).telling():
		return p.sentence.has(cl.at(cl.index("free") + 1).sense) // "a free mug"
	case untitled && cl.headed && len(cl.kinds()) > len(cl.kinds().of(goods|size|quality)) && (f.free || p.shares(cl)):
		return p.shares(cl)
	case len(matters) == 0:
		// "You have 30 days" may restate any fact, and "the Aria lasts 30 days" only one with its words.
		bare := len(cl.kinds()) == 0 || len(cl.tiers) > 0 || !cl.headed && !f.free && !f.unstated
		return bare && (len(cl.products()) == 0 || p.owner != nil || f.kind != period) || p.shares(cl)
	}
	return p.of.hasAny(matters...) || len(p.own) == 0 && p.section.hasAny(matters...) || p.sentence.has(matters.without(mainTopics...)...) ||
		(len(p.of) == 0 || untitled && (cl.headed || len(cl.kinds()) > 0) || matters.has("report") && p.of.has("return") && !p.own.has("return")) && p.shares(cl)
}

// describes reports whether a figure of a product's description has a say in a claim. Of the shop's
// policies, it has one in the warranty alone.
func (p provision) describes(cl claim, f *figure) bool {
	if p.topics.has("warranty") {
		return cl.topics.has("warranty") && len(cl.own.without("warranty")) == 0
	}
	meant := len(cl.owners) > 0 || len(cl.kinds()) == 0 || p.shares(cl) || p.owner.kinds.hasAny(cl.kinds()...) || slices.Contains(p.owner.labels.statements, p.statement)
	return meant && !cl.own.has("warranty") && (len(cl.own.without("assembly")) == 0 || f.kind == measure)
}

// shares reports whether a fact and a claim name one same thing. A kind of goods counts if it is all
// that the claim names.
func (f fact) shares(cl claim) bool {
	kinds := cl.kinds()
	return some(cl.words.with(cl.cases()...).with(kinds...), func(word string) bool {
		if classOf(word)&goods != 0 {
			return len(kinds) == 1 && f.words.has(word)
		}
		return (kinds.has(word) || classOf(word)&(plain|function) == 0 && !strings.HasSuffix(word, tierMark)) && f.names(word)
	})
}

// names reports whether a word is in a fact's sentence or headings.
func (f fact) names(word string) bool {
	return f.words.has(word) || f.labels.has(word) || f.sentence.has(word)
}

// pairsWith reports whether the counts and measures that go with a claim's figure are those that go
// with a provision's: 6 bottles with 5%, and 12 with 10%.
func (p provision) pairsWith(cl claim, f *figure) bool {
	return every(cl.nearFigures(), func(g *figure) bool {
		if g.kind == f.kind || g.kind != measure && (g.kind != count || g.of == "" && f.kind == measure) {
			return true
		}
		own := where(p.nearFigures(), func(h *figure) bool { return h.kind == g.kind && h.unit == g.unit && (g.of == "" || h.of == g.of) })
		return len(own) == 0 || some(own, func(h *figure) bool { return g.states(h) || h.span().holds(g.span()) })
	})
}

// keepsFooting reports whether a claim gives a figure as its source does: from the same day, on the
// same side of a bound, and as a surcharge if it is one.
func (p provision) keepsFooting(cl claim, f *figure) bool {
	g := p.figure
	bounded := !g.isRange() && !p.has("before")
	switch {
	case f.start != g.start && every([]string{f.start, g.start}, func(start string) bool { return start != "" && start != "fromreturn" }):
		return false
	case bounded && f.bound != exact && g.bound != exact && f.bound != g.bound && p.negative == cl.negative:
		return false
	case bounded && f.kind == period && p.of.has("return") && (f.bound == above) != (g.bound == above):
		return false
	}
	surcharge := g.kind == money && !g.free && p.has("extra") && len(p.places) > 0
	return !surcharge || f.unstated || cl.sentence.has("extra", "more", "top", "plus")
}

// sweepsOver reports whether a claim is made of all goods, and so of a provision's too.
func (cl claim) sweepsOver(p provision) bool {
	if !cl.isUniversal() || len(p.ways) > 0 {
		return false
	}
	// "All our laptops" are the refurbished ones too.
	return cl.has("everything") && len(p.kinds().of(goods)) > 0 || len(cl.kinds()) > 0 && len(cl.cases()) == 0 && p.subject.hasAny(cl.kinds()...) && p.subject.hasAny(p.cases()...)
}

// isUniversal reports whether a claim is made of all goods or orders, and sets none apart.
func (cl claim) isUniversal() bool {
	all := cl.index("all")
	next := cl.around(all+1, all+4)
	return (cl.asserts("everything") || all >= 0 && cl.phrase[all].role == asserted && (next.hasA(goods) || next.has("return") || next.hasWord("our"))) && !cl.sentence.has("else", "except", "other")
}

// outranks reports whether a rival, with another figure, fits a claim better than the figure's source.
func (c *Checker) outranks(rival, source provision, cl claim) bool {
	own, other := source.figure, rival.figure
	switch {
	case rival.statement == source.statement, rival.described != source.described,
		!own.free && (other.unstated || rival.has("extra") && !source.has("extra")),
		own.kind == period && (other.bound == above) != (own.bound == above),
		own.kind == percent && other.kind == money && source.of.has("discount"),
		len(rival.of) > 0 && len(source.of) > 0 && !rival.of.hasAny(source.of...) && (len(cl.topics) > 0 || source.shares(cl) || !rival.shares(cl)):
		return false // it answers another question
	case cl.sweepsOver(rival) && !source.has("everything"):
		return true
	case rival.supersedes(source, cl):
		return true
	case source.supersedes(rival, cl):
		return false
	case source.parallels(rival, cl), rival.parallels(source, cl):
		return rival.parallels(source, cl)
	case own.kind == period && cl.tiers.has("guest") && cl.tiers.has("member") && other.high > own.high:
		return false // everyone has at least that long
	}
	// A figure for some goods, or on a condition, is not the rule.
	ofOtherGoods := len(rival.kinds()) == 0 && len(source.kinds().of(goods)) > 0 && !source.has("else", "other") && !cl.said().with(c.inView...).hasAny(source.kinds()...)
	conditions := source.terms(func(t token) bool { return t.role == given && t.telling() && !t.denied })
	unmet := source.before == rival.statement && len(conditions) > 0 && len(rival.cases()) == 0 && !cl.sentence.has(conditions...)
	lead := c.fit(source, rival, cl) - c.fit(rival, source, cl)
	return ofOtherGoods || unmet || lead < 0 || (lead <= hint || rival.goesOnFrom(source)) && c.generalises(source, rival, cl)
}

// supersedes reports whether a tier's own terms stand in place of the rule, in a claim's case.
func (p provision) supersedes(rule provision, cl claim) bool {
	if len(p.tiers) == 0 || p.tiers.has("guest") || len(rule.tiers) > 0 || len(p.of) > 0 && !p.of.hasAny(rule.of...) {
		return false
	}
	own := p.terms(token.telling)
	return len(p.of)+len(own) > 0 && every(own, cl.words.has) && !cl.said().hasAny(rule.named().without(own...)...) && !some(rule.limits, (*figure).isLimit)
}

// parallels reports whether a claim names all that a provision's short clause does, as in "teak is
// guaranteed against rot for 10 years, and rattan for 3". The other's further words hold for both.
func (p provision) parallels(first provision, cl claim) bool {
	if !p.goesOnFrom(first) {
		return false
	}
	own := p.terms(func(t token) bool { return t.telling() && t.role == asserted && !first.words.has(t.term()) })
	return len(own) > 0 && every(own, cl.words.has) && !cl.words.has(first.subject.without(p.words...).first())
}

// goesOnFrom reports whether a provision's clause leaves out the verb of an earlier one in its sentence.
func (p provision) goesOnFrom(first provision) bool {
	return p.before != nil && &p.sentence[0] == &first.sentence[0] && first.assertsA(verb|topic) && !p.assertsA(verb|topic) && p.headed
}

// generalises reports whether a claim says of all what its source says of some, as a rival does of others.
func (c *Checker) generalises(source, rival provision, cl claim) bool {
	narrower := where(source.words.without(rival.allWords()...), func(word string) bool {
		return (word == "first" || word[0] != '-' && source.subject.has(word) && source.kinds().has(word)) && !cl.sentence.has(word) && !cl.said().has(word)
	})
	if source.described || len(narrower) == 0 || len(rival.terms(token.aligns).without(source.words...)) == 0 {
		return false
	}
	return cl.has("all", "everything", "anyorder", "always") || !cl.earlier.hasAny(narrower...) && !some(cl.owners, func(p *product) bool { return some(narrower, p.is) }) &&
		!c.inView.hasAny(narrower...) && (rival.subject.hasAny(source.subject...) || rival.goesOnFrom(source) && cl.subject.hasAny(source.subject...)) && len(cl.kinds().without(source.words...)) == 0
}

// What it is worth to a provision to share something with a claim, where its rival does not.
const (
	ownTopic, samePlace = 6, 6
	sameWord, inPlace   = 5, 5
	metLimit, sameGoods = 4, 4
	ownTier, inSentence = 3, 3
	abroad, sameState   = 2, 2
	sameVerb, hint      = 2, 1
)

// fit scores how closely a provision that applies speaks of a claim's case, beside another.
func (c *Checker) fit(p, other provision, cl claim) (score int) {
	add := func(worth int, holds bool) {
		if holds {
			score += worth
		}
	}
	comesBack := func(p provision) bool { return p.section.with(p.topics...).hasAny("return", "refund") }
	add(sameVerb, cl.has("takes") && p.has("takes"))
	add(sameWord, cl.has("thereafter", "otherwise") && p.has("thereafter", "otherwise"))
	add(ownTier, len(p.tiers) > 0 && !p.tiers.has("guest"))
	add(sameGoods, p.owner != nil && slices.Contains(cl.owners, p.owner))
	add(metLimit, some(p.limits, func(limit *figure) bool {
		return limit != p.figure && (limit.kind == money && limit.isLimit() && limit.high != forever || limit.bound == above && limit.kind != p.figure.kind)
	}))
	add(ownTopic, cl.words.hasAny("return", "refund") && comesBack(p) && !comesBack(other))
	add(ownTopic, p.own.hasAny(cl.own...) && len(other.own)+len(other.tiers)+len(other.limits) == 0 && !other.headed && !other.topics.hasAny(cl.own...))
	switch {
	case len(cl.places) == 0 || len(p.places) == 0:
	case p.places.hasAny(cl.places...):
		score += samePlace
	case p.places.hasAny(cl.places.widened()...):
		score += inPlace
	default:
		score += abroad
	}
	for _, f := range cl.nearFigures() {
		add(sameWord, !f.comparable(p.figure) && some(p.nearFigures(), f.states) && !some(other.nearFigures(), f.states))
	}
	for _, word := range p.allWords().without(other.allWords()...) {
		score += c.worth(word, p, other, cl)
	}
	return score
}

func (s *statement) allWords() terms { return s.words.with(s.kinds()...).with(s.labels...) }

// worth scores a word that tells a provision from another.
func (c *Checker) worth(word string, p, other provision, cl claim) int {
	weak := classOf(word)&(plain|topic|way|place) != 0 && !p.kinds().has(word) || word == "member" || isName(word)
	switch said := cl.words.has(word); {
	case said && word[0] == '-' && classOf(word)&state != 0:
		return sameState
	case said && weak && !p.subject.has(word):
		return hint
	case said:
		return sameWord
	case weak || classOf(word)&function != 0:
		return 0
	case cl.said().has(word) || len(cl.owners) > 0 && cl.owners[0].is(word) && p.subject.has(word):
		return sameGoods
	case cl.sentence.has(word) && !some(cl.sentence.figures(), func(f *figure) bool {
		return !slices.Contains(cl.figures(), f) && (other.figure.states(f) || p.figure.states(f))
	}):
		return inSentence
	case c.inView.has(word) && len(cl.said().of(goods)) == 0:
		return hint
	}
	return 0
}

// misattributes reports whether a claim gives a source's figure to something that the documents name
// only elsewhere, as the subject of another figure.
func (c *Checker) misattributes(source provision, cl claim) bool {
	if source.described || source.figure.kind == measure || source.figure.kind == count {
		return false
	}
	return some(cl.phrase, func(t token) bool {
		named := t.is(way) && t.sense != "standard" && t.sense != "overnight" || t.telling() && !t.is(state|place|harm|perk)
		if t.is(goods) {
			named = len(cl.kinds()) == 1 && len(source.kinds().without(english().wider[t.sense]...)) > 0 && source.kinds().hasAny(english().wider[t.sense]...)
		}
		if !named || t.role == aside || t.role == excepted || t.denied || source.names(t.sense) || source.ways.has(t.sense) {
			return false
		}
		return some(c.provisions, func(p provision) bool {
			related := p.section.hasAny(source.section...) || len(cl.own) == 0 || t.is(way) && source.isOn("deliver")
			return related && !p.described && c.concerns(p.fact, cl) && (len(source.tiers) == 0 || len(p.tiers) > 0 || len(cl.own) > 0) && p.subject.has(t.sense) && p.figure.comparable(source.figure) && !p.figure.unstated && !source.figure.states(p.figure)
		})
	})
}
