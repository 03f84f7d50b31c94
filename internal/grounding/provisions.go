package grounding

import (
	"slices"

	"github.com/troupe/troupe/internal/passages"
)

// provision is a term of sale that has no figure. Silence does not grant it: a claim that says it
// needs a fact that gives it, to the same customers and for the same product.
type provision struct{ said, given *passages.Pattern }

func provisionOf(said, alsoGiven string) provision {
	if alsoGiven == "" {
		return provision{pattern(said), pattern(said)}
	}
	return provision{pattern(said), pattern(said + "; " + alsoGiven)}
}

const (
	dated       = `(?:of|from|after) (?:the |your |their )?(?:(?:date|day) (?:of |you |it is )?)?`
	fromBuying  = dated + `(?:purchase|ordering|order date|buy|buying)`
	fromGetting = dated + `(?:delivery|delivered|receipt|receiv\w+|arriv\w+)`
)

var paysPostage = pattern(`(?:you|customers?|members?|buyers?) (?:(?:will|would|must|are|is|be|have|has|need|to|also) ){0,4}(?:responsible for|pays?|covers?) (?:\w+ ){0,4}(?:return|postage|back);
	at your (?:own )?(?:expense|cost)`)

var provisions = []provision{
	{paysPostage, pattern(`responsible; responsibility; expense; (?:you|customers?|buyers?) pays?; (?:label|postage|shipping) (?:\w+ ){0,2}#`)},
	provisionOf(`restock(?:ing)? (?:fee|charge)`, ``),
	provisionOf(`instant\w*; immediate\w*; right away; straight away`, `as soon as; promptly`),
	provisionOf(`credit (?:only|instead|rather); (?:store|shop) credit`, `gift (?:card|certificate); voucher; credit`),
	provisionOf(`prepaid; pre paid; (?:return|shipping) labels?`, `labels?; free return`),
	provisionOf(`(?:the|a|your|original) receipt; proof of purchase`, `receipt; proof`),
	provisionOf(`in store; (?:any|our|a|nearest) (?:of our )?(?:retail |physical |local )?(?:stores|locations?); drop (?:\w+ )?off`, `stores?`),
	provisionOf(`partial\w*; prorated`, `restocking; minus; deduct\w*; take from`),
	provisionOf(`insur\w+; signature`, ``),
	provisionOf(`no questions asked; (?:any|whatever the) reason`, `not (?:\w+ )?(?:satisfied|happy); unhappy; change (?:of |your )?mind`),
	provisionOf(`(?:covers?|against) (?:any|all|every) (?:\w+ of )?damage; (?:any|all) (?:\w+ of )?damage is covered; no matter (?:what|how) (?:happens|it)`, ``),
	provisionOf(`monday; tuesday; wednesday; thursday; friday`, `weekdays?`),
	provisionOf(`(?:deliver\w*|ship\w*|open|arrives?) (?:\w+ ){0,2}(?:saturday|sunday|weekend)s?; (?:saturday|sunday|weekend) (?:deliver|shipp)\w+`, `every day; to (?:saturday|sunday)`),
	provisionOf(`back in stock (?:\w+ )?(?:soon|shortly|next|in|on|by|#); restock(?:ed|ing)? (?:soon|shortly|next|in|on|by|#); pre order\w*; back ?order\w*`, ``),
	provisionOf(`best ?sell\w+; best sell\w+; top rated; award winning; selling (?:out )?fast; low (?:in )?stock; limited (?:stock|time)`, ``),
}

var startsOfPeriod = [2]*passages.Pattern{pattern(fromBuying), pattern(fromGetting)}

// datesFrom reports whether the documents count one of a clause's periods from a certain start.
func (c *Checker) datesFrom(cl claim, start *passages.Pattern) bool {
	return slices.ContainsFunc(c.facts, func(f fact) bool {
		same := func(g *figure) bool { return g.kind == period && slices.ContainsFunc(f.figures(), g.states) }
		return slices.ContainsFunc(cl.figures(), same) && f.has(start)
	})
}

// supportsProvisions reports whether the facts give each provision that a clause says.
func (c *Checker) supportsProvisions(cl claim) bool {
	given := func(p provision) bool {
		return slices.ContainsFunc(c.facts, func(f fact) bool {
			forProduct := f.owner == nil || len(cl.owners) == 0 || slices.Contains(cl.owners, f.owner)
			return forProduct && !f.negative && f.sentence.has(p.given) && (f.holdsForAll(cl.tiers) || len(cl.tiers) == 0 && !cl.namesTier)
		})
	}
	// A period may run from the purchase or from the delivery, and the documents may not say which.
	for i, start := range startsOfPeriod {
		if cl.has(start) && !c.datesFrom(cl, start) && c.datesFrom(cl, startsOfPeriod[1-i]) {
			return false
		}
	}
	text := cl.String()
	return cl.negative || !slices.ContainsFunc(provisions, func(p provision) bool { return p.said.MatchString(text) && !given(p) })
}

func (f fact) holdsForAll(tiers terms) bool {
	for tier := range tiers {
		if !f.holdsFor(tier) {
			return false
		}
	}
	return len(tiers) > 0 || f.holdsFor("")
}

var setsAside = pattern(`not; no; never; unless; without; except; other than; avoid; before; apart from; aside from; only`)

// grantsExcluded reports whether a clause promises something in words that the documents use only
// for what they rule out, such as "accidents" or "muddy".
func (c *Checker) grantsExcluded(cl claim, related []fact) bool {
	ruledOut := terms{}
	for _, f := range related {
		if f.negative && !f.leavesOpen(cl) && (len(f.tiers) == 0 || f.tiers.shared(cl.tiers) > 0) {
			ruledOut = union(ruledOut, f.terms)
		}
	}
	for stem := range ruledOut.only(cl.terms).without(generic).without(isGoods).without(courtesy) {
		elsewhere := slices.ContainsFunc(c.facts, func(f fact) bool { return !f.negative && !f.described && f.context[stem] }) ||
			slices.ContainsFunc(c.products, func(p *product) bool { return p.kinds[stem] })
		at := slices.IndexFunc(cl.phrase, func(t token) bool { return phrase{t}.content()[stem] })
		// Faulty goods are taken back on other terms.
		excused := family(cl.topics) != passages.Warranty && cl.sentence.content()["faulti"]
		if !elsewhere && !excused && !cl.around(at-5, at).has(setsAside) {
			return true
		}
	}
	return false
}

var onCondition = pattern(`without; unless; if; only; other than; beyond; besides; outside; after`)

// deniesCovered reports whether a clause takes out of a warranty something that the documents name
// only as covered. It compares words as written, since a defect is covered where damage is not.
func deniesCovered(cl claim, related []fact) bool {
	if family(cl.topics) != passages.Warranty || cl.has(onCondition) || len(cl.figures()) > 0 {
		return false
	}
	says := func(stem string, negative bool) bool {
		return slices.ContainsFunc(related, func(f fact) bool { return f.negative == negative && slices.Contains(f.stems(), stem) })
	}
	return slices.ContainsFunc(cl.phrase, func(t token) bool {
		specific := len(phrase{t}.content().without(generic).without(isGoods).without(courtesy)) > 0
		return specific && t.stem != "damag" && t.stem != "normal" && says(t.stem, false) && !says(t.stem, true)
	})
}

var (
	waives   = pattern(`not (?:\w+ )?(?:need|have to|required|necessary|needed); no need; no (?:\w+ ){1,3}(?:needed|required|necessary); even without; optional`)
	requires = pattern(`must; provided; requires?; required; needs?; retain; keep; with your; as long as; if`)
)

// requires reports whether the documents ask for something that a clause names.
func (c *Checker) requires(cl claim) bool {
	named := cl.terms.without(steps).without(isGoods).without(courtesy).without(tierNames)
	return slices.ContainsFunc(c.facts, func(f fact) bool {
		return !f.described && !f.negative && f.terms.shared(named) > 0 && (f.has(requires) || f.terms.only(asNew).shared(named) > 0)
	})
}
