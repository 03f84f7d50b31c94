package grounding

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

type kind int

const (
	count kind = iota // a number with no unit that is known here
	money
	percent
	period
	measure
)

type bound int

const (
	exact bound = iota
	above
	below
)

// figure is an amount, or a range of amounts, that a text states. Periods are in days.
type figure struct {
	kind      kind
	low, high float64
	// unit is a currency's sign or code, a unit of measure, or "business" for working days.
	unit  string
	bound bound
	// days is the length of the unit that a period was written in.
	days float64
	// of is the material that a percentage is of.
	of string
	// free marks the word "free", which is the amount 0.
	free bool
}

const forever = 1e9

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	currencies   = map[string]string{
		"$": "$", "dollar": "$", "buck": "$", "usd": "USD", "cad": "CAD", "aud": "AUD", "nzd": "NZD", "€": "EUR", "euro": "EUR", "eur": "EUR",
		"£": "GBP", "gbp": "GBP", "quid": "GBP", "₹": "INR", "inr": "INR", "rupe": "INR", "rs": "INR", "¥": "JPY", "yen": "JPY", "jpi": "JPY",
		"chf": "CHF", "franc": "CHF", "sek": "SEK", "nok": "NOK", "dkk": "DKK", "pln": "PLN", "mxn": "MXN", "brl": "BRL", "zar": "ZAR", "sgd": "SGD",
	}
	// A month is 30 days, and a year 12 months.
	periods = map[string]float64{
		"minut": 1.0 / 1440, "hour": 1.0 / 24, "hr": 1.0 / 24, "hrs": 1.0 / 24, "h": 1.0 / 24, "day": 1, "night": 1, "weekday": 1, "week": 7,
		"fortnight": 14, "month": 30, "year": 360, "yr": 360, "yrs": 360, "decad": 3600,
	}
	grouped = regexp.MustCompile(`^\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$`)

	beforeAbove = pattern(`(?:free from|over|above|exceed\w*|more than|greater than|at least|after|beyond|past|longer than|minimum(?: order| spend| purchase)?(?: of| is)?|reach\w*|hits?|tops?|spend)(?: the| your| our| a| that)?(?: first| initial)?$`)
	beforeBelow = pattern(`(?:under|below|less than|up to|within|at most|(?:no|not) more than|cheaper than|maximum(?: of)?|inside)(?: the| your| our| a| that)?$`)
	afterAbove  = pattern(`^(?:or|and) (?:more|over|above|up|higher); ^\+; ^minimum; ^(?:free (?:shipping|delivery) )?threshold`)
	afterBelow  = pattern(`^(?:or|and) (?:less|under|below|fewer)`)
	noCharge    = pattern(`^(?:at )?no (?:extra |additional )?(?:cost|charge); ^no (?:shipping|delivery) (?:fees?|costs?|charges?); ^on (?:us|the house)$; ^complimentary; ^waived; ^nothing (?:extra|to pay); ^(?:not|never) (?:have to )?(?:pay|(?:be )?charged|cost|charge) (?:you )?(?:for|anything|a thing|shipping|return shipping|postage); ^we (?:will )?(?:pay|cover)(?: for)? (?:the )?(?:cost of )?(?:return|shipping|postage|delivery)`)
	noLimit     = pattern(`^lifetime; ^for life; ^forever; ^any ?time; ^whenever you (?:like|want|wish); ^indefinitely; ^no (?:time limit|deadline); ^as long as you (?:like|want|own)`)
	// leadsToPrice is what stands before a bare number that is a price.
	leadsToPrice = pattern(`(?:costs?|priced?|prices|pay|sells for|goes for|yours for|@ (?:is|for|at|:|—|\(|\|))(?: is| at| of| only| just| now| from| :)*$`)
)

// parseDigits reads "1,299.50", "1.299,50" and "12,50".
func parseDigits(word string) (float64, bool) {
	if !words.IsNumber(word) {
		return 0, false
	}
	if grouped.MatchString(word) {
		word = strings.ReplaceAll(word, ",", "")
	} else if strings.Contains(word, ",") {
		word = strings.ReplaceAll(strings.ReplaceAll(word, ".", ""), ",", ".")
	}
	value, err := strconv.ParseFloat(strings.Replace(word, ":", ".", 1), 64)
	if err != nil {
		return -1, true // a number all the same, and no fact's
	}
	return value, true
}

// readNumber reads digits or a number in words at i, and returns where it ends.
func (p phrase) readNumber(i int) (value float64, end int) {
	if value, ok := parseDigits(p.at(i)); ok {
		return value, i + 1
	}
	end, room := i, 100.0 // room is what the next word must be less than
	thousands := 0.0
	for j := i; j < len(p); j++ {
		word := p.at(j)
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
	at, business := i, false
	for slices.Contains([]string{"-", "business", "working", "calendar", "full", "whole", "extra", "more", "us"}, p.at(at)) {
		business = business || p.at(at) == "business" || p.at(at) == "working"
		at++
	}
	if at >= len(p) || p[at].word == "" {
		return i
	}
	word, stem := p[at].word, p[at].stem
	unit := words.Split("1 " + word)
	switch {
	case currencies[stem] != "" && (f.kind != money || isWord(word)) && (isWord(word) || !words.IsNumber(p.at(at+1))):
		f.kind, f.unit = money, currencies[stem]
	case f.kind == money:
		return i
	case word == "%" || word == "percent" || word == "per" && p.at(at+1) == "cent":
		f.kind = percent
		if word == "per" {
			at++
		}
	case word == "am" || word == "pm":
		f.kind, f.unit = measure, word
	case stem == "cent":
		f.kind, f.low, f.high = money, f.low/100, f.high/100
	case periods[stem] != 0:
		f.kind, f.low, f.high = period, inDays(f.low, stem), inDays(f.high, stem)
		f.days = periods[stem]
		if business || stem == "weekday" {
			f.unit = "business"
		}
	case len(unit) == 2 && words.IsUnit(unit[1]) && !slices.Contains([]string{"in", "by", "x", "pack", "packs", "piece"}, word):
		f.kind, f.unit = measure, unit[1]
	default:
		return i
	}
	return at + 1
}

func inDays(amount float64, unit string) float64 {
	if amount == 365 && unit == "day" {
		return periods["year"]
	}
	return amount * periods[unit]
}

// readAmount reads a number with its currency or unit.
func (p phrase) readAmount(i int) (*figure, int) {
	f, start := &figure{}, i
	if i < len(p) && currencies[p[i].stem] != "" {
		f.kind, f.unit, start = money, currencies[p[i].stem], i+1
	}
	value, end := p.readNumber(start)
	if end == start {
		return nil, i
	}
	if p.at(end) == "and" && p.at(end+1) == "a" && p.at(end+2) == "half" {
		value, end = value+0.5, end+3
	}
	f.low, f.high = value, value
	end = p.readUnit(end, f)
	if cents, after := p.readNumber(end + 1); f.kind == money && p.at(end) == "and" && strings.HasPrefix(p.at(after), "cent") {
		f.low, f.high, end = value+cents/100, value+cents/100, after+1
	}
	return f, end
}

// readRange reads an amount, or two that make a range, as in "3 to 5 days".
func (p phrase) readRange(i int) (*figure, int) {
	f, end := p.readAmount(i)
	joint := p.at(end)
	if f == nil || joint != "to" && joint != "-" && joint != "—" && (joint != "and" || p.at(i-1) != "between") && (joint != "or" || f.kind != count) {
		return f, end
	}
	upper, after := p.readAmount(end + 1)
	if upper == nil || upper.kind != f.kind && f.kind != count && upper.kind != count {
		return f, end
	}
	if number, _ := p.readNumber(end + 1); f.kind == count && number != 0 {
		f.kind, f.unit, f.days, f.low = upper.kind, upper.unit, upper.days, f.low*upper.low/number
	}
	if upper.high <= f.low || upper.kind == count && f.kind == count && joint == "or" {
		return p.readAmount(i)
	}
	f.high = upper.high
	return f, after
}

// readIdiom reads a figure that has no number: "a month", "half price", "free", "lifetime".
func (p phrase) readIdiom(i int) (*figure, int) {
	word, rest := p.at(i), p.around(i, i+8)
	amount, skip := vagueNumbers[word], 1
	if word == "that" && p.at(i+1) == "day" {
		amount = 0.01
	}
	if next := p.at(i + 1); next == "of" || next == "single" || word == "half" && (next == "a" || next == "an") {
		skip = 2
	}
	if f := (&figure{low: amount, high: amount}); amount != 0 {
		// "A day pack", "for a day out" and "7 days a week" state no period.
		end := p.readUnit(i+skip, f)
		if f.kind == money && amount == 1 && isWord(p.at(end-1)) || f.kind == period && !p.around(i-2, i+4).has(noPeriod) {
			if p.around(end, end+3).has(andAHalf) {
				f.low, f.high, end = 1.5*f.low, 1.5*f.high, end+3
			}
			return f, end
		}
	}
	switch {
	case word == "tomorrow":
		return &figure{kind: period, low: 1, high: 1}, i + 1
	case (word == "covered" || word == "included" || word == "paid") && p.around(i-3, i+2).has(postagePaid):
		return &figure{kind: money, free: true}, i + 1
	case !opensIdiom[word]:
	case word == "half" && rest.has(halfPrice):
		return &figure{kind: percent, low: 50, high: 50}, i + 1
	case word == "free" && p.at(i-1) != "feel" && p.at(i-1) != "-" && !rest.has(notFreeOfCharge) && !p.around(i-1, i+1).has(notFreeOfCharge):
		return &figure{kind: money, free: true}, i + 1
	case rest.has(noCharge), word == "nothing" && p.around(i-2, i).has(paying):
		if word == "at" {
			i++ // its "no" is no negation
		}
		return &figure{kind: money, free: true}, i + 1
	case rest.has(noLimit):
		return &figure{kind: period, low: forever, high: forever}, i + 1
	}
	return nil, i
}

var (
	vagueNumbers = map[string]float64{"a": 1, "an": 1, "next": 1, "same": 0.01, "couple": 2, "few": 3, "several": 4, "half": 0.5}
	opensIdiom   = map[string]bool{
		"half": true, "free": true, "at": true, "no": true, "on": true, "complimentary": true, "waived": true, "nothing": true, "not": true, "never": true,
		"we": true, "lifetime": true, "for": true, "forever": true, "any": true, "anytime": true, "whenever": true, "indefinitely": true, "as": true,
	}
	andAHalf        = pattern(`^and a half`)
	paying          = pattern(`costs?; pay`)
	postagePaid     = pattern(`(?:shipping|postage|delivery|costs?) (?:is|are) (?:covered|included|paid for)`)
	halfPrice       = pattern(`^half (?:the )?(?:price|off|cost)`)
	notFreeOfCharge = pattern(`free (?:to|from [a-z]+|standing); free (?:shipping|delivery) (?:threshold|minimum); free of (?:[^c]\w*|c[^h]\w*); (?:toll|hassle|worry|hands|bpa|gluten|sugar) free`)
	noPeriod        = pattern(`a (?:day|night) (?:pack|bag|hike|trip|out|on|in|at|of|under|outdoors); (?:days|hours|times|once|twice) an? \w+; for a (?:day|night); (?:great|nice|good) day`)
)

// withFigures joins the tokens of each figure into one.
func (p phrase) withFigures() phrase {
	out := make(phrase, 0, len(p))
	var last *figure
	for i := 0; i < len(p); {
		f, end := p.readRange(i)
		if f == nil {
			f, end = p.readIdiom(i)
		}
		if f == nil || f.kind == count && p.at(i) == "one" && end == i+1 {
			out, i = append(out, p[i]), i+1
			continue
		}
		before, after := out.around(len(out)-5, len(out)), p.around(end, end+4)
		if f.kind == count {
			f.inferKind(p[i].word, before, after, last)
		}
		if f.kind == percent && len(after) > 0 && qualities[after[0].stem] && after[0].stem != "organ" {
			f.of = after[0].stem
		}
		if before.has(beforeBelow) || after.has(afterBelow) {
			f.bound = below
		} else if before.has(beforeAbove) || after.has(afterAbove) {
			f.bound = above
		}
		out, last, i = append(out, token{figure: f}), f, end
	}
	return out
}

var twoDecimals = regexp.MustCompile(`[.,]\d\d$`)

// inferKind reads a bare number as a price, or as the figure before it: "30 days, or 60 for members".
func (f *figure) inferKind(written string, before, after phrase, last *figure) {
	alone := !isWord(after.at(0)) && after.at(0) != "-" || words.IsStop(after.at(0)) || after.at(0) == "each"
	switch {
	case twoDecimals.MatchString(written), alone && before.has(leadsToPrice) && after.at(0) != "of":
		f.kind = money
	case alone && last != nil && last.kind == period && last.days > 0 && !before.has(sizeWord):
		f.kind, f.unit, f.days = period, last.unit, last.days
		f.low, f.high = f.low*f.days, f.high*f.days
	}
}

var sizeWord = pattern(`sizes?$`)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-5 }

// states reports whether f is the figure that a fact gives. "Within 5 days" states "3 to 5 days".
func (f *figure) states(fact *figure) bool {
	if f.kind == measure && f.unit == "lb" && fact.kind == money && fact.unit == "GBP" {
		return near(f.low, fact.low)
	}
	if f.kind != fact.kind || f.kind == measure && f.unit != fact.unit || f.kind == money && !sameCurrency(f.unit, fact.unit) ||
		f.kind == period && f.unit != "" && fact.unit == "" || f.of != "" && fact.of != "" && f.of != fact.of {
		return false
	}
	if near(f.low, f.high) && !near(fact.low, fact.high) {
		return f.bound == below && near(f.high, fact.high) || f.bound == above && math.Abs(f.low-fact.low) < 0.011 && f.kind == money
	}
	return math.Abs(f.low-fact.low) < 0.011 && !near(f.low, f.high) && near(f.high, fact.high) || near(f.low, fact.low) && near(f.high, fact.high)
}

func sameCurrency(a, b string) bool {
	dollar := func(code string) bool { return code == "$" || strings.HasSuffix(code, "D") || code == "MXN" }
	return a == b || a == "" || b == "" || a == "$" && dollar(b) || b == "$" && dollar(a)
}

// admits reports whether an amount lies within a limit or a range.
func (f *figure) admits(amount float64) bool {
	switch {
	case !near(f.low, f.high):
		return f.low <= amount && amount <= f.high
	case f.bound == above:
		return amount >= f.low
	}
	return amount <= f.high
}

// isLimit reports whether f is a threshold of money, such as "over $75" or "$200 to $500".
func (f *figure) isLimit() bool { return f.kind == money && (f.bound != exact || !near(f.low, f.high)) }
