// Package grounding checks a model's reply against the facts, sentence by sentence, as it streams.
//
// The reply and the evidence are read in the same way: into tokens, whose many wordings the lists
// in english/ reduce to a few, and then into statements, each with its topic, figures, polarity and
// scope. Rules then ask whether the fact that best fits a statement's scope says the same. Where they
// are sure, that settles it. Otherwise a small network reads the sentence, with the rules' objections,
// beside the sentences of the facts that bear on it. Where that is unsure too, a referee is asked.
package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/grounding/network"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// Checker checks the sentences of one reply, in order. The conversation's history is no evidence.
type Checker struct {
	evidence
	// products adds those that only a document names to those that are sold.
	products, sold []*product
	// members are the tiers that have terms of their own, home is where the shop ships as a rule, and
	// inView are the kinds of goods that the conversation is about.
	members, home, inView terms
	// narrowed has "size" or "color" if the search left out the products' other ones.
	narrowed terms
	shopper  shopper
	reply    layout
	// subject is what "it" refers to, and mentioned are all the products named so far.
	subject, mentioned []*product
	// lost is set while "it" refers to a product that does not exist.
	lost bool
	// previous is the sentence before the one in hand, or the line that leads its list.
	previous phrase
	// Doubt returns the chance that a sentence is false. Training listens in here.
	Doubt func(network.Input) float64
}

// Verdict is the result of checking one sentence.
type Verdict struct {
	// Supported is false if the sentence must be withheld.
	Supported bool
	// Unsure is set if a referee may rule otherwise.
	Unsure bool
	// Products are the ids of the products that it is about.
	Products []string
	// Price, Stock and Policy say what it makes claims about.
	Price, Stock, Policy bool
	// Topics are those of returns, shipping and warranty that it makes claims about.
	Topics passages.Topics
}

// NewChecker reads the facts that a reply may state.
func NewChecker(facts shop.Facts) *Checker {
	c := &Checker{Doubt: network.Doubt}
	if facts.Hits != nil {
		for _, hit := range first(slices.Concat(facts.Hits.Products, facts.Hits.Near), compose.MaxListed) {
			c.sold = append(c.sold, newProduct(hit, true))
		}
	}
	c.products, c.narrowed = slices.Clone(c.sold), narrowedBy(facts)
	for _, p := range found(facts) {
		c.names = c.names.with(namesIn(p.Section + "\n" + p.Text)...)
	}
	c.tierNames = where(c.names, func(name string) bool { return strings.HasSuffix(name, tierMark) })
	for _, p := range found(facts) {
		c.add(readPassage(p, c.names), origin{owner: c.ownerOf(p)})
	}
	if facts.Answer != nil {
		c.links = append(c.links, linksIn(facts.Answer.Support)...)
	}
	for _, p := range c.products {
		c.add(p.labels, origin{p, true})
		c.add(p.description, origin{p, true})
	}
	c.members = where(c.tierNames, func(name string) bool {
		return some(c.provisions, func(p provision) bool { return p.tiers.has(name) && p.figure.kind != count })
	})
	c.home, c.shopper = c.findHome(), c.readShopper(facts)
	c.inView = c.shopper.goods
	for _, p := range c.sold {
		c.inView = c.inView.with(p.kinds.of(goods)...)
	}
	return c
}

func narrowedBy(facts shop.Facts) (options terms) {
	if facts.Query == nil || len(matches(facts)) == 0 {
		return nil
	}
	for option, value := range map[string]string{"size": facts.Query.Size, "color": facts.Query.Color} {
		if value != "" {
			options = append(options, option)
		}
	}
	return options
}

// ownerOf returns the product that a passage is about, or nil if it is about the whole shop.
func (c *Checker) ownerOf(p shop.Passage) *product {
	named := titleOf(p.Product)
	for _, known := range c.products {
		if p.Product != "" && named.isPartOf(known.title) || p.Product == "" && len(known.name) > 1 && known.isPartOf(titleOf(p.Document+" "+p.Section)) {
			return known
		}
	}
	if p.Product == "" {
		return nil
	}
	c.products = append(c.products, newProduct(shop.Hit{Title: p.Product}, false))
	return c.products[len(c.products)-1]
}

func (c *Checker) parse(text string) phrase {
	sentence := c.withOptions(c.withProducts(tokenize(text))).read(c.names).withCommon(c.mentions)
	for i, t := range sentence {
		// Where prices are in sterling, pounds are money unless something is weighed.
		if f := t.figure; f != nil && f.unit == "lb" && !sentence.has("weighs") && !sentence.hasWord("weight", "weigh") && c.usesSterling() {
			f.kind, f.unit = money, "GBP"
			sentence[i].sense = kindSenses[money]
			sentence.describe(i)
		}
	}
	return sentence
}

func (c *Checker) usesSterling() bool {
	return some(c.sold, func(p *product) bool { return p.Currency == "GBP" }) ||
		some(c.provisions, func(p provision) bool { return p.figure.unit == "GBP" })
}

// Check judges the next sentence, list item or table row of the reply.
func (c *Checker) Check(text string) Verdict {
	if isRule(text) {
		return Verdict{Supported: true}
	}
	body, listed := passages.CutBullet(strings.TrimLeft(text, "#> \t"))
	heads := !listed && (strings.HasSuffix(strings.TrimRight(body, "* "), ":") || strings.HasPrefix(text, "#") || strings.HasSuffix(body, "**"))
	c.reply.parse = c.parse
	c.previous = c.reply.lead
	if c.reply.last != nil && (!listed || c.previous == nil) {
		c.previous = c.reply.last.sentence
	}
	var links []string
	prose := cutLinks(body, func(link string) { links = append(links, link) })
	statements := c.reply.read(withFormerPrices(prose), listed)
	sentence := statements[len(statements)-1].sentence
	sound := !hasMarkup(text) && !sentence.has("acted") && !c.isNoise(sentence) && !c.confirmsFalsehood(sentence)
	dangling := c.lost && len(sentence.products()) == 0 && (sentence.at(0).is(pronoun) || listed && sentence.hasA(numeric) && !sentence.hasA(topic))
	c.lost = dangling || some(statements, func(s *statement) bool { return c.inventsName(s, heads) })
	if c.lost {
		c.subject = nil
	}
	var v Verdict
	findings := make([]finding, len(statements))
	for i, s := range statements {
		findings[i] = c.examine(c.claimOf(s), heads, &v)
		c.note(findings[i].claim, &v)
	}
	if named := sentence.products(); len(named) > 1 && len(statements) == 1 && !sentence.has("than") {
		c.subject = named
	}
	switch {
	case !listed && slices.Contains(c.quotable, body):
		v.Supported = true
	case sound && !c.lost && c.supportsLinks(links, append(sentence.products(), c.subject...)):
		v.Supported, v.Unsure = c.weigh(findings, slices.Contains(c.sentences, body))
	}
	if heads {
		c.reply.lead = sentence
	} else if !listed {
		c.reply.lead = nil
	}
	return v
}

var broadTopics = map[string]passages.Topics{"return": givingBack, "refund": givingBack, "exchange": givingBack, "deliver": passages.Shipping, "warranty": passages.Warranty}

// note records what a claim is about.
func (c *Checker) note(cl claim, v *Verdict) {
	if !cl.has("silent") && (len(cl.own.without("discount", "report")) > 0 || (len(cl.owners) == 0 || len(c.sold) == 0) && c.restates(cl)) {
		v.Policy = true
		for _, topic := range cl.topics {
			v.Topics |= broadTopics[family(topic)]
		}
	}
	v.Stock = v.Stock || cl.negative && cl.has("instock", "available")
	for _, p := range append(cl.products(), cl.owners...) {
		if p.sold && !slices.Contains(v.Products, p.ID) {
			v.Products = append(v.Products, p.ID)
		}
	}
}

// restates reports whether a claim shares enough with a passage to be taken from it.
func (c *Checker) restates(cl claim) bool {
	return some(cl.figures(), func(f *figure) bool { return f.kind == period && c.isAnywhere(f) }) ||
		len(cl.words) > 0 && some(c.facts, func(f fact) bool { return !f.described && f.overlap(cl) >= max(1, min(3, len(f.words))) })
}
