package passages

import (
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// maxSection is the most bytes that the parts of one section are joined up to.
const maxSection = 2600

var (
	generalWords   = stemSet("window period time rate cost fee coverage cover method eligibility process replacement order options general guidelines instructions free standard days")
	setsTerms      = regexp.MustCompile(`(?i)(?:\d|one|two|three|five|ten|teen|ty)\)?[- ](?:\w+ )?(?:day|week|month|year)|[$€£₹]\d`)
	exceptionWords = stemSet("not cannot cant exception exclusion excluded non")
)

// joinSections puts the parts of a section together again, so that one tier's terms are not
// found without the others'.
func joinSections(all []shop.Passage) []shop.Passage {
	var joined []shop.Passage
	for _, p := range all {
		if n := len(joined) - 1; n >= 0 && p.Section != "" && p.Section == joined[n].Section && p.Source == joined[n].Source &&
			p.Document == joined[n].Document && len(joined[n].Text)+len(p.Text) < maxSection {
			joined[n].Text += "\n" + p.Text
			continue
		}
		joined = append(joined, p)
	}
	return joined
}

// readHeadings marks each passage's place in its document: the rule, a special case or its exceptions.
func (x *Index) readHeadings() {
	headed, opened := map[string]Topics{}, map[string]Topics{}
	for _, e := range x.entries {
		headed[e.Source] |= e.headed
	}
	for i := range x.entries {
		e := &x.entries[i]
		// A title speaks for its sections only on the topics that none of them is headed with.
		if e.headed == 0 && e.Product == "" {
			e.headed = TopicsIn(e.Document) &^ headed[e.Source]
			if e.Section == "" {
				e.headed |= TopicsIn(e.Document) & e.mentioned
			}
		}
		for _, stem := range x.known.terms(e.Section[strings.LastIndex(e.Section, ">")+1:]) {
			e.excepts = e.excepts || exceptionWords[stem]
			if !IsFiller(stem) && phrases[stem] == 0 && !generalWords[stem] && !paperwork[stem] && !words.IsNumber(stem) {
				e.narrows = append(e.narrows, stem)
			}
		}
		if slices.Equal(e.narrows, x.known.terms(e.Product)) {
			e.narrows = nil
		}
		if fresh := e.headed &^ opened[e.Source]; fresh != 0 && len(e.narrows) == 0 && !e.excepts && setsTerms.MatchString(e.Text) {
			e.opens, opened[e.Source] = true, opened[e.Source]|fresh
		}
	}
}

// readLines notes a passage's labels, and the topics on which it gives a figure.
func (e *entry) readLines(known vocabulary) {
	for line := range strings.Lines(e.Text) {
		line, _ = CutBullet(strings.ReplaceAll(line, "**", ""))
		if name, _, found := strings.Cut(line, ":"); found && len(name) <= maxLabel && e.Product != "" {
			e.labels = append(e.labels, known.terms(name))
		}
		for _, sentence := range Sentences(line) {
			if givesFigure.MatchString(strings.ToLower(sentence)) {
				e.counted |= TopicsOf(known.terms(sentence))
			}
		}
	}
}

const maxLabel = 40

var givesFigure = NewPattern(`[0-4]|[5-9]|\b(?:free|days?|weeks?|months?|years?|lifetime|dollars)\b`)

// labelledAs reports whether one label has all that a question on no topic asks of a product.
func (e entry) labelledAs(q question, naming []string) bool {
	asked := slices.DeleteFunc(slices.Clone(q.concepts), func(c concept) bool { return slices.Contains(naming, c.stem) })
	return q.topics == 0 && len(asked) > 0 && slices.ContainsFunc(e.labels, func(label []string) bool {
		return !slices.ContainsFunc(asked, func(c concept) bool {
			return !slices.ContainsFunc(label, func(term string) bool { return term == c.stem || slices.Contains(c.related, term) })
		})
	})
}
