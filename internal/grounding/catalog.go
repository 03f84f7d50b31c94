package grounding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// product is a product of the facts.
type product struct {
	shop.Hit
	title
	// sold is false for one that only a document names, of which no price is known.
	sold bool
	// labels are its title, brand and options.
	labels, description *reading
	// values are those of its options, each once.
	values []optionValue
}

type optionValue struct {
	option, value string
	words         terms
}

// title is a product's title, read.
type title struct {
	name phrase
	// kinds are the senses of its words, with their wider kinds.
	kinds terms
}

var titleOf = passages.Remembered(1<<11, func(text string) title {
	name := slices.DeleteFunc(tokenize(text), func(t token) bool { return !isWord(t.word) && !words.IsNumber(t.word) })
	return title{name, tokenize(text).read(nil).terms(token.telling).widened()}
})

func (t title) isPartOf(other title) bool {
	return !some(t.name, func(word token) bool { return !other.hasStem(word.stem) })
}

func (t title) hasStem(stem string) bool {
	for i := range t.name {
		if t.name[i].stem == stem {
			return true
		}
	}
	return false
}

// readDescription takes a product's description and its features, with NUL between them.
var readDescription = passages.Remembered(1<<10, func(joined string) *reading {
	parts := strings.Split(joined, "\x00")
	return readPassage(shop.Passage{Text: strings.Join(compose.Description(shop.Hit{Description: parts[0], Features: parts[1:]}), "\n")}, nil)
})

var readOption = passages.Remembered(1<<11, func(value string) terms {
	if rest, ok := strings.CutPrefix(strings.ToLower(value), "no "); ok {
		value = "without " + rest
	}
	return optionWords(tokenize(value).read(nil))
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

func newProduct(hit shop.Hit, sold bool) *product {
	p := &product{Hit: hit, title: titleOf(hit.Title), sold: sold}
	p.description = readDescription(strings.Join(append([]string{hit.Description}, hit.Features...), "\x00"))
	labels := []string{hit.Title, hit.Brand}
	seen := map[[2]string]bool{}
	for _, v := range hit.Variants {
		for option, value := range v.Options {
			if key := [2]string{option, value}; !seen[key] {
				seen[key] = true
				label := labelOf(option, value)
				p.values, labels = append(p.values, optionValue{option, value, readOption(label)}), append(labels, option+" "+value)
			}
		}
	}
	slices.Sort(labels)
	p.labels = readPassage(shop.Passage{Text: strings.Join(labels, "\n")}, nil)
	return p
}

// is reports whether the catalog says this of the product, and isNot whether it denies it.
func (p *product) is(sense string) bool {
	return p.labels.senses["is "+sense] || p.description.senses["is "+sense] || p.kinds.has(sense)
}

func (p *product) isNot(sense string) bool {
	return p.labels.senses["-"+sense] || p.description.senses["-"+sense] || p.description.senses["not "+sense]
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
		} else if isWord(t.word) && (!t.is(function) || t.sense == "full" && (t.capital || p.means(i+1, "size"))) && t.role != excepted && t.role != aside {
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
	spoken := optionWords(said)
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

// withProducts joins the words of each product's name into one token, in place.
func (c *Checker) withProducts(all phrase) phrase {
	for i := 0; i < len(all); i++ {
		if named, end := c.nameAt(all, i); named != nil {
			all = slices.Replace(all, i, end, token{sense: "@", products: named, capital: all[i].capital || all[end-1].capital})
		}
	}
	return all
}

// nameAt returns the products whose title, or a telling part of it, stands at i.
func (c *Checker) nameAt(all phrase, i int) (named []*product, end int) {
	var room [6]token
	longest, whole := 0, false
	for _, p := range c.products {
		if !p.hasStem(all[i].stem) {
			continue
		}
		matched, stop := p.matchAt(all, i, room[:])
		isWhole := len(matched) == len(p.name)
		if stop == 0 || len(matched) < longest || len(matched) == longest && whole && !isWhole || !isWhole && !c.tells(p, matched, all, i) {
			continue
		}
		if len(matched) > longest || isWhole && !whole {
			named = nil
		}
		named, end, longest, whole = append(named, p), stop, len(matched), isWhole
	}
	return named, end
}

// matchAt returns the words of the title that stand at i in the title's order, and where they end.
func (p *product) matchAt(all phrase, i int, room phrase) (matched phrase, end int) {
	rest, matched := p.name, room[:0]
	for j := i; j < len(all) && len(rest) > 0; j++ {
		at := 0
		for at < len(rest) && rest[at].stem != all[j].stem {
			at++
		}
		switch written := func(t token) bool { return isWord(t.word) || words.IsNumber(t.word) }; {
		case at == 0 || at < len(rest) && !words.IsStop(all[j].word) && (j == i || all[j-1].word == "-" || written(all[j-1])):
			matched, rest = append(matched, rest[at]), rest[at+1:]
			if !words.IsStop(all[j].word) || len(rest) == 0 {
				end = j + 1
			}
		case j == i || written(all[j]) || !strings.Contains(unmasked(p.Title), strings.Replace(all[j].word, "—", "-", 1)):
			return matched, end
		}
	}
	return matched, end
}

// tells reports whether part of a title is enough to mean the product: "the Scout", not "backpacks".
func (c *Checker) tells(p *product, part, all phrase, i int) bool {
	first, next := part[0], all.at(i+len(part))
	if words.IsStop(first.word) || len(part) == 1 && (words.IsNumber(first.word) || first.is(topic) || next.sense == "member" || c.tierNames.has(first.stem+"+") || c.tierNames.has(next.stem+"+")) {
		return false
	}
	definite := all.means(i-1, "this", "that", "our") || all.at(i-1).word == "the" || words.IsNumber(all.at(i-1).word)
	inPolicy := some(c.readings, func(r *reading) bool {
		return r.stems[first.stem] && !some(c.products, func(p *product) bool { return r == p.labels || r == p.description })
	})
	if first.stem == p.name[0].stem {
		common := first.is(plain | function | quality | way | state)
		return len(part) > 1 || definite && !inPolicy && !common || all[i].capital && (i > 0 || !inPolicy && !common)
	}
	// A later word tells if no other title has it, and it is used as a name or with "the".
	if some(c.products, func(other *product) bool {
		return other != p && ((title{name: part}).isPartOf(other.title) || !all[i].capital && other.hasValue(first.sense))
	}) {
		return false
	}
	return all[i].capital && i > 0 && len(first.word) > 2 || len(part) > 1 && all.around(i-2, i).hasWord("the") && first.telling() && !inPolicy || definite && (!next.telling() && part[len(part)-1].stem == p.name[len(p.name)-1].stem ||
		first.telling() && !first.is(size) && !inPolicy && (next.is(goods|verb) || next.sense == "one") && (!first.is(quality) || next.is(verb) && !p.hasValue(first.sense)))
}
