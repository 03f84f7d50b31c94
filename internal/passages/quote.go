package passages

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// A paragraph this short is quoted whole: to cut it would save little and might drop a condition.
	shortParagraph = 220
	// quoteBudget is where a quotation stops taking further paragraphs, in bytes.
	quoteBudget = 700

	// What a sentence scores for a word of the question, and for one that says nothing new.
	wordWeight  = 2.5
	faintWeight = 0.2
	// answering is the least score of a sentence that has something which the question asks for.
	answering = 1
)

// broadWords name a whole topic or point, and so pick out no sentence of a passage on it.
var broadWords = stemSet("return refund send back money ship deliver delivery postage warranty guarantee care wash clean maintain set")

type weight struct {
	stem  string
	value float64
}

// quoter rates the sentences of one passage for one question.
type quoter struct {
	question
	// asked is the question as it was typed.
	asked   string
	reading reading
	headed  Topics
	// weights holds the question's stems and their related ones. Those that the heading has, or
	// that most sentences have, weigh little.
	weights []weight
	// unheaded are the question's topics that tell the passage's sentences apart.
	unheaded Topics
	// heading is the last of its headings, which some lines repeat.
	heading string
	// stepwise says that the steps are asked for, and that the section is headed with them.
	stepwise bool
	// taken holds what is quoted of each paragraph.
	taken []string
}

// Quote returns the lines of a passage that answer a question, in the passage's own words, with
// the conditions and exceptions that go with them.
func Quote(asked string, p shop.Passage) []string {
	q := quoter{asked: asked, reading: readText(p.Text), heading: LastHeading(p.Section)}
	q.taken = make([]string, len(q.reading.paragraphs))
	if len(p.Text) <= shortParagraph {
		for i, paragraph := range q.reading.paragraphs {
			q.taken[i] = q.trim(paragraph)
		}
	} else {
		q.weigh(asked, p)
		q.reading.paragraphs = q.withoutMishaps()
		q.taken = q.taken[:len(q.reading.paragraphs)]
		if common := q.commonToTiers(); common != nil {
			return common
		}
		q.take()
	}
	return q.lines()
}

func (q *quoter) weigh(asked string, p shop.Passage) {
	q.question = readQuestion(asked, q.reading.known, q.reading.home)
	heading := readHeading(p.Section + " " + p.Product)
	q.headed = heading.topics.settled()
	own := readHeading(q.heading).topics
	if q.headed == 0 && p.Product == "" {
		q.headed = readHeading(p.Document).topics.settled()
		own = q.headed
	}
	if q.unheaded = q.topics &^ q.headed; q.headed&Refunds != 0 {
		q.unheaded &^= Returns
	}
	// "Warranty and returns" has sentences on each.
	for _, part := range []Topics{Warranty, Shipping, sendingBack} {
		if own&part != 0 && q.topics&part == 0 {
			q.unheaded = q.topics
		}
	}
	// A section that is headed with a point is all on it.
	headedWith := readHeading(q.heading).points
	q.stepwise = q.points&headedWith&steps != 0
	q.points &^= headedWith &^ (cost | period)
	// A return's window is the rule itself, which comes with its conditions.
	if q.topics&Returns != 0 {
		q.points &^= period
	}
	for _, c := range q.concepts {
		holders := 0
		for _, paragraph := range q.reading.paragraphs {
			if paragraph.has(c.stem) {
				holders++
			}
		}
		value, total := wordWeight, len(q.reading.paragraphs)
		common := heading.has(c.stem) || c.stem == "order" || total > 2 && holders*3 > total*2
		if common || c.topics&q.headed != 0 && broadWords[c.stem] || q.topics != 0 && askingWords[c.stem] {
			value = faintWeight
		}
		if readHeading(p.Product).has(c.stem) && c.topics == 0 {
			value = faintWeight / 4
		}
		q.weights = append(q.weights, weight{c.stem, value})
		for _, stem := range c.related {
			if (holders == 0 || c.topics != 0) && !q.says(stem) {
				q.weights = append(q.weights, weight{stem, value * relatedWeight})
			}
		}
	}
}

func (q *quoter) score(p phrase) float64 {
	score, s := 0.01, p.under(q.headed)
	if p.topics.settled()&q.unheaded != 0 || s.topics&q.unheaded >= Abroad {
		score += 1.5
	}
	for _, w := range q.weights {
		if p.has(w.stem) {
			score += w.value
		}
	}
	if told := s.points & q.points; s.topics&q.wide != 0 || told&^broadPoints != 0 {
		score += 1.5*count(told) + 2*count(told&^broadPoints)
		if told&cost != 0 && s.points&amount != 0 {
			score += 2
		}
	}
	if p.hasFigure {
		if score += 0.2; q.counts {
			score *= 1.3
		}
	}
	return score
}

// take fills in the quotation of each paragraph that belongs in the answer.
func (q *quoter) take() {
	all := q.reading.paragraphs
	scores, best, size := make([]float64, len(all)), 0.0, 0
	named, others := q.sortRows()
	for i, p := range all {
		if !others[i] {
			scores[i] = q.score(p.phrase)
			best = max(best, scores[i])
		}
	}
	take := func(limit int, wanted func(i int) bool) {
		for i, p := range all {
			if q.taken[i] == "" && (size < limit || q.listsExclusion(i)) && !others[i] && wanted(i) {
				q.taken[i] = q.trim(p)
				size += len(q.taken[i])
			}
		}
	}
	// With no word to go by, the whole section is the answer, and its exceptions are part of it.
	general, good := best < answering || q.stepwise, 0.75*best
	take(2*quoteBudget, func(i int) bool {
		return named[i] || scores[i] >= good && (!general || all[i].mark() == "" && (size < quoteBudget || all[i].label != ""))
	})
	take(quoteBudget, func(i int) bool { return general && all[i].mark() == "" })
	take(2*quoteBudget, func(i int) bool {
		p := &all[i]
		return general && p.lead == "" && p.sentences[0].restricts || i > 0 && q.taken[i-1] != "" && q.goesOn(p, &all[i-1], good) || q.completes(p)
	})
}

// listsExclusion reports whether a paragraph is the next item in a list of exclusions that is being
// quoted. Cut short, the list would promise what it leaves out.
func (q *quoter) listsExclusion(i int) bool {
	all := q.reading.paragraphs
	return i > 0 && q.taken[i-1] != "" && all[i].lead == all[i-1].lead && all[i].leadPhrase.points&exclusions != 0
}

// goesOn reports whether a paragraph belongs with the one before it, which is taken: it limits it,
// or is the next item of a list whose opening line scores well.
func (q *quoter) goesOn(p, before *paragraph, good float64) bool {
	return p.qualifies || q.topics&Returns != 0 && p.topics&^Returns == 0 && p.points&(condition|packaging) != 0 ||
		p.lead != "" && p.lead == before.lead && q.score(p.leadPhrase) >= good
}

// completes reports whether those taken would mislead without a paragraph: their footnote, the
// other steps, a point or a word that is asked, the rates under a surcharge, a warranty's
// term and exclusions, a return's window or another tier's terms.
func (q *quoter) completes(p *paragraph) bool {
	asked := p.points & q.points &^ (cost | steps)
	switch {
	case p.mark() != "":
		return slices.ContainsFunc(q.taken, func(text string) bool { return strings.Contains(text, p.mark()) })
	case p.isStep() && q.says("how") && !q.counts && q.took((*paragraph).isStep):
		return true
	case asked != 0 && !q.isForElsewhere(p) && !q.took(func(p *paragraph) bool { return p.points&asked != 0 }):
		return true
	case q.points&cost != 0 && p.label != "" && p.points&amount != 0 && q.took((*paragraph).addsToRates):
		return true
	case q.topics&Warranty != 0 && q.points&^period == 0 && p.points&exclusions != 0 && q.took(func(p *paragraph) bool { return p.points&(period|exclusions) != 0 }):
		return true
	case (q.topics&Damage != 0 || q.says("still")) && q.headed&Warranty != 0 && p.points&period != 0 && !q.took(p.givesPeriodInstead):
		return true
	case q.topics != 0 && slices.ContainsFunc(q.weights, func(w weight) bool { return q.addsWord(p, w) }):
		return true
	case q.topics&Returns != 0 && q.wantsRule() && p.givesWindow() && !q.took((*paragraph).givesWindow):
		return true
	}
	return p.label != "" && q.took(func(other *paragraph) bool { return areTiers(p.label, other.label) && !q.namesTier(other.label) })
}

// givesPeriodInstead reports whether another paragraph has a period, and is no row of the same
// table: one row would be taken for that of the shopper's goods.
func (p *paragraph) givesPeriodInstead(other *paragraph) bool {
	return other.points&period != 0 && (p.label == "" || other.label != p.label)
}

// addsWord reports whether a paragraph has a telling word of the question that those taken lack.
func (q *quoter) addsWord(p *paragraph, w weight) bool {
	return w.value == wordWeight && p.has(w.stem) && !words.IsNumber(w.stem) && !q.took(func(other *paragraph) bool { return other.has(w.stem) })
}

func (q *quoter) took(is func(*paragraph) bool) bool {
	for i, text := range q.taken {
		if text != "" && is(&q.reading.paragraphs[i]) {
			return true
		}
	}
	return false
}

var surchargeWords = stemSet("add additional extra surcharge")

// addsToRates reports whether a paragraph gives a sum that comes on top of the usual charge.
func (p *paragraph) addsToRates() bool {
	return p.points&amount != 0 && hasAny(p.terms, surchargeWords)
}

// givesWindow reports whether a paragraph may say how long there is to return something.
func (p *paragraph) givesWindow() bool {
	return slices.ContainsFunc(p.sentences, func(s sentence) bool {
		return s.points&period != 0 && s.topics&(Damage|Warranty) == 0 && s.subject&(Refunds|sending) == 0
	})
}

// trim keeps the sentences of a paragraph that answer, and those that restrict or complete them.
func (q *quoter) trim(p paragraph) string {
	scores, best, size := make([]float64, len(p.sentences)), 0.0, 0
	for i, s := range p.sentences {
		scores[i] = q.score(s.phrase)
		best, size = max(best, scores[i]), size+len(s.text)+1
	}
	// With no word to go by, advice is followed in full.
	whole := size <= shortParagraph+1 || best < answering && q.topics&q.headed&(Care|Setup) != 0
	keep := make([]bool, len(p.sentences)+1)
	for i, s := range slices.Backward(p.sentences) {
		keep[i] = whole || scores[i] >= 0.6*best || i == 0 && (p.label != "" || p.lead != "") ||
			keep[i+1] && p.sentences[i+1].leansBack || s.points&q.points&^broadPoints != 0 ||
			q.topics&(Returns|Refunds) != 0 && s.points&period != 0 || q.topics&Returns != 0 && s.subject == Refunds
	}
	var kept strings.Builder
	for i, s := range p.sentences {
		// A limit on shipping follows what it limits. Other conditions may stand anywhere.
		follows := i > 0 && keep[i-1]
		keep[i] = keep[i] || s.restricts && (q.topics&sending == 0 || follows) || q.points&steps != 0 && follows ||
			q.says("how") && strings.HasPrefix(s.text, "Step ")
		if keep[i] && kept.Len() < 2*quoteBudget {
			kept.WriteString(" " + s.text)
		}
	}
	return strings.TrimPrefix(kept.String()[min(1, kept.Len()):], q.heading+" — ")
}

// isForElsewhere reports whether a paragraph is on remote places that the question does not raise.
func (q *quoter) isForElsewhere(p *paragraph) bool {
	return p.lead == "" && p.label == "" && p.sentences[0].points&remotePlaces&^q.points != 0
}

// lines puts each list's opening line before its items, and special cases after the rule.
func (q *quoter) lines() []string {
	var lines, special []string
	lead := ""
	for i, text := range q.taken {
		switch p := &q.reading.paragraphs[i]; {
		case text == "", text == q.heading && q.stepwise:
		case q.isForElsewhere(p):
			special = append(special, text)
		case p.lead == "" || strings.TrimSuffix(p.lead, ":") == q.heading:
			lines, lead = append(lines, text), ""
		case p.lead != lead:
			lines, lead = append(lines, p.lead+" "+text), p.lead
		case strings.ContainsAny(lines[len(lines)-1][len(lines[len(lines)-1])-1:], ".!;,"):
			lines[len(lines)-1] += " " + text
		default:
			lines[len(lines)-1] += "; " + text
		}
	}
	return append(lines, special...)
}
