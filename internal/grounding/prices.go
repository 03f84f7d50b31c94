package grounding

import (
	"math"
	"slices"

	"github.com/troupe/troupe/pkg/shop"
)

func amount(price shop.Price) float64 { return float64(price) / 10000 }

// supportsPrice reports whether the amount at i is right for each product that it is said of.
func (c *Checker) supportsPrice(cl claim, i int) bool {
	f, owners := cl.phrase[i].figure, cl.ownersAt(i)
	if cl.sentence.has("respectively") {
		prices := slices.DeleteFunc(cl.sentence.figures(), func(g *figure) bool { return g.kind != money })
		if named, at := cl.sentence.products(), slices.Index(prices, f); len(named) == len(prices) && at >= 0 {
			owners = named[at : at+1]
		}
	}
	ofEach := cl.saysEvery() && f.bound != exact && len(owners) > 0
	unnamed := len(owners) == 0 || !ofEach && len(cl.sentence.products()) == 0 && (cl.hasWord("prices") || cl.has("here", "suggest", "there"))
	if unnamed && len(owners) == 1 && owners[0].sold && owners[0].sellsIn(f.unit) && cl.at(0).word == "prices" && !cl.has("here") && owners[0].costs(cl, i) {
		return true
	}
	if unnamed {
		owners = c.sold
	}
	if len(owners) == 0 || f.free || some(owners, func(p *product) bool { return !p.sold || !p.sellsIn(f.unit) }) {
		return false
	}
	low, high, highestStart := priceRange(owners, cl)
	costs := func(p *product) bool { return p.costs(cl, i) }
	switch near2 := cl.around(i-3, i+2); {
	case cl.means(i+1, "off") || cl.means(i-1, "save") && len(owners) == 1 && owners[0].onSale() && len(cl.sentence.products()) < 2 && !cl.has("by", "versus", "instead", "over") || cl.means(i-1, "onsale", "down") || cl.around(i-2, i).has("by") && cl.has("onsale"):
		return some(owners[0].variantsWith(cl.chosen(owners[0])), func(v shop.Variant) bool { return near(amount(v.CompareAt-v.Price), f.low) })
	case cl.means(i+1, "less", "more", "cheaper", "dearer", "extra", "difference", "apart", "under", "over", "inbudget", "overbudget", "lower", "higher", "gap", "short") ||
		near2.has("save", "difference", "extra", "by") || cl.means(i-1, "cheaper", "dearer"):
		mayBeWhole := cl.means(i+1, "under", "over", "inbudget", "overbudget") || cl.at(i-1).stem == "add"
		return c.isDifference(f.low, cl, owners) || mayBeWhole && some(owners, costs)
	case f.isRange() && (unnamed || len(owners) > 1):
		return near(f.low, low) && (near(f.high, high) || near(f.high, highestStart)) || c.shopper.gave(f) && f.low <= low && highestStart <= f.high
	case unnamed && f.bound == exact && cl.means(i-1, "starting", "from"):
		return near(f.low, low)
	case cl.namesOtherGoods(owners) && !cl.speaksOfAll():
		return false
	case unnamed && (f.bound == exact || !cl.speaksOfAll()), some(cl.phrase, func(t token) bool { return len(t.products) > 1 }):
		return some(owners, costs)
	}
	denied := cl.negative && cl.around(i-4, i).hasA(negator) && !cl.around(i-4, i).has("instock", "available")
	return !some(owners, func(p *product) bool { return costs(p) == denied })
}

// namesOtherGoods reports whether a claim with no product's name is about goods of another kind.
func (cl claim) namesOtherGoods(owners []*product) bool {
	return len(cl.products()) == 0 && !cl.hasA(pronoun) && cl.headed && some(cl.of(goods), func(kind string) bool {
		return !some(owners, func(p *product) bool { return p.isA(kind) })
	})
}

// sellsIn reports whether a price may be written in a currency. One that has none takes no sign.
func (p *product) sellsIn(currency string) bool {
	return currency == "" || p.Currency != "" && sameCurrency(currency, p.Currency)
}

// priceRange returns the range of some products' prices, in the options that a claim names.
func priceRange(products []*product, cl claim) (low, high, highestStart float64) {
	low = math.Inf(1)
	for _, p := range products {
		if variants := p.variantsWith(cl.chosen(p)); len(variants) > 0 {
			start := amount(slices.MinFunc(variants, byPrice).Price)
			low, high, highestStart = min(low, start), max(high, amount(slices.MaxFunc(variants, byPrice).Price)), max(highestStart, start)
		}
	}
	return low, high, highestStart
}

// chosen returns the option values that a claim is about: its own, or those of the clause that names the product.
func (cl claim) chosen(p *product) []optionValue {
	values := p.valuesIn(cl.phrase)
	if len(values) == 0 {
		values = p.optionSized(cl.phrase)
	}
	if comma := cl.sentence.index(","); len(values) == 0 && cl.before != nil && comma > 0 && cl.sentence.means(0, "in", "for") && !cl.sentence[:comma].hasA(verb) {
		values = p.valuesIn(cl.sentence[:comma]) // "In a double, the cover is £130 and the sheet is £48."
	}
	if len(values) == 0 && cl.recalled != nil {
		return cl.recalled
	}
	if len(values) == 0 && cl.before != nil && (!cl.headed || cl.has("lacking") || len(cl.before.products()) == 0 && !cl.before.hasA(numeric)) && !cl.has("starting", "from") {
		if values = (claim{statement: cl.before}).chosen(p); cl.before.negative != cl.negative && cl.before.has("instock", "available") && cl.has("instock", "available") {
			return nil
		}
	}
	return values
}

// chosenAt is chosen, for one of a claim's prices: "from $499 for a Twin to $999 for a King".
func (cl claim) chosenAt(p *product, i int) []optionValue {
	values := cl.chosen(p)
	start, end := i, i+1
	for start > 0 && !cl.means(start-1, "#money") {
		start--
	}
	for end < len(cl.phrase) && !cl.means(end, "#money") {
		end++
	}
	if len(values) < 2 || start == 0 && end == len(cl.phrase) {
		return values
	}
	// Options stand all before their prices, or all after them.
	own := p.valuesIn(cl.phrase[i:end])
	if len(p.valuesIn(cl.phrase[:cl.index("#money")])) > 0 {
		own = p.valuesIn(cl.phrase[start:i])
	}
	if len(own) == 0 {
		return values
	}
	return own
}

// costs reports whether the amount at i is the product's price, in the options that the claim names.
func (p *product) costs(cl claim, i int) bool {
	f, before := cl.phrase[i].figure, cl.around(i-4, i)
	if at := before.index("#money"); at >= 0 {
		before = before[at+1:]
	}
	values := cl.chosenAt(p, i)
	variants := p.variantsWith(values)
	low, high, _ := priceRange([]*product{p}, claim{statement: &statement{}})
	priced := func(v shop.Variant) bool { return near(amount(v.Price), f.low) }
	wasPriced := some(variants, func(v shop.Variant) bool { return isReduced(v) && near(amount(v.CompareAt), f.high) })
	switch {
	case before.has("former", "instead") || before.hasWord("was", "were") || before.has("usual") && (wasPriced || p.InStock):
		return wasPriced
	case wasPriced && (before.has("from", "versus") && (cl.sentence.has("onsale", "down") || cl.means(i+1, "to")) || cl.around(i+1, i+3).has("former")):
		return true
	case f.isRange():
		return near(f.low, low) && (near(f.high, high) || wasPriced)
	case f.bound != exact && len(values) > 0:
		return some(variants, func(v shop.Variant) bool { return f.admits(amount(v.Price)) })
	case f.bound != exact && (cl.coversOptions(p) || cl.saysEvery()):
		return f.admits(low) && f.admits(high)
	case f.bound != exact:
		return f.admits(low) && (!cl.has("go") || f.bound != below) || f.bound == below && near(f.low, high)
	case cl.coversOptions(p) && !before.has("starting", "from") && !cl.negative:
		return near(f.low, low) && near(f.low, high)
	case len(values) > 0 && !(before.has("starting", "from") && near(f.low, low)):
		// Each value that is named must be had at that price.
		return !some(values, func(value optionValue) bool {
			return !some(variants, func(v shop.Variant) bool { return v.Options[value.option] == value.value && priced(v) })
		})
	case cl.means(i-1, "to") || !before.has("starting", "from") && (cl.has("some", "other", "aside") || cl.sized() > 0 && !near(f.low, low)), cl.listsPrices(i):
		return some(variants, priced)
	}
	return near(f.low, low)
}

func (p phrase) saysEvery() bool { return p.hasWord("every", "everything", "all") }

// listsPrices reports whether the amount at i is only one more of a product's prices: "$26 or $45, by size".
func (cl claim) listsPrices(i int) bool {
	return cl.means(i-1, "or", "and") && (cl.means(i-2, "#money") || i == 1 && cl.before != nil && cl.before.has("#money")) && !some(cl.phrase[i:], token.telling) && len(cl.phrase[i:].products()) == 0
}

// isDifference reports whether an amount is what parts a product's price from another that is in view.
func (c *Checker) isDifference(gap float64, cl claim, owners []*product) bool {
	rivals := slices.DeleteFunc(cl.products(), func(p *product) bool { return slices.Contains(owners, p) })
	var others []float64
	if len(rivals) == 0 {
		rivals = c.sold
		for _, f := range c.shopper.figures {
			others = append(others, f.high)
		}
		for _, p := range c.provisions {
			if p.figure.isLimit() {
				others = append(others, p.figure.low)
			}
		}
		for _, v := range owners[0].Variants {
			others = append(others, amount(v.Price), amount(max(v.CompareAt, v.Price)))
		}
	}
	for _, p := range rivals {
		start, _, _ := priceRange([]*product{p}, cl)
		others = append(others, start)
	}
	return some(owners, func(p *product) bool {
		return some(p.variantsWith(cl.chosen(p)), func(v shop.Variant) bool {
			return some(others, func(other float64) bool { return near(math.Abs(other-amount(v.Price)), gap) })
		})
	})
}

func (p *product) onSale() bool { return some(p.Variants, isReduced) }

func (p *product) reducedBy(percent float64) bool {
	return some(p.Variants, func(v shop.Variant) bool {
		return math.Abs(100-100*float64(v.Price)/float64(max(v.CompareAt, 1))-percent) < 1
	})
}

func byPrice(a, b shop.Variant) int { return int(a.Price - b.Price) }
