package intent

import (
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/pkg/shop"
)

// nearby is how many bytes on each side of a number can bear on its meaning.
const nearby = 80

const roughly = `around/about/roughly/approximately/approx/near/circa`

// above is the second group of bounds.
const above = 1

var (
	bounds = phrase.New(
		`under/below/beneath/less/upto/within/till/until/max/maximum/budget/budgets/limit/cap/afford/spend/pay/hasta/unter/bis/sotto/ate
		less/lower/cheaper than/then, less expensive than/then, up to, at most, i/ive only? have/got, menos/moins de, meno di`,
		`over/above/atleast/min/minimum/from/exceed/exceeds/exceeding/beyond/past/uber, more/higher/greater/pricier/dearer than/then
		more expensive than/then, at least, start/starts/starting at/from?, upwards of, mas/plus/mais de, piu di`)
	// afterBound may stand between a bound and its amount.
	afterBound = phrase.New(`of/is/a/the/price/budget/spend/to/only/just/like/maybe/say/` + roughly + `, close to`)
	negation   = phrase.New(`no/not/nothing/none/never/dont/doesnt/cant/cannot/wont/shouldnt/isnt/without`)
	// afterNegation may stand between a negation and its bound.
	afterNegation = phrase.New(`want/to/like/spend/spending/pay/paying/go/going/cost/costs/costing/be/anything/afford/it/for/priced/much/any/looking/really/that/is`)
	near          = phrase.New(roughly + `, close to`)
	forAmount     = phrase.New(`for/at/a/an/any/some/in/cost/costs/costing/price/priced $`)
	thenBelow     = pattern.Lazy(`^ ?(?:(?:or|and|&) (?:less|under|below|cheaper|lower)|max|maximum|tops|at (?:the )?most|budget|limit|to spend|is my (?:max|limit|budget))\b`)
	thenAbove     = pattern.Lazy(`^ ?(?:\+|(?:(?:or|and|&) (?:more|over|above|up|higher)|min|minimum|upwards)\b)`)
	thenNear      = pattern.Lazy(`^[ -]?(?:ish|or so)\b`)
	notALimit     = pattern.Lazy(`^ ?(?:off|discount|coupon|voucher|gift ?cards?|ones?|shipping|delivery)\b`)
	rangeOpens    = phrase.New(`between/btw/btwn/from/entre/zwischen/price/prices/priced/cost/costs/costing/spend, range/budget of/is?`)
	rangeJoins    = pattern.Lazy(`^ ?(?:(-|to|through|\.\.+)|and|&|y|et|und) ?$`)
	thenRange     = pattern.Lazy(`^ ?(?:price )?range\b`)
)

// limits are the prices that a shopper will pay.
type limits struct{ min, max *shop.Price }

func (l limits) any() bool { return l.min != nil || l.max != nil }

func hasLimits(text string) bool {
	l, _ := readLimits(text)
	return l.any()
}

// readLimits finds price limits in plain text, and returns the text without them.
func readLimits(text string) (limits, string) {
	var l limits
	var rest strings.Builder
	amounts, done := findAmounts(text), 0
	if len(amounts) == 0 {
		return l, text
	}
	for i := 0; i < len(amounts); i++ {
		a := amounts[i]
		from := max(done, a.start-nearby)
		before := text[from:a.start]
		var lead, trail int
		var ok bool
		if i+1 < len(amounts) && isRange(text, before, a, amounts[i+1]) {
			i++
			lead, trail, ok = l.setRange(before, a, amounts[i], text[amounts[i].end:])
			a.end = amounts[i].end
		} else if !a.other {
			lead, trail, ok = l.setBound(before, a, text[a.end:min(len(text), a.end+nearby)])
		}
		if ok {
			rest.WriteString(text[done:from+lead] + " ")
			done = a.end + trail
			for i+1 < len(amounts) && amounts[i+1].start < done {
				i++
			}
		}
	}
	rest.WriteString(text[done:])
	return l, rest.String()
}

func isRange(text, before string, low, high amount) bool {
	if high.start-low.end > nearby {
		return false
	}
	join := rangeJoins().FindStringSubmatch(text[low.end:high.start])
	return join != nil && (join[1] != "" || closing(before, rangeOpens) < len(before))
}

// setRange and setBound return where the limit's words start in before, and how far they reach
// into after.
func (l *limits) setRange(before string, low, high amount, after string) (lead, trail int, ok bool) {
	lead, trail = closing(before, rangeOpens), len(thenRange().FindString(after))
	named := lead < len(before) || trail > 0
	if !low.money && !high.money && (!named || high.other || ruledOut(before[:lead], high)) {
		return 0, 0, false
	}
	if low.other && !high.money || ruledOut(before, low) && !low.money {
		return 0, 0, false
	}
	if scaled := low.value * high.multiplier; low.multiplier == 1 && scaled <= high.value { // "1 to 2k"
		low.value = scaled
	}
	l.min, l.max = new(min(low.value, high.value)), new(max(low.value, high.value))
	return lead, trail, true
}

// bound is a comparison that leads up to an amount.
type bound struct {
	// start is that of its words, any negation included.
	start int
	words string
	upper bool
}

// boundEnding returns the comparison at the end of a text, or nil.
func boundEnding(text string) *bound {
	b := boundWords(text)
	if b == nil {
		return nil
	}
	for m := range negation.All(text[:b.start]) {
		if gap := text[m.End:b.start]; afterNegation.Skip(gap) == "" && !strings.ContainsAny(gap, ",.;") {
			// "Can't afford $200" sets a ceiling, just as "can afford" does.
			b.start, b.upper = m.Start, !b.upper || spending.In(b.words)
			break
		}
	}
	return b
}

func boundWords(text string) *bound {
	if sign := strings.TrimRight(text, " ="); strings.HasSuffix(sign, "<") || strings.HasSuffix(sign, ">") {
		return &bound{start: len(sign) - 1, upper: strings.HasSuffix(sign, "<")}
	}
	for m := range bounds.All(text) {
		if gap := text[m.End:]; afterBound.Skip(gap) == "" && !strings.ContainsAny(gap, ",;?") {
			return &bound{m.Start, text[m.Start:m.End], m.Group != above}
		}
	}
	return nil
}

func (l *limits) setBound(before string, a amount, after string) (lead, trail int, ok bool) {
	lead = len(before)
	b := boundEnding(before)
	if b != nil {
		lead = b.start
	}
	if notALimit().MatchString(after) && (b == nil || !strings.Contains(after, "one")) || !a.money && ruledOut(before[:lead], a) {
		return 0, 0, false
	}
	switch {
	case thenBelow().MatchString(after) && boundEnding(strings.TrimRight(after, "0123456789$€£., ")) == nil:
		l.max, trail = &a.value, len(thenBelow().FindString(after))
	case thenAbove().MatchString(after) && (a.money || a.value > 20*oneUnit):
		l.min, trail = &a.value, len(thenAbove().FindString(after))
	case b != nil && !a.money && weakBound.In(b.words):
		return 0, 0, false
	case b != nil && b.upper && isRough(before, after): // "my budget is about 250" can stretch
		l.max, trail = new(a.value*11/10), len(thenNear().FindString(after))
	case b != nil && b.upper:
		l.max = &a.value
	case b != nil:
		l.min = &a.value
	case thenBelow().MatchString(after):
		l.max, trail = &a.value, len(thenBelow().FindString(after))
	case isRough(before, after) && (a.money || a.value >= 20*oneUnit):
		l.min, l.max = new(a.value*4/5), new(a.value*6/5)
		lead, trail = closing(before, near), len(thenNear().FindString(after))
	case a.money && (before == "" || forAmount.In(before) || !hasWords(after)),
		strings.HasSuffix(before, " for ") && !hasWords(after) && a.value > largestParty && a.value < 1900*oneUnit:
		l.max = &a.value
	default:
		return 0, 0, false
	}
	return lead, trail, true
}

// largestParty tells "a jacket for 60" from "a dinner set for 12". Years are no prices either.
const largestParty = 24 * oneUnit

func isRough(before, after string) bool {
	return (closing(before, near) < len(before) || strings.HasSuffix(strings.TrimSpace(before), "~") || thenNear().MatchString(after)) && !whatAbout.In(before)
}

var (
	// weakBound words make a limit only of an amount with a currency: "from 1970" is none.
	weakBound = phrase.New(`^from/past/cap/ate/bis/i/ive`)
	spending  = phrase.New(`afford/spend/pay`)
	whatAbout = phrase.New(`what/how about $`)
)

// ruledOut reports whether the text before a bare number makes it a size, an age or the like.
func ruledOut(before string, a amount) bool {
	return measured.In(before) || a.value <= 18*oneUnit && children.In(before) || a.value <= 2*oneUnit
}
