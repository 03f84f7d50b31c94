package grounding

import (
	"math"

	"github.com/troupe/troupe/internal/words"
)

// The functions here set a claim beside the facts word by word, with no notion of what a policy is.
// They fail in other places than the rules do, which is their use.

// closeness says how near a word stands to a statement, out of 10. It is negative if the word is denied.
type closeness int8

const inClause, inSubject, inTopic, nearby, inEarlier closeness = 10, 8, 6, 4, 2

func (n closeness) share() float64 { return math.Abs(float64(n)) / float64(inClause) }
func (n closeness) isOwn() bool    { return n >= inSubject || n <= -inSubject }

// cue is a word that a statement has, or stands near.
type cue struct {
	key string
	closeness
	weight float64
}

// posting is a place where a reading has a cue.
type posting struct {
	statement int
	closeness
}

// key returns the sense that a word has whether or not it is known for a name.
func (t token) key() string {
	if isName(t.sense) || t.sense == "name" {
		return lookUp(t.word).sense
	}
	return t.sense
}

// How much a word of each class tells.
const nameWord, tellingWord, plainWord, functionWord = 1.5, 1, 0.6, 0.3

func (t token) weight() float64 {
	switch {
	case !isWord(t.word) || t.role == aside || t.is(negator|determiner|pronoun|person) || t.is(function) && roles[t.sense] != asserted:
		return 0
	case t.is(tier|way) || t.sense == "name" && t.word != "name":
		return nameWord
	case t.telling() || t.is(topic) || t.sense == "member" || t.sense == "guest":
		return tellingWord
	case t.is(plain):
		return plainWord
	case t.is(verb) || words.IsStop(t.word):
		return 0
	}
	return functionWord
}

// tokenOf returns a token that stands for a term.
func tokenOf(term string) token {
	if isName(term) {
		return token{word: term[:len(term)-1], sense: term, class: tier}
	}
	return token{word: term, sense: term, class: classOf(term)}
}

// maxCues is how many words of a statement are aligned. Its own come first.
const maxCues = 32

type cues []cue

func (all cues) has(key string) bool { return some(all, func(c cue) bool { return c.key == key }) }

// with adds a word, unless it stands nearer already.
func (all cues) with(t token, n closeness) cues {
	if weight := t.weight(); weight > 0 && len(all) < maxCues && !all.has(t.key()) {
		return append(all, cue{t.key(), n, weight})
	}
	return all
}

func (all cues) withTerms(more terms, n closeness) cues {
	for _, term := range more {
		if !all.has(term) {
			all = all.with(tokenOf(term), n)
		}
	}
	return all
}

// denies reports whether a statement is worded as a denial, even if it is read as a charge or a waiver.
func (s *statement) denies() bool { return s.negative || s.deniesFree || s.hasA(negator) }

// withStatement adds a statement's words, and then those around it.
func (all cues) withStatement(s *statement) cues {
	denies := s.denies()
	for _, t := range s.phrase {
		if denies != t.denied != (t.role == excepted) {
			all = all.with(t, -inClause)
		} else {
			all = all.with(t, inClause)
		}
	}
	all = all.withTerms(s.words, inSubject).withTerms(s.tiers, inSubject).withTerms(s.ways, inSubject)
	for _, t := range s.sentence {
		all = all.with(t, nearby)
	}
	return all.withTerms(s.topics, inTopic).withTerms(s.labels, nearby).withTerms(s.earlier, inEarlier)
}

// alignment is a claim's words, and how near each stands to each fact.
type alignment struct {
	cues
	// near has a row for each fact. Rarity is 1 for a word that one fact has, and 0 if none has it.
	near   [][maxCues]closeness
	rarity [maxCues]float64
}

// align sets c.alignment to that of a claim.
func (c *Checker) align(cl claim) {
	a := &c.alignment
	a.cues = a.cues[:0].withStatement(cl.statement).withTerms(cl.goods, inTopic)
	for _, word := range a.cues {
		if word.isOwn() && classOf(word.key)&goods != 0 {
			a.cues = a.withTerms(english().wider[word.key], inSubject) // boots are footwear
		}
	}
	clear(a.near)
	for w, word := range a.cues {
		start, known, uses := 0, 0.0, 0.0
		for _, r := range c.readings {
			if len(r.statements) > 0 && c.facts[start].isAbout(cl.owners) && (word.isOwn() || !c.facts[start].described) {
				for _, p := range r.postings[word.key] {
					a.near[start+p.statement][w], known = p.closeness, 1
					// That every product is a tent does not make the word common in the policies.
					if !c.facts[start].described || len(cl.topics) == 0 {
						uses += p.share() * p.share()
					}
				}
			}
			start += len(r.statements)
		}
		a.rarity[w] = known / math.Sqrt(max(uses, 1))
	}
}

func (a *alignment) worth(w int) float64 { return a.cues[w].weight * a.cues[w].share() * a.rarity[w] }

// unknown counts the claim's own telling words that no fact has.
func (a *alignment) unknown() (n float64) {
	for w, word := range a.cues {
		if word.share() == 1 && word.weight >= tellingWord && a.rarity[w] == 0 {
			n++
		}
	}
	return n
}

// fit weighs the claim's words that a fact has.
func (a *alignment) fit(fact int) (sum float64) {
	for w := range a.cues {
		if n := a.near[fact][w]; n != 0 {
			sum += a.worth(w) * n.share()
		}
	}
	return sum
}

// sides reports whether a fact takes the claim's side on some word of its clause, and whether the other.
func (a *alignment) sides(fact int) (agrees, opposes bool) {
	for w, n := range a.near[fact][:len(a.cues)] {
		if n == inClause || n == -inClause {
			agrees, opposes = agrees || n == a.cues[w].closeness, opposes || n == -a.cues[w].closeness
		}
	}
	return agrees, opposes
}

// most returns the worth of the most telling word that passes a test.
func (a *alignment) most(test func(w int, word cue) bool) (worth float64) {
	for w, word := range a.cues {
		if test(w, word) {
			worth = max(worth, a.worth(w))
		}
	}
	return worth
}

// missingFrom tests for the telling words of the claim's clause that a fact is nowhere near.
func (a *alignment) missingFrom(fact int) func(w int, word cue) bool {
	return func(w int, word cue) bool {
		return word.share() == 1 && word.weight >= tellingWord && a.near[fact][w] == 0
	}
}

// unsaid returns the share of a statement's words that the claim lacks.
func (a *alignment) unsaid(s *statement) float64 {
	lacking, all := 0.0, 0.1
	for _, t := range s.phrase {
		weight := t.weight()
		all += weight
		if weight > 0 && !a.has(t.key()) {
			lacking += weight
		}
	}
	return lacking / all
}

// opening returns the first words of a statement's sentence, which say what it is about.
func (s *statement) opening() phrase {
	end := 0
	for end < min(len(s.sentence), 5) && !s.sentence[end].is(verb|numeric|person) && joints[s.sentence[end].sense] < 2 {
		end++
	}
	return s.sentence[:end]
}

func (s *statement) opensWith(key string) bool {
	return s.subject.has(key) || (s.before == nil || !s.headed) && some(s.opening(), func(t token) bool { return t.key() == key })
}

// otherSubject weighs the claim's subject, if a source lacks it and has one of its own.
func (a *alignment) otherSubject(cl claim, source *provision) float64 {
	s := source.statement
	for s.before != nil && !s.headed {
		s = s.before
	}
	if !some(s.subject, func(term string) bool { return a.lacks(tokenOf(term), plainWord) }) || source.coversGoodsOf(cl) {
		return 0
	}
	return a.most(func(w int, word cue) bool {
		return (cl.opensWith(word.key) || word.weight == nameWord) && a.near[source.at][w].share() <= nearby.share()
	})
}

// otherObject reports whether the claim names one thing of the facts where a source names another.
func (a *alignment) otherObject(cl claim, source *provision) bool {
	missing, neutral := a.missingFrom(source.at), topic
	if source.figure.kind == period && !some(source.items, item.isOfGoods) {
		neutral |= goods // a period for no goods in particular holds for any
	}
	listed := len(source.items) > 1 && some(source.kinds(), a.has)
	return !listed && some(source.phrase, func(t token) bool { return t.role == asserted && a.lacks(t, tellingWord) }) &&
		a.most(func(w int, word cue) bool { return missing(w, word) && classOf(word.key)&neutral == 0 }) > 0 && !source.coversGoodsOf(cl)
}

// lacks reports whether the claim lacks a word, other than a main topic, of at least some weight.
func (a *alignment) lacks(t token, weight float64) bool {
	return t.weight() >= weight && !mainTopics.has(t.sense) && !a.has(t.key())
}
