// Package passages finds the passages of a shop's documents that answer a question, and the
// sentences in them to quote.
package passages

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

const (
	// BM25's constants, and what a word counts for in a heading.
	saturation    = 1.2
	lengthPenalty = 0.6
	headingWeight = 3

	// hintWeight is what a word counts for that may rank passages but cannot make one an answer.
	hintWeight = 0.7

	maxFound = 4
	// A passage that shares no topic with the question must hold this share of its words' weight.
	enoughCoverage = 0.55
	// A passage after the first must score this share of the first's score.
	nearlyAsGood = 0.7
)

type posting struct {
	passage int32
	count   float32
}

type entry struct {
	shop.Passage
	length float64
	// headed are the topics of its headings, and mentioned those of its text.
	headed, mentioned Topics
	// counted are the topics of its sentences that give a figure.
	counted Topics
	// labels are the terms of each "Label: value" line.
	labels [][]string
	// opinion marks customers' reviews, which are no word of the shop's.
	opinion bool
	// opens marks a document's first passage with a figure on its topic, which is the general rule.
	opens bool
	// narrows are the words of its heading that make it a special case. excepts marks a list of exceptions.
	narrows []string
	excepts bool
}

// Index ranks a shop's passages. It does not change once made, and is safe for concurrent use.
type Index struct {
	entries    []entry
	postings   map[string][]posting
	meanLength float64
	known      vocabulary
	// products holds the terms of each product that has passages of its own.
	products map[string][]string
	support  string
	vectors  [][]float32
}

// NewIndex indexes passages by their words.
func NewIndex(all []shop.Passage) *Index {
	x := &Index{postings: map[string][]posting{}, known: newVocabulary(), products: map[string][]string{}}
	all = withProducts(joinSections(all))
	x.support = findSupport(all)
	for i, p := range all {
		heading, text := x.known.terms(p.Section), x.known.terms(p.Text)
		e := entry{Passage: p, length: float64(len(text) + len(heading)), headed: TopicsOf(heading), mentioned: TopicsOf(text)}
		e.opinion = slices.Contains(heading, "review") && len(heading) <= 2
		e.readLines(x.known)
		counts := map[string]float32{}
		if p.Product == "" {
			text = append(text, x.known.terms(p.Document)...)
		} else if x.products[p.Product] == nil {
			x.products[p.Product] = x.known.terms(p.Product)
		}
		for _, term := range heading {
			counts[term] += headingWeight
		}
		for _, term := range text {
			counts[term]++
		}
		for term, count := range counts {
			x.postings[term] = append(x.postings[term], posting{int32(i), count})
		}
		x.entries = append(x.entries, e)
		x.meanLength += e.length / float64(len(all))
	}
	x.readHeadings()
	return x
}

// Support returns the e-mail address or telephone number that the documents give for help, if any.
func (x *Index) Support() string { return x.support }

// match is how one passage meets a question.
type match struct {
	score float64
	// coverage is the share of the question's weight that the passage's words hold.
	coverage float64
	// worded are the question's topics for which the passage has its word, or a related one.
	worded Topics
	// held has a bit for each of the question's concepts that the passage holds, and named says
	// whether it names the goods in question.
	held  uint64
	named bool
	// labelled says that a line's label is just what is asked, as in "Material: steel".
	labelled bool
	meaning  float64
}

func (x *Index) rarity(stem string) float64 {
	holders := float64(len(x.postings[stem]))
	return math.Log(1 + (float64(len(x.entries))-holders+0.5)/(holders+0.5))
}

// gains gives each passage the BM25 score of the best of a concept's stems.
func (x *Index) gains(c concept, into []float64) {
	clear(into)
	for n, stem := range append([]string{c.stem}, c.related...) {
		weight := x.rarity(stem)
		if n > 0 {
			weight = relatedWeight * min(weight, x.rarity(c.stem))
		}
		for _, p := range x.postings[stem] {
			count := float64(p.count)
			norm := saturation * (1 - lengthPenalty + lengthPenalty*x.entries[p.passage].length/x.meanLength)
			into[p.passage] = max(into[p.passage], weight*count*(saturation+1)/(count+norm))
		}
	}
}

// match scores every passage. The words that name the product in question count only in
// shop-wide passages, since its own passages are all about it.
func (x *Index) match(q question, naming []string, meaning Meaning) []match {
	matches, gains := make([]match, len(x.entries)), make([]float64, len(x.entries))
	total := 0.0
	for n, c := range q.concepts {
		if slices.Contains(naming, c.stem) {
			continue
		}
		x.gains(c, gains)
		// The root keeps one unknown word from outweighing several known ones.
		weight := math.Sqrt(1 + x.rarity(c.stem))
		total += weight
		for i, gain := range gains {
			if gain > 0 {
				matches[i].score += gain
				matches[i].coverage += weight
				matches[i].worded |= c.topics
				matches[i].held |= 1 << n
			}
		}
	}
	for _, stem := range slices.Concat(naming, q.hints()) {
		x.gains(concept{stem: stem}, gains)
		for i, gain := range gains {
			if x.entries[i].Product == "" {
				matches[i].score += gain * hintWeight
				matches[i].named = matches[i].named || gain > 0
			}
		}
	}
	for i := range matches {
		matches[i].coverage /= max(total, 1)
		matches[i].score = x.entries[i].onTopic(q, naming, matches[i].score)
		matches[i].labelled = matches[i].held != 0 && x.entries[i].labelledAs(q, naming)
	}
	share := meaningShare
	if q.topics&^mentionedInPassing != 0 {
		share = topicMeaningShare
	}
	x.fuse(matches, meaning, share)
	return matches
}

// onTopic adjusts a passage's score by its topics. The general rule goes before a special case
// that the question does not raise.
func (e entry) onTopic(q question, naming []string, score float64) float64 {
	switch {
	case q.topics&e.headed != 0:
		if score += 4; e.opens {
			score += 2
		}
		if q.counts && q.topics.widened()&e.counted == 0 && !e.opens {
			score *= 0.6
		}
	case q.topics.widened()&e.headed != 0, q.topics&e.mentioned != 0:
		score++
	}
	if q.topics != 0 && len(e.narrows) > 0 && !e.raisedBy(q, naming) {
		score *= 0.6
	}
	return score
}

// raisedBy reports whether the passage is a special case that the question, or its goods, bring up.
func (e entry) raisedBy(q question, naming []string) bool {
	return slices.ContainsFunc(e.narrows, func(stem string) bool { return slices.Contains(q.terms, stem) || slices.Contains(naming, stem) })
}

// Scores rates every passage for a question, whether or not any answers it. meaning may be nil.
func (x *Index) Scores(text string, meaning Meaning) []float64 {
	var scores []float64
	for _, m := range x.match(readQuestion(text, x.known), nil, meaning) {
		scores = append(scores, m.score)
	}
	return scores
}

// Find returns the few passages that answer a question, best first, and none if the documents
// are silent. A product's own passages are found for that product alone. meaning may be nil.
func (x *Index) Find(asked shop.Question, meaning Meaning) []shop.Passage {
	q := readQuestion(asked.Text, x.known)
	in := x.scopeOf(asked, q)
	matches := x.match(q, in.naming, meaning)
	var found, ofOthers []int
	for i, e := range x.entries {
		switch {
		case !answers(q, e, matches[i]):
		case e.Product == "":
			found = append(found, i)
		case in.products[e.Product]:
			matches[i].score *= 1.5
			found = append(found, i)
		case in.open:
			ofOthers = append(ofOthers, i)
		}
	}
	if len(found) == 0 {
		found = ofOthers
	}
	if slices.ContainsFunc(found, func(i int) bool { return matches[i].labelled }) {
		found = slices.DeleteFunc(found, func(i int) bool { return !matches[i].labelled })
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(matches[b].score, matches[a].score) })
	return x.choose(q, in.naming, found, matches)
}

// answers reports whether a passage speaks to the question at all.
func answers(q question, e entry, m match) bool {
	if e.opinion && !slices.Contains(q.terms, "review") {
		return false
	}
	wide := q.topics.widened()
	// "Shipping charges are not refunded" does not say how much shipping is.
	if q.counts && q.topics&^mentionedInPassing != 0 && wide&(e.headed|e.counted) == 0 && m.meaning < enoughMeaning {
		return false
	}
	if m.labelled || wide&e.headed != 0 || q.topics&e.mentioned&(m.worded|^mentionedInPassing) != 0 {
		return true
	}
	if wide&e.mentioned&(Returns|Refunds|Warranty) != 0 {
		return true
	}
	// Nothing about shipping at large answers whether the shop ships to Peru.
	if q.topics >= Abroad {
		return false
	}
	return (q.topics&^mentionedInPassing == 0 || m.worded != 0) && m.coverage >= enoughCoverage || m.meaning >= enoughMeaning
}

// addsTo reports whether a passage may say something that those picked do not: it has a word of
// the question that they lack, or is another product's, or no topic tells which section is meant.
func (x *Index) addsTo(q question, picked []int, i int, matches []match) bool {
	e, fresh := x.entries[i], matches[i].held
	var rival, headed bool
	for _, other := range picked {
		if x.entries[other].Product == e.Product {
			fresh &^= matches[other].held
			rival, headed = true, headed || x.entries[other].headed&q.topics != 0 && (x.entries[other].opens || len(x.entries[other].narrows) == 0)
		}
	}
	if matches[i].labelled {
		return !rival
	}
	sameSection := slices.ContainsFunc(picked, func(other int) bool { return x.entries[other].Section == e.Section })
	alsoTheRule := q.counts && e.headed&q.topics != 0 && len(e.narrows) == 0 && !e.excepts && e.counted&q.topics != 0
	return !rival || alsoTheRule || fresh != 0 && len(e.narrows) == 0 || sameSection || !headed && matches[i].coverage >= matches[picked[0]].coverage
}

// choose takes the best passage for each topic asked about, then those that complete them.
func (x *Index) choose(q question, naming []string, ranked []int, matches []match) []shop.Passage {
	var picked []int
	open := q.topics
	for n, i := range ranked {
		if covers := open & x.entries[i].headed; n == 0 || covers != 0 {
			picked, open = append(picked, i), open&^covers
		}
	}
	for _, i := range picked {
		open &^= x.entries[i].mentioned
	}
	// The section on the very goods in question says which exceptions hold for them.
	ownSection := slices.ContainsFunc(ranked, func(i int) bool { return x.entries[i].headed&q.topics != 0 && x.entries[i].raisedBy(q, naming) })
	for _, i := range ranked {
		e := x.entries[i]
		needed := open&e.mentioned != 0 || (e.headed|e.mentioned)&q.topics != 0 && e.raisedBy(q, naming)
		if e.headed&q.topics != 0 && (e.opens || e.excepts) {
			// A special case is not given without the rule, nor a rule without its exceptions.
			needed = needed || (e.opens || !ownSection || matches[i].named) && slices.ContainsFunc(picked, func(other int) bool {
				return x.entries[other].headed&e.headed&q.topics != 0 && x.entries[other].Source == e.Source && x.entries[other].Product == e.Product
			})
		}
		// Nor is the one passage that has all of the question left out.
		needed = needed || !matches[i].labelled && matches[i].coverage > 0.99 && !slices.ContainsFunc(picked, func(other int) bool { return matches[other].held == matches[i].held })
		asGood := (matches[i].labelled || matches[i].score >= nearlyAsGood*matches[ranked[0]].score) && x.addsTo(q, picked, i, matches)
		if !slices.Contains(picked, i) && (needed && len(picked) <= maxFound || asGood && len(picked) < maxFound) {
			picked, open = append(picked, i), open&^e.mentioned
		}
	}
	chosen := []shop.Passage{}
	for _, i := range picked {
		p := x.entries[i].Passage
		repeated := slices.ContainsFunc(chosen, func(c shop.Passage) bool { return c.Product == p.Product && strings.EqualFold(c.Text, p.Text) })
		if !repeated {
			chosen = append(chosen, p)
		}
	}
	return chosen
}
