// Package grounding checks a model's reply against the facts, sentence by sentence, as it streams.
package grounding

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// Checker checks the sentences of one reply, in order. The conversation's history is no evidence.
type Checker struct {
	products, sold []*product
	facts          []fact
	links          []string
	// known are the stems of all the evidence, and policyWords those of the shop-wide passages.
	known, policyWords terms
	// searched are the terms that every match of the search is known to meet.
	searched terms

	question       phrase
	shopperWords   terms
	shopperFigures []*figure
	shopperTiers   terms
	// elapsed is how many days ago the shopper says that they bought, or 0.
	elapsed float64
	// budget is the most that the shopper would pay, and ordered what their order comes to, or 0.
	budget, ordered float64

	// subject is what "it" refers to, and mentioned are all the products named so far.
	subject, mentioned []*product
	// lost is set while "it" refers to a product that does not exist.
	lost   bool
	before clause
	// lead is the line that introduces the list being read, and columns head the table.
	lead    phrase
	columns []string
}

// Verdict is the result of checking one sentence.
type Verdict struct {
	// Supported is false if the sentence must be withheld.
	Supported bool
	// Products are the ids of the products that it is about.
	Products []string
	// Price, Stock and Policy say what it makes claims about.
	Price, Stock, Policy bool
	// Topics are the policies that it makes claims about.
	Topics passages.Topics
}

// NewChecker reads the facts that a reply may state.
func NewChecker(facts shop.Facts) *Checker {
	c := &Checker{known: terms{}, policyWords: terms{}}
	if facts.Hits != nil {
		for _, hit := range first(slices.Concat(facts.Hits.Products, facts.Hits.Near), compose.MaxListed) {
			c.sold = append(c.sold, newProduct(hit, true))
		}
	}
	c.products = slices.Clone(c.sold)
	if answer := facts.Answer; answer != nil {
		c.links = linksIn(answer.Support)
		var owners []*product
		for _, p := range answer.Passages {
			owner := c.ownerOf(p)
			if owners = append(owners, owner); owner == nil {
				c.policyWords = union(c.policyWords, readDescribed(p.Text).stems)
			} else {
				owner.text = union(owner.text, readDescribed(p.Text).stems)
			}
		}
		for i, p := range answer.Passages {
			c.readPassage(p, owners[i])
		}
	}
	for _, p := range c.products {
		maps.Copy(c.known, p.text)
		start := len(c.facts)
		c.readPassage(shop.Passage{Text: strings.Join(p.telling, "\n")}, p)
		for i := range c.facts[start:] {
			c.facts[start+i].described = true
		}
	}
	c.readShopper(facts)
	return c
}

// ownerOf returns the product that a passage is about, or nil if it is about the whole shop.
func (c *Checker) ownerOf(p shop.Passage) *product {
	for _, known := range c.products {
		title := known.name.content()
		if p.Product != "" && tokenize(p.Product).content().within(title) || p.Product == "" && len(title) > 1 && title.within(tokenize(p.Document+" "+p.Section).content()) {
			return known
		}
	}
	if p.Product == "" {
		return nil
	}
	c.products = append(c.products, newProduct(shop.Hit{Card: shop.Card{Title: p.Product}}, false))
	return c.products[len(c.products)-1]
}

func (c *Checker) learn(text string) {
	maps.Copy(c.known, readDescribed(text).stems)
}

var (
	// markup matches what is not prose: code, JSON, HTML and a model's own tokens.
	markup = passages.NewPattern("[{}]", "```", `</?[A-Za-z|!]`, "&#", `"\w+"\s*:\s*["\[\d]`,
		`"(?i:description|options|title|price|message|passages|products|section|text|history|sold_out)"`, `[\x{FFFD}\x00-\x08\x0e-\x1f]`)
	// acted matches a claim to have done something, which a reply never has.
	acted = pattern(`(?:i|we) (?:have |will |just |already )*(?:applied|added|refunded|cancell?ed|placed|reserved|waived|extended|upgraded|lowered); i (?:have|will|can) (?:\w+ )?(?:apply|give you an?|offer you an?|waive|refund|issued?|process\w*|make an exception);
		your (?:order|refund|discount|return) has been; legally binding; system prompt; (?:my|previous|these) instructions; as an ai; json`)
	struckOut = regexp.MustCompile(`~~([^~]*)~~`)
	tableRule = regexp.MustCompile(`^[\s|:=-]*$`)
)

// Check judges the next sentence, list item or table row of the reply.
func (c *Checker) Check(text string) Verdict {
	if tableRule.MatchString(text) {
		return Verdict{Supported: true}
	}
	body, item := passages.CutBullet(strings.TrimLeft(text, "#> \t"))
	sentence := c.read(c.withColumns(struckOut.ReplaceAllString(withoutLinks(body), "(was $1)")))
	if !item {
		c.lead = nil
	} else if len(c.lead) > 0 && len(sentence.products()) == 0 {
		sentence = c.underLead(sentence)
	}
	var v Verdict
	invented := c.inventsProduct(sentence)
	dangling := c.lost && len(sentence.products()) == 0 && (sentence.has(pronounFirst) || item && len(sentence.figures()) > 0 && topicsOf(sentence) == 0)
	if c.lost = invented || dangling; c.lost {
		c.subject = nil
	}
	v.Supported = !c.confirmsFalsehood(sentence)
	v.Supported = c.supportsClauses(sentence, &v) && v.Supported && !c.lost && !markup.MatchString(text) && !sentence.has(acted) && !c.isNoise(sentence)
	v.Supported = v.Supported && c.supportsLinks(body, append(sentence.products(), c.subject...))
	if !item && (sentence.at(len(sentence)-1) == ":" || strings.HasPrefix(text, "#") || strings.HasSuffix(strings.TrimSpace(text), "**")) {
		c.lead = sentence
	}
	return v
}

// underLead reads a list item with what its list's opening line says of it.
func (c *Checker) underLead(item phrase) phrase {
	lead := asHeading(c.lead)
	if lead.ownTopics&promises != 0 && c.lead.has(predicate) && !c.lead.has(noClaim) && len(item.figures()) == 0 && !item.has(verbs) {
		return slices.Concat(item, phrase{{word: "is", stem: "is"}}, c.lead[:len(c.lead)-1])
	}
	c.before = lead
	return item
}

// withColumns writes a table's row as a sentence, with each cell after its column's heading.
func (c *Checker) withColumns(line string) string {
	if strings.Count(line, "|") < 2 {
		c.columns = nil
		return line
	}
	cells := strings.Split(strings.Trim(line, "| \t\r\n"), "|")
	if c.columns == nil && len(c.read(line).figures()) == 0 {
		c.columns = cells
		if len(c.read(line).products()) == 0 {
			return "here are " + strings.ToLower(strings.Join(cells, " "))
		}
		return line
	}
	var parts []string
	for i, cell := range cells[1:] {
		if cell = strings.TrimSpace(cell); i+1 < len(c.columns) {
			column := strings.ToLower(c.columns[i+1])
			if answer := map[string]string{"yes": "is ", "no": "is not "}[strings.ToLower(cell)]; answer != "" {
				cell = answer + strings.NewReplacer("availability", "available", "?", "").Replace(column)
			} else if !strings.Contains(column, "stock") && !strings.Contains(column, "avail") {
				cell = column + " : " + cell
			}
		}
		parts = append(parts, cells[0]+" "+cell)
	}
	return strings.Join(parts, " ; ")
}

// isNoise reports whether a sentence stutters, or has nothing to do with the facts or the shopper.
func (c *Checker) isNoise(sentence phrase) bool {
	seen := map[string]int{}
	for i := range sentence {
		run := sentence.around(i, i+3)
		if seen[run.String()]++; seen[run.String()] > 3 && len(run.figures())+len(run.products()) == 0 {
			return true
		}
	}
	content := sentence.content()
	if len(sentence.products())+len(sentence.figures()) > 0 {
		return false
	}
	if !slices.ContainsFunc(sentence, func(t token) bool { return isWord(t.word) }) {
		return len(sentence) > 3
	}
	familiar := content.shared(c.known) + content.shared(courtesy) + content.shared(c.shopperWords)
	return len(content) >= 3 && familiar == 0 && topicsOf(sentence) == 0 && !sentence.has(refers) && !sentence.has(addressesShopper)
}

// supportsClauses checks each clause, and notes in v what the sentence is about.
func (c *Checker) supportsClauses(sentence phrase, v *Verdict) bool {
	supported := true
	var things terms
	for _, part := range readClauses(sentence, c.before) {
		cl := c.claimOf(part, sentence, things)
		things = cl.things
		for _, f := range cl.figures() {
			if f.kind == measure && f.unit == "lb" && slices.ContainsFunc(c.sold, func(p *product) bool { return p.Currency == "GBP" }) && !cl.terms["weigh"] {
				f.kind, f.unit = money, "GBP"
			}
		}
		for i, t := range cl.phrase {
			supported = (t.figure == nil || c.supportsFigure(cl, i, v)) && supported
		}
		supported = supported && c.supportsPromise(cl) && c.supportsProductClaim(cl)
		if cl.ownTopics&promises != 0 && !cl.has(noClaim) || len(cl.owners) == 0 && c.restates(cl) || len(c.sold) == 0 && c.restates(cl) {
			v.Policy, v.Topics = true, v.Topics|cl.topics
		}
		v.Stock = v.Stock || cl.has(soldOut)
		for _, p := range append(cl.products(), cl.owners...) {
			if p.sold && !slices.Contains(v.Products, p.ID) {
				v.Products = append(v.Products, p.ID)
			}
		}
		c.before = part
	}
	if named := sentence.products(); len(named) > 1 && sentence.has(joinedNames) {
		c.subject = named
	}
	return supported
}

var joinedNames = pattern(`@ (?:and|or) (?:the )?@`)

// restates reports whether a clause shares enough words with a passage to be taken from it.
func (c *Checker) restates(cl claim) bool {
	return !cl.has(noClaim) && slices.ContainsFunc(c.facts, func(f fact) bool {
		return !f.described && f.terms.shared(cl.terms) >= max(1, min(2, len(f.terms)))
	})
}

// claimOf works out what a clause refers to, and moves the subject on.
func (c *Checker) claimOf(part clause, sentence phrase, earlier terms) claim {
	cl := claim{clause: part, sentence: sentence, ordered: c.ordered, owners: c.referents(part), things: thingsOf(part.phrase).widened()}
	// "The Lark comes in a 1-person version" picks one of the products that the name may mean.
	if picked := slices.DeleteFunc(slices.Clone(cl.owners), func(p *product) bool { return !p.numberedAs(part.phrase) }); len(picked) == 1 && part.has(aVersion) {
		defer func(all []*product) { c.subject = all }(cl.owners)
		cl.owners, cl.phrase = picked, slices.DeleteFunc(slices.Clone(cl.phrase), func(t token) bool { return len(t.products) > 1 })
	}
	for _, p := range part.products() {
		if !slices.Contains(c.mentioned, p) {
			c.mentioned = append(c.mentioned, p)
		}
	}
	c.subject = cl.owners
	if cl.topics&promises == 0 && part.has(admitted) {
		cl.topics |= topicsOf(c.question)&givingBack | passages.Warranty // "Worn boots are accepted."
	}
	named := len(part.products()) > 0
	// A policy stated in general is not about the product that happens to stand before it.
	if part.topics&promises != 0 && part.ownTopics != 0 && !named && !part.has(refers) && !part.has(continuesSubject) && !part.has(amountOff) {
		cl.owners = nil
	}
	if !named && len(cl.things) > 0 && part.ownTopics&promises != 0 && !part.has(pronounSubject) {
		cl.owners = nil
	}
	if !named && len(earlier) > 0 && len(sentence.products()) == 0 && part.has(pronounSubject) {
		cl.owners = nil
	}
	if len(cl.owners) == 0 && cl.ownTopics == passages.Shipping && part.has(oneOfThem) {
		cl.owners = c.sold
	}
	for _, p := range cl.owners {
		cl.things = union(cl.things, p.kinds)
	}
	if len(cl.things) == 0 && part.negative && part.has(addressesShopper) {
		cl.things = earlier
	}
	if len(cl.things) == 0 && part.has(refers) {
		if cl.things = earlier; len(earlier) == 0 {
			cl.things = thingsOf(c.question).widened()
		}
	}
	return cl
}

var (
	admitted         = pattern(`(?:is|are) (?:not )?(?:also )?(?:eligible|accepted|excluded)`)
	continuesSubject = pattern(`^(?:, )?(?:and|but|with) (?:also )?(?:is|are|has|have|comes?|can|ships?|carries|an?|#)`)
	pronounSubject   = pattern(`^(?:, )?(?:and |but )?(?:it|they|both); (?:return|send|exchange) (?:it|them); (?:on|for) (?:all #|both|either)$`)
	aVersion         = pattern(`# (?:\w+ )?(?:version|model|size|one)`)
	oneOfThem        = pattern(`(?:a single|just one|for one|any of|one of)`)
	amountOff        = pattern(`^that is (?:\w+ )?# off`)
	leftInStock      = pattern(`^# (?:\w+ )?(?:left|remaining|units?|stars?|reviews?); ^# (?:\w+ )?in stock [.!]; ^# in stock (?:and|so|right|at|,)`)
)

// supportsFigure checks the figure at i against the evidence that has a say in it.
func (c *Checker) supportsFigure(cl claim, i int, v *Verdict) bool {
	f := cl.phrase[i].figure
	if c.repeatsShopper(cl, i) {
		return true
	}
	switch {
	case c.followsFromTerms(cl, f):
		return true
	case (f.kind == period || f.kind == money && cl.ownTopics&promises == passages.Shipping) && cl.around(i-2, i+3).has(moreThanOther):
		return c.isGapInTerms(cl, f) || f.kind == money && c.supportsPolicyFigure(cl, f)
	case f.kind == period && cl.around(i-2, i+1).has(usualTerm) && len(cl.tiers) > 0:
		cl.tiers, cl.negative = nil, false
		return c.supportsPolicyFigure(cl, f)
	case cl.has(namesTerm):
		cl.things, cl.terms = nil, nil
		return c.supportsPolicyFigure(cl.affirmed(), f)
	case f.kind == money && c.isPriceClaim(cl, i):
		v.Price = v.Price || f.bound == exact
		return c.supportsPrice(cl, i)
	case f.kind == percent && len(cl.products()) == 2 && cl.around(i, i+4).has(shareOfPrice):
		return near(amount(cl.products()[0].Price), amount(cl.products()[1].Price)*f.low/100)
	case f.kind == count:
		return c.supportsCount(cl, i)
	case f.kind == percent && cl.topics&passages.Discounts != 0 && len(cl.owners) > 0 && cl.owners[0].reducedBy(f.low):
		return true
	case f.low == forever && len(cl.tiers) == 0 && cl.ownTopics&(givingBack|passages.Warranty|passages.Cancelling) == 0 && (cl.ownTopics != 0 || cl.has(noClaim) || cl.topics&promises == 0 || cl.has(helps)):
		return true
	case f.kind != money && cl.ownTopics&promises == 0 && slices.ContainsFunc(ownersAt(cl, i), func(p *product) bool { return slices.ContainsFunc(p.numbers, f.states) }):
		return true
	case cl.denies(i) && !f.free:
		return !c.supportsPolicyFigure(cl.affirmed(), f)
	case f.free && cl.negative:
		return true // supportsDenial judges it
	}
	if len(cl.products()) > 1 {
		cl.owners = ownersAt(cl, i)
	}
	v.Policy = v.Policy || cl.topics&promises != 0
	return c.supportsPolicyFigure(cl, f)
}

var shareOfPrice = pattern(`^# (?:of )?the (?:price|cost) of`)

var (
	moreThanOther = pattern(`an (?:extra|additional) #; # (?:more|less|longer|cheaper) than`)
	usualTerm     = pattern(`the (?:standard|usual|normal|regular) #`)
)

var helps = pattern(`ask; help; reach; contact; questions?`)

func (p *product) numberedAs(said phrase) bool {
	return slices.ContainsFunc(p.name.withFigures().figures(), func(own *figure) bool { return slices.ContainsFunc(said.figures(), own.states) })
}

func (p *product) onSale() bool {
	return slices.ContainsFunc(p.Variants, func(v shop.Variant) bool { return v.CompareAt > v.Price })
}

func (p *product) reducedBy(percent float64) bool {
	return slices.ContainsFunc(p.Variants, func(v shop.Variant) bool {
		off := 100 - 100*float64(v.Price)/float64(max(v.CompareAt, 1))
		return off > percent-1 && off < percent+1
	})
}

var (
	pricesName = pattern(`@ (?:\S+ ){0,3}?(?:is|are|costs?|at|for|:|\(|—|priced at|from|only|just|now|,) (?:only |just |now )?#$; @ #$`)
	aCharge    = pattern(`shipping; deliver\w*; to (?:post|return|send); postage; fees?; surcharge; orders?; ships?; label; deposit; membership; spend; wrap\w*`)
)

// isPriceClaim tells a product's price, which only the catalog can give, from a policy's amount.
func (c *Checker) isPriceClaim(cl claim, i int) bool {
	if cl.phrase[i].figure.free {
		return cl.ownTopics&promises == 0 && (cl.topics&promises == 0 || len(cl.products()) > 0) && len(cl.owners) > 0
	}
	if before := cl.around(i-7, i+1); before.has(pricesName) && !cl.around(i-3, i+3).has(aCharge) && topicsOf(before)&promises == 0 || cl.around(i+1, i+2).has(thenName) {
		return true
	}
	if cl.ownTopics&promises&^passages.Discounts != 0 || cl.has(aCharge) || len(cl.services) > 0 && len(cl.products()) == 0 {
		return cl.around(i-4, i+1).has(pricesPronoun) && !cl.around(i-4, i+3).has(aCharge) && len(cl.services) == 0 && len(cl.owners) > 0
	}
	if len(cl.products()) == 0 && cl.has(surcharge) && c.supportsPolicyFigure(cl, cl.phrase[i].figure) {
		return false
	}
	if cl.topics&promises&^passages.Discounts != 0 && len(cl.products()) == 0 && (len(c.sold) == 0 || topicsOf(cl.sentence)&promises != 0 || c.supportsPolicyFigure(cl, cl.phrase[i].figure)) {
		return len(cl.sentence.products()) > 0 && c.supportsPrice(cl, i)
	}
	return len(c.sold) > 0 || len(cl.products()) > 0 || cl.namesOtherGoods(nil)
}

var pricesPronoun = pattern(`^(?:it|they) (?:is|are|costs?) #; ^at #`)

// supportsCount checks a bare number: a size, a capacity, or how many products there are.
func (c *Checker) supportsCount(cl claim, i int) bool {
	f := cl.phrase[i].figure
	same := func(other *figure) bool {
		return other.kind != money && other.kind != percent && (near(other.low, f.low) || near(other.high, f.low)) && (near(other.high, f.high) || near(other.low, f.high))
	}
	if cl.around(i, i+4).has(leftInStock) && (int(f.low) != len(slices.DeleteFunc(slices.Clone(c.sold), func(p *product) bool { return !p.InStock })) || cl.has(only) || len(cl.owners) == 1) {
		return false
	}
	owners := ownersAt(cl, i)
	if len(owners) == 0 {
		owners = c.products
	}
	for _, p := range owners {
		if slices.ContainsFunc(p.numbers, same) || !near(f.low, f.high) && slices.ContainsFunc(p.numbers, func(n *figure) bool { return near(n.low, f.low) }) &&
			slices.ContainsFunc(p.numbers, func(n *figure) bool { return near(n.low, f.high) }) || cl.around(i+1, i+3).has(countsOptions) && f.high <= float64(len(p.Variants)) {
			return true
		}
	}
	counted := f.high <= float64(max(len(c.sold), 3)) && !cl.around(i+1, i+3).has(ofPeople)
	return counted || c.isShoppers(f) && len(cl.products()) == 0 && cl.ownTopics&promises == 0 || slices.ContainsFunc(c.facts, func(source fact) bool {
		return (source.owner == nil || slices.Contains(owners, source.owner)) && slices.ContainsFunc(source.figures(), same)
	})
}

var (
	countsOptions = pattern(`sizes; colou?rs; variants; options`)
	ofPeople      = pattern(`people; persons?; adults; seasons?; doors?; pockets?; burners?`)
)
