package grounding

import "math"

var Names []string
var nameAt = map[string]int{}

type signals [200]float64

var Last signals
var LastObj objection

func (s *signals) raise(name string, v float64) {
	i, ok := nameAt[name]
	if !ok {
		i = len(Names)
		nameAt[name] = i
		Names = append(Names, name)
	}
	s[i] = max(s[i], v)
}
func (s *signals) flag(name string, b bool) {
	if b {
		s.raise(name, 1)
	} else {
		s.raise(name, 0)
	}
}

func (s *statement) sweeps() bool {
	return s.has("all", "everything", "everyone", "anyorder", "always", "regardless", "both", "worldwide", "anyreason", "unlimited", "anydamage") || s.hasWord("whole", "entire", "anywhere", "whatever", "never") || some(s.figures(), func(f *figure) bool { return f.low == forever })
}
func (s *statement) concedes() bool { return s.has("evenif", "even", "including", "still") }
func (s *statement) restricts() bool {
	return s.has("only", "unless", "except", "if") || s.has("need") && !s.waives
}

func (c *Checker) observe(cl claim, s *signals) {
	a := c.align(cl)
	c.observeWords(cl, a, s)
	for i, t := range cl.phrase {
		if f := t.figure; f != nil {
			if f.kind == money && !f.free && !f.unstated && cl.mayBePrice(i) && c.supportsPrice(cl, i) {
				s.flag("price", true)
			} else if c.repeatsShopper(cl, i) {
				s.flag("theirs", true)
			} else {
				c.observeFigure(cl, f, a, s)
			}
		}
	}
}

func (c *Checker) observeWords(cl claim, a *alignment, s *signals) {
	var total, unknown, unknownPlain, asked, opposed, agreed, maxOpposed float64
	for w, word := range a.cues {
		if word.share() < 1 {
			continue
		}
		total += a.worth(w)
		if a.rarity[w] == 0 {
			if word.weight >= 1 {
				unknown++
				if c.shopper.message.has(word.key) {
					asked++
				}
			} else {
				unknownPlain += word.weight
			}
		}
		same, other := false, false
		for i := range c.facts {
			same, other = same || a.near[i][w] == word.closeness, other || a.near[i][w] == -word.closeness
		}
		if other && !same {
			opposed += a.worth(w)
			maxOpposed = max(maxOpposed, a.worth(w))
		} else if same && !other {
			agreed += a.worth(w)
		}
	}
	best, bestFit, agree, oppose, cover := -1, 0.0, 0.0, 0.0, 0.0
	for i := range c.facts {
		fit := a.fit(i)
		if fit == 0 {
			continue
		}
		var same, other, own float64
		for w, word := range a.cues {
			if n := a.near[i][w]; word.share() == 1 {
				own += a.worth(w) * n.share()
				if n == word.closeness {
					same += a.worth(w)
				} else if n == -word.closeness {
					other += a.worth(w)
				}
			}
		}
		cover = max(cover, own)
		if other > 0 {
			oppose = max(oppose, fit)
		} else if same > 0 {
			agree = max(agree, fit)
		}
		if fit > bestFit {
			best, bestFit = i, fit
		}
	}
	numeric := cl.hasA(numeric)
	pre := "w_"
	if numeric {
		pre = "n_"
	}
	s.raise(pre+"unknown", unknown)
	s.raise(pre+"unknownShare", (unknown+unknownPlain)/(total+unknown+unknownPlain+0.5))
	s.raise("asked", asked)
	s.raise(pre+"opposed", opposed)
	s.raise(pre+"opposedShare", opposed/(opposed+agreed+0.5))
	s.raise(pre+"agreed", agreed)
	s.raise(pre+"oppose", max(0, oppose-agree))
	s.raise(pre+"agree", max(0, agree-oppose))
	s.raise(pre+"uncovered", total-cover)
	s.raise(pre+"uncoveredShare", (total+unknown-cover)/(total+unknown+0.3))
	s.flag(pre+"negative", cl.negative)
	s.flag(pre+"topic", len(cl.own) > 0)
	s.flag("product", len(cl.owners) > 0)
	s.flag("tiered", len(cl.tiers) > 0)
	s.flag("sweeps", cl.sweeps())
	s.flag("concedes", cl.concedes())
	s.flag("waives", cl.waives || some(cl.phrase, func(t token) bool { return t.role == waived }))
	s.flag("without", cl.has("without"))
	s.flag("restricts", cl.restricts())
	s.flag("also", cl.has("also", "too"))
	s.flag(pre+"permits", !cl.negative && cl.has("can", "allow", "available", "include", "apply", "will", "cover"))
	s.flag("clauses", cl.before != nil)
	s.flag("chat", cl.has("here", "aside", "said", "i", "?", "silent", "hope", "thanks"))
	s.flag("stock", cl.has("instock"))
	if best < 0 {
		return
	}
	f := c.facts[best]
	s.flag(pre+"flips", f.negative != cl.negative)
	s.flag("sweepsAlone", cl.sweeps() && !f.sweeps() && !cl.negative)
	s.flag("concedesAlone", cl.concedes() && !f.concedes() && !cl.negative)
	s.flag("waivesAlone", cl.waives && !f.waives)
	s.flag(pre+"dropsRestriction", f.restricts() && !cl.restricts() && !cl.negative)
	s.flag(pre+"addsRestriction", !f.restricts() && cl.restricts())
	s.flag(pre+"deniesRestriction", f.restricts() && cl.negative && !f.negative)
	s.flag(pre+"otherTier", !c.concerns(f, cl))
	s.flag(pre+"otherWay", len(f.ways) > 0 && len(cl.ways) > 0 && !f.ways.hasAny(cl.ways...))
	s.flag(pre+"described", f.described)
	s.flag("dropsFigure", !numeric && f.hasA(class(1<<22)))
	var said, all float64
	for _, t := range f.phrase {
		if w := t.weight(); w > 0 {
			all += w
			if a.says(t.key()) {
				said += w
			}
		}
	}
	s.raise(pre+"factUnsaid", (all-said)/(all+0.1))
}

func (c *Checker) observeFigure(cl claim, f *figure, a *alignment, s *signals) {
	pre := "f_"
	if f.free || f.unstated {
		pre = "z_"
	}
	s.flag(pre+"any", true)
	s.flag("denied", cl.negative)
	s.flag("shoppers", c.shopper.gave(f))
	var source *provision
	fit, sources := -1.0, 0
	for i := range c.provisions {
		if p := &c.provisions[i]; f.echoes(p.figure) && p.isAbout(cl.owners) {
			sources++
			own := a.fit(p.at)
			if !c.concerns(p.fact, cl) {
				own *= 0.7
			}
			if own > fit {
				source, fit = p, own
			}
		}
	}
	if source == nil {
		s.flag(pre+"nowhere", true)
		return
	}
	fit = a.fit(source.at)
	var total float64
	for w, word := range a.cues {
		if word.share() >= 0.6 {
			total += a.worth(w)
		}
	}
	s.raise(pre+"weak", math.Exp(-fit))
	s.raise(pre+"missing", max(0, total-fit))
	s.raise(pre+"missingShare", max(0, total-fit)/(total+0.3))
	s.flag(pre+"inexact", !f.states(source.figure))
	s.flag(pre+"bound", f.bound != source.figure.bound && f.kind == money)
	s.flag(pre+"flips", cl.negative != source.negative)
	s.flag(pre+"otherTier", !c.concerns(source.fact, cl))
	s.flag(pre+"addsTier", len(source.tiers) == 0 && len(cl.tiers) > 0 && !cl.tiers.has("guest"))
	s.flag(pre+"otherWay", len(source.ways) > 0 && len(cl.ways) > 0 && !source.ways.hasAny(cl.ways...))
	s.flag(pre+"dropsWay", len(source.ways) > 0 && len(cl.ways) == 0)
	s.flag(pre+"otherPlace", len(cl.places) > 0 && !source.places.hasAny(c.regions(cl.places)...))
	s.flag(pre+"otherTopic", len(cl.own) > 0 && len(source.topics) > 0 && !some(cl.own, func(t string) bool { return source.speaksOf(family(t)) }))
	s.flag(pre+"dropsLimit", some(source.limits, func(l *figure) bool {
		return l != source.figure && l.high != forever && !some(cl.sentence.figures(), func(g *figure) bool { return g.echoes(l) })
	}))
	s.flag(pre+"dropsRestriction", source.restricts() && !cl.restricts())
	s.flag(pre+"described", source.described)
	s.flag(pre+"apart", some(cl.sentence.figures(), func(g *figure) bool {
		return g != f && !g.comparable(f) && !some(source.sentence.figures(), g.echoes)
	}))
	margin, lead, unsaid, unsaidFar := -3.0, 0.0, 0.0, 0.0
	for _, p := range c.provisions {
		if p.at == source.at || f.echoes(p.figure) || !p.figure.comparable(f) || !p.isAbout(cl.owners) || p.figure.unstated && !f.free {
			continue
		}
		d := a.fit(p.at) - fit
		margin = max(margin, d)
		lead = max(lead, a.lead(p.at, source.at))
		if p.of.hasAny(source.of...) || len(p.of)+len(source.of) == 0 {
			s.raise(pre+"siblingLead", a.lead(p.at, source.at))
			if c.concerns(p.fact, cl) {
				s.raise(pre+"siblingMargin", d+3)
				var u float64
				for _, t := range source.phrase {
					if t.weight() >= 1 && !t.is(topic) && !p.names(t.sense) && !a.says(t.key()) {
						unsaidFar = max(unsaidFar, 1)
						if source.subject.has(t.term()) {
							u++
						}
					}
				}
				if a.lead(source.at, p.at) < 0.5 {
					unsaid = max(unsaid, u)
				}
				s.flag("sweepsRival", cl.sweeps())
			}
		}
	}
	s.raise(pre+"margin", margin+3)
	s.raise(pre+"beaten", margin)
	s.raise(pre+"lead", lead)
	s.raise(pre+"unsaid", unsaid)
	s.raise(pre+"unsaidFar", unsaidFar)
}
