package grounding

import (
	"math"
	"slices"

	"github.com/troupe/troupe/internal/words"
)

// The functions here set a claim beside the facts word by word, with no notion of what a policy is.
// They fail in other places than the rules do, which is their use.

// closeness says how near a word stands to a statement, out of 10. It is negative if the word is denied.
type closeness int8

const (
	inClause, inSubject closeness = 10, 8
	inProduct           closeness = 6
	nearby, inEarlier   closeness = 4, 2
)

func (n closeness) share() float64 { return math.Abs(float64(n)) / float64(inClause) }

// cue is a word that a statement has, or stands near.
type cue struct {
	key string
	closeness
	// weight is how much a word of its class tells.
	weight float64
}

// posting is a place where a reading has a word.
type posting struct {
	statement int
	closeness
}

// key returns the sense that a word has even where it is not known for a name.
func (t token) key() string {
	if isName(t.sense) || t.sense == "name" {
		return lookUp(t.word).sense
	}
	return t.sense
}

func (t token) weight() float64 {
	switch {
	case !isWord(t.word) || t.products != nil || t.role == aside || t.is(negator|determiner|pronoun|person) || roles[t.sense] != asserted:
		return 0
	case t.is(tier|way) || t.sense == "name" && t.word != "name":
		return 1.5
	case t.telling() || t.is(topic) || t.sense == "member" || t.sense == "guest":
		return 1
	case t.is(plain):
		return 0.6
	case t.is(verb) || words.IsStop(t.word):
		return 0
	}
	return 0.3
}

func withCue(all []cue, t token, n closeness) []cue {
	weight := t.weight()
	if weight == 0 || slices.ContainsFunc(all, func(c cue) bool { return c.key == t.key() }) {
		return all
	}
	return append(all, cue{t.key(), n, weight})
}

// cues appends a statement's words, and then those around it.
func (s *statement) cues(all []cue) []cue {
	for _, t := range s.phrase {
		if s.negative != t.denied != (t.role == excepted) {
			all = withCue(all, t, -inClause)
		} else {
			all = withCue(all, t, inClause)
		}
	}
	for _, t := range s.sentence {
		if s.words.has(t.term()) || s.tiers.has(t.sense) || s.ways.has(t.sense) {
			all = withCue(all, t, inSubject)
		}
	}
	for _, t := range s.sentence {
		if len(all) < maxCues {
			all = withCue(all, t, nearby)
		}
	}
	for _, context := range [...]struct {
		terms
		closeness
	}{{s.words, inSubject}, {s.tiers, inSubject}, {s.topics, inProduct}, {s.labels, nearby}, {s.earlier, inEarlier}} {
		for _, term := range context.terms {
			all = withCue(all, tokenOf(term), context.closeness)
		}
	}
	return all
}

// tokenOf returns a token that stands for a term.
func tokenOf(term string) token {
	if isName(term) {
		return token{word: term[:len(term)-1], sense: term, class: tier}
	}
	return token{word: term, sense: term, class: classOf(term)}
}

const maxCues = 32

// alignment is a claim's words, and how near each stands to each fact.
type alignment struct {
	cues []cue
	// near has a row for each fact, and rarity is 0 for a word that no fact has.
	near   [][maxCues]closeness
	rarity [maxCues]float64
}

func (c *Checker) align(cl claim) *alignment {
	a := &c.alignment
	a.cues = cl.cues(a.cues[:0])
	for _, kind := range cl.goods {
		a.cues = withCue(a.cues, tokenOf(kind), inProduct)
	}
	a.cues = first(a.cues, maxCues)
	clear(a.near)
	for w, word := range a.cues {
		start, uses := 0, 0.0
		for _, r := range c.readings {
			for _, p := range r.postings[word.key] {
				if f := c.facts[start+p.statement]; f.isAbout(cl.owners) {
					a.near[start+p.statement][w] = p.closeness
					uses += p.share() * p.share()
				}
			}
			start += len(r.statements)
		}
		if a.rarity[w] = 0; uses > 0 {
			a.rarity[w] = 1 / math.Sqrt(max(uses, 1))
		}
	}
	return a
}

func (a *alignment) worth(w int) float64 { return a.cues[w].weight * a.cues[w].share() * a.rarity[w] }

// fit weighs the claim's words that a fact has.
func (a *alignment) fit(fact int) (sum float64) {
	for w := range a.cues {
		if n := a.near[fact][w]; n != 0 {
			sum += a.worth(w) * n.share()
		}
	}
	return sum
}

// lead weighs the claim's words that stand nearer to one fact than to another.
func (a *alignment) lead(fact, other int) (sum float64) {
	for w := range a.cues {
		sum += a.worth(w) * max(0, a.near[fact][w].share()-a.near[other][w].share())
	}
	return sum
}

func (a *alignment) says(key string) bool {
	return slices.ContainsFunc(a.cues, func(c cue) bool { return c.key == key })
}

// echoes reports whether a figure has a number of a fact's, however it is bounded.
func (f *figure) echoes(g *figure) bool {
	return f.states(g) || f.kind == g.kind && !f.unstated && !g.unstated && !f.isRange() && (near(f.low, g.low) || near(f.low, g.high))
}
