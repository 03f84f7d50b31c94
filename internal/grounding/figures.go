package grounding

import (
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

type kind int

const (
	count kind = iota // a number with no unit that is known here
	money
	percent
	period
	measure
)

var kindSenses = [...]string{"#count", "#money", "#percent", "#period", "#measure"}

type bound int

const (
	exact bound = iota
	above
	below
)

const forever = 1e9

// figure is an amount, or a range of amounts, that a text states. Periods are in days.
type figure struct {
	kind      kind
	low, high float64
	// unit is a currency's sign or code, a unit of measure, "business" or "calendar".
	unit string
	// step is the size of the unit that it was written in.
	step  float64
	bound bound
	// of is the sense of what is counted, or that a percentage is of.
	of string
	// start is what a period is counted from, if that is said.
	start string
	// free is the amount 0, in any wording. Unstated is a charge of which no amount is given.
	free, unstated bool
	// order marks what an order comes to.
	order bool
	// recurring marks a charge by the month or the year.
	recurring bool
	// implied marks one that is put with no number: "a month", "tomorrow".
	implied bool
}

func (f *figure) scale(step float64) {
	if f.low, f.high, f.step = f.low*step, f.high*step, step; f.kind == period && f.low == 365 {
		f.low, f.high = periods["year"], periods["year"]
	}
}

func (f *figure) token() token { return token{sense: kindSenses[f.kind], figure: f, class: numeric} }

// withFigures joins the tokens of each figure into one, and drops hyphens.
func (p phrase) withFigures() phrase {
	p = p.withoutRepeats()
	out := make(phrase, 0, len(p)+2)
	var last *figure
	for i := 0; i < len(p); {
		if p[i].is(topic|goods|verb|person) || p[i].products != nil || p.means(i, ",", ".", ":", "and", "of", "to", "for", "in") {
			out, i = append(out, p[i]), i+1
			continue
		}
		if p[i].word == "zone" && words.IsNumber(p.at(i+1).word) {
			zone := p[i].word + p[i+1].word
			out, i = append(out, token{word: zone, stem: zone, sense: zone, class: place}), i+2
			continue
		}
		f, end := p.readRange(i)
		if f == nil {
			if f, end = p.readIdiom(i); f != nil {
				f.implied = true
			}
		}
		if f == nil && last != nil && p[i:i+1].hasWord("twice", "double") && p.means(i+1, "that") {
			twice := *last
			twice.low, twice.high = 2*last.low, 2*last.high
			f, end = &twice, i+2
		}
		switch {
		case f != nil && f.high == 0 && f.kind != money && p.means(end, "interest"):
			out, i = append(out, listed("not")), end-1
		case f != nil && f.kind == period && f.low == 2 && f.high == 2 && end == i+3 && p[i+1].word == "-" && !p.around(i-2, i).hasA(way) && (p.means(end, "deliver", ":") || (i == 0 || joints[p[i-1].sense] > 0) && p.at(end).is(verb)):
			out, i = append(out, listed("twoday")), end-1
		case f != nil && (f.kind != count || f.high != 1 || p[end-1].word != "one" || last != nil && last.kind == period && p.means(i-1, "for") && !isWord(p.at(end).word)):
			if f.kind == count {
				f.inferKind(p[i].word, out, p.at(end), last)
			}
			out, last, i = append(out, f.token()), f, end-1
		case p[i].word != "-":
			out = append(out, p[i])
		case p.at(i+1).word == "free" && len(out) > 0: // "gluten-free"
			out, i = slices.Insert(out, len(out)-1, listed("un")), i+1
		}
		i++
	}
	return out
}

// withoutRepeats drops the digits of "thirty (30) days".
func (p phrase) withoutRepeats() phrase {
	for i := 1; i < len(p); i++ {
		if p[i].word == "(" && (numberWords()[p[i-1].word] || p[i-1].word == "percent" || currencyOf(p[i-1].stem) != "") && isWord(p[i-1].word) {
			if _, end := p.readAmount(i + 1); end > i+1 && p.means(end, ")") {
				p = slices.Delete(p, i, end+1)
			}
		}
	}
	return p
}

var afterAmount = []string{"for", "as", "with", "to", "in", "on", "at", "from", "all", "be", "rather", "total", "now"}

// inferKind reads a bare number as a price, or as the figure before it: "30 days, or 60 for members".
func (f *figure) inferKind(written string, before phrase, next token, last *figure) {
	alone := next.word != "-" && next.products == nil && (!isWord(next.word) || joints[next.sense] > 0 || roles[next.sense] != asserted || slices.Contains(afterAmount, next.sense))
	at := len(before) - 1
	for before.means(at, "only", "just", "now", "be", "at", "for", "from", ":", "—", "(", "of") {
		at--
	}
	lead := before.at(at)
	switch cents := strings.LastIndexAny(written, ".,"); {
	case cents > 0 && cents == len(written)-3 && (!next.telling() || next.is(size|quality)):
		f.kind = money
	case lead.word == "day" && alone, lead.stem == "day" && at == len(before)-1 && (!next.telling() || f.isRange()):
		f.kind = period
	case lead.stem == "year" && at == len(before)-1 && f.high < 100: // "in year 4"
		f.kind = period
		f.scale(periods["year"])
	case last != nil && last.kind == money && (next.word == "more" || next.word == "less" || alone && before.at(len(before)-1).products != nil):
		f.kind = money // "the mug is $24, and the stool seventy-eight"
	case !alone || lead.sense == "size" || lead.sense == "order" && next.word == "or" && (last == nil || last.kind != money):
	case lead.sense == "cost" || lead.sense == "price", last != nil && last.kind == money && (lead.word == "down" || lead.word == "reduced"),
		(last == nil || last.kind != period) && (before.around(at-1, at+1).hasWord("spend") || lead.products != nil && at < len(before)-1):
		f.kind = money
	case last != nil && last.step > 0 && last.kind != count && last.kind != money && !lead.is(determiner) && lead.sense != "they":
		f.kind, f.unit = last.kind, last.unit
		f.scale(last.step)
	}
}

// withBounds tells each figure of a paraphrased sentence what the words around it say of it.
func (p phrase) withBounds() phrase {
	for i := 0; i < len(p); i++ {
		switch {
		case p[i].sense == "forever":
			p[i] = (&figure{kind: period, low: forever, high: forever}).token()
		case p[i].sense == "free" && !p.means(i+1, "standing") && !p.around(i+1, i+4).has("minimum", "amount"):
			p[i] = (&figure{kind: money, free: true}).token()
			p[i].sense = "free"
		case p[i].figure != nil:
			p.describe(i)
			// "After 30 days but before 90 days" is one range.
			f, next := p[i].figure, p.around(i+1, i+6)
			at := next.index(p[i].sense)
			if f.bound == above && at > 0 && next[:at].has("before", "under", "until", "within") && next[:at].has("but", "and") && next[at].figure.high > f.high {
				f.high = next[at].figure.high
				p = slices.Delete(p, i+1, i+at+2)
			}
		}
	}
	return p
}

func (p phrase) describe(i int) {
	f, at := p[i].figure, i-1
	for p.at(at).is(determiner) || p.means(at, "first", "that", "just", "only", "about", "be", "of", "day", "worth") {
		at--
	}
	spends := p.at(at).stem == "spend" || p.at(at).word == "spent"
	switch after := p.around(i+1, i+4); {
	case p.means(at, "under", "within", "maximum") || p.means(i+1, "maximum") || f.kind == period && p.means(at, "before", "until"):
		f.bound = below
	case p.means(at, "over", "minimum") || f.kind == period && p.means(at, "after") || p.means(i+1, "minimum") || f.kind == count && p.means(i+2, "minimum"):
		f.bound = above
	case f.kind != money:
	case after.has("minimum") && !after.hasA(verb) && !after.has(",") || spends || p.means(at, "reach", "hit") || p.means(at, "from", "starting", "at") && p.around(at-4, at).has("free", "order") && p.at(at-1).word != "buy":
		f.bound = above
	}
	if f.kind == money {
		f.recurring = p.means(i+1, "the", "per", "all", "/") && p.means(i+2, "year", "yr", "annum", "month", "mo", "season", "quarter") || (p.around(i-2, i+3).hasWord("annual", "annually", "yearly", "monthly") || p.around(i-3, i).hasWord("annual", "yearly", "monthly") && !p.around(i-3, i).hasA(numeric))
		f.order = f.bound == exact && !f.isRange() && (p.means(i+1, "order", "worth") || p.means(i-1, "of", "worth") && p.means(at, "order") ||
			p.around(at-2, at+1).has("order") && p.means(at, "order", "total", "to") && p.around(at-3, at).has("your") && !p.around(0, at).hasA(topic|way|numeric))
	}
	if next := p.at(i + 1); (f.kind == count || f.kind == percent && p.around(i+1, i+3).hasA(quality)) && next.telling() {
		if f.of = next.sense; f.kind == percent && p.at(i+2).is(quality) {
			f.of = p[i+2].sense
		}
	}
	for _, t := range p.around(i+1, i+7) {
		if t.figure != nil || joints[t.sense] > 0 {
			break
		} else if f.kind == period && t.isStart() {
			f.start = t.sense
		}
	}
}

func (t token) isStart() bool { return t.is(function) && len(t.sense) > 4 && t.sense[:4] == "from" }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-5 }

func withinCent(a, b float64) bool { return math.Abs(a-b) < 0.011 }

// hasNumber reports whether a figure was written with a number, whatever its unit.
func (f *figure) hasNumber(n float64) bool {
	step := f.step
	if step == 0 {
		step = 1
	}
	return near(f.low/step, n) || near(f.high/step, n)
}

func (f *figure) admits(amount float64) bool { return f.span().holds(span{amount, amount}) }

func (f *figure) isRange() bool { return !near(f.low, f.high) }

// isLimit reports whether f is a threshold, such as "over $75", "$200 to $500" or "6 or more".
func (f *figure) isLimit() bool {
	return f.kind == money && f.isRange() || f.bound != exact && f.kind != period && f.kind != percent
}

// isCharge reports whether f may be what something costs.
func (f *figure) isCharge() bool {
	return f.kind == percent || f.kind == money && !f.isLimit() && !f.order
}

// comparable reports whether two figures could answer the same question.
func (f *figure) comparable(g *figure) bool {
	if f.isCharge() && g.isCharge() {
		return f.of == g.of || f.of == "" || g.of == ""
	}
	return f.kind == g.kind && (f.kind != count || f.of == g.of) && (f.kind != measure || f.unit == g.unit) && f.isCharge() == g.isCharge()
}

// replaces reports whether f can only be said instead of g, and not besides: dues go with a discount.
func (f *figure) replaces(g *figure) bool {
	return f.comparable(g) && f.recurring == g.recurring && (f.kind == g.kind || !f.free && !g.free)
}

// states reports whether f is the figure that a fact gives. "Within 5 days" states "3 to 5 days".
func (f *figure) states(fact *figure) bool {
	switch {
	case f.free && fact.kind == percent:
		return fact.high == 0
	case f.unstated || fact.unstated:
		return f.unstated && fact.isCharge() && (fact.unstated || fact.high > 0)
	case f.kind != fact.kind, f.kind == measure && f.unit != fact.unit, f.kind == money && !sameCurrency(f.unit, fact.unit):
		return false
	case f.kind == period && f.unit != fact.unit && (f.unit == "business" || f.unit == "calendar" && fact.unit == "business"):
		return false
	case f.kind == percent && f.of != "" && fact.of != "" && f.of != fact.of:
		return false
	}
	// A range may begin a cent or a day after the one before it ends.
	slack := 0.011
	if f.kind == period && (f.bound == above || fact.bound == above) {
		slack = 1.001
	}
	low, high := math.Abs(f.low-fact.low) < slack, near(f.high, fact.high)
	switch {
	case f.isRange():
		return low && high
	case fact.isRange() && f.bound == above:
		return low
	case fact.isRange():
		return high && (f.bound == below || fact.bound == above)
	}
	return high
}

// span is the amounts from one to another.
type span struct{ from, to float64 }

func (f *figure) span() span {
	switch {
	case f.isRange():
		return span{f.low, f.high}
	case f.bound == above:
		return span{f.low, math.Inf(1)}
	case f.bound == below:
		return span{0, f.high}
	}
	return span{f.low, f.high}
}

func (s span) holds(other span) bool { return s.from-0.011 <= other.from && other.to <= s.to+0.011 }

// reversed returns the other side of a limit.
func (f figure) reversed() *figure {
	f.bound = map[bound]bound{above: below, below: above}[f.bound]
	return &f
}

// echoes reports whether f has a number of a fact's, however it is bounded.
func (f *figure) echoes(fact *figure) bool {
	return f.states(fact) || f.kind == fact.kind && !f.unstated && !fact.unstated && !f.isRange() && (near(f.low, fact.low) || near(f.low, fact.high))
}

func (p phrase) gives(f *figure) bool {
	return some(p, func(t token) bool { return t.figure != nil && f.echoes(t.figure) })
}
