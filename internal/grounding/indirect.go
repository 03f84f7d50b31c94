package grounding

import (
	"slices"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// The functions here find the product or the option that a claim means without naming it.

// describedBy returns the products of the kind whose price or stock a statement gives: "our saffron",
// "the big truffle box".
func (c *Checker) describedBy(s *statement) []*product {
	if len(s.own)+len(s.tiers)+len(s.ways) > 0 || !s.has("#money", "instock", "available") {
		return nil
	}
	isKind := func(term string) bool { return some(c.sold, func(p *product) bool { return p.kinds.has(term) }) }
	subject := where(s.subject, func(term string) bool { return classOf(term)&(plain|size) == 0 && (isKind(term) || !holders.has(term)) })
	// In "tent stakes", it is not tents that are meant.
	if len(subject) == 0 || !isKind(subject[len(subject)-1]) {
		return nil
	}
	return where(c.sold, func(p *product) bool { return every(where(subject, isKind), p.kinds.has) })
}

// optionRecalled returns the one option that an earlier sentence names, if a later one gives its price or
// only says whether it is in stock.
func (p *product) optionRecalled(earlier, later phrase) []optionValue {
	values := p.valuesIn(earlier)
	if len(values) != 1 || earlier.hasA(negator) {
		return nil
	}
	ofStock := later.has("instock") && later.hasA(pronoun) && !later.has("#money", "all", "other", "both")
	ofPrice := !earlier.has("#money") && some(p.variantsWith(values), func(v shop.Variant) bool {
		return later.gives(&figure{kind: money, low: amount(v.Price), high: amount(v.Price)})
	})
	if ofStock || ofPrice {
		return values
	}
	return nil
}

// optionSized returns the option that "the large" or "the smallest" means, where sizes are given as amounts.
func (p *product) optionSized(said phrase) []optionValue {
	large, small := said.hasWord("large", "largest", "big", "biggest"), said.hasWord("small", "smallest")
	isAmount := func(v optionValue) bool { return v.option == p.values[0].option && some(v.words, words.IsNumber) }
	if large == small || len(p.values) < 2 || !every(p.values, isAmount) {
		return nil
	}
	meant := slices.MinFunc(p.Variants, byPrice)
	if large {
		meant = slices.MaxFunc(p.Variants, byPrice)
	}
	return where(p.values, func(v optionValue) bool { return meant.Options[v.option] == v.value })
}
