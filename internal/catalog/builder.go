package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/troupe/troupe/pkg/shop"
)

// builder gathers the products of one reading of a file.
type builder struct {
	columns   map[field]string
	base      *url.URL
	prices    priceReader
	converter *converter
	options   OptionSets

	format       string
	groups       []*group
	byID         map[string]*group
	skipped      map[string]int
	needsAddress bool
}

// group is a product whose rows may still be coming.
type group struct {
	shop.Product
	place place
	// prose is what its description will be made of.
	prose []*prose
	// skip is the reason to keep the product from shoppers, if there is one.
	skip string
	// unpriced counts the variants that were left out for lack of a price.
	unpriced int
	// known finds a variant by its SKU and options, once there are too many to scan.
	known map[string]int
}

// group finds or starts the product with an id.
func (b *builder) group(id string, at place) *group {
	g := b.byID[id]
	if g == nil {
		g = &group{ID: id, place: at}
		b.byID[id] = g
		b.groups = append(b.groups, g)
	}
	return g
}

// offer is a variant as one record prices it.
type offer struct {
	shop.Variant
	currency string
	priced   bool
}

// addVariant drops an exact repeat, and refuses one that disagrees with the first.
func (b *builder) addVariant(g *group, o offer, at place) error {
	if !o.priced {
		g.unpriced += min(len(o.Options), 1)
		return nil
	}
	if o.currency != "" && g.Currency != "" && o.currency != g.Currency {
		return at.errorf("product %q has prices in both %s and %s", g.ID, g.Currency, o.currency)
	}
	g.Currency = cmp.Or(g.Currency, o.currency)
	if o.Options == nil {
		o.Options = map[string]string{}
	}
	if i := g.find(o.Variant); i >= 0 {
		if twin := g.Variants[i]; twin.Price != o.Price || twin.InStock != o.InStock {
			return at.errorf("product %q (%s) comes again with another price or stock, and no SKU or option tells the two apart", g.ID, g.place)
		}
		b.skipped[skipDuplicate]++
		return nil
	}
	o.Options = b.options.Shared(o.Options)
	g.Variants = append(g.Variants, o.Variant)
	return nil
}

// find returns the index of the variant with the same SKU and options, or -1.
func (g *group) find(v shop.Variant) int {
	if len(g.Variants) < 64 {
		return slices.IndexFunc(g.Variants, func(other shop.Variant) bool { return other.SKU == v.SKU && maps.Equal(other.Options, v.Options) })
	}
	key := func(v shop.Variant) string { return fmt.Sprintf("%q%q", v.SKU, v.Options) }
	if g.known == nil {
		g.known = map[string]int{}
	}
	for i := len(g.known); i < len(g.Variants); i++ {
		g.known[key(g.Variants[i])] = i
	}
	if i, ok := g.known[key(v)]; ok {
		return i
	}
	return -1
}

// describe fills in what the product still lacks from the fields that all dialects share.
func (b *builder) describe(g *group, r record) {
	if g.Title == "" {
		g.Title = label(r.get(fieldTitle))
	}
	if g.Brand == "" {
		g.Brand = label(r.get(fieldBrand))
	}
	if g.Categories == nil {
		g.Categories = split(r.get(fieldCategory)+"|"+r.get(fieldSubcategory), "|;\n")
	}
	if g.Tags == nil {
		g.Tags = split(r.get(fieldTags), ",|;\n")
	}
	if g.URL == "" {
		g.URL = b.link(r.get(fieldURL))
	}
	if g.Image == "" {
		g.Image = b.link(firstLink(r.get(fieldImage)))
	}
	if g.prose != nil {
		return
	}
	for _, f := range []field{fieldSummary, fieldDescription, fieldFeatures} {
		if r.get(f) != "" {
			g.prose = append(g.prose, b.converter.add(r, f))
		}
	}
}

func (b *builder) finish() (Reading, error) {
	if err := b.converter.wait(); err != nil {
		return Reading{}, err
	}
	reading := Reading{Format: b.format, Skipped: b.skipped, NeedsAddress: b.needsAddress, Products: make([]shop.Product, 0, len(b.groups))}
	fallback := b.prices.defaultCurrency()
	b.byID = nil
	for n, g := range b.groups {
		b.groups[n] = nil // so that the catalog is not in memory twice
		if g.skip == "" && len(g.Variants) == 0 {
			g.skip = skipNoPrice
		}
		if g.skip != "" {
			b.skipped[g.skip]++
			continue
		}
		if g.Title == "" {
			return Reading{}, g.place.errorf("product %q has a price but no title", g.ID)
		}
		if g.Currency == "" && b.prices.currency == "" && len(b.prices.named) > 1 {
			return Reading{}, g.place.errorf("product %q names no currency, and the file has several", g.ID)
		}
		if g.unpriced > 0 {
			b.skipped[skipNoPrice] += g.unpriced
		}
		g.Currency, g.Description = cmp.Or(g.Currency, fallback), joinProse(g.prose)
		for i := range g.Variants {
			// A variant keeps only links of its own.
			v := &g.Variants[i]
			if g.Image = cmp.Or(g.Image, v.Image); v.Image == g.Image {
				v.Image = ""
			}
			if v.URL == g.URL {
				v.URL = ""
			}
		}
		reading.Products = append(reading.Products, g.Product)
	}
	switch {
	case len(reading.Products) > 0:
		return reading, nil
	case len(b.skipped) > 0:
		return Reading{}, fmt.Errorf("no product is on sale (left out: %s)", reading.SkippedSummary())
	}
	return Reading{}, errors.New("the file holds no products")
}
