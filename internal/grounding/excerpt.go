package grounding

import (
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// An excerpt has its two nearest sentences, and more up to these bounds. A longer sentence is cut.
const maxQuotes, maxExcerptWords, maxQuoteWords = 5, 80, 64

// quote is a sentence of the facts.
type quote struct {
	origin
	statements []*statement
	// setting are the words of its headings, and those that it takes from earlier sentences.
	setting, words phrase
	// at is its place among the facts' sentences, and text the passage or description that it is from.
	at        int
	text      *reading
	paragraph *paragraph
}

// quote adds a statement to its sentence. A question stays with the sentence that answers it.
func (r *reading) quote(s *statement, within *paragraph) {
	if last := len(r.quotes) - 1; last < 0 || s.before == nil && !r.quotes[last].words.asks() || len(r.quotes[last].words)+len(s.phrase) > maxQuoteWords {
		r.quotes = append(r.quotes, quote{paragraph: within})
	}
	q := &r.quotes[len(r.quotes)-1]
	q.statements = append(q.statements, s)
	q.words = append(q.words, first(s.phrase, maxQuoteWords)...)
	if q.paragraph.opening == nil {
		q.paragraph.opening = s
	}
	if s.before != nil && len(q.statements) > 1 {
		return
	}
	const maxSetting, maxOpening = 7, 2
	context := slices.Concat(s.tiers, s.ways, s.places, s.subject)
	if q.paragraph.amongOthers {
		context = append(context, first(q.paragraph.opening.subject, maxOpening)...)
	}
	for _, term := range slices.Concat(context, s.section, s.labels) {
		if t := tokenOf(term); len(q.setting) < maxSetting && t.pull() > 0 && len(t.word) > 1 && !s.sentence.meets(t) && !q.setting.meets(t) {
			q.setting = append(q.setting, t)
		}
	}
}

func (p phrase) asks() bool { return p.means(len(p)-1, "?") }

// tokenOf returns a token that stands for a term.
func tokenOf(term string) token {
	if sense, denied := strings.CutPrefix(term, "-"); denied && sense != "" {
		t := tokenOf(sense)
		t.denied = true
		return t
	}
	switch name := term[:len(term)-1]; term[len(name):] {
	case tierMark:
		return token{word: name, sense: term, class: tier}
	case wayMark:
		return token{word: name, sense: term, class: way}
	}
	return token{word: term, sense: term, class: classOf(term)}
}

// key returns the sense that a word has whether or not it is known for a name.
func (t *token) key() string {
	switch {
	case t.class&(tier|way) != 0 && isName(t.sense), t.sense == "name":
		return lookUp(t.word).sense
	case t.sense == "onsale":
		return "sale"
	}
	return t.sense
}

// find returns where a phrase first has the same word, figure or product as a token, or -1.
func (p phrase) find(t *token) int {
	key, f := t.key(), t.figure
	for i := range p {
		switch g := p[i].figure; {
		case f != nil:
			if g != nil && f.unstated == g.unstated && (f.echoes(g) || g.echoes(f)) {
				return i
			}
		case t.products != nil:
			if some(p[i].products, func(named *product) bool { return slices.Contains(t.products, named) }) {
				return i
			}
		case p[i].key() == key, p[i].stem == t.stem && t.stem != "":
			return i
		}
	}
	return -1
}

func (p phrase) meets(t token) bool { return p.find(&t) >= 0 }

// wider returns the kinds of goods, or the regions, that take in what a token names.
func (t token) wider() terms {
	switch {
	case t.products != nil:
		return t.products[0].kinds
	case t.is(goods | place):
		return english().wider[t.sense]
	}
	return nil
}

func (p phrase) hasWider(t token) bool {
	wider := t.wider()
	return len(wider) > 0 && p.has(wider...)
}

// hasBandFor reports whether a phrase has a range of order totals or of days that takes in a figure.
func (p phrase) hasBandFor(f *figure) bool {
	return (f.order || f.kind == period && f.bound == exact) && some(p, func(t token) bool {
		band := t.figure
		return band != nil && band.kind == f.kind && (band.isLimit() || band.isRange()) && band.span().holds(f.span())
	})
}

// How much a word of each class draws a sentence into an excerpt.
const nameWord, tellingWord, plainWord, functionWord = 1.5, 1, 0.6, 0.3

func (t token) pull() float64 {
	switch {
	case t.figure != nil && t.figure.unstated:
		return functionWord
	case t.figure != nil || t.products != nil || t.is(tier|way) || t.sense == "name" && t.word != "name":
		return nameWord
	case !isWord(t.word) || t.role == aside || t.is(negator|determiner|pronoun|person) || t.is(function) && roles[t.sense] != asserted:
		return 0
	case t.telling() || t.is(topic) || t.sense == "member" || t.sense == "guest" || t.sense == "onsale":
		return tellingWord
	case t.is(plain):
		return plainWord
	case t.is(verb) || words.IsStop(t.word):
		return 0
	}
	return functionWord
}

// What a word counts for in the earlier sentence or the shopper's message, in an earlier sentence that
// is leaned on, in a quote's setting, or as a narrower kind.
const fromBefore, fromShopper, leanedOn, inSetting, asKind = 0.4, 0.3, 0.8, 0.5, 0.7

// spent is how much of its pull a word loses to a sentence that has it.
const spent = 0.45

// bearing says how nearly a quote has a word, from 0 to 1.
func (q *quote) bearing(t token) float64 {
	switch {
	case q.words.meets(t):
		return 1
	case slices.Contains(t.products, q.owner):
		return inSetting
	case t.products != nil && q.described:
		return 0
	case q.words.hasWider(t), t.figure != nil && q.words.hasBandFor(t.figure):
		return asKind
	case q.setting.meets(t):
		return inSetting
	}
	return 0
}

// draw is a word's pull on each sentence of the facts.
type draw struct {
	pull     float64
	bearings []float64
}

func (c *Checker) drawOf(t token, share float64) draw {
	d, uses := draw{bearings: make([]float64, len(c.quotes))}, 0.0
	for at := range c.quotes {
		d.bearings[at] = c.quotes[at].bearing(t)
		uses += d.bearings[at] * d.bearings[at]
	}
	// A word that many sentences have picks none of them.
	d.pull = share * t.pull() / math.Sqrt(max(uses, 1))
	return d
}

// excerpt returns the sentences of the facts that some words draw most, the nearest first. A word
// pulls less once a sentence has it, so that each part of what is said finds its own.
func (c *Checker) excerpt(draws []draw) (quotes []*quote) {
	for size := 0; len(quotes) < maxQuotes; {
		next := c.mostDrawn(draws, quotes)
		if next == nil {
			break
		}
		size += len(next.setting) + len(next.words)
		if len(quotes) > 1 && size > maxExcerptWords {
			break
		}
		quotes = append(quotes, next)
		for i := range draws {
			draws[i].pull *= 1 - spent*draws[i].bearings[next.at]
		}
		if len(quotes) == 1 && !next.described {
			draws = append(slices.Clip(draws), c.drawBeside(next))
		}
	}
	return quotes
}

// neighbour is a sentence's pull on those on either side of it, which often complete it: "Drilling does."
const neighbour = 0.25

func (c *Checker) drawBeside(q *quote) draw {
	d := draw{pull: neighbour, bearings: make([]float64, len(c.quotes))}
	for _, at := range []int{q.at - 1, q.at + 1} {
		if at >= 0 && at < len(c.quotes) && c.quotes[at].text == q.text {
			d.bearings[at] = 1
		}
	}
	return d
}

// mostDrawn returns the sentence that is drawn most, of those not yet taken, or nil.
func (c *Checker) mostDrawn(draws []draw, taken []*quote) (best *quote) {
	most := 0.0
	for at := range c.quotes {
		pull := 0.0
		for _, d := range draws {
			pull += d.pull * d.bearings[at]
		}
		if pull > most && !slices.Contains(taken, &c.quotes[at]) {
			best, most = &c.quotes[at], pull
		}
	}
	return best
}
