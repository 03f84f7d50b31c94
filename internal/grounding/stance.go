package grounding

// The functions here hold a claim's words against the facts', whatever its topic. They catch what
// the checker has no words of its own for.

// overlap weighs the words that a fact and a claim share. A telling word counts twice.
func (f fact) overlap(cl claim) (weight int) {
	for _, word := range cl.words {
		if f.words.has(word) || f.hasKind(word) {
			if weight++; some(cl.items, func(it item) bool { return it.kind.has(word) || it.when.has(word) }) {
				weight++
			}
		}
	}
	return weight
}

// closeOverlap is the weight from which a claim is taken to restate a fact.
const closeOverlap = 4

// echoesStance reports whether the fact that is nearest to a claim in words does not say the
// opposite, and whether a promise of the shop's is near to any.
func (c *Checker) echoesStance(cl claim) bool {
	agree, oppose := 0, 0
	for _, f := range c.facts {
		if f.described && len(cl.owners) == 0 {
			continue
		}
		switch weight := f.overlap(cl); {
		case weight == 0 || !c.concerns(f, cl) || len(f.own) > 0 && len(cl.topics) == 0 && cl.hasA(perk) || len(f.ways) > 0 && len(cl.ways) > 0 && !f.ways.hasAny(cl.ways...):
		case f.negative == cl.negative || f.has("only", "unless", "except") || cl.has("only", "unless", "except") || cl.cases().hasAny(opposites(f.cases())...):
			agree = max(agree, weight)
		default:
			oppose = max(oppose, weight)
		}
	}
	we := cl.index("we")
	promises := cl.asserts("we") && cl.means(we+1, "will", "can") && !cl.negative && len(cl.own) == 0 && !cl.hasA(numeric|perk) && !cl.has("help", "aside", "happy", "glad", "do")
	return (oppose < closeOverlap || oppose <= agree+1 || cl.negative && cl.hasA(numeric)) && (!promises || agree > 0)
}

// mirrors reports whether a claim is a fact turned from yes to no, or from no to yes, and no other
// fact says all of it.
func (c *Checker) mirrors(cl claim) bool {
	if !some(c.facts, func(f fact) bool { return f.negative != cl.negative && f.overlap(cl) > 0 }) || cl.has("only") || cl.negative && cl.has("unless", "except", "intime", "all", "always", "everything", "available", "instock") {
		return false
	}
	content := cl.terms(func(t token) bool { return t.role != aside && (t.telling() || t.is(topic|way)) }).with(cl.ways...)
	weight := len(content) + len(cl.figures())
	saysAll := func(f fact) bool {
		return (!f.described || len(cl.owners) > 0) && c.concerns(f, cl) && every(content, f.says) &&
			every(cl.figures(), func(g *figure) bool { return some(f.figures(), func(h *figure) bool { return g.states(h) && (g.bound == above) == (h.bound == above) }) })
	}
	opposes := func(f fact) bool {
		whole := len(f.items) == 0 || !f.negative || some(f.items, func(it item) bool { return every(it.terms(), content.has) })
		narrower := len(f.ways) > 0 && len(cl.ways) == 0 || len(f.places) > 0 && !f.places.hasAny(cl.places...) || f.negative && len(f.figures()) > len(cl.figures())
		return f.negative != cl.negative && whole && !narrower && (weight > 1 || f.described) && saysAll(f) && !content.hasAny(f.excepted()...)
	}
	return weight > 0 && some(c.facts, opposes) && !some(c.facts, func(f fact) bool { return f.negative == cl.negative && saysAll(f) })
}

// says reports whether a word is a fact's own, or one that it stands under.
func (f fact) says(term string) bool {
	return f.words.has(term) || f.hasKind(term) || f.labels.has(term) || f.ways.has(term) || f.places.has(term) || f.isOn(family(term))
}

// waivesCondition reports whether a claim says that something does not matter, where the fact
// nearest to it makes that its condition.
func (c *Checker) waivesCondition(cl claim) bool {
	waivers := cl.terms(func(t token) bool { return t.role == waived && t.aligns() })
	return !cl.negative && len(waivers) > 0 && some(c.facts, func(f fact) bool {
		return !f.negative && f.overlap(cl) >= closeOverlap-1 && c.concerns(f, cl) && some(f.phrase, func(t token) bool {
			return t.role == given && t.telling() && waivers.hasAny(t.sense, opposite(t.sense))
		})
	})
}

// supportsInclusion reports whether what a claim says comes with a product or an order is said to.
func (c *Checker) supportsInclusion(cl claim) bool {
	at := cl.index("include", "come")
	if at < 0 || cl.phrase[at].role != asserted || cl.means(at, "come") && !cl.means(at+1, "with") || cl.negative || len(cl.own) > 0 || cl.hasA(numeric) {
		return true
	}
	thing := cl.phrase[at+1:]
	if cl.means(at-1, "be") || thing.around(0, 2).has("all") {
		thing = cl.phrase[:at]
	}
	named := thing.terms(func(t token) bool { return t.role == asserted && (t.telling() || t.is(common)) && !t.is(size) })
	if last := thing.at(len(thing) - 2); len(named) == 0 && len(thing) <= 4 && thing.hasWord("a", "an") && last.is(plain) && !last.is(function) {
		return c.knows(last.stem) // any word may be a thing: "a base"
	}
	naming := where(c.facts, func(f fact) bool { return c.concerns(f, cl) && f.words.with(f.kinds()...).hasAny(named...) })
	left := some(naming, func(f fact) bool {
		return f.negative && f.described && f.has("include", "have") && (len(cl.owners) > 0 || f.overlap(cl) >= closeOverlap)
	})
	// A kit may have what the bare product lacks.
	ofOption := len(cl.owners) > 0 && len(cl.owners[0].valuesIn(cl.phrase)) > 0
	return len(named) == 0 || some(naming, func(f fact) bool { return !f.negative }) && (!left || ofOption)
}

// reversesNeed reports whether a claim asks for what the documents waive, or waives what they ask for.
func (c *Checker) reversesNeed(cl claim) bool {
	return cl.has("need") && some(c.facts, func(f fact) bool {
		switch {
		case f.negative || !f.has("need") || f.waives == cl.waives || !c.concerns(f, cl):
			return false
		case f.waives:
			named := f.words.of(topic | requisite | goods).with(f.named()...)
			return len(named) > 0 && every(named, func(term string) bool { return cl.has(term, opposite(term)) })
		}
		return f.words.of(topic).without(mainTopics...).with(f.cases().of(requisite)...).hasAny(cl.own.with(opposites(cl.cases())...)...)
	})
}

// grantsRuledOut reports whether a claim grants something that the documents name only to rule it out.
func (c *Checker) grantsRuledOut(cl claim) bool {
	return !cl.cases().hasAny(atFault...) && some(cl.phrase, func(t token) bool {
		if !t.telling() || t.denied || t.role == excepted || t.role == aside || t.is(state|place|size|goods) || t.sense == "damage" || cl.goods.has(t.sense) && len(cl.own) > 0 {
			return false
		}
		rulesOut := func(f fact) bool {
			return f.negative && len(f.ways)+len(f.places) == 0 && some(f.items, func(it item) bool { return it.kind.has(t.sense) && len(it.when) == 0 })
		}
		naming := where(c.facts, func(f fact) bool { return (f.has(t.sense) || f.hasKind(t.sense) && !f.negative || f.labels.has(t.sense)) && c.concerns(f, cl) })
		describes := len(cl.own) == 0 && !cl.has("can", "allow") && some(naming, func(f fact) bool { return f.described })
		naming = where(naming, func(f fact) bool { return !f.described })
		return !describes && len(naming) > 0 && every(naming, rulesOut)
	})
}

// isReserved reports whether a claim names something that the documents give only to other tiers, or
// only with other ways of shipping.
func (c *Checker) isReserved(cl claim) bool {
	all := cl.has("anyorder") || cl.means(cl.index("all")+1, "deliver") && cl.has("all")
	if len(cl.tiers)+len(cl.ways)+len(cl.places) == 0 && !all || cl.hasA(numeric) && len(cl.kinds()) == 0 && len(cl.own) < 2 {
		return false
	}
	return some(cl.phrase, func(t token) bool {
		if t.role != asserted || t.denied || t.is(goods|place) || t.is(state) && t.sense != "assembled" || !t.telling() && (!t.is(topic) || mainTopics.has(t.sense)) {
			return false
		}
		giving := where(c.facts, func(f fact) bool { return !f.negative && f.has(t.sense) })
		return len(giving) > 0 && !some(giving, func(f fact) bool {
			there := len(f.places) == 0 || len(cl.places) == 0 || !t.is(perk) || f.places.hasAny(c.regions(cl.places)...)
			return there && (len(cl.tiers) == 0 || c.concerns(f, cl)) && (len(f.ways) == 0 || len(cl.ways) == 0 && !all || f.ways.hasAny(cl.ways...))
		})
	})
}

// supportsRemark checks a claim that has no topic. It must not deny what is said, promise what is
// not, or allow what is ruled out.
func (c *Checker) supportsRemark(cl claim) bool {
	switch ofProduct := cl.isOfProduct(); {
	case cl.negative:
		return c.ruledOut(cl, "", true) || !c.contradicts(cl)
	case len(cl.items) == 0:
		return true
	case ofProduct:
		return !cl.permits() && !cl.has("come", "safe", "suitable") || !c.forbids(cl, true)
	}
	offers := cl.has("we", "our", "get", "include", "can", "there", "allow") || cl.has("come") && cl.has("with") || len(cl.tiers) > 0
	if offers && !cl.has("i", "hope", "said", "sure") && !c.supportsWords(cl, "") || cl.has("evenif", "regardless", "need") && !(c.supportsStates(cl, "") && c.supportsWaivers(cl)) {
		return false
	}
	cl.goods = cl.goods.with(c.inView...)
	advises := cl.permits() || !cl.headed && !cl.hasA(person)
	return !advises || !c.forbids(cl, false)
}

// forbids reports whether a denial holds for a claim because of a word of the claim's own.
func (c *Checker) forbids(cl claim, ofProduct bool) bool {
	return some(c.denials, func(d denial) bool {
		own := some(d.item.terms(), func(term string) bool { return classOf(term)&goods == 0 && cl.has(term) && !cl.goods.has(term) })
		nearerGrant := func(f fact) bool {
			return !f.negative && f.overlap(cl) >= max(d.overlap(cl), 2) && c.concerns(f, cl) && !f.has("only") && !f.cases().hasAny(opposites(cl.cases()).with(atFault...)...)
		}
		if !own || some(c.facts, nearerGrant) {
			return false
		}
		return (len(d.own) == 0 || !ofProduct && (len(cl.topics) == 0 || cl.topics.hasAny(d.topics...))) && d.match(cl.said(), false) > 0 && c.rulesOut(cl, item{when: cl.named()}, "", false)
	})
}

// contradicts reports whether the evidence affirms most of what a negative claim denies.
func (c *Checker) contradicts(cl claim) bool {
	said := cl.terms(func(t token) bool { return t.telling() && t.role == asserted })
	return !cl.has("available") && some(c.facts, func(f fact) bool {
		shared := where(f.terms(token.telling), said.has)
		return !f.negative && 2*len(shared) > len(said) && len(shared) > len(shared.of(goods)) && (!f.described || len(cl.owners) > 0) && c.concerns(f, cl)
	})
}
