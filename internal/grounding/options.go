package grounding

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

type optionValue struct {
	option, value string
	words         terms
}

var readOption = passages.Remembered(1<<11, func(value string) terms {
	if rest, ok := strings.CutPrefix(strings.ToLower(value), "no "); ok {
		value = "without " + rest
	}
	written := tokenize(value)
	if len(written) == 1 && written[0].is(function) {
		return terms{literal(written[0]).sense}
	}
	return optionWords(written.read(nil))
})

// labelOf returns how an option's value is spoken of: "without headrest", for Headrest: No.
func labelOf(option, value string) string {
	switch {
	case strings.EqualFold(value, "with"), strings.EqualFold(value, "yes"):
		return option
	case strings.EqualFold(value, "without"), strings.EqualFold(value, "no"), strings.EqualFold(value, "none"):
		return "without " + option
	}
	return value
}

func (p *product) hasValue(sense string) bool {
	return some(p.values, func(v optionValue) bool { return v.words.has(sense) })
}

// optionWords returns the words of a phrase that could be, or be part of, an option's value.
func optionWords(p phrase) (all terms) {
	for i, t := range p {
		if f := t.figure; f != nil && (f.kind != money || f.unit == "" && !f.free) {
			unit := 1.0
			if f.kind == period && f.step > 0 {
				unit = f.step // "age 7-8" is "7-8 years"
			}
			all = all.with(strconv.FormatFloat(f.low/unit, 'f', -1, 64), strconv.FormatFloat(f.high/unit, 'f', -1, 64))
		} else if isWord(t.word) && (!t.is(function) || t.sense == "full" && p.means(i+1, "size")) && t.role != excepted && t.role != aside {
			if t.is(tier | way) {
				t.sense = lookUp(t.word).sense // Indigo may be a tier as well as a colour
			}
			all = all.with(t.term())
		}
	}
	return all
}

// valuesIn returns the option values that a phrase names: in full, or else by a word of their own.
func (p *product) valuesIn(said phrase) (named []optionValue) {
	// The width of "regular-width" is not Wide.
	spoken := optionWords(where(said, func(t token) bool {
		return t.sense != "width" && t.sense != "height" || p.hasValueWord(t) || !p.isOptionName(t)
	}))
	inFull := func(v optionValue) bool { return len(v.words) > 0 && len(v.words.without(spoken...)) == 0 }
	for _, v := range p.values {
		matched := where(v.words, spoken.has)
		if len(matched) == 0 || !inFull(v) && len(matched.without(matched.of(plain|goods)...))+len(matched.of(common)) == 0 {
			continue
		}
		if !some(p.values, func(other optionValue) bool {
			if other.option != v.option || other.value == v.value || len(matched.without(other.words...)) > 0 {
				return false
			}
			return len(where(other.words, spoken.has)) > len(matched) || !inFull(v)
		}) {
			named = append(named, v)
		}
	}
	return named
}

// variantsWith returns the variants that have one of the given values of each of their options.
func (p *product) variantsWith(values []optionValue) []shop.Variant {
	if len(p.Variants) == 0 {
		return []shop.Variant{{Price: p.Price, InStock: p.InStock}}
	}
	if len(values) == 0 {
		return p.Variants
	}
	return slices.DeleteFunc(slices.Clone(p.Variants), func(v shop.Variant) bool {
		return some(values, func(a optionValue) bool {
			return !some(values, func(b optionValue) bool { return b.option == a.option && v.Options[b.option] == b.value })
		})
	})
}

// isOptionName reports whether a word is the name of one of the product's options, or could be.
func (p *product) isOptionName(t token) bool {
	return terms{"size", "color", "option", "version"}.has(t.sense) || some(p.values, func(v optionValue) bool { return titleOf(v.option).hasStem(t.stem) })
}

// countOf returns how many values the product has of the option that a word names, or else how many variants.
func (p *product) countOf(option token) int {
	return cmp.Or(len(where(p.values, func(v optionValue) bool { return titleOf(v.option).name.meets(option) })), len(p.Variants))
}

// hasValueWord reports whether a word stands, as it is written, in one of the product's option values.
func (p *product) hasValueWord(t token) bool {
	return some(p.values, func(v optionValue) bool { return titleOf(v.value).hasStem(t.stem) })
}

// literal returns a token that keeps a word from its everyday sense.
func literal(t token) token { return token{word: "value", stem: t.stem, sense: "=" + t.stem} }

// withOptions marks the small words that stand for an option's value, in place: "in Good", "full-length".
func (c *Checker) withOptions(all phrase) phrase {
	for i, t := range all {
		if !t.is(function) {
			continue
		}
		next := all.at(i + 1)
		if next.word == "-" {
			next = all.at(i + 2)
		}
		if some(c.sold, func(p *product) bool {
			picks := t.capital && i > 0 || !t.is(determiner|verb) && (next.products != nil || next.is(goods))
			return (p.isOptionName(next) || picks && t.sense != "free") && p.hasValue(literal(t).sense)
		}) {
			all[i] = literal(t)
		}
	}
	return all
}

// coversOptions reports whether a claim is about every size, colour or other option of a product.
func (cl claim) coversOptions(p *product) bool {
	at := cl.index("all", "both", "regardless")
	if at < 0 || cl.ofEachOption {
		return cl.ofEachOption
	}
	if cl.means(at, "both") && cl.means(at-1, "in") && len(p.valuesIn(cl.phrase)) < 2 || cl.around(at+1, at+3).has("instock") && cl.before != nil && len(cl.sentence.products()) == 1 {
		return true
	}
	// "Both buggies" are one product's two options.
	counted := (cl.means(at, "both") || cl.means(at+1, "#count")) && len(p.Variants) > 1 && slices.Equal(cl.sentence.products(), []*product{p}) &&
		cl.around(at+1, at+3).has("@") && !cl.has("and") && len(p.valuesIn(cl.phrase)) == 0
	return counted || !cl.means(at+1, "have") && some(cl.around(at+1, at+5), p.isOptionName) && (len(p.valuesIn(cl.phrase)) < 2 || !cl.means(at, "both"))
}
