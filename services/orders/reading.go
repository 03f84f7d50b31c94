package orders

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/ordering"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// reading is what a message says, if it is about one product.
type reading struct {
	product
	// chosen has an empty value for an option of which the message names several.
	chosen   map[string]string
	quantity *int
	// unmade are sizes and colours that the product does not come in.
	unmade []string
	// understood is set if no word is left over: anything else may be a question or a condition.
	understood bool
	// wholeTitle and quotesTitle, for a number in it, tell a product from its siblings.
	wholeTitle, quotesTitle bool
}

var counters = strings.Fields("of pair pairs pack packs piece pieces unit units")

// read matches a message's words with a product. opens says that they followed "I'll take", and
// asking is the option that they may answer.
func read(hit shop.Hit, said []string, opens bool, asking string) reading {
	r := reading{product: productOf(hit), chosen: map[string]string{}, understood: true}
	title := stems(ordering.Words(hit.Title))
	known := slices.Concat(title, stems(ordering.Words(hit.Brand+" "+strings.Join(r.names, " "))))
	text := stems(said)
	r.wholeTitle = !slices.ContainsFunc(title, func(word string) bool { return !slices.Contains(text, word) })
	for i := 0; i < len(said); {
		at := spot{word: said[i], before: wordAt(said, i-1), after: wordAt(said, i+1)}
		matches, length := r.valuesAt(text[i:])
		switch run := commonRun(text[i:], title); {
		case run > 1 && run > length: // the 2 of "Lark 2-Person Tent" is neither size nor quantity
			length, r.quotesTitle = run, r.quotesTitle || slices.ContainsFunc(text[i:i+run], words.IsNumber)
		case length < 2 && at.counts(opens, length > 0):
			r.count(at)
		case length > 1 || length == 1 && (!ordering.IsFiller(at.word) || at.sized() || len(said) == 1):
			r.choose(matches, asking, stems([]string{at.before, wordAt(said, i+length)}))
		case at.measures():
			r.unmade, length = append(r.unmade, at.word+" "+at.after), 2
		case at.number() && !at.sized() && (!r.numbered() || at.before == "x" || at.before == "it"):
			r.count(at)
		case !at.sized() && slices.Contains(known, text[i]), ordering.IsFiller(at.word) && !at.number():
		case ordering.IsOption(at.word):
			r.unmade = append(r.unmade, at.word)
		default:
			r.understood = r.understood && slices.Contains(known, text[i])
		}
		i += max(length, 1)
	}
	return r
}

// spot is a word with its neighbours.
type spot struct{ word, before, after string }

func (s spot) number() bool { return words.IsNumber(s.word) }

func (s spot) measures() bool { return s.number() && s.after != "x" && words.IsUnit(s.after) }

func (s spot) sized() bool { return s.before == "size" || s.before == "in" }

// counts reports whether the word is plainly no size, although the product may have such a value.
func (s spot) counts(opens, isValue bool) bool {
	if !s.number() || s.sized() || s.measures() {
		return false
	}
	return s.before == "quantity" || s.before == "" && opens || s.word == "1" && s.before != "" ||
		slices.Contains(counters, s.after) || s.after == "x" && !isValue // "32 x 30" is a size
}

func (r *reading) count(at spot) {
	if at.word == "1" && !slices.Contains([]string{"", "just", "only", "it", "quantity", "x"}, at.before) {
		return // "the blue one"
	}
	n, _ := strconv.Atoi(at.word) // a fraction counts as none, which is refused
	r.quantity = &n
}

// choose takes a value. Where two options have it, as waist and length may, it goes to the one that
// is named beside it or was asked for, and otherwise to neither.
func (r *reading) choose(matches []choice, asking string, beside []string) {
	for _, meant := range []func(choice) bool{
		func(c choice) bool { return slices.Contains(stems(ordering.Words(c.name)), beside[0]) },
		func(c choice) bool { return slices.Contains(stems(ordering.Words(c.name)), beside[1]) },
		func(c choice) bool { return c.name == asking },
	} {
		if slices.ContainsFunc(matches, meant) {
			matches = slices.DeleteFunc(matches, func(c choice) bool { return !meant(c) })
		}
	}
	for _, c := range matches {
		if earlier, named := r.chosen[c.name]; len(matches) > 1 || named && earlier != c.value {
			c.value = ""
		}
		r.chosen[c.name] = c.value
	}
}

// applyTo lays the message over a draft. A size or a colour that cannot be had withdraws the earlier
// one, so that nothing is offered in place of what was asked for.
func (r reading) applyTo(draft *shop.Draft) {
	for _, word := range r.unmade {
		maps.DeleteFunc(draft.Options, func(_, value string) bool { return hasColor(value) == hasColor(word) })
	}
	maps.Copy(draft.Options, r.chosen)
	maps.DeleteFunc(draft.Options, func(_, value string) bool { return value == "" })
	if r.quantity != nil {
		draft.Quantity = *r.quantity
	}
}

func hasColor(text string) bool {
	return slices.ContainsFunc(words.Terms(text), func(term string) bool { return lexicon.Is(term, lexicon.Color) })
}

func wordAt(list []string, i int) string {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i]
}

func stems(list []string) []string {
	stemmed := make([]string, len(list))
	for i, word := range list {
		stemmed[i] = words.Stem(word)
	}
	return stemmed
}

// commonRun returns how many of text's first words stand together somewhere in phrase.
func commonRun(text, phrase []string) (longest int) {
	for start := range phrase {
		n := 0
		for n < len(text) && start+n < len(phrase) && text[n] == phrase[start+n] {
			n++
		}
		longest = max(longest, n)
	}
	return longest
}
