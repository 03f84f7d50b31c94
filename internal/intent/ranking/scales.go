package ranking

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words/measure"
)

// degrees returns the phrases that ask for the most of a quality, such as "lighter" and "lightest".
// A comparative needs company, since a lighter and a warmer are goods too.
func degrees(more, most string) string {
	return "the? " + most + ", is/are/ones " + more + ", something/anything " + more + ", " + more + " one/ones/than,"
}

var (
	weight   = []gauge{amountOf("under 1 kg")}
	capacity = []gauge{amountOf("at least 1 litre"), amountOf("at least 1 person")}
)

var scales = []Scale{
	{"the lightest", "What is its weight?", degrees("lighter", "lightest") + "weigh/weighs the? least, weigh/weighs less $, the? least/lowest weight, the? most lightweight", weight, true},
	{"the heaviest", "What is its weight?", degrees("heavier", "heaviest") + "weigh/weighs the? most, weigh/weighs more $", weight, false},
	{
		"the strongest", "How much weight can it support?",
		"hold/holds/support/supports/carry/carries/take/takes the? most/more weight, the? highest/biggest/largest weight/load capacity/limit, the? sturdiest, is the? strongest",
		[]gauge{amountOf("holds at least 1 kg")}, false,
	},
	{"the warmest", "What is its temperature rating?", degrees("warmer", "warmest"), []gauge{lowestTemperature}, true},
	{"the most waterproof", "What is its waterproof rating?", "the? most/more waterproof, the? most/more water proof/resistant, the? highest/best waterproof rating", []gauge{waterColumn}, false},
	{"the brightest", "How many lumens is it?", degrees("brighter", "brightest"), []gauge{amountOf("at least 1 lumen")}, false},
	{"the largest", "What is its capacity?", degrees("bigger/larger/roomier", "biggest/largest/roomiest") + "the? most spacious, hold/holds/sleep/sleeps the most people?", capacity, false},
	{"the smallest", "What is its capacity?", "the? smallest, which _? is smaller", capacity, true},
	{"the tallest", "What is its height?", degrees("taller", "tallest"), []gauge{amountOf("over 1 cm tall")}, false},
	{"the widest", "What is its width?", degrees("wider", "widest"), []gauge{amountOf("over 1 cm wide")}, false},
	{"the most powerful", "What is its power?", "the? most powerful", []gauge{amountOf("at least 1 watt")}, false},
}

// gauge reads a quality's figure from a sentence or a title, in a unit of its own.
type gauge func(text string, isTitle bool) (value float64, ok bool)

// amountOf reads what a limit such as "under 1 kg" would be held against.
func amountOf(limit string) gauge {
	parsed := sync.OnceValue(func() measure.Limit {
		limits, _ := measure.CutLimits(limit)
		return limits[0]
	})
	return func(text string, isTitle bool) (float64, bool) {
		// A sentence that starts with an amount, as "1.7 kg.", gives the product's own.
		bare := text != "" && '0' <= text[0] && text[0] <= '9' && len(strings.Fields(text)) <= 4
		return parsed().Stated(text, isTitle || bare)
	}
}

var (
	aboutWater  = phrase.New(`waterproof/waterproofing/hydrostatic/hh, water proof/column/resistance`)
	millimetres = pattern.Lazy(`(\d{1,2},?\d{3}) ?mm\b`)
	temperature = pattern.Lazy(`((?:^|[ (])[-−])?(\d{1,3}) ?(?:° ?|degrees? )?([FC])(?:ahrenheit|elsius)?\b`)
)

func waterColumn(text string, _ bool) (float64, bool) {
	text = strings.ToLower(text)
	if !aboutWater.In(text) {
		return 0, false
	}
	m := millimetres().FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(m[1], ",", ""), 64)
	return value, err == nil
}

var aboutLaundry = phrase.New(`wash/washable/washing/washed/iron/tumble`)

// lowestTemperature reads the cold end of a rating, in degrees Celsius. Of a rating that is given
// on both scales, one is rounded, so only the first scale counts.
func lowestTemperature(text string, _ bool) (float64, bool) {
	found := temperature().FindAllStringSubmatch(text, -1)
	if len(found) == 0 || aboutLaundry.In(strings.ToLower(text)) {
		return 0, false
	}
	var celsius []float64
	for _, m := range found {
		value, _ := strconv.ParseFloat(m[2], 64) // it is digits
		if m[1] != "" {
			value = -value
		}
		if m[3] == "F" {
			value = (value - 32) * 5 / 9
		}
		if m[3] == found[0][3] {
			celsius = append(celsius, value)
		}
	}
	return slices.Min(celsius), true
}
