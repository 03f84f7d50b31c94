package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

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
	shared := some(c.products, func(other *product) bool {
		return other != p && ((title{name: part}).isPartOf(other.title) || !all[i].capital && other.hasValue(first.sense))
	})
	if first.telling() && !shared && !first.is(size) && all.isOfPriceOrStock() && p.isPicked(all, i, i+len(part)) && !p.hasValueWord(first) {
		return true
	}
	if first.stem == p.name[0].stem {
		common := first.is(plain | function | quality | way | state)
		return len(part) > 1 || definite && !inPolicy && !common || all[i].capital && (i > 0 || !inPolicy && !common)
	}
	// A later word tells if no other title has it, and it is used as a name or with "the".
	if shared || next.word == "-" && !all[i].capital { // "short-sleeve" is no part of Bib Shorts
		return false
	}
	return all[i].capital && i > 0 && len(first.word) > 2 || len(part) > 1 && all.around(i-2, i).hasWord("the") && first.telling() && !inPolicy || definite && (!next.telling() && part[len(part)-1].stem == p.name[len(p.name)-1].stem ||
		first.telling() && !first.is(size) && !inPolicy && (next.is(goods|verb) || next.sense == "one") && (!first.is(quality) || next.is(verb) && !p.hasValue(first.sense)))
}

var (
	catalogSenses = terms{"available", "price", "sale", "cheaper", "cheapest", "dearer", "dearest"}
	catalogWords  = terms{"stock", "sold", "unavailable", "out", "cost", "costs", "expensive", "reduced", "discounts"}
)

// isOfPriceOrStock reports whether a sentence, before it is read, speaks of those and of no policy.
func (p phrase) isOfPriceOrStock() bool {
	return !some(p, func(t token) bool { return t.is(topic|way) && t.sense != "discount" }) && some(p, func(t token) bool {
		return currencyOf(t.stem) != "" || t.is(function|state) && catalogSenses.has(t.sense) || catalogWords.has(t.word)
	})
}

// isPicked reports whether the words at i are singled out as the product: "the burgundy tie", "both buggies".
func (p *product) isPicked(all phrase, i, end int) bool {
	at := i - 1
	for at >= 0 && (all[at].word == "-" || all[at].isNumber() || all.at(at-1).isNumber() && isWord(all[at].word) || p.hasValueWord(all[at]) && !all[at].is(determiner) || p.isOptionName(all[at]) || bySize[all[at].word] != 0 || all.means(at, "cheapest", "dearest")) {
		at--
	}
	next := all.at(end)
	return (at < 0 || all[at].is(determiner) || all.means(at, "both", "this", "that", "of", "and", ",")) && (!next.telling() || p.isOptionName(next) || p.hasValueWord(next)) && (next.word != "-" || p.hasValueWord(all.at(end+1)))
}
