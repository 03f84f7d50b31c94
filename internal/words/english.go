package words

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// longestStemmed is longer than any English word.
const longestStemmed = 40

// Stem returns what the forms of a folded word share: "boots" and "boot" give "boot".
func Stem(word string) string {
	if len(word) < 3 || len(word) > longestStemmed || IsNumber(word) {
		return word
	}
	if regular, ok := irregular[word]; ok {
		word = regular
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// irregular holds the plurals and spellings that the stemmer cannot join.
var irregular = spellings(`shelves shelf, knife knives, leaf leaves, scarf scarves, half halves,
	loaf loaves, foot feet, tooth teeth, mouse mice, child children childrens, men man, women woman,
	gray grey, color colour, colors colours, aluminum aluminium, jewelry jewellery, fiber fibre,
	pajamas pyjamas, cozy cosy, mold mould, molding moulding, moldings mouldings, tire tyre, tires tyres`)

// units gives each unit of measure one spelling. It applies only after a number.
var units = spellings(`inch in ins inches, ft foot feet, yd yds yard yards, lb lbs pound pounds,
	oz ounce ounces, gal gals gallon gallons, qt qts quart quarts, liter liters litre litres ltr l,
	ml milliliter milliliters millilitre millilitres, kg kgs kilo kilos kilogram kilograms,
	g gm gms gram grams, mm millimeter millimeters millimetre millimetres, m meter meters metre metres,
	cm centimeter centimeters centimetre centimetres, volt volts v, watt watts w,
	amp amps ampere amperes, hp horsepower, gauge ga, pack pk, piece pc pcs, count ct,
	degree deg, sq square sqft, cu cubic cuft, btu btus, x by`)

// unitMark reads a sign that stands for a unit right after a number.
func unitMark(text string) (unit string, size int) {
	switch {
	case strings.HasPrefix(text, "''"):
		return "inch", 2
	case text[0] == '"':
		return "inch", 1
	case text[0] == '\'' && !strings.HasPrefix(text, "'s"):
		return "ft", 1
	case text[0] == '*' && isDigit(text, 1):
		return "x", 1
	case strings.HasPrefix(text, "°"):
		return "degree", len("°")
	}
	return "", 0
}

// isLoneInchMark finds the sign in `24 " wide`. One that touches the next word opens a quotation.
func isLoneInchMark(text string) bool {
	unit, size := unitMark(text)
	return unit == "inch" && (size == len(text) || text[size] == ' ')
}

// IsUnit reports whether a word from Scan is a unit of measure, given that it follows a number.
func IsUnit(word string) bool { return units[word] == word && word != "" }

// spellings maps every word of each comma-separated group to the group's first.
func spellings(groups string) map[string]string {
	table := map[string]string{}
	for group := range strings.SplitSeq(groups, ",") {
		forms := strings.Fields(group)
		for _, form := range forms {
			table[form] = forms[0]
		}
	}
	return table
}

// IsStop reports whether a word, or its stem, only holds a sentence together. Words that can
// also name a product or a condition, such as "down", "can" and "not", are not among them.
func IsStop(word string) bool { return stopWords[word] }

var stopWords = func() map[string]bool {
	table := map[string]bool{}
	for word := range strings.FieldsSeq(`a about also am an and any anything are as at be been but by
		could did do does for from had has have he her hers him his how i if im in into is it its ive
		just me my of on or our ours please she should so some something such than that the their them
		then there these they this those to too us very was we were what whats when where which who
		whom why will with would you your yours`) {
		table[word], table[Stem(word)] = true, true
	}
	return table
}()
