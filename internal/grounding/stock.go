package grounding

import (
	"maps"
	"slices"

	"github.com/troupe/troupe/pkg/shop"
)

func inStock(v shop.Variant) bool { return v.InStock }

func isReduced(v shop.Variant) bool { return v.CompareAt > v.Price }

// speaksOfStock reports whether a claim says that something can be bought, or cannot.
func (cl claim) speaksOfStock(values []optionValue) bool {
	at := cl.index("available")
	ofService := cl.means(at+1, "without") || cl.means(at+1, "for", "to") && !cl.has("#money") && len(cl.products()) == 0
	available := cl.asserts("available") && !cl.around(at, len(cl.phrase)).hasA(common|perk) && !ofService
	// "The sheet is in stock, but the cover is not."
	elided := cl.before != nil && cl.before.has("instock") && cl.negative && cl.means(cl.index("not")-1, "be") && !some(cl.around(cl.index("not"), len(cl.phrase)), token.aligns)
	takes := cl.has("order", "suggest", "grab") || len(values) > 0 && cl.has("get", "pick", "choose", "have")
	held := len(values) > 0 && (cl.hasWord("have") && cl.hasWord("we") || cl.has("suggest") && cl.means(cl.index("@")+1, "in"))
	buyable := !cl.negative && (cl.has("can") && takes || cl.has("order", "grab", "get") && cl.has("now", "today") || cl.has("suggest") && cl.has("ready") || held)
	notMade := cl.negative && len(values) > 0 && cl.means(cl.index("come")-1, "not") && cl.means(cl.index("come")+1, "in") && !cl.has("other", "except")
	return cl.asserts("instock") || len(cl.own) == 0 && (available || notMade || elided || buyable || cl.asserts("lacking"))
}

// stockAgrees reports whether a product is in stock or sold out, as a claim says.
func (cl claim) stockAgrees(p *product) bool {
	values := cl.chosen(p)
	switch {
	case cl.deniesAnySoldOut():
		return every(p.Variants, inStock)
	case !cl.speaksOfStock(values):
		return true
	case cl.negative && len(values) == 0 && some(cl.of(quality|size), func(sense string) bool { return !p.is(sense) }):
		return true // it does not come in that colour at all
	case cl.negative && len(values) == 0 && !p.InStock:
		return true
	case !cl.negative && len(values) > 0 && cl.sentence.hasA(negator) && !cl.has("instock"):
		return some(p.variantsWith(values), inStock)
	}
	return cl.holdsOfVariants(p, inStock) && (cl.negative || p.InStock)
}

// deniesAnySoldOut finds "none of its sizes are sold out".
func (cl claim) deniesAnySoldOut() bool {
	return cl.at(0).is(negator) && cl.has("size", "color") && cl.means(cl.index("instock")-1, "not") && !cl.hasA(size|quality)
}

// saleAgrees reports whether a product is on sale or not, as a claim says.
func (cl claim) saleAgrees(p *product) bool {
	if !cl.negative && cl.means(cl.index("former")-1, "at") && !cl.has("#money") && !cl.hasA(tier|topic) { // "it is at full price"
		return !every(p.variantsWith(cl.chosen(p)), isReduced)
	}
	reduced := cl.asserts("onsale") || cl.negative && cl.asserts("discount") && (len(cl.products()) > 0 && cl.has("there") || cl.means(cl.index("discount")-1, "not"))
	return !reduced || len(cl.own.without("discount")) > 0 || cl.has("further", "again", "more", "member") || cl.hasA(tier) || cl.holdsOfVariants(p, isReduced)
}

// holdsOfVariants reports whether the variants that a claim is about pass a test, or fail it if it denies.
func (cl claim) holdsOfVariants(p *product, test func(shop.Variant) bool) bool {
	values := cl.chosen(p)
	variants := p.variantsWith(values)
	isMeant := func(v shop.Variant) bool {
		return some(variants, func(w shop.Variant) bool { return maps.Equal(v.Options, w.Options) })
	}
	switch {
	case cl.negative:
		return !some(variants, test) || !every(variants, test) && cl.isOfSomeOption()
	case cl.coversOptions(p):
		return every(variants, test) || some(variants, test) && (cl.sentence.hasA(negator) || cl.sentence.has("except"))
	case len(values) == 0 || len(variants) == 0:
		return some(variants, test)
	case cl.has("only") && !cl.has("#money", "one", "product", "item") && len(variants[0].Options) == 1 && some(p.Variants, func(v shop.Variant) bool { return test(v) && !isMeant(v) }):
		return false
	}
	return every(values, func(value optionValue) bool {
		return some(variants, func(v shop.Variant) bool { return test(v) && v.Options[value.option] == value.value })
	})
}

// isOfSomeOption reports whether a claim is about an option that it does not name: "one size", "the higher one".
func (cl claim) isOfSomeOption() bool {
	at := cl.index("one", "version", "size")
	return cl.has("some", "one", "other") && cl.has("size", "color", "option") || at > 1 && cl.means(at-2, "the") && cl.at(at-1).is(plain)
}

// offersOptions reports whether a product comes in the sizes and colours that a claim lists.
func (c *Checker) offersOptions(cl claim, p *product) bool {
	if cl.negative || len(cl.owners) > 1 || len(cl.own) > 0 {
		return true
	}
	return !some(cl.optionsNamed(), func(t token) bool {
		ofItsKind := t.is(size|quality) && some(p.values, func(v optionValue) bool { return len(v.words.of(t.class&(size|quality))) > 0 })
		isValue := ofItsKind || some(c.sold, func(other *product) bool {
			return some(other.values, func(v optionValue) bool { return slices.Equal(v.words, terms{t.sense}) })
		})
		return isValue && !p.is(t.sense) && !p.hasValue(t.sense) && !p.isOptionName(t)
	})
}

// optionsNamed returns the words that stand where options do: "comes in red or blue", "the blue Hoodie is $42".
func (cl claim) optionsNamed() (named phrase) {
	if at := cl.index("@"); cl.at(at-1).is(quality) && cl.at(at-1).role == asserted && cl.has("#money") {
		named = append(named, cl.at(at-1))
	}
	at := cl.index("in")
	if at < 0 || !cl.around(0, at).has("come", "available", "get", "instock") {
		return named
	}
	for _, t := range cl.phrase[at+1:] {
		if t.is(function) && !t.is(determiner) && !(terms{"and", "or", "both"}).has(t.sense) {
			break
		}
		named = append(named, t)
	}
	return named
}
