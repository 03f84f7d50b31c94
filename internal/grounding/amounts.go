package grounding

import (
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// examineFigure holds the figure at i to the evidence that has a say in it. The catalog's word on a
// price is final.
func (c *Checker) examineFigure(found *finding, i int, v *Verdict) {
	cl, f := found.claim, found.phrase[i].figure
	priced := f.kind == money && !f.unstated
	switch {
	case c.repeatsShopper(cl, i), cl.isIdle(f), f.kind == percent && cl.isShareOfPrice(i):
	case f.kind == period && cl.means(i+1, "deliver") && cl.ways.has("overnight") && c.mentions("overnight"): // "next-day shipping" only names it
	case (f.kind == measure || f.kind == period && len(cl.own) == 0) && c.namesOption(cl, i):
	case f.kind == measure && cl.negative && cl.has("come", "available") && len(cl.owners) > 0 && len(cl.own) == 0: // a size that it lacks
	case f.kind == count && cl.at(i+1).word == "left" && cl.countsStock(i):
		found.require(false)
	case (f.kind == count || priced && f.unit == "") && f.bound == exact && !cl.isOfPolicy() && some(cl.owners, func(p *product) bool { return p.hasNumber(f) }) && c.supportsCount(cl, i):
	case priced && cl.mayBePrice(i) && c.supportsPrice(cl, i):
		v.Price = v.Price || f.bound == exact
	case priced && cl.pricesProduct(i):
		v.Price = true
		found.require(c.supportsPrice(cl, i))
	case priced && !f.recurring && c.mustBePrice(cl):
		if c.mayBeCharge(cl, i) {
			found.expect("price", false)
			c.examineProvision(found, i)
			return
		}
		v.Price = v.Price || f.bound == exact
		found.require(cl.hasWord("fee") && c.isDerived(cl, i))
	default:
		c.examineProvision(found, i)
		return
	}
	found.settled = append(found.settled, f)
}

// examineProvision holds the figure at i to the documents and descriptions.
func (c *Checker) examineProvision(found *finding, i int) {
	found.open = true
	if !c.supportsFigure(found.claim, i) {
		c.doubtFigure(found, i)
	}
	c.examineTiers(found, i)
}

// mayBeCharge reports whether an amount that is not its product's price may be a document's charge for
// it: "we can put the shed up for £210".
func (c *Checker) mayBeCharge(cl claim, i int) bool {
	f := cl.phrase[i].figure
	if len(cl.products()) == 0 && !cl.at(0).is(pronoun) && !some(cl.owners, func(p *product) bool { return p.sold }) && c.isAnywhere(f) {
		return true // the facts have only its manual
	}
	if f.free {
		ofProduct := cl.around(i-4, i).has("@", "it", "they", "this") && !cl.at(i+1).telling() || cl.around(i+1, i+3).has("@")
		ofFee := c.previous.hasA(topic) && c.previous.hasA(numeric) && len(cl.products()) == 0
		return (!ofProduct || ofFee) && some(c.provisions, func(p provision) bool { return !p.described && p.figure.free })
	}
	said := cl.sentence
	if len(c.previous.products()) == 0 || c.previous.has("we") {
		said = slices.Concat(c.previous, said)
	}
	ofPolicy := said.hasA(place|tier) || said.has("member", "guest") || said.has("we") && !said.has("instock", "sell", "suggest")
	return some(c.provisions, func(p provision) bool {
		// "Renting" shares enough with "rental".
		shares := func(t token) bool {
			const start = 4
			isIdle := len(t.word) < start || words.IsStop(t.word) || t.is(goods|verb) || t.sense == "price" || some(cl.owners, func(owner *product) bool { return owner.kinds.has(t.sense) })
			return !isIdle && (p.labels.has(t.sense) || some(p.sentence, func(u token) bool { return u.sense == t.sense || strings.HasPrefix(u.word, t.word[:start]) }))
		}
		return !p.described && p.figure.isCharge() && f.echoes(p.figure) && (ofPolicy || some(said, shares))
	})
}

// supportsFigure checks a figure that is no product's price.
func (c *Checker) supportsFigure(cl claim, i int) bool {
	switch f := cl.phrase[i].figure; {
	case f.kind == count:
		return c.supportsCount(cl, i)
	case f.kind != money || f.unstated:
	case f.order:
		return some(cl.sentence.figures(), (*figure).isCharge) || c.documents(cl, i) || c.supportsLimit(cl, f)
	case f.isLimit():
		// "Up to $51" and "from $59 to $199" may be charges.
		charge := &figure{kind: money, low: f.low, high: f.high, unit: f.unit}
		alone := !some(cl.figures(), (*figure).isCharge)
		return c.supportsLimit(cl, f) || alone && (c.documents(cl, i) || f.isRange() && c.isDerived(cl, i) || f.bound == below && c.documents(cl.withFigure(i, charge), i))
	case cl.means(i-1, "starting") && len(cl.own) > 0 && !cl.isOn("deliver") && c.supportsLimit(cl, f):
		return true // "financing starts at $600"
	}
	if len(cl.products()) > 1 {
		cl.owners = cl.ownersAt(i)
	}
	return c.supportsAmount(cl, i)
}

// namesOption reports whether the figure at i is part of a product's title or options: "the 24 lb bag".
func (c *Checker) namesOption(cl claim, i int) bool {
	f, owners := cl.phrase[i].figure, cl.ownersAt(i)
	if len(owners) == 0 && len(cl.own) == 0 && f.bound == exact {
		owners = c.sold
	}
	return some(owners, func(p *product) bool {
		return some(p.labels.provisions, func(own provision) bool {
			// The catalog may give no unit: "Count: 180".
			return f.states(own.figure) || f.kind == measure && own.figure.kind == count && own.figure.of == "" && f.hasNumber(own.figure.low) && own.before == nil && len(own.phrase) <= 3
		})
	})
}

// isIdle reports whether a figure is only a manner of speaking: "it costs more", "write any time".
func (cl claim) isIdle(f *figure) bool {
	switch {
	case f.unstated:
		ofProduct := !cl.isOfPolicy() && len(cl.owners) > 0 && (cl.before == nil || len(cl.topics) == 0) && !cl.hasA(tier)
		return cl.has("silent") || ofProduct || len(cl.topics)+len(cl.kinds()) == 0 && !cl.has("member") && !cl.hasA(tier|way)
	case f.low != forever || len(cl.tiers) > 0 || cl.own.hasAny("return", "refund", "exchange", "warranty", "cancel", "repair"):
		return false
	}
	return len(cl.own) > 0 || len(cl.topics) == 0 || cl.has("ask", "help", "question", "reach")
}

// isShareOfPrice reports whether the percentage at i is a product's reduction.
func (cl claim) isShareOfPrice(i int) bool {
	return len(cl.owners) > 0 && cl.owners[0].reducedBy(cl.phrase[i].figure.low) && cl.has("off", "save", "discount", "onsale")
}

// mayBePrice reports whether the amount at i stands where a product's price could.
func (cl claim) mayBePrice(i int) bool {
	if cl.phrase[i].figure.isLimit() && cl.around(i-3, i).has("order", "anyorder") && len(cl.products()) == 0 {
		return false
	}
	if !cl.isOfPolicy() {
		goesOn := !cl.headed && !cl.has("they", "here", "suggest", "there", "price") || cl.hasWord("fee", "charge")
		return len(cl.topics) == 0 || len(cl.owners) > 0 || cl.means(0, "price") || len(cl.ways)+len(cl.tiers) == 0 && !goesOn
	}
	beside := len(cl.figures()) > 1 || cl.means(i-1, "save") || cl.means(i+1, "off") || !cl.around(i-3, i+3).hasA(topic) || cl.at(i+1).products != nil
	return len(cl.owners) > 0 && (beside || cl.own.hasAny("refund", "exchange") || cl.has("total"))
}

// pricesProduct finds "the boots are $30 including delivery", where a charge has the same amount.
func (cl claim) pricesProduct(i int) bool {
	subject := cl.around(0, i-1)
	return len(subject) <= 2 && cl.at(i-2).products != nil && (len(subject) == 1 || subject.at(0).is(determiner)) &&
		!cl.phrase[i].figure.free && cl.around(i+1, i+2).hasWord("including", "with", "plus", "delivered", "shipped")
}

// mustBePrice reports whether a claim's amounts can only be a product's price, which no passage gives.
func (c *Checker) mustBePrice(cl claim) bool {
	namesCharge := some(cl.phrase, func(t token) bool {
		return (t.telling() || t.is(way)) && !t.is(goods) && some(c.provisions, func(p provision) bool { return !p.described && p.figure.kind == money && p.has(t.sense) })
	})
	goesOn := cl.before != nil && len(cl.topics) > 0 && (!cl.around(1, 3).has("@") || cl.has("allow", "free"))
	return !cl.isOfPolicy() && !namesCharge && !goesOn && !c.mayBeOfService(cl) && (len(cl.products()) > 0 || len(cl.owners) > 0 && len(cl.topics) == 0)
}

// mayBeOfService reports whether a claim's subject may be something else than a product: "batteries are
// $49 for the Nova", or "we can fit varifocals. They add €190".
func (c *Checker) mayBeOfService(cl claim) bool {
	if earlier := c.previous.terms(token.telling); len(c.mentioned) == 0 && len(earlier) > 0 && !c.inView.hasAny(earlier...) {
		return true
	}
	subject := cl.around(0, slices.IndexFunc(cl.phrase, func(t token) bool { return t.is(verb) }))
	return len(subject.products()) == 0 && some(subject.terms(token.telling), func(sense string) bool {
		inCatalog := c.inView.has(sense) || some(c.sold, func(p *product) bool { return p.is(sense) })
		return !inCatalog && some(c.facts, func(f fact) bool { return !f.described && f.names(sense) })
	})
}

// supportsAmount checks a period, a charge or a measure, which a claim may give, deny or only name.
func (c *Checker) supportsAmount(cl claim, i int) bool {
	f, before := cl.phrase[i].figure, cl.around(i-3, i)
	switch {
	case f.unstated:
		return c.forEachTier(cl, func(one claim) bool { return c.supportsCharge(one, i) })
	case before.has("instead", "versus"):
		forSame := cl.before != nil && slices.Equal(cl.before.tiers, cl.tiers)
		return c.shopper.gave(f) && !c.documents(cl, i) || c.isAnywhere(f) && (!forSame || !c.documents(cl, i))
	case f.kind == period && cl.has("intime"):
		return c.documents(cl, i) || len(cl.tiers) == 0 && c.shopper.gave(f)
	case f.kind == period && f.bound == above && !cl.has("before"):
		return c.supportsLateness(cl, i)
	case cl.negative && cl.phrase[i].role == asserted:
		return c.supportsDenied(cl, i)
	case f.kind == period && cl.around(i-1, i+2).has("extra", "longer", "another") && !some(c.facts, func(f fact) bool { return f.has("extra", "longer", "another") && f.has("#period") }):
		return c.isDerived(cl, i)
	}
	return c.documents(cl, i) || c.isDerived(cl, i)
}

// supportsDenied checks a figure in a negative claim.
func (c *Checker) supportsDenied(cl claim, i int) bool {
	f, before := cl.phrase[i].figure, cl.around(i-3, i)
	if f.kind == period && cl.means(i+1, "deliver") && len(cl.ways) > 0 {
		return true // "next-day delivery" only names a way
	}
	// "Limescale is not covered by the 3-year warranty" only names its figure.
	names := f.kind == period && before.hasA(determiner) && !c.shopper.gave(f) && len(cl.items)+len(cl.products()) > 0
	if names || f.kind == measure && !before.hasA(negator) {
		ofGoods := len(cl.kinds()) == 1 && len(cl.kinds().of(goods)) == 1
		return c.documents(cl, i) || c.isAnywhere(f) && (ofGoods || !cl.topics.has("warranty"))
	}
	return c.forEachTier(cl, func(one claim) bool { return !c.documents(one, i) }) || cl.has("within") && len(cl.items) > 0
}

func (c *Checker) isAnywhere(f *figure) bool {
	return some(c.provisions, func(p provision) bool { return f.states(p.figure) })
}

// supportsCharge checks that something is not free.
func (c *Checker) supportsCharge(cl claim, i int) bool {
	matters := cl.matters(i)
	everFree := some(c.provisions, func(p provision) bool {
		return p.figure.free && p.of.hasAny(matters...) && (c.waysAgree(p, cl) || !cl.hasWord("never"))
	})
	if everFree && cl.hasWord("never", "always") && len(cl.kinds())+len(cl.places) == 0 {
		return false
	}
	if some(c.provisions, func(p provision) bool {
		return p.of.hasAny(matters...) && !p.figure.free && cl.named().hasAny(p.excepted()...)
	}) {
		return false
	}
	free := c.documents(cl.withFigure(i, &figure{kind: money, free: true}), i)
	return c.documents(cl, i) && (!free || !cl.deniesFree) || everFree && !free
}

// isDerived reports whether a figure follows from the documents' own: a fee's share of a price, both
// ends of a range, the shopper's day within a window, or the gap between two figures.
func (c *Checker) isDerived(cl claim, i int) bool {
	f := cl.phrase[i].figure
	return !f.free && some(c.provisions, func(p provision) bool {
		g := *p.figure
		switch {
		case p.described || g.free || g.unstated:
			return false
		case f.kind == money && g.kind == percent && p.of.has("restock") && cl.topics.hasAny("return", "refund", "restock"):
			return some(c.tiersOf(cl), p.holdsFor) && some(c.sold, func(sold *product) bool {
				fee := amount(sold.Price) * g.low / 100
				return near(f.low, fee) && cl.has("cost", "deduct") || near(f.low, amount(sold.Price)-fee) && cl.topics.has("refund")
			})
		case g.kind != f.kind || g.isLimit():
			return false
		case f.isRange():
			return near(g.low, f.low) && (f.kind == money || cl.sentence.has("aside", "range")) && p.of.hasAny(cl.matters(i)...) &&
				some(c.provisions, func(q provision) bool {
					return q.figure.kind == f.kind && near(q.figure.high, f.high) && q.of.hasAny(p.of...)
				})
		case f.kind == period && g.isRange() && g.bound == above && f.bound == exact:
			return g.low < f.low && f.low <= g.high && p.of.hasAny(cl.matters(i)...) && some(cl.figures(), (*figure).isCharge) // "on day 45"
		case f.kind == period && f.high == c.shopper.elapsed:
			theirs := f.bound != below && !cl.around(i-2, i).has("have", "get") && cl.has("intime", "still", "restock")
			return theirs && p.of.has("return") && g.high >= f.high && some(c.tiersOf(cl), p.holdsFor)
		}
		differs := func(by float64) bool {
			g.low, g.high = p.figure.high+by, p.figure.high+by
			return c.documents(cl.withFigure(i, &g), i)
		}
		compares := cl.around(i-2, i+3).has("extra", "more", "less", "longer", "cheaper", "dearer", "another", "further") || f.kind == money && cl.around(i-2, i).has("save")
		return compares && (len(p.of) == 0 || len(cl.matters(i)) == 0 || p.of.hasAny(cl.matters(i)...)) && (differs(f.low) || !cl.has("extra") && differs(-f.low))
	})
}

// supportsCount checks a bare number: a size, a capacity, or how many products there are.
func (c *Checker) supportsCount(cl claim, i int) bool {
	f, next, owners := cl.phrase[i].figure, cl.around(i+1, i+4), cl.ownersAt(i)
	// The catalog holds no counts of reviews, nor of stock.
	if next.hasWord("left", "remaining", "units", "stars", "reviews") || cl.countsStock(i) {
		return false
	}
	if len(owners) == 0 {
		owners = c.products
	}
	labelled := func(value float64) bool {
		return some(owners, func(p *product) bool { return p.hasNumber(&figure{low: value}) })
	}
	denied := cl.negative && cl.around(i-4, i).hasA(negator)
	switch {
	case c.countsProducts(cl, i), f.high == 1 && some(c.facts, func(fact fact) bool { return fact.has("one") && fact.has(f.of) && c.concerns(fact, cl) }):
		return true
	case f.of != "" && some(c.provisions, func(p provision) bool { return p.figure.of == f.of && p.isAbout(owners) }):
		// A charge is checked with its count.
		return c.documents(cl, i) != denied || c.isAnywhere(f) && (cl.negative || some(cl.figures(), (*figure).isCharge))
	case denied, f.bound == exact && labelled(f.low) && labelled(f.high), c.shopper.gave(f) && len(cl.products())+len(cl.own) == 0:
		return true
	case len(cl.own) == 0 && !cl.has("by") && (next.around(0, 2).has("size", "color", "option", "version") || next.hasWord("shades", "flavours", "flavors", "finishes", "lengths", "variants")):
		return some(owners, func(p *product) bool { return f.high <= float64(p.countOf(next.at(0))) })
	}
	// What is counted may go by another name, or by none.
	return some(c.provisions, func(p provision) bool {
		g := p.figure
		about := p.isAbout(owners) && (p.shares(cl) || p.owner != nil && len(cl.owners) > 0 || p.owner == nil && (len(cl.owners) == 0 && g.kind == count || p.has(next.at(0).sense)))
		alike := g.kind == count || (g.kind == period || g.kind == measure) && !next.hasWord("times") && (f.of == "" || p.has(f.of))
		return about && alike && g.hasNumber(f.low) && g.hasNumber(f.high)
	})
}

// countsStock finds "only 2 left".
func (cl claim) countsStock(i int) bool {
	next := cl.around(i+1, i+2)
	inStock := next.has("instock") && (cl.has("only") || len(cl.ownersAt(i)) == 1)
	return (inStock || next.hasWord("left", "remaining")) && !cl.around(i-4, i).has("size", "in", "and")
}

// countsProducts reports whether the number at i may be how many products, or things to say, there are.
func (c *Checker) countsProducts(cl claim, i int) bool {
	f, next := cl.phrase[i].figure, cl.around(i+1, i+4)
	if f.bound != exact || f.low != math.Trunc(f.low) || f.high > float64(max(len(c.sold), 3)) || cl.means(i-1, "size") || next.hasWord("people", "person", "adults", "claims") ||
		len(cl.own) > 0 && !cl.means(i-1, "all", "the", "both", "of") {
		return false
	}
	if next.means(0, "free") || next.at(0).is(tier) || f.of == "" && (cl.at(i-1).telling() || len(cl.tiers) > 0) {
		return false
	}
	named := next.hasA(goods) || next.has("option", "choice", "pick", "product", "item", "model") || c.inView.hasAny(next.terms(token.telling)...) || some(c.sold, func(p *product) bool { return p.kinds.has(f.of) })
	return f.of == "" || len(cl.products()) == 0 && (named || cl.has("suggest", "here", "there") || len(cl.owners) == 0 && !c.mentions(f.of) && !cl.has("can", "get"))
}
