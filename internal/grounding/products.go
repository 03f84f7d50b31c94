package grounding

import (
	"slices"

	"github.com/troupe/troupe/pkg/shop"
)

// examineProducts checks what a claim says of stock, rank, options and qualities.
func (c *Checker) examineProducts(found *finding) {
	cl := found.claim
	switch {
	case cl.has("lacking") && len(cl.own) == 0 && len(cl.products()) == 0 && (cl.before == nil || !cl.has("instock")):
		found.require(c.lacks(cl))
	case len(cl.own.without("discount")) > 0 && len(cl.products()) == 0 && !cl.has("instock"):
	case len(cl.owners) == 0:
		// With no product named, it must hold for one that has the size or colour spoken of.
		having := where(c.sold, func(p *product) bool { return len(p.valuesIn(cl.phrase)) > 0 })
		found.require(len(having) == 0 || some(having, cl.stockAgrees))
	default:
		found.require(every(cl.owners, func(p *product) bool { return !p.sold || cl.stockAgrees(p) && c.rankAgrees(cl, p) }))
		found.expect("quality", every(cl.owners, func(p *product) bool { return c.qualitiesAgree(cl, p) }))
	}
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

// stockAgrees reports whether a product is in stock or sold out, as a claim says.
func (cl claim) stockAgrees(p *product) bool {
	speaks := func(s *statement) bool {
		return some(s.phrase, func(t token) bool {
			return t.role == asserted && (t.sense == "instock" || (t.sense == "available" || t.sense == "lacking") && len(s.own) == 0 && !s.around(s.index("available"), len(s.phrase)).hasA(common|perk))
		})
	}
	values := cl.chosen(p)
	gone := cl.negative
	if buyable := (cl.has("order") && cl.has("can") || cl.has("order", "grab", "get") && cl.has("now", "today") || len(values) > 0 && cl.has("can") && cl.has("get", "suggest", "grab", "pick")) && len(cl.own) == 0 && !cl.negative; !speaks(cl.statement) && !buyable {
		return true
	}
	variants := p.variantsWith(values)
	stocked := func(v shop.Variant) bool { return v.InStock }
	lacking := some(variants, func(v shop.Variant) bool { return !v.InStock })
	partly := cl.has("some", "one", "other") && cl.has("size", "color")
	switch {
	case gone && len(values) > 0:
		return !some(variants, stocked) || lacking && partly
	case gone:
		return !p.InStock || lacking && partly || some(cl.of(quality|size), func(sense string) bool { return !p.is(sense) })
	case cl.coversOptions(p):
		return !lacking || cl.sentence.hasA(negator) || cl.sentence.has("except")
	case len(values) > 0 && cl.sentence.hasA(negator) && !cl.has("instock"):
		return some(variants, stocked)
	case len(values) > 0:
		return !some(values, func(value optionValue) bool {
			return !some(variants, func(v shop.Variant) bool { return v.InStock && v.Options[value.option] == value.value })
		})
	}
	return p.InStock
}

// rankAgrees checks "cheapest", "lighter than", "within your budget" and "on sale".
func (c *Checker) rankAgrees(cl claim, p *product) bool {
	said := slices.DeleteFunc(slices.Clone(cl.phrase), func(t token) bool { return t.role != asserted })
	values := cl.chosen(p)
	if budget := c.shopper.budget; budget > 0 && said.has("inbudget", "overbudget") &&
		(cl.negative != said.has("overbudget")) == some(p.variantsWith(values), func(v shop.Variant) bool { return amount(v.Price) <= budget }) {
		return false
	}
	if said.has("onsale") && len(cl.own.without("discount")) == 0 && p.onSale() == cl.negative && !cl.has("further", "again", "more") {
		return false
	}
	if said.has("same") && said.has("price", "cost") && cl.coversOptions(p) {
		low, high, _ := priceRange([]*product{p}, cl)
		return near(low, high) != cl.negative
	}
	if cl.negative || len(cl.owners) > 1 || len(values) > 0 || cl.has("something") || cl.hasA(way) {
		return true
	}
	rivals := slices.DeleteFunc(cl.products(), func(other *product) bool { return other == p })
	if len(rivals) == 0 {
		rivals = slices.DeleteFunc(slices.Clone(c.sold), func(other *product) bool { return other == p })
	}
	measure := func(p *product) float64 { return amount(p.Price) }
	if said.has("lighter", "lightest", "heavier", "heaviest") {
		measure = (*product).weight
	}
	var lower, lowerInStock, higher bool
	for _, other := range rivals {
		if a, b := measure(other), measure(p); a > 0 && b > 0 {
			lower, higher = lower || a < b, higher || a > b
			lowerInStock = lowerInStock || a < b && (other.InStock || !p.InStock)
		}
	}
	switch {
	case said.has("cheapest", "lightest"):
		return !lowerInStock || said.has("second", "next")
	case said.has("dearest", "heaviest"):
		return !higher
	case said.has("cheaper", "lighter") || said.has("less") && said.has("#money") && said.has("than"):
		return higher || !lower
	case said.has("dearer", "heavier") || said.has("more") && said.has("#money") && said.has("than"):
		return lower || !higher
	}
	return !said.has("same") || !said.has("price", "cost") || len(cl.products()) < 2 || !lower && !higher
}

// weight returns the first weight in the product's description, in grams, or 0.
func (p *product) weight() float64 {
	grams := map[string]float64{"g": 1, "lb": 453.6, "oz": 28.35}
	for _, stated := range p.description.provisions {
		if f := stated.figure; f.kind == measure && grams[f.unit] > 0 {
			return f.low * grams[f.unit]
		}
	}
	return 0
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
