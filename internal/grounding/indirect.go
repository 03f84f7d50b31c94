package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// The functions here find the product or the option that a claim means without naming it.

// describedBy returns the products whose price or stock a statement gives, by their kind or else by their
// options: "our saffron", "the 65-inch model".
func (c *Checker) describedBy(s *statement) []*product {
	if len(s.own.without("discount"))+len(s.tiers)+len(s.ways) > 0 || !s.has("#money", "instock", "available", "onsale", "cheaper", "cheapest", "dearer", "dearest", "same") {
		return nil
	}
	isKind := func(term string) bool { return some(c.sold, func(p *product) bool { return p.kinds.has(term) }) }
	subject := where(s.subject, func(term string) bool { return classOf(term)&(plain|size) == 0 && (isKind(term) || !holders.has(term)) })
	// In "tent stakes", it is not tents that are meant.
	if len(subject) > 0 && isKind(subject[len(subject)-1]) {
		return where(c.sold, func(p *product) bool { return every(where(subject, isKind), p.kinds.has) })
	}
	return where(c.sold, func(p *product) bool {
		isItsOwn := func(t token) bool {
			return !t.telling() || p.hasValue(t.sense) || p.isOptionName(t) || p.kinds.has(t.sense)
		}
		return len(c.subject) == 0 && len(p.valuesIn(s.phrase)) > 0 && every(s.phrase, isItsOwn)
	})
}

// recallsOptions reports whether "all" or "both" means the options that the sentence before spoke of:
// "The StormEdge comes in three lengths. All are in stock."
func (c *Checker) recallsOptions(s *statement) bool {
	named := c.previous.products()
	if len(named) != 1 || len(s.sentence.products()) > 0 || !s.has("all", "both") || s.has("product", "item") || s.hasA(goods|topic) || !c.previous.has("come", "available", "have") {
		return false
	}
	return c.previous.has("#count") || len(named[0].valuesIn(c.previous)) > 1
}

// optionRecalled returns the one option that an earlier sentence names, if a later one gives its price or
// only says whether it is in stock.
func (p *product) optionRecalled(earlier, later phrase) []optionValue {
	values := p.valuesIn(earlier)
	if len(values) == 0 {
		values = p.optionSized(earlier)
	}
	if len(values) != 1 || earlier.hasA(negator) {
		return nil
	}
	ofStock := later.has("instock", "order", "ready") && (later.hasA(pronoun) || later.has("lacking")) && !later.has("#money", "all", "other", "both")
	ofPrice := !earlier.has("#money") && some(p.variantsWith(values), func(v shop.Variant) bool {
		return later.gives(&figure{kind: money, low: amount(v.Price), high: amount(v.Price)})
	})
	pointed := !earlier.has("#money") && (later.means(0, "that") || earlier.has("also") && later.hasA(pronoun)) && later.has("#money") && !later.has("starting", "from")
	if ofStock || ofPrice || pointed {
		return values
	}
	return nil
}

// bySize has the words that pick a product's dearer options, as 1, or its cheaper ones, as -1.
var bySize = map[string]int{
	"big": 1, "bigger": 1, "biggest": 1, "large": 1, "larger": 1, "largest": 1, "longer": 1, "longest": 1, "taller": 1, "tallest": 1,
	"wider": 1, "widest": 1, "deeper": 1, "thicker": 1, "heavier": 1, "small": -1, "smaller": -1, "smallest": -1, "shorter": -1, "shortest": -1, "thinner": -1, "narrower": -1,
}

func (p phrase) sized() (side int) {
	for _, t := range p {
		side += bySize[t.word]
	}
	return side
}

// optionSized returns the option that "the large" or "the smallest" means, where sizes are given as amounts.
func (p *product) optionSized(said phrase) []optionValue {
	side := said.sized()
	isAmount := func(v optionValue) bool { return v.option == p.values[0].option && some(v.words, words.IsNumber) }
	compares := said.has("than") || len(p.values) > 2 && some(said, func(t token) bool { return bySize[t.word] != 0 && strings.HasSuffix(t.word, "er") })
	if side == 0 || compares || len(p.values) < 2 || !every(p.values, isAmount) {
		return nil
	}
	meant := slices.MinFunc(p.Variants, byPrice)
	if side > 0 {
		meant = slices.MaxFunc(p.Variants, byPrice)
	}
	return where(p.values, func(v optionValue) bool { return meant.Options[v.option] == v.value })
}
