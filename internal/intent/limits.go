package intent

import (
	"strings"

	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/pkg/shop"
)

// nearby is how many bytes on each side of a number can bear on its meaning.
const nearby = 80

const (
	below = `under|below|beneath|(?:less|lower|cheaper|less expensive) th[ae]n|less|up ?to|at most|within|till|until|max|maximum|` +
		`budget|limit|cap|afford|spend|pay|i (?:only )?(?:have|got)|ive (?:only )?got|menos de|hasta|moins de|unter|bis|meno di|sotto|ate`
	above = `over|above|(?:more|higher|greater|pricier|dearer|more expensive) th[ae]n|at ?least|min|minimum|` +
		`start(?:s|ing)?(?: at| from)?|from|upwards of|exceed(?:s|ing)?|beyond|past|mas de|plus de|uber|piu di|mais de`
	negation = `\b(?:no|not|nothing|none|never|dont|doesnt|cant|cannot|wont|shouldnt|isnt|without)` +
		`(?: (?:want|wanna|to|like|spend|spending|pay|paying|go|going|cost|costs|costing|be|anything|afford|it|for|priced|much|any|looking|really|that|is))* `
	roughly = `around|about|roughly|approximately|approx\.?|near|close to|circa`
	// between are words that may stand between a comparison and its amount.
	between = `(?:[ :=]+(?:of|is|a|the|price|budget|spend|to|only|just|like|maybe|say|` + roughly + `))*[ :=]*$`
)

var (
	bound      = pattern.Lazy(`(` + negation + `)?(?:(\b(?:` + below + `)|<=?)|(\b(?:` + above + `)|>=?))` + between)
	near       = pattern.Lazy(`(?:\b(?:` + roughly + `)|~) ?$`)
	forAmount  = pattern.Lazy(`(?:^|\b(?:for|at|a|an|any|some|in|costs?|costing|price|priced) )$`)
	thenBelow  = pattern.Lazy(`^ ?(?:(?:or|and|&) (?:less|under|below|cheaper|lower)|max|maximum|tops|at (?:the )?most|budget|limit|to spend|is my (?:max|limit|budget))\b`)
	thenAbove  = pattern.Lazy(`^ ?(?:\+|(?:(?:or|and|&) (?:more|over|above|up|higher)|min|minimum|upwards)\b)`)
	thenNear   = pattern.Lazy(`^[ -]?(?:ish|or so)\b`)
	notALimit  = pattern.Lazy(`^ ?(?:off|discount|coupon|voucher|gift ?cards?|ones?|shipping|delivery)\b`)
	rangeOpens = pattern.Lazy(`\b(?:between|btwn?|from|entre|zwischen|range(?: of| is)?|budget(?: of| is)?|priced?s?|costs?|costing|spend)[ :]*$`)
	rangeJoins = pattern.Lazy(`^ ?(?:(-|to|through|\.\.+)|and|&|y|et|und) ?$`)
	thenRange  = pattern.Lazy(`^ ?(?:price )?range\b`)
)

// limits are the prices that a shopper will pay.
type limits struct{ min, max *shop.Price }

func (l limits) any() bool { return l.min != nil || l.max != nil }

// readLimits finds price limits in plain text, and returns the text without them.
func readLimits(text string) (limits, string) {
	var l limits
	var rest strings.Builder
	amounts, done := findAmounts(text), 0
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
	return join != nil && (join[1] != "" || rangeOpens().MatchString(before))
}

// setRange and setBound return where the limit's words start in before, and how far they reach
// into after.
func (l *limits) setRange(before string, low, high amount, after string) (lead, trail int, ok bool) {
	lead, trail = len(before), len(thenRange().FindString(after))
	if m := rangeOpens().FindStringIndex(before); m != nil {
		lead = m[0]
	}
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

func (l *limits) setBound(before string, a amount, after string) (lead, trail int, ok bool) {
	lead = len(before)
	m := bound().FindStringSubmatchIndex(before)
	if m != nil {
		lead = m[0]
	}
	if notALimit().MatchString(after) && (m == nil || !strings.Contains(after, "one")) || !a.money && ruledOut(before[:lead], a) {
		return 0, 0, false
	}
	switch {
	case thenBelow().MatchString(after) && !bound().MatchString(strings.TrimRight(after, "0123456789$€£., ")):
		l.max, trail = &a.value, len(thenBelow().FindString(after))
	case thenAbove().MatchString(after) && (a.money || a.value > 20*oneUnit):
		l.min, trail = &a.value, len(thenAbove().FindString(after))
	case m != nil && !a.money && weakBound().MatchString(before[lead:]):
		return 0, 0, false
	case m != nil && m[2] >= 0 && spending().MatchString(before[m[3]:]): // "can't afford $200"
		l.max = &a.value
	case m != nil && (m[4] >= 0) == (m[2] < 0):
		l.max = &a.value
	case m != nil:
		l.min = &a.value
	case thenBelow().MatchString(after):
		l.max, trail = &a.value, len(thenBelow().FindString(after))
	case (near().MatchString(before) || thenNear().MatchString(after)) && (a.money || a.value >= 20*oneUnit) && !strings.HasSuffix(before, "t about ") && !strings.HasSuffix(before, "w about "):
		l.min, l.max = new(a.value*4/5), new(a.value*6/5)
		lead, trail = len(before)-len(near().FindString(before)), len(thenNear().FindString(after))
	case a.money && (forAmount().MatchString(before) || strings.Trim(after, " .?!") == ""):
		l.max = &a.value
	default:
		return 0, 0, false
	}
	return lead, trail, true
}

var (
	// weakBound words make a limit only of an amount with a currency: "from 1970" is none.
	weakBound = pattern.Lazy(`^(?:from|past|cap|ate|bis|i |ive )`)
	spending  = pattern.Lazy(`^(?:afford|spend|pay)`)
)

// ruledOut reports whether the text before a bare number makes it a size, an age or the like.
func ruledOut(before string, a amount) bool {
	return measured().MatchString(before) || a.value <= 18*oneUnit && children().MatchString(before) || a.value <= 2*oneUnit
}
