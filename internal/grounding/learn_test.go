package grounding

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Learner fits the weights of the signals to labelled sentences, by logistic regression.
type Learner struct{ examples []example }

var StoredWeights = learned

type example struct {
	doubt
	isFalse bool
}

// Add takes the sentence that a checker judged last. The rules are too often right on sentences that
// they were tuned on, so there two more signals take the credit for it.
func (l *Learner) Add(c *Checker, isFalse, tunedOn bool) {
	e := example{isFalse: isFalse}
	for _, s := range c.doubt.signals {
		e.signals = append(e.signals, s)
		e.trust("tuned", tunedOn && s.opens)
		e.suspect("tuned-rule", tunedOn && (s.name == figureRule || s.name == wordsRule))
	}
	if !c.doubt.certain && len(e.signals) > 0 {
		l.examples = append(l.examples, e)
	}
}

// Weights returns the weights that fit best, as numbers and as the text of weights.txt.
func (l *Learner) Weights() (map[string]float64, string) {
	const steps, decay = 400, 0.3
	weights, squares := map[string]float64{}, map[string]float64{}
	for step := range steps {
		pace := 1 - float64(step)/steps
		for name, slope := range l.slopes(weights) {
			slope += decay * weights[name]
			squares[name] = 0.98*squares[name] + slope*slope
			weights[name] = max(0, weights[name]-pace*slope/math.Sqrt(squares[name]+1))
		}
	}
	delete(weights, "tuned")
	delete(weights, "tuned-rule")
	var file strings.Builder
	file.WriteString("# How much each signal counts, in log odds. Written by go generate.\n")
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		fmt.Fprintf(&file, "%s %.1f\n", name, weights[name])
	}
	return weights, file.String()
}

// slopes returns the gradient of the log loss.
func (l *Learner) slopes(weights map[string]float64) map[string]float64 {
	slopes := map[string]float64{}
	for _, e := range l.examples {
		total := e.odds(weights)
		slope := 1 / (1 + total)
		if e.isFalse {
			slope -= 1 / total
		}
		for signals, odds := range e.parts(weights) {
			for _, s := range signals {
				slopes[s.name] += slope * odds * s.value
			}
		}
	}
	return slopes
}
