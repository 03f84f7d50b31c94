package grounding

import (
	_ "embed"
	"iter"
	"math"
	"strconv"
	"strings"
	"sync"
)

//go:generate go test -run TestWeightsAreCurrent -update

// tolerated are the odds of being false up to which a sentence goes out. A false claim harms a
// shopper and a withheld sentence does not, so they are below even.
const tolerated = 0.5

// signal is a reason to doubt a part of a sentence or, if its value is negative, to trust it.
// Learning sets how much it counts, and never which way.
type signal struct {
	name  string
	value float64
	// opens marks the first signal of a part: a figure, or the words of a clause.
	opens bool
}

// doubt is all that speaks against one sentence.
type doubt struct {
	signals []signal
	// certain is set by a rule that nothing outweighs.
	certain bool
}

func (d *doubt) reset()            { *d = doubt{signals: d.signals[:0]} }
func (d *doubt) open(part string)  { d.signals = append(d.signals, signal{part, -1, true}) }
func (d *doubt) require(held bool) { d.certain = d.certain || !held }

// has reports whether the open part has a signal.
func (d *doubt) has(name string) bool {
	at := len(d.signals) - 1
	for !d.signals[at].opens && d.signals[at].name != name {
		at--
	}
	return d.signals[at].name == name
}

func (d *doubt) add(name string, value float64) {
	if value != 0 && !d.has(name) {
		d.signals = append(d.signals, signal{name: name, value: value})
	}
}

func (d *doubt) suspect(name string, holds bool) {
	if holds {
		d.add(name, 1)
	}
}

func (d *doubt) trust(name string, holds bool) {
	if holds {
		d.add(name, -1)
	}
}

// figureRule and wordsRule are the signals of a rule that objects to a part.
const figureRule, wordsRule = "rule-on-figure", "rule-on-words"

// expect notes that a rule objects to a clause's words, unless it holds.
func (d *doubt) expect(holds bool) { d.suspect(wordsRule, !holds) }

// parts yields the signals of each part, with the odds that it is false.
func (d *doubt) parts(weights map[string]float64) iter.Seq2[[]signal, float64] {
	return func(yield func([]signal, float64) bool) {
		end, sum := len(d.signals), 0.0
		for i := end - 1; i >= 0; i-- {
			sum += weights[d.signals[i].name] * d.signals[i].value
			if d.signals[i].opens {
				if !yield(d.signals[i:end], math.Exp(sum)) {
					return
				}
				end, sum = i, 0
			}
		}
	}
}

// odds returns the odds that some part is false. A sound part never makes up for another.
func (d *doubt) odds(weights map[string]float64) (sum float64) {
	for _, odds := range d.parts(weights) {
		sum += odds
	}
	return sum
}

func (d *doubt) isTooGreat() bool { return d.certain || d.odds(learned()) > tolerated }

//go:embed weights.txt
var weightList string

var learned = sync.OnceValue(func() map[string]float64 {
	weights := map[string]float64{}
	for _, line := range entries(weightList) {
		name, weight, _ := strings.Cut(line, " ")
		weights[name], _ = strconv.ParseFloat(weight, 64) // a test holds the file to what is learned
	}
	return weights
})
