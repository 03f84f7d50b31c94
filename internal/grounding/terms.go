package grounding

// The functions here check what a claim allows, asks for or waives, apart from its figures. Silence
// grants nothing.

// examineTerms checks a claim's terms for each tier that it is said of.
func (c *Checker) examineTerms(found *finding) {
	cl := found.claim
	switch {
	case len(cl.words)+len(cl.items)+len(cl.topics) == 0 && len(cl.products()) > 0, len(cl.own) == 0 && cl.has("lacking", "instock", "inbudget", "overbudget"):
		// examineProducts has judged it.
	case cl.around(0, 2).has("here") && !cl.negative && !cl.hasA(numeric|perk):
		// It only introduces.
	default:
		c.forEachTier(cl, func(one claim) bool {
			c.examineForTier(found, one)
			return true
		})
	}
}

func (c *Checker) examineForTier(found *finding, cl claim) {
	topics := cl.atIssue()
	found.expect("day", c.supportsDay(cl))
	found.expect("perk", c.supportsPerks(cl))
	found.expect("place", c.supportsPlaces(cl))
	if len(topics) == 0 && cl.has("suggest") && !cl.hasA(perk) {
		return // inventsName has judged the rest
	}
	found.expect("mirror", !c.mirrors(cl))
	if c.isReserved(cl) || !cl.negative && len(cl.ways) > 1 && some(cl.apart(), c.isReserved) {
		found.expect("reserved", cl.negative)
		return
	}
	for _, topic := range topics {
		for _, one := range cl.apart() {
			c.examineOn(found, one, family(topic))
		}
	}
}

// isOfProduct reports whether a claim describes a product, and does not go on with a policy.
func (cl claim) isOfProduct() bool {
	named := len(cl.sentence.products()) > 0 || cl.before == nil && cl.hasA(pronoun)
	return len(cl.owners) > 0 && named && len(cl.own.without("report")) == 0 && !cl.hasA(state) && (cl.before == nil || len(cl.before.own) == 0)
}

// atIssue returns the topics on which a claim rules: its own, or those that it goes on with.
func (cl claim) atIssue() terms {
	topics := cl.own.without("report")
	rules := cl.has("can", "allow", "include", "apply", "need", "even", "evenif", "including", "regardless", "intime") ||
		cl.means(len(cl.phrase)-2, "too") || cl.has("available") && len(cl.owners) == 0 || cl.negative || cl.hasA(numeric) || cl.before != nil && !cl.claims()
	if len(topics) == 0 && rules && !cl.isOfProduct() && !cl.around(0, 2).has("because") {
		topics = cl.topics.without("report")
	}
	if cl.negative && topics.has("warranty") && !cl.joins("warranty", "return") {
		return terms{"warranty"} // "repairs void the warranty"
	}
	return topics
}

// examineOn checks what a claim grants or denies on one topic.
func (c *Checker) examineOn(found *finding, cl claim, topic string) {
	switch {
	case cl.negative:
		found.expect("denial", c.supportsDenial(cl, topic))
	case topic == "discount" && (cl.has("#money") || len(cl.owners) > 0 && (cl.hasA(numeric) || cl.owners[0].onSale() && !cl.has("extra", "member", "order"))):
		// A product's own reduction.
	default:
		found.expect("grant", c.grantsAny(cl, topic) || cl.hasA(numeric) && len(cl.own) > 1)
		ruledOut := c.ruledOut(cl, topic)
		found.expect("ruled-out", !ruledOut)
		// "Even if it is worn" names the very case, so only a fact that does too, or a trial period, can allow it.
		stresses := func(t token) bool { return t.role == stressed && t.is(state) }
		found.presume(!ruledOut || !some(cl.phrase, stresses) || c.givesTrial(cl) || some(c.facts, func(f fact) bool { return f.sentence.has("evenif", "even", "regardless", "including", "still") }))
	}
}

// grantsAny reports whether the evidence grants anything on a topic to a claim's customers.
func (c *Checker) grantsAny(cl claim, topic string) bool {
	return some(c.facts, func(f fact) bool { return !f.negative && f.speaksOf(topic) && c.concerns(f, cl) })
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

// givesTrial reports whether a claim's period is one that the facts give with no word on the goods' state.
func (c *Checker) givesTrial(cl claim) bool {
	return some(c.provisions, func(p provision) bool {
		return p.figure.kind == period && cl.sentence.gives(p.figure) && !some(p.sentence, func(t token) bool { return t.is(state) && t.denied })
	})
}
