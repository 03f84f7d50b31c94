package grounding

// The rules here hold a claim's words against the facts', whatever its topic.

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

// mirrors reports whether a claim is a fact turned from yes to no, or from no to yes, and no other
// fact says all of it.
func (c *Checker) mirrors(cl claim) bool {
	if cl.has("only") || cl.negative && c.isClosedOn(cl) || cl.negative && cl.has("unless", "except", "intime", "all", "always", "everything", "available", "instock") {
		return false
	}
	content := cl.terms(func(t token) bool { return t.role != aside && (t.telling() || t.is(topic|way)) }).with(cl.ways...)
	weight := len(content) + len(cl.figures())
	saysAll := func(f fact) bool {
		return (!f.described || len(cl.owners) > 0) && every(content, f.says) && c.concerns(f, cl) &&
			every(cl.figures(), func(g *figure) bool {
				return some(f.figures(), func(h *figure) bool { return g.states(h) && (g.bound == above) == (h.bound == above) })
			})
	}
	opposes := func(f fact) bool {
		whole := len(f.items) == 0 || !f.negative || some(f.items, func(it item) bool { return every(it.terms(), content.has) })
		narrower := len(f.ways) > 0 && len(cl.ways) == 0 || len(f.places) > 0 && !f.places.hasAny(cl.places...) || f.negative && len(f.figures()) > len(cl.figures())
		return whole && !narrower && (weight > 1 || f.described) && !content.hasAny(f.excepted()...)
	}
	return weight > 0 && some(c.facts, func(f fact) bool { return f.negative != cl.negative && saysAll(f) && opposes(f) }) && !some(c.facts, func(f fact) bool { return f.negative == cl.negative && saysAll(f) })
}

// says reports whether a word is a fact's own, or one that it stands under.
func (f fact) says(term string) bool {
	return f.words.has(term) || f.hasKind(term) || f.labels.has(term) || f.ways.has(term) || f.places.has(term) || f.isOn(family(term))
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
