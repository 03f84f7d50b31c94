package grounding

import "slices"

// supportsLateness checks a claim about what holds after the period at i.
func (c *Checker) supportsLateness(cl claim, i int) bool {
	f := cl.phrase[i].figure
	isWindow := c.documents(cl.withFigure(i, f.reversed()), i)
	longer := some(c.provisions, func(p provision) bool {
		general := len(p.kinds().of(goods))+len(p.specialCase()) == 0
		return general && p.figure.kind == period && p.figure.high > f.high && p.of.hasAny(cl.matters(i)...) && some(c.tiersOf(cl), p.holdsFor)
	})
	if cl.negative {
		return !longer && (isWindow || c.shopper.gave(f))
	}
	return c.documents(cl, i) || longer && (c.isAnywhere(f) || c.shopper.gave(f)) || isWindow && cl.has("only", "expire", "end", "close", "late")
}

// supportsDay checks what a claim says of time without a figure: that members have longer, when a
// period starts, and that the shopper is in time or too late.
func (c *Checker) supportsDay(cl claim) bool {
	starts := func(start string) bool {
		return some(c.facts, func(f fact) bool { return !f.negative && f.has(start) && f.topics.hasAny(cl.topics...) })
	}
	switch bare := !cl.hasA(numeric); {
	case bare && cl.has("longer") && len(cl.tiers) > 0 && !cl.tiers.has("guest") && len(cl.ways) == 0:
		return cl.negative != some(c.provisions, func(p provision) bool { return p.figure.kind == period && len(p.tiers) > 0 && c.concerns(p.fact, cl) })
	case bare && !cl.negative && cl.has("fromdelivery") && starts("frompurchase"):
		return starts("fromdelivery")
	case bare && !cl.negative && cl.has("frompurchase") && starts("fromdelivery"):
		return starts("frompurchase")
	case c.shopper.elapsed == 0:
		return true
	case cl.negative && some(cl.figures(), func(f *figure) bool { return f.kind == period && f.high < c.shopper.elapsed }):
		return true // "you are past the 30 days"
	}
	inTime := cl.asserts("intime") && cl.has("you", "it", "that", "#period") && !cl.own.has("exchange")
	mayStill := !cl.negative && cl.has("you") && cl.own.hasAny("return", "refund") && (cl.has("still") || !cl.has("#period") && cl.has("can") && cl.sentence.has("ago", "agree"))
	return !inTime && !mayStill || c.isTooLate(cl) == cl.negative
}

// isTooLate reports whether the shopper bought longer ago than any window that holds for a claim.
func (c *Checker) isTooLate(cl claim) bool {
	matter := "return"
	if cl.own.has("warranty") {
		matter = "warranty"
	}
	return c.shopper.elapsed > 0 && !some(c.provisions, func(p provision) bool {
		return p.figure.kind == period && p.of.has(matter) && p.figure.high >= c.shopper.elapsed && c.concerns(p.fact, cl) && c.applies(p, cl, p.figure, true)
	})
}

var week = terms{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// listsDay reports whether a phrase names a day of the week, or has it within "Monday to Friday".
func (p phrase) listsDay(day int) bool {
	return day < 5 && p.has("weekday") || p.has(week[day]) || p.has(week[:day]...) && p.has(week[day+1:]...)
}

// isClosedOn reports whether a claim names only days that the documents leave out of a span of days.
func (c *Checker) isClosedOn(cl claim) bool {
	// A rate for "weekday delivery" does not say on which days the shop delivers.
	lists := func(f fact) bool { return !f.negative && !f.described && !some(f.figures(), (*figure).isCharge) }
	return cl.has(week...) && some(c.facts, func(f fact) bool { return lists(f) && f.listsDay(1) && f.listsDay(2) }) && every(week, func(day string) bool {
		return !cl.has(day) || !some(c.facts, func(f fact) bool { return lists(f) && f.listsDay(slices.Index(week, day)) })
	})
}
