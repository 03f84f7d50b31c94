package grounding

import (
	"slices"

	"github.com/troupe/troupe/internal/compose"
)

// claim is a statement of the reply, with the products that it is about.
type claim struct {
	*statement
	owners []*product
	// goods are the kinds of its products, or of what "it" refers to.
	goods terms
	// recalled is the option that it takes from the sentence before: "It also comes in XL. That is $102."
	recalled []optionValue
	// ofEachOption is set if it is about all the options that the sentence before spoke of.
	ofEachOption bool
}

// said returns the words for what a claim is about, with their wider kinds.
func (cl claim) said() terms { return cl.kinds().widened().with(cl.cases()...).with(cl.goods...) }

// with returns a claim that differs from cl.
func (cl claim) with(change func(*statement)) claim {
	s := *cl.statement
	change(&s)
	cl.statement = &s
	return cl
}

func (cl claim) forTier(name string) claim {
	return cl.with(func(s *statement) { s.tiers = terms{name} })
}

func (cl claim) withFigure(i int, f *figure) claim {
	return cl.with(func(s *statement) {
		s.phrase = slices.Clone(s.phrase)
		s.phrase[i].figure = f
	})
}

// apart splits a claim about several products, ways, places or kinds of goods into a claim for each.
func (cl claim) apart() (all []claim) {
	switch {
	case len(cl.owners) > 1:
		for _, p := range cl.owners {
			all = append(all, claim{statement: cl.statement, owners: []*product{p}, goods: p.kinds}.apart()...)
		}
	case len(cl.ways) > 1 && cl.has("and", "or", "both"):
		for _, way := range cl.ways {
			all = append(all, cl.with(func(s *statement) { s.ways = terms{way} }).apart()...)
		}
	case len(cl.places) > 1 && cl.has("and", "or", "including", "even"):
		for _, place := range cl.places {
			all = append(all, cl.with(func(s *statement) { s.places = terms{place} }).apart()...)
		}
	case len(cl.items) > 1 && len(cl.kinds().of(goods)) > 1:
		for _, it := range cl.items {
			if len(it.kind.of(goods)) > 0 {
				all = append(all, cl.with(func(s *statement) { s.items = []item{it} }))
			}
		}
	default:
		all = []claim{cl}
	}
	return all
}

// holders may stand for the goods that are in them: "send the bag back".
var holders = terms{"bag", "bottle", "packaging", "pack", "item", "product", "piece"}

// claimOf works out what a statement refers to, and moves the subject on.
func (c *Checker) claimOf(s *statement) claim {
	cl := claim{statement: s, ofEachOption: c.recallsOptions(s)}
	cl.owners = c.referents(s, cl.ofEachOption)
	named := s.products()
	// A guitar's pickup is no topic.
	if own := where(s.own, func(topic string) bool {
		return len(named) == 0 || family(topic) != topic || broadTopics[topic] != 0 || !named[0].is(topic)
	}); len(own) < len(s.own) {
		cl = cl.with(func(s *statement) { s.own, s.topics = own, own })
	}
	for _, p := range named {
		if !slices.Contains(c.mentioned, p) {
			c.mentioned = append(slices.Clip(c.mentioned), p)
		}
	}
	c.subject = cl.owners
	// "The 2-person version" picks one of the products that a name may mean.
	if at := s.index("#count", "#measure"); at >= 0 && len(cl.owners) > 1 && s.around(at, at+3).has("version", "model", "size", "one") {
		if picked := slices.DeleteFunc(slices.Clone(cl.owners), func(p *product) bool { return !p.hasNumber(s.phrase[at].figure) }); len(picked) == 1 {
			cl = claim{statement: s, owners: picked}.with(func(s *statement) {
				s.phrase = slices.DeleteFunc(slices.Clone(s.phrase), func(t token) bool { return len(t.products) > 1 })
			})
		}
	}
	holder := s.index(holders...)
	held := holder > 0 && s.around(holder-1, holder).hasWord("the", "your") && s.phrase[holder].word[len(s.phrase[holder].word)-1] != 's'
	refers := s.hasA(pronoun) || held || !s.headed && !s.hasA(person) && len(s.sentence.products()) > 0
	// A policy stated in general is not about the product that happens to stand before it.
	if len(named) == 0 && len(s.topics.without("discount")) > 0 && (len(s.own) > 0 && !refers || len(s.kinds().of(goods)) > 0 && len(s.sentence.products()) == 0 && len(s.own) > 0) {
		cl.owners = nil
	}
	for _, p := range cl.owners {
		cl.goods = cl.goods.with(p.kinds...)
	}
	if len(cl.owners) == 0 && refers && (held || len(s.kinds().of(goods)) == 0) {
		cl.goods = c.shopper.goods
	}
	if len(cl.owners) == 1 && len(s.sentence.products()) == 0 {
		cl.recalled = cl.owners[0].optionRecalled(c.previous, s.sentence)
	}
	return cl
}

var ordinals = map[string]int{"first": 1, "former": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}

// referents returns the products that a statement is about, by name, by place in the list, or by pronoun.
func (c *Checker) referents(s *statement, ofEachOption bool) []*product {
	var named []*product
	order := c.mentioned
	if len(order) < 2 {
		order = c.sold
	}
	for i, t := range s.phrase {
		place := ordinals[t.word]
		if t.word == "last" || t.word == "latter" {
			place = len(order)
		}
		if t.products != nil && !s.isCompared(i) {
			named = append(named, t.products...)
		} else if place > 0 && place <= len(order) && s.means(i-1, "the") && (s.at(i+1).is(verb) || s.means(i+1, "one", "option", "item", "product", "pair", "at")) {
			named = append(named, order[place-1])
		}
	}
	if len(named) > 0 {
		return named
	}
	switch other, described := s.index("other"), c.describedBy(s); {
	case ofEachOption:
		return c.previous.products()
	case len(described) > 1 && s.has("both", "all") && len(s.subject) > 0:
		return described // "both coffees"
	case len(described) == 1 && !some(c.subject, func(p *product) bool { return len(p.valuesIn(s.phrase)) > 0 }):
		return described
	case len(c.subject) == 1 && (claim{statement: s}).coversOptions(c.subject[0]):
		return c.subject
	case (s.means(0, "everything") || s.at(0).word == "every" && len(described) != 1 || s.around(0, 1).hasWord("nothing", "none")) && s.has("instock", "onsale", "#money") && !s.has("else", "except", "other") && len(s.own.without("discount")) == 0:
		return c.sold
	case other > 0 && s.means(other-1, "the") && len(order) == 2 && len(c.subject) == 1:
		return slices.DeleteFunc(slices.Clone(order), func(p *product) bool { return p == c.subject[0] })
	case len(c.subject) < 2 && s.speaksOfAll() && s.has("instock") && s.has("both") && len(order) > 2:
		return slices.DeleteFunc(slices.Clone(order), func(p *product) bool { return !p.InStock })
	case len(c.subject) < 2 && s.speaksOfAll():
		return order
	case len(c.subject) == 0 && (len(c.products) == 1 || s.has("they") && len(s.topics) == 0 && s.before == nil && s.around(0, 2).has("they")):
		return c.products
	case len(c.subject) == 0 && s.hasA(pronoun):
		return c.shopper.products
	}
	return c.subject
}

// speaksOfAll reports whether a statement is about all the products: "both", "all three", "each".
func (s *statement) speaksOfAll() bool {
	if s.means(s.index("both")-1, "in") || s.hasA(size|tier|way|place) || s.before != nil && len(s.sentence.products()) == 1 || s.before != nil && s.before.hasA(size) {
		return false
	}
	for i, t := range s.phrase {
		if next := s.at(i + 1); (t.sense == "both" || t.word == "neither" || t.sense == "all" && (next.is(verb|pronoun) || next.sense == "of" || next.figure != nil && next.figure.low <= compose.MaxListed)) && !s.around(i+1, i+3).hasA(size|quality|tier|way) && !s.around(i+1, i+4).has("size", "color") {
			return true
		}
	}
	return false
}

// isCompared reports whether the name at i is only what something else is compared with.
func (p phrase) isCompared(i int) bool {
	at := i - 1
	if than := p.index("than"); than >= 0 && than < i && i-than <= 5 && !p[than:i].hasA(verb) && !p[than:i].has(",") {
		at = than // "than the 20-gallon aquarium"
	} else if p.at(at).is(determiner) {
		at--
	}
	return p.means(at, "than", "unlike", "like", "versus", "instead", "over") && !p.around(at-3, at).has("you", "she", "he", "they") || p.means(at, "as") && p.around(at-3, at).has("same", "as")
}

// ownersAt returns the products that the token at i is said of: the name right after it, else the
// names before it, else those after it, else what the claim refers to.
func (cl claim) ownersAt(i int) (owners []*product) {
	if next := cl.around(i+1, i+4); next.at(0).products != nil || next.means(0, "for") && len(next.products()) > 0 {
		return next.products()
	}
	for j, last := i-1, -1; j >= 0; j-- {
		if cl.phrase[j].products == nil || cl.isCompared(j) && (j < i-3 || cl.means(j+1, ",")) {
			continue
		}
		if last >= 0 && some(cl.phrase[j+1:last], func(t token) bool { return joints[t.sense] == 0 && !t.is(determiner) }) {
			break
		}
		owners, last = append(owners, cl.phrase[j].products...), j
	}
	for j := i + 1; len(owners) == 0 && j < len(cl.phrase); j++ {
		if !cl.isCompared(j) {
			owners = cl.phrase[j].products
		}
	}
	if len(owners) == 0 {
		return cl.owners
	}
	return owners
}
