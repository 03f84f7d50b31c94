package grounding

import "github.com/troupe/troupe/pkg/shop"

// budgetAgrees checks "within your budget".
func (c *Checker) budgetAgrees(cl claim, p *product) bool {
	if c.shopper.budget == 0 || !cl.asserts("inbudget") && !cl.asserts("overbudget") {
		return true
	}
	affordable := some(p.variantsWith(cl.chosen(p)), func(v shop.Variant) bool { return amount(v.Price) <= c.shopper.budget })
	return affordable == (cl.negative == cl.asserts("overbudget"))
}

// rankAgrees checks "cheapest", "lighter than" and "the same price".
func (c *Checker) rankAgrees(cl claim, p *product) bool {
	said := where(cl.phrase, func(t token) bool { return t.role == asserted })
	if said.has("same") && said.has("price", "cost") {
		return len(cl.own) > 0 || cl.hasA(way) || cl.samePriceAgrees(p)
	}
	ofService := cl.means(cl.index("cheapest", "dearest", "cheaper", "dearer")+1, "to") && !cl.has("order") // "the cheapest to clean"
	if cl.negative || len(cl.owners) > 1 || cl.has("something") || cl.hasA(way) || ofService {
		return true
	}
	own, rivals := c.sides(cl, p, said.has("lighter", "lightest", "heavier", "heaviest"))
	lower := func(rival span) bool { return rival.from < own.from }
	higher := func(rival span) bool { return rival.from > own.from }
	byAmount := said.has("#money") && said.has("than")
	switch {
	case len(rivals) == 0 || own.to == 0:
		return true
	case said.has("cheapest", "lightest"):
		return !some(rivals, lower) || said.has("second", "next")
	case said.has("dearest", "heaviest"):
		return !some(rivals, func(rival span) bool { return rival.from > own.from && rival.to > own.to })
	case said.has("cheaper", "lighter") || said.has("less") && byAmount:
		return some(rivals, higher)
	case said.has("dearer", "heavier") || said.has("more") && byAmount:
		return some(rivals, lower)
	}
	return true
}

// sides returns the prices, or else the weights, of a product and of all that a claim compares it with.
func (c *Checker) sides(cl claim, p *product, byWeight bool) (own span, rivals []span) {
	left, right := cl, claim{statement: &statement{}}
	if at := cl.index("than"); at >= 0 {
		left = cl.with(func(s *statement) { s.phrase = s.phrase[:at] })
		right.phrase = cl.phrase[at+1:]
	}
	extent := func(of *product, side claim) span {
		if byWeight {
			return span{of.weight(), of.weight()}
		}
		low, high, _ := priceRange([]*product{of}, side)
		return span{low, high}
	}
	others := where(cl.products(), func(other *product) bool { return other != p })
	switch values := left.chosen(p); {
	case len(others) > 0:
	case len(right.chosen(p)) > 0 && len(right.products()) == 0:
		others = []*product{p}
	case len(right.phrase) > 0 && some(right.phrase, token.telling):
		return own, nil // it is compared with something else
	case len(values) > 0 && !byWeight:
		for _, v := range p.Variants {
			if v.Options[values[0].option] != values[0].value {
				rivals = append(rivals, span{amount(v.Price), amount(v.Price)})
			}
		}
		if cl.has("cheaper", "dearer") || some(cl.phrase, p.isOptionName) {
			return extent(p, left), rivals
		}
		return own, nil
	default:
		others = where(c.sold, func(other *product) bool {
			return other != p && every(where(cl.of(goods), p.kinds.has), other.kinds.has) && (other.InStock || !p.InStock || !cl.has("cheapest", "lightest"))
		})
	}
	for _, other := range others {
		if rival := extent(other, right); rival.to > 0 {
			rivals = append(rivals, rival)
		}
	}
	return extent(p, left), rivals
}

// samePriceAgrees checks that the products or the options that a claim names cost the same, or do not.
func (cl claim) samePriceAgrees(p *product) bool {
	if named := cl.products(); len(named) > 1 {
		low, _, highestStart := priceRange(named, cl)
		return near(low, highestStart) != cl.negative
	}
	values := cl.chosen(p)
	if len(values) < 2 && !cl.coversOptions(p) {
		return true
	}
	low, high, _ := priceRange([]*product{p}, cl)
	// With two options, prices may differ by the one that is not spoken of.
	return near(low, high) != cl.negative || len(p.variantsWith(nil)[0].Options) > 1 && !cl.has("size")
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
