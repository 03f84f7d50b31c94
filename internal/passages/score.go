package passages

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// BM25's constants.
	saturation    = 0.6
	lengthPenalty = 0.6

	// What a word counts for in place of a related one, and of another form of itself.
	relatedWeight = 0.45
	formWeight    = 0.8
	// verdictGain lifts a passage that starts with "Yes" or "No".
	verdictGain = 3
	// measureGain lifts one that gives the measure asked for.
	measureGain = 6
	// headedGain lifts one that is headed with several of the question's words.
	headedGain = 3
	// labelGain lifts one with a caption that is just what is asked.
	labelGain = 10

	shortestForm = 4
	maxForms     = 8
	// hintWeight is what a word counts for that may rank passages but cannot make one an answer.
	hintWeight = 0.7
	nameWeight = 0.1
	// aside scales the score of a passage on the right topic that is about something else.
	aside = 0.6
)

// match is how one passage meets a question.
type match struct {
	*entry
	// place is the passage's among all.
	place int
	// on are the topics that the passage is about, for this question.
	on    Topics
	score float64
	// byWords is its score before any rule.
	byWords float64
	// coverage is the share of the question's weight that the passage's words hold.
	coverage float64
	meaning  float64
	// held has a bit for each of the question's concepts that the passage holds.
	held uint64
	// particulars are those of them that name no topic or point, as "electronics" does not.
	particulars uint64
	// told are the question's points that it speaks to.
	told pointSet
	// named says that it names the goods in question.
	named bool
	// labelled says that a line's label is just what is asked, as in "Material: steel".
	labelled bool
	// measures says that one sentence gives the measure that is asked.
	measures bool
	// joins says that one sentence has all the topics of a joint question.
	joins bool
	// elsewhere says that it is headed with another place than the shopper's.
	elsewhere bool
}

// Scores rates every passage as if it were of the product asked about, whether or not any answers
// the question. meaning may be nil.
func (x *Index) Scores(asked shop.Question, meaning Meaning) []float64 {
	q := readQuestion(asked.Text, x.known, x.home)
	title := termsOf(strings.Join(asked.About, " "))
	slices.Sort(title)
	title = slices.DeleteFunc(slices.Compact(title), namesNothing)
	scores := make([]float64, len(x.entries))
	for i, m := range x.match(q, scope{among: x.all, naming: title, allOwn: true}, meaning) {
		scores[i] = m.score
	}
	return scores
}

// match scores the passages in a scope.
func (x *Index) match(q question, in scope, meaning Meaning) []match {
	matches := make([]match, len(in.among))
	for n, i := range in.among {
		matches[n] = match{entry: &x.entries[i], place: i, on: x.entries[i].headed}
	}
	asked := slices.DeleteFunc(slices.Clone(q.concepts), func(c concept) bool { return slices.Contains(in.naming, c.stem) })
	x.weighWords(q, asked, in, matches)
	for i := range matches {
		m := &matches[i]
		m.byWords = m.score
		if q.topics&Abroad != 0 && m.particulars != 0 && (m.on|m.mentioned)&Shipping != 0 && q.destination.namedIn(m.Section+"\n"+m.Text) {
			m.on |= Abroad
		}
		if m.held != 0 && m.isAsked(asked) {
			m.on, m.score = m.on|q.topics, m.score+labelGain
		}
		if q.topics == 0 {
			m.weighForm(asked)
		} else if q.wide&(m.on|m.titled|m.mentioned) != 0 || m.tells(q.points&wrongAddress) {
			m.weighPoints(q)
			m.weighTopics(q, in.naming)
			m.weighPlace(q, x.home)
		}
	}
	x.fuse(q, matches, in.among, meaning)
	return matches
}

// weighWords scores by BM25. The words that name the product in question count for little in its
// own passages, which are all about it.
func (x *Index) weighWords(q question, asked []concept, in scope, matches []match) {
	gains, total := make([]float64, len(matches)), 0.0
	for n, c := range asked {
		weight := x.weight(c.stem)
		if askingWords[c.stem] && len(asked) > 1 {
			weight = 0
		}
		total += weight
		for i, gain := range x.gains(c, in.among, gains) {
			if m := &matches[i]; gain > 0 {
				m.score, m.coverage, m.held = m.score+gain, m.coverage+weight, m.held|1<<n
				if c.topics == 0 && !askingWords[c.stem] && askedPoints[c.stem]&cost == 0 {
					m.particulars |= 1 << n
				}
			}
		}
	}
	for i := range matches {
		// A return policy says "cost" too, but not what a product costs.
		if m := &matches[i]; len(asked) == 1 && askingWords[asked[0].stem] && m.Product != "" {
			m.coverage = 0
		}
		matches[i].coverage /= max(total, 1)
	}
	for _, stem := range q.hints() {
		for i, gain := range x.gains(concept{stem: stem}, in.among, gains) {
			matches[i].score += gain * hintWeight
		}
	}
	for _, stem := range in.naming {
		own := 0.0
		if q.says(stem) && q.topics == 0 {
			own = nameWeight
		}
		for i, gain := range x.gains(concept{stem: stem}, in.among, gains) {
			if m := &matches[i]; m.Product != "" || in.allOwn {
				m.score += gain * own
			} else if gain > 0 {
				m.score, m.named = m.score+gain*hintWeight, true
			}
		}
	}
}

// weight is a word's part in a question. The root keeps one unknown word from outweighing several known ones.
func (x *Index) weight(stem string) float64 { return math.Sqrt(1 + x.rarity(stem)) }

func (x *Index) rarity(stem string) float64 {
	holders := float64(len(x.postings[stem]))
	return math.Log(1 + (float64(len(x.entries))-holders+0.5)/(holders+0.5))
}

// gains gives each of some passages, which are in order, the BM25 score of the best of a concept's stems.
func (x *Index) gains(c concept, among []int, into []float64) []float64 {
	clear(into)
	add := func(stem string, weight float64) {
		n := 0
		for _, p := range x.postings[stem] {
			for n < len(among) && among[n] < int(p.passage) {
				n++
			}
			if n < len(among) && among[n] == int(p.passage) {
				count := float64(p.count)
				norm := saturation * (1 - lengthPenalty + lengthPenalty*x.entries[p.passage].length/x.meanLength)
				into[n] = max(into[n], weight*count*(saturation+1)/(count+norm))
			}
		}
	}
	rarity := x.rarity(c.stem)
	add(c.stem, rarity)
	absent := !slices.ContainsFunc(into, func(gain float64) bool { return gain > 0 })
	for _, stem := range c.related {
		add(stem, relatedWeight*min(x.rarity(stem), rarity))
	}
	// Beside "light" itself, "lightweight" is noise.
	if absent && c.topics == 0 && !isIdle(c.stem) {
		for _, stem := range x.formsOf(c.stem) {
			add(stem, formWeight*min(x.rarity(stem), rarity))
		}
	}
	return into
}

// formsOf returns the stems that begin with a stem, or that it begins with: "charg" and "charger".
func (x *Index) formsOf(stem string) (forms []string) {
	if len(stem) < shortestForm || words.IsNumber(stem) {
		return nil
	}
	for end := shortestForm + 1; end < len(stem); end++ {
		if x.postings[stem[:end]] != nil && !IsFiller(stem[:end]) {
			forms = append(forms, stem[:end])
		}
	}
	at, _ := slices.BinarySearch(x.stems, stem+"\x00")
	for _, longer := range x.stems[at:min(len(x.stems), at+maxForms)] {
		if strings.HasPrefix(longer, stem) {
			forms = append(forms, longer)
		}
	}
	return forms
}

// isAsked reports whether a passage is headed with a question that has all the words of this one.
func (e *entry) isAsked(asked []concept) bool {
	if len(asked) < 2 || !strings.HasSuffix(e.Section, "?") {
		return false
	}
	heading := readHeading(LastHeading(e.Section))
	return !slices.ContainsFunc(asked, func(c concept) bool { return !heading.has(c.stem) })
}

// weighForm lifts a passage that has words of the question, and the form of an answer.
func (m *match) weighForm(asked []concept) {
	if m.held == 0 {
		return
	}
	fit := m.captionFit(asked)
	m.labelled, m.score = fit >= enoughFit, m.score+labelGain*fit
	if m.measures = m.givesMeasure(asked); m.measures {
		m.score += measureGain
	}
	if m.verdict {
		m.score += verdictGain
	}
	heading := readHeading(LastHeading(m.Section))
	if inHeading := slices.DeleteFunc(slices.Clone(asked), func(c concept) bool { return !heading.has(c.stem) }); len(inHeading) > 1 {
		m.score += headedGain
	}
}

// weighPoints lifts a passage that says what the question wants to know of its topics.
func (m *match) weighPoints(q question) {
	var exact pointSet
	var subject bool
	for _, s := range m.statements {
		if s.topics&q.topics != 0 {
			exact, subject = exact|s.points, subject || s.subject&q.topics != 0
		}
		if s.topics&q.wide != 0 || (m.headed|m.titled)&q.wide != 0 || s.points&q.points&wrongAddress != 0 {
			m.told |= s.points & q.points &^ broadPoints
		}
		m.joins = m.joins || q.joint && s.topics&q.topics == q.topics
	}
	own := m.own.points
	if m.headed&q.topics == 0 {
		own &^= broadPoints
	}
	if own&freeShipping&^q.points != 0 {
		// "Free shipping" is half of the answer to "how much?".
		own &^= cost
	}
	if !m.opens && own&period != 0 && !m.isReachedBy(q) {
		// Nor is "Returns after 30 days" the answer to "how long?", or for goods bought 20 days ago.
		own &^= period
	}
	m.told |= (exact | own) & q.points
	m.score += 2*count(m.told) + 3*count(m.told&^broadPoints) + 3*count(own&q.points)
	if m.told&cost != 0 && exact&amount != 0 {
		m.score += 3
	}
	if m.joins {
		m.score += 8
	}
	if subject {
		m.score++
	}
}

var daysPer = map[string]int{"day": 1, "week": 7, "month": 30, "year": 365}

// daysIn returns the first period that some terms give, or 0.
func daysIn(terms []string) int {
	terms = slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return term == "of" }) // "a couple of weeks"
	for i, term := range terms {
		n, err := strconv.Atoi(term)
		if err != nil {
			n = numberWords[term]
		}
		if n > 0 && i+1 < len(terms) && daysPer[terms[i+1]] > 0 {
			return n * daysPer[terms[i+1]]
		}
	}
	return 0
}

// isReachedBy reports whether a question's period reaches the one that a passage is headed with.
func (e *entry) isReachedBy(q question) bool {
	return daysIn(q.terms) >= max(1, daysIn(termsOf(LastHeading(e.Section))))
}

func count(set pointSet) float64 { return float64(bits.OnesCount64(uint64(set))) }

// weighTopics puts the general rule before a special case that the question does not raise.
func (m *match) weighTopics(q question, naming []string) {
	raised := m.raisedBy(q, naming) || m.told&^broadPoints != 0 || m.joins || m.own.points&q.points&steps != 0
	if slices.ContainsFunc(m.statements, func(s statement) bool {
		figured := s.points&(period|amount) != 0
		answers := s.points&m.told&selfContained != 0 || figured && s.subject&m.titled != 0 && s.points&m.told&(cost|period) != 0
		return answers || raised && (figured || s.topics&m.titled.widened() != 0)
	}) {
		m.on |= m.titled
	}
	switch {
	case q.topics&m.on == 0 && m.opens && q.wide&m.on != 0:
		m.score += 2
	case q.topics&m.on == 0:
		m.score++
	case m.raisedBy(q, naming), m.opens && (q.wantsRule() || m.told == q.points || q.points&costs == 0):
		m.score += 6
	default:
		m.score += 4
	}
	if q.points&^m.told&(cost|period) != 0 {
		m.score *= aside
	}
	if m.own.points&(rush|steps)&^q.points != 0 {
		m.score *= aside
	}
	// Every section of a privacy notice is a case of its own.
	special := len(m.narrows) > 0 && m.on&Privacy == 0 && !m.opens
	if !raised && (special || m.own.topics != 0 && m.own.topics&q.topics == 0) {
		m.score *= aside
	}
}

// raisedBy reports whether the passage is a special case that the question, or its goods, bring up.
func (e *entry) raisedBy(q question, naming []string) bool {
	if q.topics == Shipping && e.own.topics&afterSale == 0 && hasAny(q.terms, handlingWords) && hasAny(readHeading(e.Section).terms, handlingWords) {
		return true
	}
	return slices.ContainsFunc(e.narrows, func(stem string) bool { return q.says(stem) && !askingWords[stem] || slices.Contains(naming, stem) })
}
