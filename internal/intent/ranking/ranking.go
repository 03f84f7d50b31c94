// Package ranking answers "which is the lightest?": it knows the scales that shoppers ask about,
// and orders products by the figures that their listings and manuals give.
package ranking

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// Scale is a quality of which one product can have the most.
type Scale struct {
	// Name says the winner's place: "the lightest".
	Name string
	// Question asks a manual for the figure.
	Question string

	phrases string
	// gauges are the ways to measure the quality. The first that compares two products is used.
	gauges    []gauge
	leastWins bool
}

var asking = func() *phrase.Set {
	groups := make([]string, len(scales))
	for i, scale := range scales {
		groups[i] = scale.phrases
	}
	return phrase.New(groups...)
}()

// Asked returns the scale on which a message asks for a winner, if any.
func Asked(message string) (Scale, bool) {
	m, ok := asking.Find(strings.ToLower(message))
	return scales[m.Group], ok
}

// superlatives name the scale of each quality that a shopper may ask the degree of.
var superlatives = map[string]string{
	"heavy": "heaviest", "light": "lightest", "warm": "warmest", "bright": "brightest", "big": "biggest", "large": "biggest",
	"many people": "biggest", "tall": "tallest", "wide": "widest", "powerful": "most powerful", "waterproof": "most waterproof",
}

var asksCapacity = phrase.New(`what/whats is? the/its capacity/volume, how much water/liquid? does/do/can/will _ _? _? _? _? _? _? hold`)

// Measured returns the scale of a message that asks for a figure, as "how warm is it?" does.
func Measured(message string) (Scale, bool) {
	if asksCapacity.In(strings.ToLower(message)) {
		return Asked("biggest")
	}
	for _, quality := range slices.Sorted(maps.Keys(superlatives)) {
		if strings.Contains(strings.ToLower(message), "how "+quality) {
			return Asked(superlatives[quality])
		}
	}
	return Scale{}, false
}

// Cut removes the words that ask for a winner from a text in lower case.
func Cut(text string) string {
	asking.Cut(&text)
	return text
}

// Entry is a product on a scale.
type Entry struct {
	shop.Hit
	// Figure is the sentence that gives its figure, or "" if none does.
	Figure string
	// Best marks each winner. There is none unless two products have figures.
	Best bool

	value float64
}

// Rank returns the products from best to worst, and then those with no figure. The answer, which
// may be nil, has passages of their manuals.
func (s Scale) Rank(hits []shop.Hit, answer *shop.Answer) []Entry {
	entries := make([]Entry, len(hits))
	for i, hit := range hits {
		entries[i].Hit = hit
	}
	for _, read := range s.gauges {
		var known, unknown []Entry
		for _, entry := range entries {
			if entry.Figure, entry.value = figureOf(entry.Hit, answer, read); entry.Figure == "" {
				unknown = append(unknown, entry)
			} else {
				known = append(known, entry)
			}
		}
		if len(known) >= min(2, len(hits)) {
			return append(s.order(known), unknown...)
		}
	}
	return entries
}

// Comparative says what it is to beat another product: "lighter".
func (s Scale) Comparative() string {
	name := strings.TrimPrefix(s.Name, "the ")
	if quality, found := strings.CutPrefix(name, "most "); found {
		return "more " + quality
	}
	return strings.TrimSuffix(name, "st") + "r"
}

// Beating returns the entries that beat all of some products, and then those products. It returns
// nil if none of them has a figure.
func Beating(ranked []Entry, ids []string) (kept []Entry) {
	at := slices.IndexFunc(ranked, func(e Entry) bool { return slices.Contains(ids, e.ID) })
	if at < 0 || ranked[at].Figure == "" {
		return nil
	}
	for i, entry := range ranked {
		if slices.Contains(ids, entry.ID) || i < at && entry.value != ranked[at].value {
			kept = append(kept, entry)
		}
	}
	return kept
}

func (s Scale) order(known []Entry) []Entry {
	slices.SortStableFunc(known, func(a, b Entry) int {
		if s.leastWins {
			return cmp.Compare(a.value, b.value)
		}
		return cmp.Compare(b.value, a.value)
	})
	for i := range known {
		known[i].Best = len(known) > 1 && known[i].value == known[0].value
	}
	return known
}

// unabridged keeps "Weight: approx. 8 lbs" one sentence.
var unabridged = strings.NewReplacer("pprox. ", "pproximately ")

// longestFigure is the most bytes of a sentence that is quoted for its figure.
const longestFigure = 220

// figureOf takes a product's manual over its description, and that over its title.
func figureOf(hit shop.Hit, answer *shop.Answer, read gauge) (sentence string, value float64) {
	var texts []string
	for _, p := range cmp.Or(answer, &shop.Answer{}).Passages {
		if strings.EqualFold(p.Product, hit.Title) {
			texts = append(texts, p.Text)
		}
	}
	for _, text := range append(texts, hit.Description, hit.Title) {
		for _, block := range passages.Blocks(unabridged.Replace(text)) {
			for _, sentence := range block.Sentences {
				if value, ok := read(sentence, text == hit.Title); ok && len(sentence) <= longestFigure {
					return sentence, value
				}
			}
		}
	}
	return "", 0
}
