package grounding

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/words"
)

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	// A month is 30 days, and a year 12 months.
	periods = map[string]float64{
		"minut": 1.0 / 1440, "hour": 1.0 / 24, "hr": 1.0 / 24, "hrs": 1.0 / 24, "h": 1.0 / 24, "day": 1, "night": 1, "weekday": 1, "week": 7,
		"fortnight": 14, "month": 30, "year": 360, "yr": 360, "yrs": 360, "decad": 3600,
	}
	// vagueNumbers are read as numbers before a unit of time.
	vagueNumbers = map[string]float64{"a": 1, "an": 1, "next": 1, "same": sameDay, "that": sameDay, "couple": 2, "few": 3, "several": 4, "half": 0.5}
	otherUnits   = map[string]string{"km": "km", "kilometers": "km", "kilometres": "km", "mile": "mile", "miles": "mile", "carat": "carat", "carats": "carat"}
	fractions    = map[string]float64{"half": 50, "third": 33, "quarter": 25}
	// multiples give a unit of measure in a smaller one.
	multiples = map[string]struct {
		unit  string
		times float64
	}{"kg": {"g", 1000}, "liter": {"ml", 1000}, "cm": {"mm", 10}, "m": {"mm", 1000}, "ft": {"inch", 12}}
)

const sameDay = 0.01

// parseDigits reads "1,299.50", "1.299,50" and "12,50".
func parseDigits(word string) (float64, bool) {
	if !words.IsNumber(word) {
		return 0, false
	}
	if comma := strings.LastIndexByte(word, ','); comma >= 0 {
		if group, _, _ := strings.Cut(word[comma+1:], "."); len(group) == 3 {
			word = strings.ReplaceAll(word, ",", "")
		} else {
			word = strings.ReplaceAll(strings.ReplaceAll(word, ".", ""), ",", ".")
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(word, ":", ".", 1), 64)
	if err != nil {
		return -1, true // a number all the same, and no fact's
	}
	return value, true
}

// readNumber reads digits or a number in words at i, and returns where it ends.
func (p phrase) readNumber(i int) (value float64, end int) {
	if value, ok := parseDigits(p.at(i).word); ok {
		return value, i + 1
	}
	end, room := i, 100.0 // room is what the next word must be less than
	thousands := 0.0
	for j := i; j < len(p); j++ {
		word := p.at(j).word
		small, ten := slices.Index(smallNumbers, word), slices.Index(tens, word)
		switch {
		case small >= 0 && float64(small) < room:
			value, room = value+float64(small), 0
		case ten >= 0 && room == 100:
			value, room = value+float64(20+10*ten), 10
		case word == "hundred":
			value, room = max(value, 1)*100, 100
		case word == "thousand":
			thousands, value, room = max(value, 1)*1000, 0, 100
		case word == "dozen":
			value, room = max(value, 1)*12, 0
		case j > i && j == end && (word == "-" || word == "and" && room == 100), j == i && word == "a":
			continue
		default:
			return thousands + value, end
		}
		end = j + 1
	}
	return thousands + value, end
}

// readUnit reads the unit at i into f, and returns where it ends.
func (p phrase) readUnit(i int, f *figure) int {
	at, counted := i, ""
	if p.around(at, at+1).hasWord("st", "nd", "rd", "th") && p.around(at+1, at+3).hasWord("day") {
		at++
	}
	for ; slices.Contains([]string{"-", "business", "working", "calendar", "full", "whole", "extra", "more", "us"}, p.at(at).word); at++ {
		switch p[at].word {
		case "calendar":
			counted = "calendar"
		case "business", "working":
			counted = "business"
		}
	}
	word, stem := p.at(at).word, p.at(at).stem
	switch {
	case currencyOf(stem) != "" && (f.kind != money || isWord(word)) && (isWord(word) || !words.IsNumber(p.at(at+1).word)):
		f.kind, f.unit = money, currencyOf(stem)
	case f.kind == money:
		return i
	case word == "%" || word == "percent":
		f.kind = percent
	case word == "per" && p.at(at+1).word == "cent":
		f.kind, at = percent, at+1
	case word == "am" || word == "pm" || word == "noon":
		f.setClock(word != "am")
	case (word == "a" || word == "p") && p.at(at+1).word == "." && p.at(at+2).word == "m":
		f.setClock(word == "p")
		at += 2
	case word == "in" && p.at(at+1).word == "the" && p.around(at+2, at+3).hasWord("morning", "afternoon", "evening"):
		f.setClock(p[at+2].word != "morning")
		at += 2
	case stem == "cent" || word == "pence":
		f.kind = money
		f.scale(0.01)
	case periods[stem] != 0:
		f.kind, f.unit = period, counted
		if f.scale(periods[stem]); stem == "weekday" {
			f.unit = "business"
		}
	case !isWord(word) || slices.Contains([]string{"by", "x", "pack", "packs", "piece"}, word) || word == "in" && (isWord(p.at(at+1).word) || p.at(at+1).word == "-") || !f.setUnit(word):
		return i
	}
	return at + 1
}

// setClock makes f a time of day, by the 24-hour clock.
func (f *figure) setClock(afternoon bool) {
	if f.kind, f.unit = measure, "clock"; afternoon && f.low < 12 {
		f.low, f.high = f.low+12, f.high+12
	}
}

// setUnit makes f a measure, if a word is a unit of one.
func (f *figure) setUnit(word string) bool {
	spelled := words.Split("1 " + word)
	if other, ok := otherUnits[word]; ok {
		spelled = []string{"1", other}
	} else if len(spelled) != 2 || !words.IsUnit(spelled[1]) {
		return false
	}
	f.kind, f.unit = measure, spelled[1]
	if smaller, ok := multiples[f.unit]; ok {
		f.unit = smaller.unit
		f.scale(smaller.times)
	}
	return true
}

// readAmount reads a number with its currency or unit.
func (p phrase) readAmount(i int) (*figure, int) {
	start, currency := i, currencyOf(p.at(i).stem)
	if currency != "" {
		start++
	} else if !mayBeNumber(p.at(i).word) {
		return nil, i
	}
	value, end := p.readNumber(start)
	if end == start {
		return nil, i
	}
	if p.andAHalf(end) {
		value, end = value+0.5, end+3
	}
	f := &figure{low: value, high: value, unit: currency, step: 1}
	if currency != "" {
		f.kind = money
	}
	if end = p.readUnit(end, f); f.kind == count && strings.Contains(p[start].word, ":") {
		f.setClock(false)
	}
	if f.kind != money && f.unit != "lb" || !isWord(p.at(start).word) && !isWord(p.at(end-1).word) {
		return f, end
	}
	// "Six dollars and ninety-five cents", "three pounds ninety-five"
	from := end
	if p.at(from).word == "and" {
		from++
	}
	cents, after := p.readNumber(from)
	if named := p.at(after).stem == "cent" || p.at(after).word == "pence"; after > from && cents < 100 && (named || from == end && isWord(p[from].word)) {
		if f.low, f.high, end = value+cents/100, value+cents/100, after; named {
			end++
		}
	}
	return f, end
}

// mayBeNumber rules out most words at a glance.
func mayBeNumber(word string) bool {
	return words.IsNumber(word) || numberWords()[word]
}

func (t token) isNumber() bool { return t.word != "a" && mayBeNumber(t.word) }

var numberWords = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for _, word := range slices.Concat(smallNumbers, tens, []string{"a", "hundred", "thousand", "dozen"}) {
		all[word] = true
	}
	return all
})

func (p phrase) andAHalf(i int) bool {
	return p.at(i).word == "and" && p.at(i+1).word == "a" && p.at(i+2).word == "half"
}

// readRange reads an amount, or two that make a range, as in "3 to 5 days".
func (p phrase) readRange(i int) (*figure, int) {
	f, end := p.readAmount(i)
	if f == nil {
		return nil, i
	}
	// In "30, 60 or 90 days", the last gives its unit to all.
	for at := end; f.kind == count && p.means(at, ",", "or", "/"); {
		for p.means(at, ",", "or", "/") {
			at++
		}
		later, after := p.readAmount(at)
		if at = after; later == nil {
			break
		} else if later.kind == period && p[end].word != "or" {
			f.kind, f.unit = period, later.unit
			f.scale(later.step)
		}
	}
	joint, next := p.at(end).word, end+1
	if joint == "-" && p.at(next).word == "to" && p.at(next+1).word == "-" {
		next += 2
	} else if p.at(next).word == "day" { // "from day 31 to day 90"
		next++
	}
	if joint != "to" && joint != "-" && joint != "—" && (joint != "and" || p.at(i-1).word != "between") && (joint != "or" || f.kind != count) {
		return f, end
	}
	upper, after := p.readAmount(next)
	if upper == nil || upper.kind != f.kind && f.kind != count && upper.kind != count || joint == "or" && upper.kind != period {
		return f, end
	}
	whole := *f
	if f.kind == count {
		whole.kind, whole.unit = upper.kind, upper.unit
		whole.scale(upper.step)
	}
	if whole.high = upper.high; upper.high <= whole.low {
		return f, end
	}
	return &whole, after
}

// readIdiom reads a figure that has no number: "a month", "tomorrow", "half price".
func (p phrase) readIdiom(i int) (*figure, int) {
	word, next := p[i].word, i+1
	switch {
	case word == "tomorrow":
		return &figure{kind: period, low: 1, high: 1}, next
	case word == "noon" || word == "midday":
		return &figure{kind: measure, unit: "clock", low: 12, high: 12}, next
	case word == "half" && (p.means(next, "price", "off", "full") || (p.at(next).is(determiner) || p.means(next, "-")) && p.around(i+2, i+4).has("price", "cost", "full") || p.means(i-1, "least")):
		return &figure{kind: percent, low: 50, high: 50}, next
	case fractions[word] != 0 && p.means(next, "off"):
		return &figure{kind: percent, low: fractions[word], high: fractions[word]}, next
	case word == "first" && p.around(next, i+2).hasWord("year", "month", "week") && p.around(i-2, i).has("for", "in", "within"):
		return &figure{kind: period, low: periods[p[next].stem], high: periods[p[next].stem], step: periods[p[next].stem]}, i + 2
	case fractions[word] != 0 && p.means(next, "of") && p.at(i+2).is(determiner) && p.at(i+2).word != "a" && p.at(i+2).word != "an" && p.at(i-1).word != "the":
		return &figure{kind: percent, low: fractions[word], high: fractions[word]}, i + 2
	case vagueNumbers[word] == 0:
		return nil, i
	case p.around(next, i+2).hasWord("of", "single") || word == "half" && p.means(next, "the"):
		next++
	}
	f := &figure{low: vagueNumbers[word], high: vagueNumbers[word]}
	end := p.readUnit(next, f)
	// "A day pack", "for a day out", "7 days a week", "on a business day" and "$5 a month" state no period.
	idle := f.step == 1 && f.low == 1 && word != "next" && !p.means(i-1, "within", "takes", "in") || word == "that" && f.step != 1 ||
		periods[p.at(i-1).stem] != 0 || p.around(i-1, i).hasWord("once", "twice", "times") || (word == "a" || word == "an") && p.isRate(i, end)
	if f.kind == period && !idle || f.kind == money && f.low == 1 && isWord(p.at(end-1).word) || word == "a" && p.at(next).stem == "kilo" {
		if p.andAHalf(end) {
			f.low, f.high, end = 1.5*f.low, 1.5*f.high, end+3
		}
		return f, end
	}
	return nil, i
}

// isPutAs reports whether a word alone says as much as a figure: "half up front", "in the first year".
func (f *figure) isPutAs(t token) bool {
	const quarter = 90
	// A bare "month" is mostly that of "$5 a month".
	if f.isRange() || f.low <= 1 || t.stem == "month" {
		return false
	}
	return f.kind == percent && f.low == fractions[t.word] || f.kind == period && (f.low == periods[t.stem] || f.low == quarter && t.stem == "quarter")
}

// isRate reports whether the unit from i to end is what an amount before it is per: "one swap a month".
func (p phrase) isRate(i, end int) bool {
	before := p.at(i - 1)
	if i == 0 && p.means(end, "of", "as", "in") && !p[end:].has("warranty", "cover") && some(p[end:], func(t token) bool { return currencyOf(t.stem) != "" }) {
		return true // "a year of membership is $25"
	}
	if before.word == "in" && p.around(i-5, i).hasWord("spend", "spent", "spending") {
		before = p.at(i - 2)
	}
	counted := (before.telling() || before.is(topic|plain) && !before.is(verb) || before.word == "spending") && !p.at(end).telling() && !p.at(end).is(topic)
	return words.IsNumber(before.word) || currencyOf(before.stem) != "" || counted && some(p.around(i-5, i), token.isNumber)
}
