package grounding

// clauses cuts a sentence between its claims, at the strongest joint between each two.
func (p phrase) clauses() []phrase {
	var all []phrase
	var cuts []int
	start, piece, claimed := 0, 0, false
	for i := 0; i <= len(p); i++ {
		if i < len(p) && (joints[p[i].sense] == 0 || p[i].role != asserted) {
			continue
		}
		if part := p[piece:i]; part.claims() && !p.isGloss(piece, i) && (claimed || !part.isFronted(p[i:])) || !claimed && len(part) > 0 && p.means(i, ";") || claimed && p.isElliptic(piece, i) {
			if claimed && !p.carriesOn(start, piece, i) {
				cut := p.strongest(cuts, part)
				all, start = append(all, p[start:cut]), cut
			}
			claimed, cuts = true, cuts[:0]
		}
		if i == 0 || joints[p.at(i-1).sense] == 0 || p[i-1].role != asserted {
			cuts = append(cuts, i)
		}
		piece = i + 1
	}
	return append(all, p[start:])
}

// claims reports whether a piece between two joints says something by itself.
func (p phrase) claims() bool {
	for i, t := range p {
		switch f := t.figure; {
		case t.role != asserted:
		case f != nil && !f.isLimit() && !f.order && (f.kind != count && f.kind != measure || p.means(0, "order") && p.hasA(topic) || !p.means(0, "order") && f.of != "" || !p.hasA(size) && len(p) > 2 && !p.means(0, "order") || len(p.products()) > 0):
			return true
		case t.is(negator) && t.word != "neither", t.sense == "instock", i == 0 && (t.sense == "longer" || t.sense == "available" && p.means(1, "in")), t.sense == "full" && p.has("refund"), t.sense == "anyorder" && len(p) <= 2:
			return true
		case t.is(verb) && (!t.is(topic) || i > 0 && t.word != "shipping" && t.word != "delivery" && t.word != "postage" && t.word != "coverage") && !p[:i].isRelative():
			return true
		}
	}
	return false
}

// isGloss reports whether a piece only says what the price before it is for: "$24 (12 pans)".
func (p phrase) isGloss(start, end int) bool {
	piece := p[start:end]
	isOption := len(piece) == 1 && p.means(end, ")") && len(p.products()) > 0 && !piece.has("#money", "free", "instock")
	return p.means(start-2, "#money") && p.means(start-1, "(") && (isOption || !piece.hasA(verb|negator) && !piece.has("#money", "#percent", "#period", "free", "instock"))
}

// isRelative reports whether a phrase ends within "... that have been".
func (p phrase) isRelative() bool {
	at := len(p) - 1
	for p.at(at).is(verb) || p.means(at, "not") {
		at--
	}
	return p.means(at, "that") && (p.at(at-1).telling() || p.means(at-1, "item", "product", "goods", "everything"))
}

// isFronted reports whether a piece only leads up to the claim after it: "At $98, ...", "Standard:".
func (p phrase) isFronted(rest phrase) bool {
	return !p.hasA(verb|negator) && rest.means(0, ",") && p.means(0, "at", "for", "after", "within", "with", "on", "from", "over", "between", "under") && len(p.products()) == 0 && rest.claims()
}

// isElliptic reports whether a piece with no verb is a claim all the same: "..., only exchanged".
func (p phrase) isElliptic(start, end int) bool {
	return (p.means(start, "only") && p.means(start-1, ",") || p.around(end-2, end).has("only") && p[:start].has(";")) && p[start:end].hasA(topic|perk)
}

// carriesOn reports whether a piece ends the list of the claim before it: "covers seams and zips for 2 years".
func (p phrase) carriesOn(clause, start, end int) bool {
	before, piece := p[clause:start], p[start:end]
	if piece.hasA(verb|negator|way|tier) || len(piece.products()) > 0 || piece.has("instock") {
		return false
	}
	if before.has("both") && p.means(start-1, "and") && !piece.has("#money") {
		return true
	}
	label := p.means(start-1, ":") && !before.hasA(numeric)
	return label || !before.hasA(numeric) && !before.has("instock", "full") && p.means(start-1, "and", "or") && (piece[0].telling() || piece[0].is(topic))
}

// strongest picks the joint at which to cut before a piece.
func (p phrase) strongest(cuts []int, piece phrase) (cut int) {
	// Of equal joints, the first leaves a list with the piece, as its subject.
	listLeads := piece[0].telling() || piece[0].products != nil || piece[0].is(tier|way|topic) || piece[0].is(determiner) && piece.at(1).products != nil
	best := -1
	for _, at := range cuts {
		strength := 0
		for i := at; joints[p.at(i).sense] > 0; i++ {
			strength += joints[p[i].sense]
		}
		if p.means(at, ":", "—", "(") && at == cuts[len(cuts)-1] && len(cuts) > 1 && piece[0].is(numeric) {
			strength = 0 // the figure belongs to the label just before it
		}
		if strength > best || strength == best && !listLeads {
			cut, best = at, strength
		}
	}
	return cut
}
