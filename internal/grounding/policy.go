package grounding

import (
	"math"
	"slices"

	"github.com/troupe/troupe/internal/passages"
)

const (
	givingBack = passages.Returns | passages.Refunds | passages.Exchanges
	// narrow are the topics of which a shop either has the thing or has not.
	narrow = ^(passages.Abroad - 1)
	// promises are the topics on which only the documents may speak.
	promises = givingBack | passages.Shipping | passages.Warranty | passages.Payment | narrow
)

// family reduces topics to the one promise that they are about. Return shipping is of returns.
func family(topics passages.Topics) passages.Topics {
	switch {
	case topics&givingBack != 0:
		return givingBack | topics&passages.Warranty
	case topics&passages.Warranty != 0:
		return passages.Warranty
	case topics&(passages.Abroad|passages.POBoxes) != 0:
		return topics&promises | passages.Shipping
	}
	return topics & promises
}

// claim is a clause of the model's text, with what it refers to.
type claim struct {
	clause
	sentence phrase
	// owners are the products that it is about.
	owners []*product
	// things are the goods that it is about, with their wider kinds.
	things terms
	// ordered is what the shopper says that their order comes to, or 0.
	ordered float64
}

// onTopic reports whether a fact is about the same promise and the same product as a claim.
func (f fact) onTopic(c claim) bool {
	if f.owner != nil && len(c.owners) > 0 && !slices.Contains(c.owners, f.owner) {
		return false
	}
	if f.described {
		return c.ownTopics&promises&^passages.Warranty == 0 && (c.ownTopics&passages.Warranty == 0) == (f.section&passages.Warranty == 0)
	}
	asked, own := family(c.topics), family(f.topics)
	if own == 0 {
		own = family(f.section)
	}
	if c.ownTopics&promises == 0 {
		return true
	}
	// "Delivery" in "within 30 days of delivery" is no topic, so a fact's whole section counts too.
	return asked&own != 0 || own == 0 || asked&(narrow|passages.Payment)&f.section != 0 || f.section&passages.Damage != 0 && c.terms["faulti"] && f.context["faulti"]
}

// supportsPolicyFigure reports whether the documents give a figure for what, and for whom, it is said.
func (c *Checker) supportsPolicyFigure(cl claim, f *figure) bool {
	if f.kind == period && !near(f.low, f.high) && slices.ContainsFunc(c.facts, func(source fact) bool { return source.onTopic(cl) && source.spans(f) }) {
		return true
	}
	tiers := cl.tiers
	if !tiers.only(tierNames).within(union(c.known, c.shopperWords)) || c.overstatesLimit(cl, f) {
		return false
	}
	if f.kind == period && f.bound == above && !cl.negative && len(tiers) > 0 && !tiers[""] && slices.ContainsFunc(c.facts, func(source fact) bool {
		return len(source.tiers) > 0 && source.holdsForAll(tiers) && source.onTopic(cl) && slices.ContainsFunc(source.figures(), func(g *figure) bool { return g.kind == period && g.low > f.high })
	}) {
		return true // "After 30 days, only members can return it."
	}
	if cl.sentence.has(dependsOnTier) && tiers.shared(tierNames) == 0 {
		return slices.ContainsFunc(c.facts, func(source fact) bool { return source.onTopic(cl) && slices.ContainsFunc(source.figures(), f.states) })
	}
	if len(tiers) > 0 && cl.has(onlyTier) && slices.ContainsFunc(c.facts, func(other fact) bool {
		return other.tiers.shared(tierNames) > 0 && tiers.shared(tierNames) > 0 && other.tiers.shared(tiers) == 0 && other.onTopic(cl) && slices.ContainsFunc(other.figures(), f.states)
	}) {
		return false
	}
	if len(tiers) == 0 {
		tiers = terms{"": true}
	}
	owners := slices.Clone(cl.owners)
	if len(owners) == 0 {
		owners = []*product{nil}
	}
	for tier := range tiers {
		for _, owner := range owners {
			one := cl
			if owner != nil {
				one.owners = []*product{owner}
			}
			if !slices.ContainsFunc(c.facts, func(source fact) bool { return c.gives(source, one, f, tier) }) {
				return false
			}
		}
	}
	return true
}

var (
	dependsOnTier = pattern(`(?:depend\w* on|based on|var(?:y|ies) (?:by|with)) (?:\w+ )?(?:membership|tier)`)
	onlyTier      = pattern(`^only; (?:only|exclusively) (?:\w+ )?(?:for|to); members only`)
	getsBack      = pattern(`(?:get|receive) (?:# back|back #)`)
	aFee          = pattern(`fees?; deduct\w*; minus`)
)

// followsFromTerms reports whether a figure is a fee's terms worked out for this shopper: its
// share of a product's price, or their own day within the days that it is charged for.
func (c *Checker) followsFromTerms(cl claim, f *figure) bool {
	if cl.negative || !cl.sentence.has(aFee) && !cl.has(getsBack) || cl.sentence.has(fullRefund) {
		return false
	}
	return slices.ContainsFunc(c.facts, func(source fact) bool {
		terms := source.sentence.figures()
		at := slices.IndexFunc(terms, func(g *figure) bool { return g.kind == percent })
		if at < 0 || source.described || !source.has(aFee) || !source.holdsForAll(cl.tiers) {
			return false
		}
		if f.kind == period {
			return c.isShoppers(f) && slices.ContainsFunc(terms, func(g *figure) bool { return g.bound == above && g.high < f.low }) &&
				slices.ContainsFunc(terms, func(g *figure) bool { return g.kind == period && g.low >= f.high })
		}
		return f.kind == money && slices.ContainsFunc(c.sold, func(p *product) bool {
			fee := amount(p.Price) * terms[at].low / 100
			return (source.owner == nil || source.owner == p) && (cl.has(aFee) && near(f.low, fee) || (cl.topics&givingBack != 0 || cl.has(getsBack)) && near(f.low, amount(p.Price)-fee))
		})
	})
}

// overstatesLimit reports whether a claim sets a threshold for a tier that gets the thing free with none.
func (c *Checker) overstatesLimit(cl claim, f *figure) bool {
	return f.isLimit() && len(cl.tiers) > 0 && !cl.tiers[""] && !cl.negative && !cl.has(unless) && slices.ContainsFunc(c.facts, func(source fact) bool {
		figures := source.figures()
		return len(source.tiers) > 0 && source.holdsForAll(cl.tiers) && source.onTopic(cl) && len(figures) == 1 && figures[0].free
	})
}

// isGapInTerms reports whether a figure is how much a term that fits the claim differs from another.
func (c *Checker) isGapInTerms(cl claim, gap *figure) bool {
	var own, all []*figure
	for _, source := range c.facts {
		if figures := source.figures(); !source.described && source.onTopic(cl) {
			if all = append(all, figures...); source.holdsForAll(cl.tiers) && source.services.within(cl.services) {
				own = append(own, figures...)
			}
		}
	}
	return slices.ContainsFunc(own, func(a *figure) bool {
		return slices.ContainsFunc(all, func(b *figure) bool {
			return a.kind == gap.kind && b.kind == gap.kind && !b.free && near(math.Abs(a.high-b.high), gap.low)
		})
	})
}

// spans reports whether a fact gives a range by its ends: "after 30 days but before 90 days".
func (f fact) spans(period *figure) bool {
	all := f.sentence.figures()
	return slices.ContainsFunc(all, func(g *figure) bool { return g.bound == above && near(g.high, period.low) }) &&
		slices.ContainsFunc(all, func(g *figure) bool { return near(g.low, period.high) })
}

// step returns which of returning, refunding and exchanging a clause is first about, or "".
func (c clause) step() string {
	if c.has(onReceipt) && c.has(takesTime) {
		return "refund"
	}
	for i := range c.phrase {
		for stem := range c.phrase[i : i+1].content() {
			if steps[stem] {
				return stem
			}
		}
	}
	return ""
}

var (
	steps     = stemsOf("return refund exchange")
	takesTime = pattern(`takes?; allow; expect`)
	onReceipt = pattern(`(?:of|after|once|when) (?:we |us )?receiv\w+ (?:the|your) return`)
)

// isOtherStep reports whether a claim takes the figure of one step, such as the days that a refund
// takes, for another, such as the days to return.
func (c *Checker) isOtherStep(source fact, given *figure, cl claim) bool {
	step := cl.step()
	if step == "" || source.step() == "" || cl.terms[source.step()] && !cl.has(onReceipt) || step == source.step() || source.step() == "refund" && cl.terms["process"] {
		return false
	}
	return given.free || slices.ContainsFunc(c.facts, func(f fact) bool {
		return f.step() == step && slices.ContainsFunc(f.figures(), func(g *figure) bool { return g.kind == given.kind })
	})
}

var (
	surcharge = pattern(`additional; extra; surcharge; adds?; more; on top`)
	late      = pattern(`late; later; after; beyond; past; between; ^(?:the|that|this) fee (?:is|would)`)
)

// keepsTerms reports whether a claim says that a surcharge is one, and that a late fee is for being late.
func keepsTerms(source fact, given *figure, cl claim) bool {
	if given.kind == money && !given.free && !given.isLimit() && source.has(surcharge) && !slices.ContainsFunc(source.figures(), (*figure).isLimit) {
		return cl.sentence.has(surcharge)
	}
	ifLate := slices.ContainsFunc(source.sentence.figures(), func(g *figure) bool { return g.kind == period && g.bound == above })
	return given.kind != percent || !ifLate || cl.sentence.has(late) || slices.ContainsFunc(cl.sentence.figures(), source.isLate)
}

// isLate reports whether a period is beyond the day from which a fact's terms hold.
func (f fact) isLate(day *figure) bool {
	return day.kind == period && slices.ContainsFunc(f.sentence.figures(), func(g *figure) bool {
		return g.kind == period && g.bound == above && (day.low > g.high || day.bound == above && day.low >= g.high)
	})
}

// gives reports whether one fact gives a claim's figure to one tier of customers.
func (c *Checker) gives(source fact, cl claim, f *figure, tier string) bool {
	at := slices.IndexFunc(source.figures(), f.states)
	if at < 0 || !source.onTopic(cl) || source.described && f.kind == money {
		return false
	}
	given := source.figures()[at]
	if tier == "" && !cl.namesTier && cl.sentence.has(addressesShopper) && len(c.shopperTiers) > 0 && source.tiers.shared(c.shopperTiers) > 0 {
		for tier = range c.shopperTiers {
			break
		}
	}
	if !source.holdsFor(tier) || !source.servesAs(cl) || !source.coversThings(cl) || !boundsAgree(source, given, cl, f) || !limitsKept(source, given, cl) {
		return false
	}
	if given.free && source.negative || c.isOtherStep(source, given, cl) || !keepsTerms(source, given, cl) {
		return false
	}
	return !slices.ContainsFunc(c.facts, func(rival fact) bool { return rival.outranks(source, given, cl, tier) })
}

var addressesShopper = pattern(`you; your`)

func (f fact) holdsFor(tier string) bool {
	if len(f.tiers) == 0 {
		// What is said of non-members is not said of members.
		return tier == "" || !f.namesTier || f.has(allTiers)
	}
	return f.tiers[tier] || tier != "" && f.tiers["member"]
}

// servesAs reports whether a fact and a claim are about the same way of shipping and, outside a
// warranty, whether both or neither are about faulty goods.
func (f fact) servesAs(c claim) bool {
	usual := terms{"standard": true}
	own, claimed := f.services.without(usual), c.services.without(usual)
	if family(c.topics)&passages.Shipping != 0 || len(own)+len(claimed) > 0 {
		if !claimed.within(own) || len(own) > 0 && own.shared(claimed) == 0 && !f.services["standard"] || c.services["standard"] && len(own) > 0 && !f.services["standard"] && len(claimed) == 0 {
			return false
		}
	}
	onlyIfFaulty := f.terms["faulti"] && f.section&passages.Warranty == 0 && !f.terms["unworn"] && !f.described && !f.negative
	return !onlyIfFaulty || c.sentence.content()["faulti"] || c.sentence.has(somethingWrong)
}

var (
	somethingWrong = pattern(`wrong; problems?; issues?; leak\w*; breaks?; cracked`)
	everything     = pattern(`everything; anything; (?:all|every|any) (?:of )?(?:our |the )?(?:\w+ )?(?:products?|items?|goods|purchases?|gear|merchandise); no exceptions?`)
)

// coversThings reports whether the goods of a claim about returns or warranty are those of a fact.
func (f fact) coversThings(c claim) bool {
	if f.owner != nil || len(f.things) == 0 || family(f.topics)&(givingBack|passages.Warranty) == 0 {
		return true
	}
	if len(c.things) == 0 {
		return !c.has(everything)
	}
	goods := func(things terms) bool {
		for stem := range things {
			if isGoods[stem] {
				return true
			}
		}
		return false
	}
	return f.context.shared(c.things) > 0 || f.things.widened().shared(c.things) > 0 && !goods(f.things.without(c.things)) ||
		!goods(f.things) || !goods(c.things) && len(c.owners) == 0
}

// isGoods holds the words that are known to name goods.
var isGoods = func() terms {
	all := stemsOf("tent stove soap mattress knife frame tyre tire helmet lamp rug watch battery paint toy book plant tool sale lantern hat mug")
	for stem, kinds := range broader {
		all = union(all, kinds, terms{stem: true})
	}
	return all
}()

// boundsAgree compares "over" and "under". The other side of a limit may be spoken of, as long
// as what the fact grants is not granted there.
func boundsAgree(source fact, given *figure, cl claim, f *figure) bool {
	if given.kind == period {
		// "After 30 days" is right only of what the window rules out.
		beyond := f.bound == above && given.bound != above
		return beyond == cl.negative || !beyond && source.negative || beyond && cl.has(closes) || cl.negative && given.bound == above || !beyond && cl.has(ownWindow)
	}
	if !given.isLimit() {
		return !f.isLimit() || f.bound == below || !near(f.low, f.high)
	}
	if !f.isLimit() {
		return cl.has(threshold)
	}
	others := slices.DeleteFunc(cl.figures(), func(other *figure) bool { return other.kind != money || other.isLimit() })
	shares := slices.ContainsFunc(others, func(other *figure) bool { return slices.ContainsFunc(source.figures(), other.states) })
	if f.bound != exact && given.bound != exact && (f.bound != given.bound) != cl.has(unless) {
		return !shares || cl.negative
	}
	return len(others) == 0 || shares
}

var (
	threshold = pattern(`threshold; minimum; limit; mark; qualif\w+; orders? of #`)
	closes    = pattern(`too late; expire\w*; ends?; closes?; passed; outside; (?:past|beyond) (?:the|our) #; (?:is|are) (?:past|beyond)`)
	ownWindow = pattern(`(?:outside|past|beyond) (?:of )?(?:the|our) #; not (?:\w+ ){0,3}within`)
)

// limitsKept reports whether a claim keeps the threshold on which a fact grants its figure: by
// stating it, or by being about an amount or a product that meets it.
func limitsKept(source fact, given *figure, cl claim) bool {
	if given.isLimit() || given.kind == period || cl.negative && given.free {
		return true
	}
	for _, limit := range source.figures() {
		if !limit.isLimit() {
			continue
		}
		meets := func(f *figure) bool {
			if f.isLimit() {
				return f.states(limit) && (f.bound == limit.bound || limit.bound == exact)
			}
			at := slices.IndexFunc(cl.sentence, func(t token) bool { return t.figure == f })
			return f.kind == money && !f.states(given) && limit.admits(f.low) && (cl.sentence.around(at-3, at+2).has(orderOf) || cl.sentence.has(threshold))
		}
		stated := cl.figures()
		if !slices.ContainsFunc(stated, (*figure).isLimit) {
			stated = cl.sentence.figures()
		}
		priced := len(cl.owners) > 0 && !slices.ContainsFunc(cl.owners, func(p *product) bool { return !p.sold || !limit.admits(amount(p.Price)) })
		priced = priced || cl.ordered > 0 && limit.admits(cl.ordered) && len(stated) > 0 && !slices.ContainsFunc(stated, (*figure).isLimit) && (!cl.sentence.has(orderOf) || slices.ContainsFunc(cl.sentence.figures(), func(f *figure) bool { return near(f.low, cl.ordered) }))
		lowest := limit.bound == below && !given.free && cl.has(startingFigure)
		if !slices.ContainsFunc(stated, meets) && !lowest && (!priced || cl.has(allOrders)) {
			return false
		}
	}
	return true
}

var (
	orderOf        = pattern(`# (?:order|basket|cart|purchase); (?:order|basket|cart|total) (?:of|is|comes to|totals) #`)
	startingFigure = pattern(`(?:from|(?:starts?|starting|begins?) at|as low as) #`)
	allOrders      = pattern(`(?:all|every|any) orders?; always; no minimum`)
)

// outranks reports whether a rival fact, with another figure of the same kind, fits a claim
// better than the source of the claim's figure does.
func (f fact) outranks(source fact, given *figure, cl claim, tier string) bool {
	if given.isLimit() || given.kind == count || !f.onTopic(cl) || !f.holdsFor(tier) || !f.servesAs(cl) || f.described != source.described {
		return false
	}
	rivals := slices.DeleteFunc(f.figures(), func(other *figure) bool {
		return other.kind != given.kind || other.isLimit() || other.kind == measure && other.unit != given.unit
	})
	if len(rivals) > 0 && rivals[0].free && given.kind == money && !given.free && len(f.tiers) == 0 && cl.has(whateverTheOrder) {
		return true
	}
	if len(rivals) == 0 || slices.ContainsFunc(rivals, given.states) || !limitsKept(f, rivals[0], cl) || rivals[0].free && cl.has(unless) {
		return false
	}
	// The fee is not owed on a product that is over the threshold.
	if rivals[0].free && given.kind == money && len(cl.products()) > 0 && !cl.has(asARule) && family(f.topics) == passages.Shipping && slices.ContainsFunc(f.figures(), (*figure).isLimit) {
		return !slices.ContainsFunc(cl.sentence.figures(), func(g *figure) bool { return g.free })
	}
	said := union(cl.terms, cl.things)
	for _, owner := range cl.owners {
		said = union(said, owner.kinds)
	}
	own, other := source.context.without(f.context), union(f.terms, f.things, f.context.only(isGoods)).without(source.context)
	if tier != "" && len(f.tiers) > 0 && len(source.tiers) == 0 && family(f.topics) == family(source.topics) && len(f.things.without(said)) == 0 {
		return said.shared(own.without(generic)) == 0
	}
	if source.step() != "" {
		other = union(other, f.terms.without(source.terms))
	}
	if !f.coversThings(cl) || len(source.tiers) > len(f.tiers) && family(f.topics) == family(source.topics) || slices.ContainsFunc(source.figures(), (*figure).isLimit) {
		return false
	}
	return weigh(said, other) > weigh(said, own)
}

// weigh counts shared terms. Goods, and the step of a process, tell facts apart best.
func weigh(said, of terms) int {
	weight := 0
	for stem := range of {
		switch {
		case !said[stem] || vague[stem]:
		case isGoods[stem] || stem == "refund":
			weight += 2
		default:
			weight++
		}
	}
	return weight
}

var asARule, whateverTheOrder = pattern(`normally; usually; otherwise`), pattern(`regardless; no matter; (?:all|every|any) orders?$; always`)

var vague = tokenize("within order cost standard member customer purchase only delivery date receive full gold platinum").content()
