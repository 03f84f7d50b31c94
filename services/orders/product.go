package orders

import (
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/ordering"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// product is a hit with its options laid out.
type product struct {
	shop.Hit
	names   []string
	choices []choice
}

// choice is one value of one option, with the words that name it.
type choice struct {
	name, value string
	stems       []string
}

func productOf(hit shop.Hit) product {
	p := product{Hit: hit}
	seen, names := map[[2]string]bool{}, map[string]bool{}
	for _, v := range hit.Variants {
		for _, name := range slices.Sorted(maps.Keys(v.Options)) {
			for _, value := range valuesOf(v, name) {
				if key := [2]string{name, value}; !seen[key] {
					seen[key], names[name] = true, true
					p.choices = append(p.choices, choice{name, value, stems(ordering.Words(value))})
				}
			}
		}
	}
	p.names = slices.Sorted(maps.Keys(names))
	return p
}

// valuesOf allows for a variant that stands for several, as WooCommerce's "any size" does.
func valuesOf(v shop.Variant, name string) []string {
	if v.Options[name] == "" {
		return nil
	}
	return strings.Split(v.Options[name], ", ")
}

// valuesAt returns the values that a text starts with, and how many words they take. A whole value
// goes before a part of one, such as the "navy" of "Navy Blue".
func (p product) valuesAt(text []string) (matches []choice, length int) {
	best := 0
	for _, c := range p.choices {
		run := commonRun(text, c.stems)
		score := 2 * run
		if run == len(c.stems) {
			score++
		}
		if run > 0 && score > best {
			matches, length, best = nil, run, score
		}
		if run > 0 && score == best {
			matches = append(matches, c)
		}
	}
	return matches, length
}

// numbered reports whether a bare number could be meant as one of the product's options.
func (p product) numbered() bool {
	return slices.ContainsFunc(p.choices, func(c choice) bool { return slices.ContainsFunc(c.stems, words.IsNumber) })
}

// meeting returns the variants that have all the options, cheapest first.
func (p product) meeting(options map[string]string) (made, inStock []shop.Variant) {
	for _, v := range p.Variants {
		meets := true
		for name, value := range options {
			meets = meets && slices.Contains(valuesOf(v, name), value)
		}
		if !meets || p.hasOwnVariant(v, options) {
			continue
		}
		made = append(made, v)
		if v.InStock {
			inStock = append(inStock, v)
		}
	}
	return made, inStock
}

// hasOwnVariant reports whether another variant is exactly what v only lists, as "Black" is beside "Black, White".
func (p product) hasOwnVariant(v shop.Variant, options map[string]string) bool {
	exact := map[string]string{}
	maps.Copy(exact, v.Options)
	maps.Copy(exact, options)
	return !maps.Equal(exact, v.Options) &&
		slices.ContainsFunc(p.Variants, func(other shop.Variant) bool { return maps.Equal(exact, other.Options) })
}

// valuesAmong lists the values that some variants have for an option.
func valuesAmong(variants []shop.Variant, name string) (values []string) {
	for _, v := range variants {
		for _, value := range valuesOf(v, name) {
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}
