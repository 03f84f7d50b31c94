// Package measure reads limits such as "under 2 lbs", and holds them against what a text states.
package measure

import (
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// Limit bounds a weight, a volume, a length or the like.
type Limit struct {
	// Text is the limit as it was written. CutLimits reads it as the same Limit.
	Text string

	unit        string
	aspect      aspect
	least, most float64
}

// Units returns the words, as words.Scan gives them, of which a text needs one to meet the limit.
func (l Limit) Units() []string {
	var names []string
	for name, unit := range units {
		if wanted := units[l.unit].dimension; unit.dimension == wanted || name == "oz" && wanted == volume {
			names = append(names, name)
		}
	}
	return names
}

const (
	// longestLimit is the most words in a limit, as in "weighing no more than 2 lb 4 oz".
	longestLimit = 8
	// mostWords and mostLimits bound the work that one text can ask for.
	mostWords  = 500
	mostLimits = 8
)

// CutLimits returns the limits in a text, and the text without them. A sum of money is no limit,
// so "pounds" counts only beside a word about weight, or for less than ten.
func CutLimits(text string) (limits []Limit, rest string) {
	if !strings.ContainsAny(text, "0123456789") {
		return nil, text
	}
	fields := strings.Fields(text)
	scanned := make([][]string, min(len(fields), mostWords))
	for i, field := range fields[:len(scanned)] {
		scanned[i] = spelledOut(field)
	}
	if !slices.ContainsFunc(slices.Concat(scanned...), isBound) {
		return nil, text
	}
	var kept []string
	for from := 0; from < len(fields); from++ {
		if from >= len(scanned) || len(limits) == mostLimits {
			kept = append(kept, fields[from:]...)
			break
		}
		limit, size := limitAt(fields[from:], scanned[from])
		if size == 0 {
			kept = append(kept, fields[from])
			continue
		}
		limits, from = append(limits, limit), from+size-1
	}
	return limits, strings.Join(kept, " ")
}

var signs = strings.NewReplacer("<", " under ", "≤", " under ", ">", " over ", "≥", " over ", "+", " plus ")

// spelledOut returns a text's words, with a word for each sign.
func spelledOut(text string) []string {
	return words.Split(signs.Replace(words.ReplaceCurrencies(text, " "+moneySign+" ")))
}

// limitAt returns the longest limit that fields start with, and how many of them it takes.
func limitAt(fields, first []string) (limit Limit, size int) {
	if len(first) == 0 || !words.IsNumber(first[0]) && !opensBound[first[0]] && aspects[first[0]] == unnamed {
		return Limit{}, 0
	}
	for size = min(len(fields), longestLimit); size > 0; size-- {
		if fields[size-1] == "in" && size < len(fields) { // "under 100 in black"
			continue
		}
		text := strings.TrimRight(strings.Join(fields[:size], " "), ",.;?!")
		if limit, ok := parse(text); ok {
			return limit, size
		}
	}
	return Limit{}, 0
}

// parse reads a text that is one limit and nothing else.
func parse(text string) (Limit, bool) {
	all, limit := spelledOut(text), Limit{Text: text, most: math.Inf(1)}
	if len(all) > 0 && aspects[all[0]] != unnamed {
		limit.aspect, all = aspects[all[0]], all[1:]
	} else if last := len(all) - 1; last > 0 && aspects[all[last]] != unnamed {
		limit.aspect, all = aspects[all[last]], all[:last]
	}
	at := slices.IndexFunc(all, words.IsNumber)
	if at < 0 {
		return Limit{}, false
	}
	before, all := strings.Join(all[:at], " "), all[at:]
	if and := slices.Index(all, "and"); before == "between" && and > 0 {
		return limit.between(all[:and], all[and+1:])
	}
	if len(all) > 2 && all[1] == "plus" && before == "" { // "30+ litres"
		all = append(words.Split(all[0]+" "+strings.Join(all[2:], " ")), "plus")
	}
	stated, size := amountAt(all)
	bound := strings.TrimSpace(before + " # " + strings.Join(all[size:], " "))
	switch limit.unit = stated.unit; {
	case size == 0, strings.Contains(strings.ToLower(text), "pound") && limit.aspect == unnamed && stated.value >= 10*units["lb"].size:
		return Limit{}, false
	case slices.Contains(upperBounds, bound):
		limit.most = stated.value
	case slices.Contains(lowerBounds, bound):
		limit.least = stated.value
	default:
		return Limit{}, false
	}
	return limit, true
}

func (l Limit) between(low, high []string) (Limit, bool) {
	most, size := amountAt(high)
	if size == 0 || size < len(high) || most.unit == "lb" && l.aspect == unnamed && most.value >= 10*units["lb"].size {
		return Limit{}, false
	}
	least, size := amountAt(low)
	if size == 0 {
		least, _ = amountAt(append(slices.Clip(low), most.unit))
	}
	l.unit, l.least, l.most = most.unit, least.value, most.value
	return l, units[least.unit].dimension == units[most.unit].dimension
}

// The ways to bound an amount, which # stands for.
var (
	upperBounds = strings.Split(`under #,below #,less than #,lighter than #,smaller than #,shorter than #,narrower than #,at most #,`+
		`up to #,max #,maximum #,no more than #,not more than #,not over #,no heavier than #,no bigger than #,no larger than #,`+
		`no longer than #,sub #,# or less,# or under,# and under,# or lighter,# or smaller,# max,# maximum,# at most`, ",")
	lowerBounds = strings.Split(`over #,above #,more than #,heavier than #,bigger than #,larger than #,longer than #,taller than #,`+
		`wider than #,at least #,min #,minimum #,no less than #,not less than #,no smaller than #,# or more,# or over,# and up,# and over,# and above,`+
		`# or bigger,# or larger,# or longer,# plus,# minimum,# at least`, ",")
	opensBound = func() map[string]bool {
		first := map[string]bool{"between": true}
		for _, bound := range slices.Concat(upperBounds, lowerBounds) {
			first[strings.Fields(bound)[0]] = true
		}
		return first
	}()
)

// isBound finds a word that some bound has, which most texts lack.
func isBound(word string) bool { return opensBound[word] || word == "or" || word == "plus" }
