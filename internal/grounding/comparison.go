package grounding

import (
	"math/bits"
	"slices"

	"github.com/troupe/troupe/internal/grounding/network"
)

// The segments of the network's input. The quotes follow, the nearest first.
const saidSegment, beforeSegment, firstQuote = 0, 1, 2

// How many words the network reads of the earlier sentence, and of the shopper's message.
const maxBefore, maxAsked = 20, 12

// usualFeatures is room for most words' features.
const usualFeatures = 12

// comparison is a sentence of the reply beside the facts that bear on it.
type comparison struct {
	*Checker
	said, before phrase
	// asked are the words of the shopper's message, if the sentence speaks to their case.
	asked      phrase
	statements []*statement
	owners     []*product
	excerpt    []*quote
	// distinct has one of each word so far. A word's place in it is its key.
	distinct phrase
	// draws are those of the reply's words, by key.
	draws []draw
	// wider are the kinds of goods and the regions that take in the reply's.
	wider terms
	input network.Input
}

// compare returns the network's input for the claims of one sentence.
func (c *Checker) compare(sentence []finding) network.Input {
	m := comparison{Checker: c, before: slices.Clone(c.previous[max(0, len(c.previous)-maxBefore):])}
	for _, f := range sentence {
		m.said = append(m.said, f.phrase...)
		m.statements = append(m.statements, f.statement)
		m.owners = append(m.owners, f.owners...)
	}
	if len(m.owners) > 0 && len(m.said.products()) == 0 {
		m.before = append(m.before, token{sense: "@meant", products: m.owners})
	}
	m.drawAll()
	m.excerpt = c.excerpt(m.draws)
	m.input = make(network.Input, 0, len(m.said)+len(m.before)+len(m.asked)+maxExcerptWords)
	for piece, f := range sentence {
		for i, t := range f.phrase {
			word := m.add(saidSegment, piece, t)
			word.inStatement(f.statement)
			word.inFinding(f, i)
			if i == 0 && len(f.owners) > 0 {
				word.inCatalog(c, f.claim)
			}
			word.inReply(&m)
			word.besideFigures(c.provisions, f.figures())
			for rank, q := range first(m.excerpt, 2) {
				word.takesSide(f.statement, q.statements, firstQuote+rank)
			}
		}
	}
	for _, t := range m.before {
		m.add(beforeSegment, 0, t).inReply(&m)
	}
	for _, t := range m.asked {
		word := m.add(beforeSegment, 1, t)
		word.note("asked", true)
		word.inReply(&m)
	}
	for rank, q := range m.excerpt {
		m.addQuote(firstQuote+rank, q)
	}
	return m.input
}

func (m *comparison) addQuote(segment int, q *quote) {
	setting := q.setting
	if q.owner != nil {
		setting = append(phrase{{sense: "@", products: []*product{q.owner}}}, setting...)
	}
	for _, t := range setting {
		word := m.add(segment, 0, t)
		word.note("setting", true)
		word.inQuote(m, q)
	}
	for piece, s := range q.statements {
		for _, t := range first(s.phrase, maxQuoteWords) {
			word := m.add(segment, 1+piece, t)
			word.inStatement(s)
			word.inQuote(m, q)
			word.besideSaid(s, m.said)
			word.takesSide(s, m.statements, saidSegment)
		}
	}
}

// add appends a word to the input. It can be described until the next is added.
func (m *comparison) add(segment, piece int, t token) described {
	m.input = append(m.input, network.Word{Segment: segment, Piece: piece, Key: m.keyOf(t), Family: t.family(), Features: make([]string, 0, usualFeatures)})
	word := described{t, &m.input[len(m.input)-1]}
	word.count("segment", segment)
	word.alone()
	return word
}

// keyOf returns a number that a word shares with those that it meets, or 0 if it tells nothing.
func (m *comparison) keyOf(t token) int {
	if t.pull() == 0 {
		return 0
	}
	at := m.distinct.find(&t)
	if at < 0 {
		at = len(m.distinct)
		m.distinct = append(m.distinct, t)
	}
	return at + 1
}

// family returns a number that a word shares with those that could stand in its stead, or 0.
func (t token) family() int {
	of := t.class & (tier | way | place | goods | state | harm | topic)
	switch f := t.figure; {
	case f != nil && f.isCharge():
		return -1
	case f != nil:
		return -2 - int(f.kind)
	case t.products != nil:
		of = goods
	case t.sense == "member" || t.sense == "guest" || t.sense == "everyone":
		of = tier
	}
	return bits.Len32(uint32(of))
}
