package grounding

// examineProducts checks what a claim says of stock, rank, options and qualities.
func (c *Checker) examineProducts(found *finding) {
	cl := found.claim
	switch {
	case cl.has("lacking") && len(cl.own) == 0 && len(cl.products()) == 0 && cl.recalled == nil && (cl.before == nil || !cl.has("instock")):
		found.require(c.lacks(cl))
	case len(cl.own.without("discount")) > 0 && len(cl.products()) == 0 && !cl.has("instock"):
	case len(cl.owners) == 0:
		// With no product named, it must hold for one that has the size or colour spoken of.
		having := where(c.sold, func(p *product) bool { return len(p.valuesIn(cl.phrase)) > 0 })
		found.require(len(having) == 0 || some(having, cl.stockAgrees))
	default:
		found.require(every(cl.owners, func(p *product) bool {
			return !p.sold || cl.stockAgrees(p) && cl.saleAgrees(p) && c.budgetAgrees(cl, p) && c.rankAgrees(cl, p) && c.offersOptions(cl, p)
		}))
		found.require(!c.speaksOfUnseen(cl))
		found.expect("quality", every(cl.owners, func(p *product) bool { return c.qualitiesAgree(cl, p) }))
	}
}

// speaksOfUnseen reports whether a claim is about a product's other sizes or colours, when the facts
// have only the one that was searched for.
func (c *Checker) speaksOfUnseen(cl claim) bool {
	namesOption := c.narrowed.has("size") && (cl.hasA(size) || cl.has("size", "#measure", "#count")) ||
		c.narrowed.has("color") && (cl.hasA(quality) || cl.has("color"))
	switch {
	case !cl.negative && cl.has(c.narrowed...) && some(cl.owners, cl.coversOptions):
		return true
	case !namesOption || !cl.has("come", "available", "instock", "sell", "lacking") || len(cl.own) > 0:
		return false
	case cl.negative:
		return some(cl.owners, func(p *product) bool { return p.sold && len(cl.chosen(p)) == 0 })
	}
	return cl.has("only") && !cl.has("#money", "one", "product", "item") && cl.index("only") > cl.index("@")
}

// isOfCatalog reports whether a claim says no more of some products than what they cost, and which
// options they have in stock.
func (cl claim) isOfCatalog() bool {
	if len(cl.owners) == 0 || cl.hasA(topic|tier|way|place|perk) || cl.has("only") {
		return false
	}
	ofStock := cl.has("instock")
	priced := some(cl.figures(), func(f *figure) bool { return f.kind == money && !f.unstated && !f.free })
	offers := !cl.negative && (priced || cl.has("come", "available") && (len(cl.chosen(cl.owners[0])) > 0 || cl.coversOptions(cl.owners[0])))
	return (ofStock || offers) && every(cl.phrase, func(t token) bool {
		idle := !t.telling() && (!t.is(plain) || ofStock || t.sense == "version")
		return idle || every(cl.owners, func(p *product) bool { return p.hasValue(t.sense) || p.kinds.has(t.sense) })
	})
}

// lacks reports whether the shop may say that it has none of what a claim names.
func (c *Checker) lacks(cl claim) bool {
	named := cl.terms(token.telling)
	return len(c.sold) == 0 || cl.has("other", "else", "more", "cheaper", "it", "they", "exact") || cl.hasA(numeric) || some(named, func(sense string) bool {
		return !c.shopper.searched.has(sense) && !some(c.sold, func(p *product) bool { return p.kinds.has(sense) })
	})
}

// qualitiesAgree reports whether the materials, colours, sizes and features named are a product's.
func (c *Checker) qualitiesAgree(cl claim, p *product) bool {
	is := func(sense string) bool {
		return p.is(sense) || c.shopper.searched.has(sense) || some(cl.products(), func(other *product) bool { return other != p && other.is(sense) && len(cl.owners) == 1 }) ||
			!p.isNot(sense) && some(c.facts, func(f fact) bool {
				return !f.described && (f.owner == p || f.owner == nil && len(f.own) == 0) && !f.negative && f.has(sense)
			})
	}
	borrowed, unknown, own := 0, 0, 0
	for i, t := range cl.phrase {
		if t.role != asserted || !t.telling() || cl.around(i-5, i).has("said", "your") || len(cl.own) > 0 && cl.around(0, i).hasA(topic) {
			continue
		}
		material := cl.around(i-4, i).hasWord("made", "crafted", "built") && cl.around(i-3, i).has("of", "from") && !cl.at(i+1).telling()
		switch {
		case t.denied:
			if t.is(quality) && p.isNot(t.sense) == cl.negative {
				return false
			}
		case cl.negative:
			if t.is(quality) && p.is(t.sense) && !p.isNot(t.sense) && !cl.has("instock", "available", "lacking") && cl.around(i-4, i).hasA(negator) {
				return false
			}
		case is(t.sense):
			own++
		case cl.has("i") && !t.is(quality):
		case t.is(quality) || material || t.is(size) && (t.capital || cl.around(i-2, i).has("in", "size")), p.isNot(t.sense) && !t.is(goods):
			return false
		case !cl.has("have", "be", "with", "include", "come", "feature", "offers", "gives", "use", ":") && cl.hasA(verb):
		case !t.is(goods) && !c.shopper.said(t.stem) && some(c.sold, func(other *product) bool { return other.is(t.sense) }):
			borrowed++
		case !c.mentions(t.sense) && !c.shopper.said(t.stem) && !t.is(goods) || t.is(goods) && cl.around(0, i).has("with", "include") && !cl.around(i-2, i).has("your"):
			unknown++
		}
	}
	// What is said only of another product is not said of this one, nor does it have what nobody speaks of.
	has := cl.has("have", "include", "come", "feature") && !cl.has("you")
	return len(cl.own) > 0 || (borrowed == 0 || len(cl.owners) > 1 || own > 2*borrowed) && (unknown == 0 || own >= unknown || !has && unknown < 3)
}
