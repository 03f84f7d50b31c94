package measure

import (
	"iter"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// Verdict is what a text shows of a Limit.
type Verdict int

// The verdicts.
const (
	Unstated Verdict = iota
	Met
	Missed
)

// InName holds the limit against a title or an option, where an amount is the product's own.
func (l Limit) InName(text string) Verdict { return l.judge(text, true) }

// InProse holds the limit against a description. There a weight counts only if it is called one
// or stands alone, since "18 oz canvas" and "holds 300 lb" do not say how heavy a product is.
func (l Limit) InProse(text string) Verdict { return l.judge(text, false) }

func (l Limit) judge(text string, isName bool) Verdict {
	const rounding = 1e-6
	switch value, ok := l.Stated(text, isName); {
	case !ok:
		return Unstated
	case value < l.least*(1-rounding) || value > l.most*(1+rounding):
		return Missed
	}
	return Met
}

// Stated returns what a name or a description gives for the measure that the limit is about, in
// grams, litres, centimetres or the like. The largest amount is the product's: others are of its parts.
func (l Limit) Stated(text string, isName bool) (largest float64, found bool) {
	for sentence := range sentences(text) {
		for at := 0; at < len(sentence); at++ {
			stated, size := amountAt(sentence[at:])
			if size == 0 {
				continue
			}
			of := aspectOf(sentence, at, at+size)
			if at == 0 && units[stated.unit].dimension == mass && stated.unit != "oz" && standsAlone(sentence[size:]) {
				of = weight
			}
			if value, ok := l.comparable(stated, of, isName); ok {
				largest, found = max(largest, value), true
			}
			at += size - 1
		}
	}
	return largest, found
}

// standsAlone takes the words after a sentence's opening amount. It is true for "1.1 kg." and
// "900 g a pair", and false for "200 g merino" and "80 g of down".
func standsAlone(rest []string) bool {
	return len(rest) == 0 || slices.Contains([]string{"a", "per", "each", "in"}, rest[0])
}

// comparable returns an amount in the limit's terms, if it measures what the limit is about.
func (l Limit) comparable(stated amount, of aspect, isName bool) (value float64, ok bool) {
	wanted := units[l.unit].dimension
	if stated.unit == "oz" && of != weight && (isName || of == load) { // a bottle's ounces are fluid
		if wanted == volume {
			return stated.value / units["oz"].size * fluidOunce, true
		}
		return stated.value, l.unit == "oz" && l.aspect != weight
	}
	switch {
	case units[stated.unit].dimension != wanted, wanted == temperature, of == another:
		return 0, false
	case wanted == mass && l.aspect != load:
		return stated.value, of == weight || isName && of != load
	case wanted == mass, wanted == length && l.aspect != unnamed && l.aspect != load:
		return stated.value, of == l.aspect
	}
	return stated.value, true
}

// sentences yields the words of each sentence, in one slice that it reuses.
func sentences(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		sentence := make([]string, 0, 32)
		for word, gap := range words.Scan(text) {
			// The full stop of "24 in. wide" ends no sentence.
			if last := len(sentence) - 1; gap == words.Stop && last >= 0 && (!words.IsUnit(sentence[last]) || !slices.Contains(afterAmount, word)) {
				if !yield(sentence) {
					return
				}
				sentence = sentence[:0]
			}
			sentence = append(sentence, word)
		}
		yield(sentence)
	}
}

// afterAmount are the cues that follow what they describe.
var afterAmount = []string{"wide", "tall", "high", "deep", "long", "capacity", "load"}

// aspect is what an amount measures.
type aspect int

const (
	unnamed aspect = iota
	weight
	load
	width
	height
	depth
	extent
	// another is something other than the product, as in "a sleeve for a 2 litre bladder".
	another
)

var aspects = func() map[string]aspect {
	table := map[string]aspect{}
	for of, list := range map[aspect]string{
		weight: "weigh weighs weighing weight", load: "hold holds holding support supports supporting capacity load carries",
		width: "wide width", height: "tall high height", depth: "deep depth", extent: "long length",
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] = of
		}
	}
	return table
}()

// aspectOf goes by an adjective right after an amount, or else by the nearest cue before it.
func aspectOf(sentence []string, from, to int) aspect {
	const reach = 6
	if to < len(sentence) && slices.Contains(afterAmount, sentence[to]) {
		return aspects[sentence[to]]
	}
	for i := from - 1; i >= max(0, from-reach); i-- {
		switch word := sentence[i]; {
		case word == "weight" && (i > 0 && strings.HasPrefix(sentence[i-1], "max") || sentence[i+1] == "limit"):
			return load
		case word == "weight" && i > 0 && (sentence[i-1] == "fill" || sentence[i-1] == "fabric"):
			return another
		case aspects[word] != unnamed:
			return aspects[word]
		case (word == "for" || word == "fits") && i >= from-3 && !slices.ContainsFunc(sentence[from:to], isPerson):
			return another
		}
	}
	return unnamed
}

func isPerson(word string) bool { return units[word].dimension == people }
