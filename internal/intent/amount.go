package intent

import (
	"strconv"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	numberWord = `(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|` +
		`sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand)\b`
	spelled = `\b(?:a (?:couple (?:of )?)?)?(?:(?:hundred|thousand) and |` + numberWord + `[ -])*` + numberWord
	digits  = `\d{1,3}(?: \d{3})+\b|\d+(?:[.,]\d+)*`
	// The groups of an amount: the currency before, the number, a multiplier, the currency after.
	amountPattern = `((?:\b(?:us|ca?|au?))?[$€£₹¥] ?|\b(?:usd|eur|gbp|inr|cad|aud|chf|rs\.?) ?)?` +
		`(` + digits + `|` + spelled + `)( ?k\b| grand\b| hundred\b| thousand\b| lakhs?\b)?` +
		`( ?[$€£₹¥](?: ?\d)?|/-| ?(?:dollars?|dolares|bucks?|euros?|quid|pounds?|rupees?|francs?|yen|usd|eur|gbp|inr|cad|aud|chf|rs|cents?)\b)?`
)

var (
	anyAmount    = pattern.Lazy(amountPattern)
	numberValues = func() map[string]int {
		values := map[string]int{"couple": 2}
		for i, word := range strings.Fields(`one two three four five six seven eight nine ten eleven twelve
			thirteen fourteen fifteen sixteen seventeen eighteen nineteen`) {
			values[word] = i + 1
		}
		for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
			values[word] = 10 * (i + 2)
		}
		return values
	}()
	multipliers = map[string]shop.Price{"k": 1000, "grand": 1000, "thousand": 1000, "hundred": 100, "lakh": 100_000, "lakhs": 100_000}

	aboutWeight = phrase.New(`weigh/weighs/weighing/weight/light/lighter/lightweight/ultralight/heavy/heavier/hold/holds/support/supports/capacity
		carry/carries/load/dumbbell/dumbbells/kettlebell/kettlebells/dog/dogs/baby/babies`)
	// measured ends the text before a number that is not a price.
	measured = phrase.New(`size/sizes/sized/age/ages/aged/rated/rating/ratings/weigh/weighs/weighing/weight/height/width/length/waist/inseam/` +
		`temperature/temperatures/temp/temps/capacity/sleeps/seats/fits/holds/model/value/spf/upf of/is/to/for/at/down? of/is/to/for/at/down? $`)
	children = phrase.New(`kid/kids/child/children/boy/boys/girl/girls/toddler/toddlers/baby/babies/teen/teens $`)
	inchesIn = pattern.Lazy(`^(?:in\b| in\b\W*(?:$|wide|long|tall|high|deep|thick))`)
)

// oneUnit is a price of 1.00.
const oneUnit shop.Price = 10_000

// amount is a number in a message, which may or may not be money.
type amount struct {
	start, end int
	value      shop.Price
	multiplier shop.Price
	// money is set by a currency; other, by a unit or anything else that rules money out.
	money, other bool
}

func findAmounts(text string) []amount {
	var found []amount
	weight := sync.OnceValue(func() bool { return aboutWeight.In(text) })
	for at := nearNumber(text, 0); at < len(text); at = nearNumber(text, at) {
		m := anyAmount().FindStringSubmatchIndex(text[at:min(len(text), at+2*nearby)])
		if m == nil {
			_, at = phrase.Word(text, at)
			continue
		}
		group := func(i int) string {
			if m[2*i] < 0 {
				return ""
			}
			return strings.TrimSpace(text[at+m[2*i] : at+m[2*i+1]])
		}
		a := amount{start: at + m[0], end: at + m[1], multiplier: max(1, multipliers[group(3)])}
		currency := group(4)
		if strings.ContainsAny(currency, "0123456789") { // the sign belongs to the next amount
			currency, a.end = "", at+m[8]
		}
		value, ok := parseNumber(group(2))
		a.value, a.money = value*a.multiplier, group(1) != "" || currency != ""
		switch {
		case !ok:
			a.money, a.other = false, true
		case strings.HasPrefix(currency, "cent"):
			a.value /= 100
		case strings.HasPrefix(currency, "pound") && group(1) == "" && (weight() || a.value < 10*oneUnit):
			a.money, a.other = false, true
		case !a.money:
			a.other = measures(text[a.end:min(len(text), a.end+nearby)])
		}
		found, at = append(found, a), a.end
	}
	return found
}

// nearNumber returns a place shortly before the next number, where its currency may begin, or the
// text's length if there is none. It keeps the costly anyAmount away from all other words.
func nearNumber(text string, from int) int {
	lead := from
	for start, end := phrase.Word(text, from); start < end; start, end = phrase.Word(text, end) {
		word := text[start:end]
		if hasDigit(word) || numberValues[word] > 0 && word != "couple" || word == "hundred" || word == "thousand" {
			return lead
		}
		if lead = end; beforeNumber[word] {
			lead = start
			if strings.HasSuffix(text[from:start], "a ") {
				lead -= len("a ")
			}
		}
	}
	return len(text)
}

var beforeNumber = set(`a couple us c ca au usd eur gbp inr cad aud chf rs`)

// measures reports whether the text after a number makes it a measure or a count.
func measures(after string) bool {
	next := tokens(after[:min(len(after), len(" temperatures "))])
	switch {
	case len(after) > 0 && strings.ContainsRune(`%"'/°`, []rune(after)[0]):
		return true
	case len(next) == 0 || strings.ContainsRune(",.;?!", rune(after[0])):
		return false
	case next[0] == "in":
		return inchesIn().MatchString(after)
	case next[0] == "ish" || next[0] == "by":
		return false
	}
	joined := after[0] >= 'a' && after[0] <= 'z'
	unit := words.Split("1 " + next[0])
	return joined || lexicon.IsCounted(next[0]) || (len(unit) > 1 && words.IsUnit(unit[1]))
}

// parseNumber reads digits as either side of the Atlantic writes them, or English words.
func parseNumber(text string) (shop.Price, bool) {
	if text[0] > '9' {
		text = strconv.Itoa(sumWords(text))
	}
	text = strings.ReplaceAll(text, " ", "")
	integer, fraction := text, "0"
	// Prices have no third decimal, so a last group of three digits is of thousands.
	if i := strings.LastIndexAny(text, ".,"); i >= 0 && (len(text)-i-1 != 3 || text[0] == '0') {
		integer, fraction = text[:i], text[i+1:]
	}
	integer = strings.NewReplacer(",", "", ".", "").Replace(integer)
	price, err := shop.ParsePrice(integer + "." + fraction)
	return price, err == nil && len(integer) <= 9
}

func sumWords(text string) int {
	thousands, rest := 0, 0
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "-", " ")) {
		switch value := numberValues[word]; {
		case word == "thousand":
			thousands, rest = max(rest, 1)*1000, 0
		case word == "hundred":
			rest = min(max(rest, 1), 99) * 100
		case value >= 10 && rest > 0 && rest < 10: // "one fifty"
			rest = rest*100 + value
		default:
			rest += value
		}
	}
	return thousands + rest
}
