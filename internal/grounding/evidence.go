package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// reading is what a passage or a description says. Replies share it, so it never changes.
type reading struct {
	statements []*statement
	provisions []provision
	denials    []denial
	quotes     []quote
	links      []string
	// quotable are those of its sentences that mean the same wherever they stand.
	sentences, quotable []string
	// stems are those of all its words, and senses the signed senses of its telling ones.
	stems, senses map[string]bool
}

// origin says how far a fact's word goes.
type origin struct {
	// owner is the one product that it is about, if any.
	owner *product
	// described marks a description, which has no say in prices or policies.
	described bool
}

func (o origin) isAbout(products []*product) bool {
	return o.owner == nil || len(products) == 0 || slices.Contains(products, o.owner)
}

// fact is a statement of the evidence.
type fact struct {
	*statement
	origin
}

// provision is a figure of the evidence, with what it is the amount of.
type provision struct {
	fact
	figure *figure
	of     terms
}

// evidence is all that a reply may state, apart from the catalog's own fields.
type evidence struct {
	readings                   []*reading
	facts                      []fact
	provisions                 []provision
	denials                    []denial
	quotes                     []quote
	links, sentences, quotable []string
	// names are those of the shop's own tiers and ways, and tierNames of its tiers alone.
	names, tierNames terms
}

// usualFacts is about how many statements five products and three passages make.
const usualFacts = 64

func (e *evidence) add(r *reading, from origin) {
	e.readings = append(e.readings, r)
	if e.facts == nil {
		e.facts, e.provisions = make([]fact, 0, usualFacts), make([]provision, 0, usualFacts)
	}
	for _, p := range r.provisions {
		p.origin = from
		e.provisions = append(e.provisions, p)
	}
	for _, s := range r.statements {
		e.facts = append(e.facts, fact{s, from})
	}
	for _, d := range r.denials {
		d.origin = from
		e.denials = append(e.denials, d)
	}
	// A title or an option is no sentence.
	if from.owner == nil || r != from.owner.labels {
		for _, q := range r.quotes {
			q.origin, q.at, q.text = from, len(e.quotes), r
			e.quotes = append(e.quotes, q)
		}
	}
	if !from.described {
		e.links = append(e.links, r.links...)
		e.sentences = append(e.sentences, r.sentences...)
	}
	if from.owner == nil {
		e.quotable = append(e.quotable, r.quotable...)
	}
}

// knows reports whether a word of this stem is anywhere in the evidence.
func (e *evidence) knows(stem string) bool {
	return some(e.readings, func(r *reading) bool { return r.stems[stem] })
}

// mentions reports whether the evidence speaks of something, for or against.
func (e *evidence) mentions(sense string) bool {
	return some(e.readings, func(r *reading) bool { return r.senses[sense] || r.senses[opposite(sense)] })
}

// readPassage reads a passage, given the names of the shop's tiers and ways.
func readPassage(p shop.Passage, names terms) *reading {
	if p.Product != "" {
		p.Text = strings.ReplaceAll(p.Text, p.Product, "product")
	}
	return readText(strings.Join([]string{strings.Join(names, " "), p.Document, p.Section, p.Text}, "\x00"))
}

// readText takes those names, a title, a heading and a text, with NUL between them.
var readText = passages.Remembered(1<<10, func(joined string) *reading {
	parts := strings.SplitN(joined, "\x00", 4)
	names, title, section, text := strings.Fields(parts[0]), parts[1], parts[2], parts[3]
	r := &reading{stems: map[string]bool{}, senses: map[string]bool{}}
	l := layout{parse: func(text string) phrase {
		tokens := tokenize(withoutLinks(text))
		for _, t := range tokens {
			r.stems[t.stem], r.senses[t.sense] = true, r.senses[t.sense] || t.is(common)
		}
		return tokens.read(names).withCommon(func(string) bool { return true })
	}}
	heading := l.parse(section)
	top := asHeading(heading, &statement{topics: asHeading(l.parse(title), nil).topics})
	for _, word := range top.words.with(heading.of(perk)...) {
		r.senses[word] = true
	}
	lead, blocks := "", passages.Blocks(text)
	byTier := l.isByTier(blocks)
	for _, block := range blocks {
		within := &paragraph{listed: strings.HasSuffix(block.Lead, ":"), amongOthers: len(blocks) > 1}
		if l.heading, l.last, l.lead = top, nil, nil; block.Lead != "" {
			if l.lead = l.parse(block.Lead); block.Lead != lead && l.lead.hasA(numeric) && !l.lead.has("?") {
				r.add(l.read(block.Lead, false), &paragraph{})
			}
		} else if top.negative {
			l.lead = heading
		}
		lead = block.Lead
		ofTier := byTier && l.opensWithTier(block)
		for i, sentence := range block.Sentences {
			r.links = append(r.links, linksIn(sentence)...)
			r.sentences = append(r.sentences, sentence)
			l.enterLabel(block.Sentences[:i+1], top)
			statements := l.read(sentence, len(l.lead) > 0 && i == 0)
			r.add(statements, within)
			governed := block.Label != "" || len(l.lead) > 0 || ofTier && i > 0 || !top.isGeneral()
			if !governed && statements[0].standsAlone() {
				r.quotable = append(r.quotable, sentence)
			}
			if len(l.lead) > 0 {
				l.heading = asHeading(l.lead, l.heading)
			}
			if ofTier && i == 0 {
				l.keepTier(statements[0])
			}
		}
	}
	return r
})

func (r *reading) add(statements []*statement, within *paragraph) {
	for _, s := range statements {
		r.quote(s, within)
		if len(s.own) == 0 && len(s.section) > 0 && !s.topics.hasAny(s.section...) {
			s.topics = s.topics.with(s.section[0])
		}
		for _, kind := range s.kinds() {
			r.senses["not "+kind] = r.senses["not "+kind] || s.negative && s.has("include")
		}
		r.statements = append(r.statements, s)
		for i, t := range s.phrase {
			if t.telling() || t.is(topic|way|perk) {
				if r.senses[t.term()] = true; s.negative && t.role == asserted && len(s.items) <= 4 {
					r.senses["not "+t.sense] = true
				} else if !t.denied {
					r.senses["is "+t.sense] = true
				}
			}
			if f := t.figure; f != nil {
				if s.negative && f.kind == period && f.bound == above {
					f = f.reversed()
				}
				r.provisions = append(r.provisions, provision{fact{statement: s}, f, s.matters(i)})
			}
		}
		r.denials = append(r.denials, s.denials()...)
	}
}
