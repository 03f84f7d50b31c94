package grounding

import (
	"slices"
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
