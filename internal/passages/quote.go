package passages

import (
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

const (
	// A paragraph this short is quoted whole: to cut it would save little and might drop a condition.
	shortParagraph = 220
	// quoteBudget is where a quotation stops taking further paragraphs, in bytes.
	quoteBudget = 700
)

var (
	restricts = NewPattern(`\b(?:except|exception|exclud\w+|unless|however|but|only|not|no|never|cannot|non-\w+|must|provided|final|fees?|void|members?|otherwise|after|responsible|pays?|minus)\b|n['’]t\b`)
	// leansBack matches a sentence that makes no sense without the one before it.
	leansBack = regexp.MustCompile(`^(?:It|Its|They|This|That|These|Those|Otherwise|However|But|After that|Then|Yes|No)\b`)
	pleasant  = regexp.MustCompile(`(?i)^(?:thank you|thanks|we hope|we want you|we are confident|please read)`)
	hasFigure = regexp.MustCompile(`\d`)
	asksCount = regexp.MustCompile(`(?i)\bhow (?:long|much|many|soon|fast|quick)|\bwhen\b`)
)

// broadWords name a whole topic, and so pick out no sentence of a passage on it.
var broadWords = stemSet("return refund send back money ship deliver delivery postage warranty guarantee care wash clean maintain")

// quoter rates the sentences of one passage for one question.
type quoter struct {
	known vocabulary
	// weights holds the question's stems and their related ones. Those that the heading has, or
	// that most sentences have, weigh little.
	weights map[string]float64
	topics  Topics
	counts  bool
}

// Quote returns the lines of a passage that answer a question, in the passage's own words and
// order, with the conditions and exceptions that go with them.
func Quote(asked string, p shop.Passage) []string {
	blocks := Blocks(p.Text)
	if len(p.Text) <= shortParagraph {
		var whole []string
		for _, block := range blocks {
			whole = append(whole, quoter{}.trim(block))
		}
		return withLeads(blocks, whole)
	}
	q := newQuoter(asked, p, blocks)
	scores, best := make([]float64, len(blocks)), 0.0
	for i, block := range blocks {
		scores[i] = q.score(block.Lead + " " + strings.Join(block.Sentences, " "))
		best = max(best, scores[i])
	}
	taken, size := make([]string, len(blocks)), 0
	take := func(limit int, wanted func(i int) bool) {
		for i, block := range blocks {
			if taken[i] == "" && size < limit && wanted(i) {
				taken[i] = q.trim(block)
				size += len(taken[i])
			}
		}
	}
	take(2*quoteBudget, func(i int) bool {
		return scores[i] >= 0.75*best && (best >= 1 || size < quoteBudget || blocks[i].Label != "")
	})
	// With no word to go by, the whole section is the answer, and its exceptions are part of it.
	general := best < 1
	take(quoteBudget, func(i int) bool { return general && scores[i] > 0 })
	take(2*quoteBudget, func(i int) bool {
		continues := i > 0 && taken[i-1] != "" && blocks[i].Lead != "" && blocks[i].Lead == blocks[i-1].Lead && q.score(blocks[i].Lead) >= 0.75*best
		return continues || general && blocks[i].Lead == "" && restricts.MatchString(strings.ToLower(blocks[i].Sentences[0])) ||
			i > 0 && taken[i-1] != "" && qualifies.MatchString(blocks[i].Sentences[0])
	})
	return withLeads(blocks, taken)
}

// qualifies matches a paragraph that limits the one before it.
var qualifies = regexp.MustCompile(`(?i)^\W*(?:except|however|but|note|this (?:does not|doesn't|excludes))\b`)

// withLeads puts each list's opening line before its items.
func withLeads(blocks []Block, taken []string) []string {
	var lines []string
	lead := ""
	for i, text := range taken {
		switch {
		case text == "":
		case blocks[i].Lead == "":
			lines, lead = append(lines, text), ""
		case blocks[i].Lead != lead:
			lines, lead = append(lines, blocks[i].Lead+" "+text), blocks[i].Lead
		case strings.ContainsAny(lines[len(lines)-1][len(lines[len(lines)-1])-1:], ".!;,"):
			lines[len(lines)-1] += " " + text
		default:
			lines[len(lines)-1] += "; " + text
		}
	}
	return lines
}

func newQuoter(asked string, p shop.Passage, blocks []Block) quoter {
	q := quoter{known: newVocabulary(), weights: map[string]float64{}}
	holders := map[string]int{}
	for _, block := range blocks {
		terms := q.known.terms(block.Lead + " " + strings.Join(block.Sentences, " "))
		for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
			holders[term]++
		}
	}
	heading := q.known.terms(p.Section + " " + p.Product)
	read := readQuestion(asked, q.known)
	headed := TopicsOf(heading)
	q.topics, q.counts = read.topics&^headed, read.counts
	for _, c := range read.concepts {
		weight := 2.5
		if slices.Contains(heading, c.stem) || c.topics&headed != 0 && broadWords[c.stem] || c.stem == "order" || len(blocks) > 2 && holders[c.stem]*3 > len(blocks)*2 {
			weight = 0.2
		}
		q.weights[c.stem] = weight
		for _, stem := range c.related {
			if holders[c.stem] == 0 || c.topics != 0 {
				q.weights[stem] = max(q.weights[stem], weight*relatedWeight)
			}
		}
	}
	return q
}

func (q quoter) score(text string) float64 {
	terms := q.known.terms(text)
	score := 0.01
	if TopicsOf(terms)&q.topics != 0 {
		score += 1.5
	}
	for _, term := range slices.Compact(slices.Sorted(slices.Values(terms))) {
		score += q.weights[term]
	}
	if hasFigure.MatchString(text) {
		score += 0.2
		if q.counts {
			score *= 1.3
		}
	}
	return score
}

// trim keeps the sentences of a block that answer, and those that restrict or complete them.
func (q quoter) trim(block Block) string {
	sentences := slices.DeleteFunc(slices.Clone(block.Sentences), func(s string) bool {
		return pleasant.MatchString(s) && !hasFigure.MatchString(s)
	})
	if whole := strings.Join(sentences, " "); len(whole) <= shortParagraph {
		return whole
	}
	best := 0.0
	for _, sentence := range sentences {
		best = max(best, q.score(sentence))
	}
	keep := make([]bool, len(sentences)+1)
	for i := len(sentences) - 1; i >= 0; i-- {
		keep[i] = q.score(sentences[i]) >= 0.6*best || restricts.MatchString(strings.ToLower(sentences[i])) ||
			i == 0 && (block.Label != "" || block.Lead != "") || keep[i+1] && leansBack.MatchString(sentences[i+1])
	}
	var kept []string
	for i, size := 0, 0; i < len(sentences) && size < 2*quoteBudget; i++ {
		if keep[i] {
			kept, size = append(kept, sentences[i]), size+len(sentences[i])
		}
	}
	return strings.Join(kept, " ")
}
