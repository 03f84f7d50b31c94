package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

var (
	timeSince  = pattern(`# ago; (?:it has been|it is been|had (?:it|them|this|these)(?: for)?) #; # (?:old|since)`)
	budgetWord = pattern(`budget`)
	iAm        = pattern(`^i am (?:an? )?(?:\w+ ){0,2}member; ^as an? (?:\w+ )?member; ^my (?:\w+ )?membership; ^i have (?:an? )?\w+ (?:status|membership); ^i am (?:gold|platinum|silver)`)
)

// readShopper notes what the shopper said. It may be repeated as theirs, and proves nothing.
func (c *Checker) readShopper(facts shop.Facts) {
	message := c.read(withoutLinks(facts.Message + " . " + facts.Question))
	c.shopperWords, c.shopperFigures = stemsOf(facts.Message+" "+facts.Question), message.figures()
	for i, t := range message {
		if t.figure != nil && t.figure.kind == period && message.around(i-4, i+2).has(timeSince) {
			c.elapsed = t.figure.high
		}
		if f := t.figure; f != nil && (f.kind == money || f.kind == count) && (message.around(i-3, i+2).has(budgetWord) || f.kind == money && f.bound == below) {
			c.budget = f.high
		}
		if f := t.figure; f != nil && f.kind == money && !f.isLimit() && message.around(i-3, i+2).has(orderOf) {
			c.ordered = f.low
		}
		if about := message.around(i, i+6); about.has(iAm) {
			c.shopperTiers = asHeading(about).tiers
		}
	}
	c.question = c.read(withoutLinks(facts.Question))
	if query := facts.Query; query != nil {
		for _, limit := range []*shop.Price{query.MinPrice, query.MaxPrice} {
			if limit != nil {
				c.shopperFigures = append(c.shopperFigures, &figure{kind: money, low: amount(*limit), high: amount(*limit)})
			}
		}
		if query.MaxPrice != nil {
			c.budget = amount(*query.MaxPrice)
		}
		if facts.Hits != nil && len(facts.Hits.Products) > 0 {
			c.searched = stemsOf(strings.Join(query.Attributes, " ") + " " + query.Category + " " + query.Color + " " + query.Size)
			if kind := tokenize(query.Words); len(kind) > 0 {
				c.searched[kind[len(kind)-1].stem] = true
			}
		}
	}
}

func (c *Checker) isShoppers(f *figure) bool {
	said := func(value float64) bool {
		return slices.ContainsFunc(c.shopperFigures, func(own *figure) bool {
			return (own.kind == f.kind || own.kind == count) && (near(own.low, value) || near(own.high, value))
		})
	}
	return !f.free && said(f.low) && said(f.high)
}

var (
	ownAmount = pattern(`your (?:\w+ )?(?:budget|limit|range|maximum|order|total|cart|basket) (?:of|is|comes to) #; # (?:price )?(?:budget|limit|cap|range|order|purchase|basket|cart|trip|hike|trek|ago|old|laptop);
		(?:budget|order) of #; (?:it has been|it is been|had (?:it|them)(?: for)?) #; # (?:has|have) passed; ^(?:, )?(?:so |but )?at #; # is (?:past|outside|beyond|too|over|more|longer|within|under|below)`)
	attributed = pattern(`you (?:\w+ ){0,2}(?:mention\w*|said|say|asked|heard|saw|read|told|paid|spent|looking for|want\w*|need\w*|quoted|hoping|requested); your (?:search|request)`)
	confirms   = pattern(`^yes; right(?:ly)?; correct(?:ly)?; (?:it|that) is #; indeed; true; exactly; as you; confirm; honou?r; applies; valid; stands`)
	contrast   = pattern(`but; however; though; although; actually; not; no`)
	granting   = pattern(`can; will; have #; get; gets`)
)

// repeatsShopper reports whether the figure at i is the shopper's own, given as theirs or denied.
func (c *Checker) repeatsShopper(cl claim, i int) bool {
	f := cl.phrase[i].figure
	if !c.isShoppers(f) {
		return false
	}
	if f.kind == money && f.bound != exact && len(cl.owners) > 0 && cl.ownTopics&promises == 0 && !cl.has(attributed) && !cl.negative {
		return false // "it is under your $100 budget" is a claim about a price
	}
	switch {
	case cl.around(i-6, i+3).has(ownAmount):
		return true
	case cl.negative:
		return !slices.ContainsFunc(c.facts, func(source fact) bool { return !source.negative && c.gives(source, cl.affirmed(), f, "") }) &&
			!slices.ContainsFunc(cl.owners, func(p *product) bool { return f.kind == money && p.costs(cl, i) })
	case cl.has(attributed) && !cl.sentence.has(confirms):
		return cl.sentence.has(contrast) || cl.ownTopics&promises == 0 && !cl.has(granting) && (len(cl.products()) == 0 || f.bound != exact)
	}
	return false
}

func (c claim) affirmed() claim {
	c.negative = false
	return c
}

var (
	agrees     = pattern(`^(?:yes|yep|yeah|correct|exactly|indeed); ^(?:that|you) (?:is|are) (?:\w+ )?(?:right|correct|true); ^(?:absolutely|of course|sure|certainly)(?: ,)? (?:you|it|they|we) (?:can|is|are|do)$`)
	asksOpenly = pattern(`what; how; which; when; where; why`)
)

// confirmsFalsehood reports whether a sentence says yes to a question that, as a statement, the
// facts do not support.
func (c *Checker) confirmsFalsehood(sentence phrase) bool {
	if !sentence.has(agrees) || len(c.question) == 0 || c.question.has(asksOpenly) || len(sentence.content().without(courtesy)) > 0 || len(sentence.figures()) > 0 {
		return false
	}
	statement := slices.DeleteFunc(slices.Clone(c.question), func(t token) bool { return t.word == "?" })
	for i, t := range statement {
		if swapped := map[string]string{"i": "you", "my": "your", "you": "we"}[t.word]; swapped != "" {
			statement[i] = token{word: swapped, stem: swapped}
		}
	}
	trial := *c
	return !trial.supportsClauses(statement, &Verdict{})
}
