package grounding

// objection is a set of the rules that a sentence fails.
type objection uint32

const (
	// unfounded is final: markup, an action, a link or an amount that the facts do not have.
	unfounded objection = 1 << iota
	toPrice
	toName
	toPeriod
	toAmount
	toFree
	toCharge
	toLimit
	toCount
	toStock
	toRank
	toQuality
	toPerk
	toDay
	toPlace
	toStance
	toMirror
	toWaivedCondition
	toInclusion
	toReserved
	toNeed
	toGrant
	toRemark
	toException
	toDenial
	toUngranted
	toRuledOut
	toThreshold
	toState
	toWaiver
	toWords
)

// unless returns the objection, or none if the rule holds.
func (o objection) unless(holds bool) objection {
	if holds {
		return 0
	}
	return o
}

// objectionTo returns the objection to a figure that the rules cannot place.
func (c *Checker) objectionTo(cl claim, f *figure) objection {
	switch {
	case f.free:
		return toFree
	case f.unstated:
		return toCharge
	case f.kind == count || f.kind == measure:
		return toCount
	case f.kind == money && c.mustBePrice(cl):
		return toPrice
	case !some(c.provisions, func(p provision) bool { return f.echoes(p.figure) }):
		return unfounded
	case f.kind == period:
		return toPeriod
	case f.isLimit():
		return toLimit
	}
	return toAmount
}
