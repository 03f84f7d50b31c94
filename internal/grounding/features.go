package grounding

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/troupe/troupe/internal/grounding/network"
	"github.com/troupe/troupe/pkg/shop"
)

// described is a word of the network's input, being given its features. Most say how it stands to the
// other side, so that the network needs to know no shop's own words.
type described struct {
	token
	input *network.Word
}

func (d described) note(feature string, holds bool) {
	if holds && !slices.Contains(d.input.Features, feature) {
		d.input.Features = append(d.input.Features, feature)
	}
}

func (d described) count(feature string, n int) { d.note(feature+":"+strconv.Itoa(n), true) }

// weight is a word's pull, as a whole number.
func (d described) weight() int { return int(2 * d.pull()) }

// alone notes what a word is by itself.
func (d described) alone() {
	d.note("sense:"+d.sense, !isName(d.sense))
	if d.is(function|verb|topic) && d.word != d.sense {
		d.note("word:"+d.word, true)
	}
	if d.role != asserted {
		d.count("role", int(d.role))
	}
	d.note("denied", d.denied)
	d.note("capital", d.capital && !d.is(function))
	d.note("telling", d.telling())
	for rest := uint32(d.class); rest != 0; rest &= rest - 1 {
		d.count("class", bits.TrailingZeros32(rest))
	}
	if f := d.figure; f != nil {
		d.note("above", f.bound == above)
		d.note("below", f.bound == below)
		d.note("range", f.isRange())
		d.note("free", f.free)
		d.note("unstated", f.unstated)
		d.note("recurring", f.recurring)
		d.note("forever", f.low == forever)
		d.note("business-days", f.unit == "business")
	}
}

func (d described) inStatement(s *statement) {
	d.note("in-denial", s.negative)
	d.note("in-waiver", s.waives)
}

// affirms reports whether a statement holds of one of its words, and not against it.
func (s *statement) affirms(t token) bool { return s.negative == (t.denied != (t.role == excepted)) }

// takesSide notes whether the statements of another segment stand to a word as its own statement does.
func (d described) takesSide(own *statement, others []*statement, side int) {
	if d.input.Key == 0 {
		return
	}
	for _, s := range others {
		for rest := s.phrase; ; {
			at := rest.find(&d.token)
			if at < 0 {
				break
			}
			t := rest[at]
			rest = rest[at+1:]
			if s.affirms(t) == own.affirms(d.token) {
				d.count("agrees", side)
			} else {
				d.count("opposes", side)
			}
			if t.denied != d.denied || t.figure != nil && d.figure != nil && (t.figure.bound == above) != (d.figure.bound == above) {
				d.count("reverses", side)
			}
		}
	}
}

// inFinding notes what the rules made of the claim in which a word stands at i.
func (d described) inFinding(f finding, i int) {
	d.note("settled", slices.Contains(f.settled, d.figure))
	for _, misfit := range f.doubted[d.figure] {
		d.note("rule:"+misfit, true)
	}
	d.note("rule:none", i == 0 && len(f.objections)+len(f.doubted) == 0)
	for _, rule := range f.objections {
		d.note("rule:"+rule, i == 0)
	}
}

// inCatalog notes how the variants that a claim is about stand in stock and price.
func (d described) inCatalog(c *Checker, cl claim) {
	var variants []shop.Variant
	for _, p := range where(cl.owners, func(p *product) bool { return p.sold }) {
		chosen := cl.chosen(p)
		variants = append(variants, p.variantsWith(chosen)...)
		d.note("catalog:option-named", len(chosen) > 0)
		own, rivals := c.sides(cl, p, false)
		d.note("catalog:has-cheaper", some(rivals, func(rival span) bool { return rival.from < own.from }))
		d.note("catalog:has-dearer", some(rivals, func(rival span) bool { return rival.from > own.from }))
	}
	for _, v := range variants {
		d.note("catalog:in-stock:"+strconv.FormatBool(inStock(v)), true)
		d.note("catalog:reduced:"+strconv.FormatBool(isReduced(v)), true)
		d.note("catalog:prices-differ", v.Price != variants[0].Price)
	}
}

// inReply notes how a word of the reply stands to the facts.
func (d described) inReply(m *comparison) {
	if d.input.Key == 0 {
		d.note("small-word-in-quote", len(m.excerpt) > 0 && m.excerpt[0].words.meets(d.token))
		return
	}
	bearings := m.draws[d.input.Key-1].bearings
	for rank, q := range first(m.excerpt, 3) {
		if bearings[q.at] == 1 {
			d.count("in-quote", rank)
		} else if bearings[q.at] > 0 {
			d.count("near-quote", rank)
		}
	}
	var uses uint
	for _, bearing := range bearings {
		if bearing > 0 {
			uses++
		}
	}
	d.count("uses:"+strconv.Itoa(min(bits.Len(uses), 3)), d.weight())
	d.note("shopper-said", m.shopper.message.meets(d.token))
	d.note("in-catalog", some(m.sold, func(p *product) bool { return p.kinds.has(d.sense) || p.hasValue(d.sense) }))
	d.note("owner-has-value", some(m.owners, func(p *product) bool { return p.hasValue(d.sense) }))
	d.note("owner-is-not", some(m.owners, func(p *product) bool { return p.isNot(d.sense) }))
	d.inTurn(m)
}

// inTurn notes whether a word holds of the shopper, the products meant or the shop's own country.
func (d described) inTurn(m *comparison) {
	d.note("shopper-is", m.shopper.tiers.has(d.sense))
	d.note("owner-is", some(m.owners, func(p *product) bool { return p.is(d.sense) }))
	d.note("home", d.is(place) && m.regions(terms{d.sense}).has("domestic"))
}

// besideFigures notes whether the facts have a word with the figures that it is said with, or with others.
func (d described) besideFigures(provisions []provision, said []*figure) {
	for _, f := range said {
		if f == d.figure || d.input.Key == 0 {
			continue
		}
		var ofSource, ofRival bool
		for _, p := range provisions {
			if p.figure.comparable(f) && (p.meets(d.token) || p.words.has(d.term()) || p.tiers.has(d.sense) || p.ways.has(d.sense) || p.hasWider(d.token)) {
				ofSource = ofSource || f.echoes(p.figure)
				ofRival = ofRival || !f.echoes(p.figure)
			}
		}
		d.note("of-source", ofSource)
		d.note("of-rival", ofRival)
		d.note("of-rival-alone", ofRival && !ofSource)
	}
}

// inQuote notes how a word of the facts stands to the reply.
func (d described) inQuote(m *comparison, q *quote) {
	d.note("described", q.described)
	d.note("of-other-product", !q.isAbout(m.owners))
	d.note("follows-nearest", q.at == m.excerpt[0].at+1)
	d.note("precedes-nearest", q.at == m.excerpt[0].at-1)
	d.note("listed", q.paragraph.listed)
	d.note("paragraph-of-nearest", q != m.excerpt[0] && q.paragraph == m.excerpt[0].paragraph)
	said := m.said.meets(d.token)
	if d.input.Key == 0 {
		d.note("small-word-said", said)
		return
	}
	d.note("said", said)
	if !said {
		d.count("unsaid", d.weight())
	}
	d.note("said-before", m.before.meets(d.token))
	d.note("shopper-asked", m.shopper.message.meets(d.token))
	d.note("kind-said", m.wider.has(d.sense))
	d.note("in-view", m.inView.has(d.sense))
	d.inTurn(m)
	if d.figure != nil {
		d.asLimit(m)
	}
}

// asLimit notes on which side of a fact's figure the reply, the product and the shopper are.
func (d described) asLimit(m *comparison) {
	limit := d.figure
	d.note("shopper-is-later", limit.kind == period && limit.high < m.shopper.elapsed)
	if limit.bound == exact && !limit.isRange() {
		return
	}
	if own := map[kind]float64{money: m.shopper.ordered, period: m.shopper.elapsed}[limit.kind]; own > 0 {
		d.note("holds-shopper", limit.admits(own))
		d.note("misses-shopper", !limit.admits(own))
	}
	for _, f := range m.said.figures() {
		if f.kind == limit.kind && !f.free && !f.echoes(limit) {
			d.note("holds-figure", limit.span().holds(f.span()))
			d.note("misses-figure", !limit.span().holds(f.span()))
		}
	}
	if limit.kind == money && len(m.owners) > 0 {
		d.note("holds-price", limit.admits(amount(m.owners[0].Price)))
		d.note("misses-price", !limit.admits(amount(m.owners[0].Price)))
	}
}

// besideSaid notes whether a word's statement gives a figure that is said, or another in its stead.
func (d described) besideSaid(s *statement, said phrase) {
	for _, f := range said.figures() {
		d.note("beside-said-figure", s.gives(f))
		d.note("beside-rival-figure", !s.gives(f) && some(s.figures(), f.comparable))
	}
}
