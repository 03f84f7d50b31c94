package passages

import (
	"slices"
	"strings"
)

const (
	maxLabel = 40
	// enoughFit is the least fit of a label that is what a question asks.
	enoughFit = 0.15
	// A manual's own question is answered with more care than a line of its specifications is.
	questionWeight = 1.2
)

// measureWords ask for a figure.
var measureWords = stemSet("weight weigh heavy capacity temperature dimensions height width length tall wide")

// caption is what says, in a product's passage, that a fact follows: the start of a "Label: value"
// line, a question that the next line answers, or the heading of a short text.
type caption struct {
	terms []string
	// figured says that the fact has a figure.
	figured, isQuestion bool
}

func captionsOf(e *entry, known vocabulary) (all []caption) {
	add := func(terms []string, fact string, isQuestion bool) {
		all = append(all, caption{terms, strings.ContainsAny(fact, "0123456789"), isQuestion})
	}
	if e.Section != "" && len(e.Text) <= shortParagraph {
		add(known.terms(LastHeading(e.Section)), e.Text, false)
	}
	name, lines := known.terms(e.Product), Sentences(strings.ReplaceAll(e.Text, "**", ""))
	for n, line := range lines {
		line, _ = CutBullet(line)
		if start, value, found := strings.Cut(line, ":"); found && len(start) <= maxLabel {
			add(known.terms(start), value, false)
		} else if strings.HasSuffix(line, "?") && n+1 < len(lines) {
			add(slices.DeleteFunc(known.terms(line), func(term string) bool { return isIdle(term) || slices.Contains(name, term) }), lines[n+1], true)
		}
	}
	return all
}

// givesMeasure reports whether one sentence has a figure and all that a question on a measure asks.
func (e *entry) givesMeasure(asked []concept) bool {
	return asksMeasure(asked) && slices.ContainsFunc(e.measured, func(terms []string) bool {
		return caption{terms: terms}.fit(asked) > 0
	})
}

func asksMeasure(asked []concept) bool {
	return slices.ContainsFunc(asked, func(c concept) bool { return measureWords[c.stem] })
}

// captionFit rates the best of the captions that have all that is asked of a product, from 0 for
// none. "Waterproof" fits "is it waterproof?" better than "Do not store it wet" does.
func (e *entry) captionFit(asked []concept) (best float64) {
	measures := asksMeasure(asked)
	for _, c := range e.captions {
		if c.figured || !measures {
			best = max(best, c.fit(asked))
		}
	}
	return best
}

func (c caption) fit(asked []concept) (fit float64) {
	for _, wanted := range asked {
		switch {
		case slices.Contains(c.terms, wanted.stem):
			fit++
		case !c.isQuestion && slices.ContainsFunc(c.terms, func(term string) bool { return slices.Contains(wanted.related, term) }):
			fit += relatedWeight
		default:
			return 0
		}
	}
	if c.isQuestion {
		fit *= questionWeight
	}
	return fit / float64(max(len(c.terms), len(asked)))
}
