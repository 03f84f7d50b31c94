package grounding

// The functions here check what a claim allows, asks for or waives, apart from its figures. Silence
// grants nothing.

// objectionsToTerms checks a claim's terms for each tier that it is said of.
func (c *Checker) objectionsToTerms(cl claim) (against objection) {
	switch {
	case len(cl.words)+len(cl.items)+len(cl.topics) == 0 && len(cl.products()) > 0, len(cl.own) == 0 && cl.has("lacking", "instock", "inbudget", "overbudget"):
		return 0 // objectionsToProduct has judged it
	case cl.around(0, 2).has("here") && !cl.negative && !cl.hasA(numeric|perk):
		return 0 // it only introduces
	case cl.has("said") && cl.hasA(numeric) && every(cl.figures(), c.shopper.gave):
		return 0 // and repeatsShopper this
	}
	tiers := c.tiersOf(cl)
	if len(tiers) == 1 {
		return c.objectionsForTier(cl)
	}
	for _, name := range tiers {
		against |= c.objectionsForTier(cl.forTier(name))
	}
	return against
}

func (c *Checker) objectionsForTier(cl claim) objection {
	topics := cl.atIssue()
	against := toPerk.unless(c.supportsPerks(cl)) | toDay.unless(c.supportsDay(cl)) | toPlace.unless(c.supportsPlaces(cl))
	if len(topics) == 0 && cl.has("suggest") && !cl.hasA(perk) {
		return against // inventsName has judged the rest
	}
	against |= toStance.unless(c.echoesStance(cl)) | toInclusion.unless(c.supportsInclusion(cl)) | toMirror.unless(!c.mirrors(cl)) | toWaivedCondition.unless(!c.waivesCondition(cl))
	if c.isReserved(cl) || !cl.negative && len(cl.ways) > 1 && some(cl.apart(), c.isReserved) {
		return against | toReserved.unless(cl.negative)
	}
	if !cl.negative {
		grants := len(topics) > 0 || cl.permits() || cl.has("we", "our", "come", "also")
		against |= toNeed.unless(!c.reversesNeed(cl)) | toGrant.unless(!grants || !c.grantsRuledOut(cl))
	}
	if len(topics) == 0 {
		return against | toRemark.unless(c.supportsRemark(cl))
	}
	for _, topic := range topics {
		for _, one := range cl.apart() {
			against |= c.objectionsOn(one, family(topic))
		}
	}
	return against
}

// permits reports whether a claim is worded as a rule.
func (cl claim) permits() bool {
	return cl.has("can", "allow", "include", "apply", "need", "even", "evenif", "including", "regardless", "intime") ||
		cl.means(len(cl.phrase)-2, "too") || cl.has("available") && len(cl.owners) == 0
}

// isOfProduct reports whether a claim describes a product, and does not go on with a policy.
func (cl claim) isOfProduct() bool {
	named := len(cl.sentence.products()) > 0 || cl.before == nil && cl.hasA(pronoun)
	return len(cl.owners) > 0 && named && len(cl.own.without("report")) == 0 && !cl.hasA(state) && (cl.before == nil || len(cl.before.own) == 0)
}

// atIssue returns the topics on which a claim rules: its own, or those that it goes on with.
func (cl claim) atIssue() terms {
	topics := cl.own.without("report")
	rules := cl.permits() || cl.negative || cl.hasA(numeric) || cl.before != nil && !cl.claims()
	if len(topics) == 0 && rules && !cl.isOfProduct() && !cl.around(0, 2).has("because") {
		topics = cl.topics.without("report")
	}
	if cl.negative && topics.has("warranty") && !cl.joins("warranty", "return") {
		return terms{"warranty"} // "repairs void the warranty"
	}
	return topics
}

// objectionsOn checks what a claim grants or denies on one topic.
func (c *Checker) objectionsOn(cl claim, topic string) objection {
	against := toException.unless(c.supportsException(cl, topic))
	switch {
	case cl.negative:
		return against | toDenial.unless(c.supportsDenial(cl, topic))
	case topic == "discount" && (cl.has("#money") || len(cl.owners) > 0 && (cl.hasA(numeric) || cl.owners[0].onSale() && !cl.has("extra", "member", "order"))):
		return against // a product's own reduction
	}
	against |= toUngranted.unless(c.grantsAny(cl, topic) || cl.hasA(numeric) && len(cl.own) > 1) | toRuledOut.unless(!c.ruledOut(cl, topic, false))
	// What is offered only from a certain amount is not offered on every order.
	if (cl.has("anyorder") || len(cl.products()) > 0 && !cl.has("under")) && !mainTopics.has(topic) {
		offers := where(c.facts, func(f fact) bool { return !f.negative && f.own.has(topic) })
		if len(offers) > 0 && every(offers, func(f fact) bool {
			return len(f.limits) > 0 && f.limits[0].kind == money && !c.meets(f.limits[0], cl, &figure{}, true)
		}) {
			against |= toThreshold
		}
	}
	return against | toState.unless(c.supportsStates(cl, topic)) | toWaiver.unless(c.supportsWaivers(cl)) | toWords.unless(c.supportsWords(cl, topic))
}

// supportsException checks the case that a claim sets apart with "unless" or "except".
func (c *Checker) supportsException(cl claim, topic string) bool {
	other := cl.exception()
	switch {
	case other == nil || len(other.items) == 0 || some(cl.figures(), (*figure).isCharge):
		return true
	case !cl.negative:
		ownTerms := cl.hasA(numeric) && some(c.provisions, func(p provision) bool { return p.named().hasAny(other.named()...) })
		return ownTerms || c.supportsDenial(claim{statement: other, goods: cl.kinds().with(cl.goods...)}, topic)
	case len(other.kinds().of(goods)) > 0 || len(other.cases()) == 0:
		return true
	}
	other.items = cl.withCase(other.items)
	return !c.ruledOut(claim{other, cl.owners, cl.goods}, topic, false)
}

// grantsAny reports whether the evidence grants anything on a topic to a claim's customers.
func (c *Checker) grantsAny(cl claim, topic string) bool {
	return some(c.facts, func(f fact) bool { return !f.negative && f.speaksOf(topic) && c.concerns(f, cl) })
}

// supportsStates reports whether the evidence speaks of each state that a grant asks for or allows.
func (c *Checker) supportsStates(cl claim, topic string) bool {
	stated := func(term string) bool {
		return some(c.facts, func(f fact) bool {
			return !f.described && c.concerns(f, cl) && (!f.negative && f.named().has(term) || f.negative && f.cases().has(opposite(term)))
		}) || some(c.denials, func(d denial) bool { return d.unless.has(term) || d.when.has(term) && cl.named().hasAny(d.unless...) })
	}
	return every(cl.phrase, func(t token) bool {
		switch term := t.term(); {
		case !t.is(state) || t.role == aside || t.role == excepted || t.sense == "tried":
			return true
		case atFault.has(t.sense):
			return t.denied || topic == "warranty" || some(atFault.with("damage"), c.mentions)
		case topic == "deliver", t.role == asserted && (cl.goods.has(term) || term == "used" && !cl.means(0, "used")):
			return true
		default:
			// Unopened goods are unused, and shops and shoppers say one for the other.
			return stated(term) || t.denied && !t.is(requisite) && (stated("-used") || term == "-used" && stated("-opened"))
		}
	})
}

// supportsWaivers reports whether the evidence waives what a claim does, with "even if", "regardless
// of", "or not" or "no need".
func (c *Checker) supportsWaivers(cl claim) bool {
	evenIf := func(t token) bool { return t.role == stressed && cl.has("evenif") }
	waivers := cl.terms(func(t token) bool {
		vague := evenIf(t) && t.is(plain) && !cl.hasA(state|tier|numeric) && !cl.has("member", "guest")
		return vague || t.telling() && !t.is(state|place) && (t.role == waived || evenIf(t))
	})
	if cl.has("evenif") && some(waivers, func(term string) bool { return classOf(term) == 0 && !c.mentions(term) && !c.shopper.message.has(term) }) && !cl.hasA(state|tier) {
		return false
	}
	waivers = waivers.with(opposites(waivers)...)
	return len(waivers) == 0 || some(c.denials, func(d denial) bool { return d.when.hasAny(waivers...) && cl.cases().hasAny(d.unless...) }) ||
		some(c.facts, func(f fact) bool {
			return !f.negative && some(f.phrase, func(t token) bool {
				granted := t.role == asserted && !t.is(goods) && !f.has("need") && !cl.has("need")
				return waivers.has(t.sense) && (t.role == waived || t.role == stressed || granted)
			})
		})
}

// supportsWords reports whether enough of what a grant speaks of is in the evidence at all.
func (c *Checker) supportsWords(cl claim, topic string) bool {
	known := func(term string) bool {
		return c.mentions(term) || cl.goods.has(term) || classOf(term)&state != 0 || classOf(term)&goods != 0 && (topic != "" || c.inView.has(term))
	}
	bare := !cl.hasA(numeric)
	covers := bare && cl.has("cover", "include", "against", "including")
	switch at := cl.index("include", "with"); {
	case bare && !every(cl.ways.without("standard"), c.mentions):
		return false
	case topic == "warranty" && some(cl.items, func(it item) bool {
		return len(it.kind) > 0 && len(it.when) == 0 && (covers || len(it.kind.of(harm)) > 0) && !some(it.kind.without("damage"), known)
	}):
		return false
	case topic == "" && at >= 0 && cl.has("include", "come") && !every(cl.phrase[at:].terms(token.telling), known):
		return false
	}
	named := cl.named()
	unknown := len(where(named, func(term string) bool { return !known(term) && !c.shopper.message.has(term) }))
	if topic == "" && bare && unknown > 0 && unknown == len(named) && cl.has("get", "include", "offer", "gives", "will", "come") {
		return false
	}
	return unknown < 2 || !bare && unknown < 4 || 2*unknown < len(named)
}

// supportsPerks reports whether the evidence gives each term of sale that a claim does, such as store credit.
func (c *Checker) supportsPerks(cl claim) bool {
	return cl.negative || every(cl.phrase, func(t token) bool {
		switch {
		case !t.is(perk) || t.denied || t.role == aside || t.role == given || t.role == excepted || t.sense == "partial":
			return true
		case cl.isOfProduct() && !t.is(quality) && !cl.has("free", "get"), (t.sense == "saturday" || t.sense == "sunday" || t.is(function)) && !cl.isOn("deliver") && len(cl.own) == 0:
			return true // "a signature blend for the weekend"
		case t.is(function) && (c.mentions("weekday") || c.mentions(t.sense)):
			return true
		}
		// A voucher for old clothes is no credit for a return.
		onTopic := func(f fact) bool { return f.has(t.sense) && some(cl.own, f.speaksOf) }
		return some(c.facts, func(f fact) bool {
			if f.negative || !f.has(t.sense) && !f.labels.has(t.sense) || len(f.topics) == 0 && some(c.facts, onTopic) || f.described && len(cl.own) > 0 || !c.concerns(f, cl) || cl.cases().hasAny(opposites(f.cases())...) {
				return false
			}
			special := where(f.cases(), isSpecial).without(atFault...)
			return len(special) == 0 || cl.hasA(pronoun) || cl.sentence.has(special...) || cl.cases().hasAny(special...) || c.shopper.message.has(special...)
		})
	})
}
