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
	forAll := func(cl claim) bool {
		return every(c.tiersOf(cl), func(name string) bool {
			return every(cl.apart(), func(one claim) bool { return c.gives(one, f, matters, name) })
		})
	}
	return forAll(cl) || some(c.tiersMeant(cl, f), func(name string) bool { return forAll(cl.forTier(name)) })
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
		case !p.figure.comparable(f) || !p.holdsFor(whom) && (!p.figure.recurring || whom != "guest") || !p.isOf(cl, f, matters) || !p.pairsWith(cl, f):
		case !f.states(p.figure):
			if c.applies(p, cl, f, false) {
				rivals = append(rivals, p)
			}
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
		return !some(rivals, func(rival provision) bool { return c.outranks(rival, source, cl) })
	})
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
	return every(cl.figures(), func(g *figure) bool {
		if g.kind == f.kind || g.kind != measure && (g.kind != count || g.of == "" && f.kind == measure) {
			return true
		}
		own := where(p.figures(), func(h *figure) bool { return h.kind == g.kind && h.unit == g.unit && (g.of == "" || h.of == g.of) })
		return len(own) == 0 || some(own, func(h *figure) bool { return g.states(h) || h.span().holds(g.span()) })
	})
}

// keepsFooting reports whether a claim gives a figure as its source does.
func (p provision) keepsFooting(cl claim, f *figure) bool {
	return p.keepsStart(f) && p.keepsSide(cl, f) && p.keepsSurcharge(cl, f)
}

// keepsStart reports whether a period is counted from the same day as its source.
func (p provision) keepsStart(f *figure) bool {
	return f.start == p.figure.start || some([]string{f.start, p.figure.start}, func(start string) bool { return start == "" || start == "fromreturn" })
}

// keepsSide reports whether a claim is on the same side of a bound as its source.
func (p provision) keepsSide(cl claim, f *figure) bool {
	g := p.figure
	switch {
	case g.isRange() || p.has("before"):
		return true
	case f.bound != exact && g.bound != exact && f.bound != g.bound && p.negative == cl.negative:
		return false
	}
	return f.kind != period || !p.of.has("return") || (f.bound == above) == (g.bound == above)
}

// keepsSurcharge reports whether what a source adds for some places is given as an addition.
func (p provision) keepsSurcharge(cl claim, f *figure) bool {
	surcharge := p.figure.kind == money && !p.figure.free && p.has("extra") && len(p.places) > 0 && p.of.has("deliver")
	return !surcharge || f.unstated || cl.sentence.has("extra", "more", "top", "plus", "besides", "still")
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
	}
	// A figure for some goods, or on a condition, is not the rule.
	ofOtherGoods := len(rival.kinds()) == 0 && len(source.kinds().of(goods)) > 0 && !source.has("else", "other") && !cl.said().with(c.inView...).hasAny(source.kinds()...)
	conditions := source.terms(func(t token) bool { return t.role == given && t.telling() && !t.denied })
	unmet := source.before == rival.statement && len(conditions) > 0 && len(rival.cases()) == 0 && !cl.sentence.has(conditions...)
	return ofOtherGoods || unmet || c.fit(source, rival, cl) < c.fit(rival, source, cl)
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
	for _, f := range cl.figures() {
		add(sameWord, !f.comparable(p.figure) && some(p.figures(), f.states) && !some(other.figures(), f.states))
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
