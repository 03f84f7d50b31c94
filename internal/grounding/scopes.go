package grounding

import "slices"

// The functions here say whether a fact and a claim hold for the same tier, way of shipping and place.

// tiersOf returns each tier that a claim is said of. "Members" are all the tiers that have terms.
func (c *Checker) tiersOf(cl claim) (tiers terms) {
	for _, name := range cl.tiers {
		switch {
		case name == "guest" || c.tierNames.has(name):
			tiers = tiers.with(name)
		case name == subscribers && c.mentions("subscription"):
		case name != "member" && !c.knows(name[:len(name)-1]):
			tiers = tiers.with(name) // which no fact holds for
		case name != "member" && some(c.facts, func(f fact) bool { return f.at(0).stem+tierMark == name && f.means(1, ":") }):
			tiers = tiers.with("guest") // a tier whose line was not known for one has no other's terms
		case len(c.members) > 0:
			tiers = tiers.with(c.members...)
		default:
			tiers = tiers.with("member")
		}
	}
	if len(tiers) == 0 {
		return terms{"guest"}
	}
	return tiers
}

const subscribers = "subscrib" + tierMark

// forEachTier reports whether a test holds of a claim for each tier that it is said of.
func (c *Checker) forEachTier(cl claim, test func(claim) bool) bool {
	if tiers := c.tiersOf(cl); len(tiers) > 1 {
		return every(tiers, func(name string) bool { return test(cl.forTier(name)) })
	}
	return test(cl)
}

func (s *scope) holdsFor(name string) bool {
	return len(s.tiers) == 0 || s.tiers.has(name) || name != "guest" && s.tiers.has("member")
}

// concerns reports whether a fact holds for a claim's product and customers.
func (c *Checker) concerns(f fact, cl claim) bool {
	return f.isAbout(cl.owners) && (len(f.tiers) == 0 || some(c.tiersOf(cl), f.holdsFor) || len(cl.tiers) == 0 && some(c.shopper.tiers, f.holdsFor))
}

// timedWays are named for the days that they take.
var timedWays = map[string]float64{"overnight": 1, "twoday": 2}

// waysAgree reports whether a provision is for the way of shipping that a claim means.
func (c *Checker) waysAgree(p provision, cl claim) bool {
	offered := func(way string) bool { return some(c.facts, func(f fact) bool { return f.ways.has(way) }) }
	gives := func(f *figure) bool {
		return some(c.provisions, func(other provision) bool { return other.ways.hasAny(p.ways...) && f.states(other.figure) })
	}
	switch {
	case p.ways.hasAny(cl.ways...):
		return true
	case len(cl.ways) > 0 && !cl.ways.has("standard"):
		// "Overnight" may describe a way of another name.
		days, timed := timedWays[cl.ways[0]]
		return timed && !offered(cl.ways[0]) && gives(&figure{kind: period, low: days, high: days})
	case len(p.ways) == 0 || p.ways.has("standard") || !offered("standard") && p.ways.has(c.firstWay()):
		return true
	case len(cl.ways) > 0:
		return false
	}
	// With no way named, another figure of the sentence may pick one: "for $12 it comes tomorrow".
	others := where(cl.sentence.figures(), func(f *figure) bool { return !f.comparable(p.figure) && !f.isLimit() })
	return len(others) > 0 && gives(others[0]) || cl.has("starting", "from", "cheapest") ||
		cl.sentence.hasWord("sooner", "fastest", "quickest", "upgrade", "hurry") || c.shopper.message.of(way).hasAny(p.ways...)
}

// firstWay returns the way of shipping that the documents give first, unless that is a fast one.
func (c *Checker) firstWay() string {
	rates := where(c.provisions, func(p provision) bool {
		return p.of.has("deliver") && !p.described && !p.figure.unstated && len(p.places.without(c.home...)) == 0
	})
	if len(rates) == 0 || len(rates[0].ways) == 0 || rates[0].ways.hasAny("express", "overnight", "twoday", "sameday") {
		return ""
	}
	return rates[0].ways[0]
}

var (
	homes = map[string]string{"USD": "usa", "GBP": "uk", "CAD": "canada", "AUD": "australia", "NZD": "newzealand", "INR": "india", "JPY": "japan"}
	// outlying places have terms of their own, and are not abroad.
	outlying = terms{"pobox", "apo", "alaska", "hawaii", "highlands", "northernireland", "orkney", "shetland", "puertorico", "guam", "tasmania", "remote", "rural", "islands"}
)

// findHome returns where the shop ships as a rule: the first place that it gives terms for, or the
// country of its currency.
func (c *Checker) findHome() terms {
	rates := where(c.provisions, func(p provision) bool { return p.of.has("deliver") && !p.described })
	switch {
	case len(rates) > 0 && len(rates[0].places) > 0 && !rates[0].places.hasAny(outlying.with("abroad", "worldwide")...):
		return rates[0].places.with("domestic")
	case c.usesSterling():
		return terms{"uk", "domestic"}
	case len(c.sold) > 0:
		return terms{homes[c.sold[0].Currency], "domestic"}
	}
	return terms{"usa", "domestic"}
}

// regions returns some places, and then the wider ones that they lie in.
func (c *Checker) regions(places terms) terms {
	switch wide := places.widened(); {
	case wide.hasAny(c.home...):
		return wide.with(c.home...)
	case len(places) > 0 && !places.hasAny(outlying...):
		return wide.with("abroad", "worldwide")
	default:
		return wide
	}
}

func (c *Checker) isAbroad(places ...string) bool { return c.regions(places).has("abroad") }

// placesAgree reports whether a provision is for the place that a claim means.
func (c *Checker) placesAgree(p provision, cl claim, source bool) bool {
	switch {
	case len(p.places) == 0:
		// The usual terms reach abroad only where the documents say that the shop ships there.
		return !c.isAbroad(cl.places...) || some(c.facts, func(f fact) bool {
			return !f.negative && !f.hasA(numeric) && f.places.hasAny(cl.places.without("abroad")...)
		})
	case len(cl.places) == 0:
		return p.places.hasAny(c.home...) || source && p.places.hasAny(c.regions(c.shopper.places)...)
	}
	return p.places.hasAny(c.regions(cl.places)...) || cl.places.has("abroad") && !p.places.hasAny(c.home...) || cl.places.has("europe") && p.places.has("eu")
}

// supportsPlaces reports whether the shop ships, or does not, where a claim says.
func (c *Checker) supportsPlaces(cl claim) bool {
	ships := cl.isOn("deliver") || len(cl.ways) > 0 || len(cl.own) == 0 && cl.has("order", "customer", "available", "serve", "allow", "can")
	switch {
	case !ships || len(cl.places) == 0:
		return true
	case !cl.negative && some(c.facts, func(f fact) bool {
		return f.negative && f.ways.hasAny(cl.ways...) && f.places.hasAny(cl.places...) && len(f.kinds()) == 0
	}):
		return false
	case !cl.negative && cl.has("outside") && cl.places.has("abroad"):
		return some(c.facts, func(f fact) bool {
			return !f.negative && f.speaksOf("deliver") && (f.has("outside") || c.isAbroad(f.places.without(cl.of(place)...)...))
		})
	case cl.negative && len(cl.ways) > 0 && !some(cl.figures(), (*figure).isCharge):
		return some(c.facts, func(f fact) bool {
			return (f.negative || f.has("only", "except")) && (len(f.places) > 0 || f.hasA(place)) && (len(f.ways) == 0 || f.ways.hasAny(cl.ways...) || !f.negative)
		})
	case cl.negative && (cl.hasA(numeric) || len(cl.kinds().of(goods)) > 0):
		return true
	case cl.negative && cl.has("outside"):
		return !some(c.facts, func(f fact) bool {
			return !f.negative && f.speaksOf("deliver") && c.isAbroad(f.places.without(cl.of(place)...)...)
		})
	}
	return every(cl.places, func(to string) bool {
		served, known := c.shipsTo(to, cl)
		return known && served != cl.negative
	})
}

// shipsTo reports whether the shop ships to a place, and whether the evidence says. The word on the
// narrowest region is the last.
func (c *Checker) shipsTo(to string, cl claim) (served, known bool) {
	facts := where(c.facts, func(f fact) bool {
		// "We cannot ship citrus to Texas" says nothing of other goods.
		cargo := f.around(0, slices.IndexFunc(f.phrase, func(t token) bool { return t.is(place) })).terms(token.telling)
		otherGoods := f.negative && len(cargo) == 1 && !cl.said().hasAny(cargo...)
		return !f.described && !otherGoods && f.hasA(place) && (f.speaksOf("deliver") || len(f.topics) == 0)
	})
	if to == "abroad" && some(facts, func(f fact) bool { return !f.negative && c.isAbroad(f.places...) }) {
		return true, true
	}
	for _, region := range c.regions(terms{to}) {
		for _, f := range facts {
			// A place that is named, and is not in its scope, is its exception.
			listed, excepted := f.places.has(region), f.has(region) && !f.places.has(region)
			switch {
			case listed && !f.negative, excepted && f.negative:
				return true, true
			case (listed || excepted && !f.has("outside") && !f.hasA(numeric)) && len(f.ways)+len(f.kinds().of(goods)) == 0:
				return false, true
			}
		}
	}
	atHome := c.regions(terms{to}).has("domestic")
	return atHome, atHome || len(facts) > 0
}
