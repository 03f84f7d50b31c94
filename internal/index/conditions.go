package index

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/internal/words/measure"
	"github.com/troupe/troupe/pkg/shop"
)

// condition is one thing that a match must meet, and that a search may relax.
type condition struct {
	// label names it to the shopper.
	label string
	// within, if set, holds every product that can meet it.
	within *roaring.Bitmap
	// keep, if set, returns those of a product's variants that meet it. It may reuse the slice.
	keep func(number uint32, variants []shop.Variant) []shop.Variant
	// isOffer marks the conditions that a Store can apply itself.
	isOffer bool
}

const priceLabel = "the price limit"

// conditionsOf returns a query's filters and further conditions, in the order of relaxing.
func (ix *Index) conditionsOf(q shop.Query, further []condition) []condition {
	var all []condition
	if color := ix.eitherQuality(q.Color); len(color.slots) > 0 {
		all = append(all, color.asColor(fmt.Sprintf("the colour %q", q.Color)))
	}
	if size := sizeWords(q.Size); len(size) > 0 {
		all = append(all, ix.sizeCondition(q.Size, size))
	}
	if q.InStock {
		all = append(all, offerCondition("being in stock", Offer{InStock: true}))
	}
	if q.OnSale {
		all = append(all, condition{label: "being on sale", keep: func(_ uint32, variants []shop.Variant) []shop.Variant {
			return slices.DeleteFunc(variants, func(v shop.Variant) bool { return v.CompareAt <= v.Price })
		}})
	}
	if q.MinPrice != nil || q.MaxPrice != nil {
		all = append(all, offerCondition(priceLabel, Offer{MinPrice: q.MinPrice, MaxPrice: q.MaxPrice}))
	}
	for _, attribute := range q.Attributes {
		all = append(all, ix.attributeConditions(attribute)...)
	}
	all = append(all, further...)
	if brand := ix.wholeQuality(q.Brand); len(brand.slots) > 0 {
		all = append(all, brand.inFields(fmt.Sprintf("the brand %q", q.Brand), func(p *shop.Product) []string {
			return []string{p.Brand, p.Title}
		}))
	}
	if category := ix.wholeQuality(q.Category); len(category.slots) > 0 {
		all = append(all, ix.categoryCondition(q.Category, category))
	}
	return all
}

// attributeConditions reads a quality that is wanted, one that is refused, or limits on measures.
func (ix *Index) attributeConditions(attribute string) (all []condition) {
	if limits, _ := measure.CutLimits(attribute); len(limits) > 0 {
		for _, limit := range limits {
			all = append(all, ix.measureCondition(limit))
		}
		return all
	}
	r, from := ix.read(attribute, true), 0
	if len(r.tokens) > 1 && slices.Contains([]string{"not", "no", "without"}, r.tokens[0].word) && !strings.Contains(attribute, "-") {
		from = 1
	}
	if q := ix.newQuality(r, from, len(r.tokens)); len(q.slots) > 0 {
		all = append(all, q.asAttribute(fmt.Sprintf("%q", attribute), from == 0))
	}
	return all
}

// measureCondition goes by the first of a variant's options, the title and the description that
// states the measure. A product that states none is not known to meet the limit.
func (ix *Index) measureCondition(limit measure.Limit) condition {
	stating := roaring.New()
	for _, unit := range limit.Units() {
		if t := ix.words[unit]; t != nil {
			stating.Or(&t.products)
		}
	}
	return condition{label: fmt.Sprintf("%q", limit.Text), within: stating, keep: func(number uint32, variants []shop.Variant) []shop.Variant {
		p := ix.Product(number)
		ofProduct := limit.InName(p.Title)
		if ofProduct == measure.Unstated {
			ofProduct = limit.InProse(p.Description)
		}
		return slices.DeleteFunc(variants, func(v shop.Variant) bool {
			var options strings.Builder
			for name, value := range v.Options {
				options.WriteString(name + ": " + value + "\n")
			}
			return cmp.Or(limit.InName(options.String()), ofProduct) != measure.Met
		})
	}}
}

func (ix *Index) wholeQuality(text string) quality {
	r := ix.read(text, true)
	return ix.newQuality(r, 0, len(r.tokens))
}

// eitherQuality reads "black or blue" as one word with the forms of both.
func (ix *Index) eitherQuality(text string) quality {
	q := ix.wholeQuality(text)
	if len(q.slots) == 2 && strings.Contains(text, " or ") {
		q.slots = []slot{{forms: slices.Concat(q.slots[0].forms, q.slots[1].forms)}}
	}
	return q
}

func offerCondition(label string, offer Offer) condition {
	return condition{label: label, isOffer: true, keep: func(_ uint32, variants []shop.Variant) []shop.Variant {
		return slices.DeleteFunc(variants, func(v shop.Variant) bool { return !offer.holds(&v) })
	}}
}

// having returns the products that have all the quality's words.
func (q quality) having(named bool) *roaring.Bitmap {
	var set *roaring.Bitmap
	for _, s := range q.slots {
		set = intersect(set, s.having(named))
	}
	return set
}

// asAttribute asks that a product have the quality, or that it lack it. Where variants differ in
// it, only some of them count.
func (q quality) asAttribute(label string, wanted bool) condition {
	having := q.having(false)
	c := condition{label: label, keep: func(number uint32, variants []shop.Variant) []shop.Variant {
		if !having.Contains(number) {
			return variants // which within lets through only if the quality is unwanted
		}
		p := q.ix.Product(number)
		if slices.ContainsFunc(p.Variants, func(v shop.Variant) bool { return q.ofOptions(v) != silent }) {
			return slices.DeleteFunc(variants, func(v shop.Variant) bool { return (q.ofOptions(v) == affirmed) != wanted })
		}
		if (q.ofProduct(number) == affirmed) != wanted {
			return nil
		}
		return variants
	}}
	if wanted {
		c.within = having
	}
	return c
}

func (q quality) ofOptions(v shop.Variant) (found stance) {
	for name, value := range v.Options {
		found = max(found, q.stanceOfLabels(optionText(name, value)))
	}
	return found
}

// asColor goes by the colour option alone where a product has one.
func (q quality) asColor(label string) condition {
	c := q.asAttribute(label, true)
	anywhere := c.keep
	c.keep = func(number uint32, variants []shop.Variant) []shop.Variant {
		if len(optionsNamed(variants[0].Options, colorNames...)) == 0 {
			if q.isOnlyInBrand(q.ix.Product(number)) {
				return nil
			}
			return anywhere(number, variants)
		}
		return slices.DeleteFunc(variants, func(v shop.Variant) bool {
			return q.stanceOfLabels(optionsNamed(v.Options, colorNames...)...) != affirmed
		})
	}
	return c
}

// isOnlyInBrand finds the product that is not blue, but made by Blue Ridge.
func (q quality) isOnlyInBrand(p *shop.Product) bool {
	if q.stanceOfLabels(p.Brand) != affirmed || slices.ContainsFunc(p.Variants, func(v shop.Variant) bool { return q.ofOptions(v) == affirmed }) {
		return false
	}
	said := words.Fold(strings.Join(slices.Concat([]string{p.Title, p.Description}, p.Tags, p.Categories), "\n"))
	return q.stanceOf(strings.ReplaceAll(said, words.Fold(p.Brand), " ")) != affirmed
}

func (q quality) inFields(label string, fields func(*shop.Product) []string) condition {
	return condition{label: label, within: q.having(true), keep: func(number uint32, variants []shop.Variant) []shop.Variant {
		if q.stanceOfLabels(fields(q.ix.Product(number))...) != affirmed {
			return nil
		}
		return variants
	}}
}

// categoryCondition takes the shop's own categories and tags, and also the kind of that name.
func (ix *Index) categoryCondition(name string, q quality) condition {
	q.slack = mostWords
	filed := q.inFields(fmt.Sprintf("the category %q", name), func(p *shop.Product) []string {
		return []string{strings.Join(slices.Concat(p.Categories, p.Tags), " ")}
	})
	r := ix.read(name, true)
	if kind, _, _ := titleKinds(r.tokens); len(r.tokens) == strings.Count(kind, " ")+1 {
		return filed.except(ix.productsOfKind(kind))
	}
	return filed
}

// except returns the condition with some products let through as they are.
func (c condition) except(exempt *roaring.Bitmap) condition {
	if c.within != nil {
		c.within = roaring.Or(c.within, exempt)
	}
	if keep := c.keep; keep != nil {
		c.keep = func(number uint32, variants []shop.Variant) []shop.Variant {
			if exempt.Contains(number) {
				return variants
			}
			return keep(number, variants)
		}
	}
	return c
}

// sizeCondition goes by the size options or, where a product has none, by its other options and title.
func (ix *Index) sizeCondition(asked string, size []string) condition {
	read := map[string][]string{} // values repeat
	var stated []string
	return condition{label: fmt.Sprintf("the size %q", asked), keep: func(number uint32, variants []shop.Variant) []shop.Variant {
		return slices.DeleteFunc(variants, func(v shop.Variant) bool {
			values := optionsNamed(v.Options, sizeNames...)
			if len(values) == 0 {
				values = append(slices.Collect(maps.Values(v.Options)), ix.Product(number).Title)
			}
			stated = stated[:0]
			for _, value := range values {
				if _, known := read[value]; !known {
					read[value] = sizeWords(value)
				}
				stated = append(stated, read[value]...)
			}
			return !containsAll(stated, size)
		})
	}}
}

// takeLimits moves limits such as "under 2 lbs" from a query's words to its attributes.
func takeLimits(q shop.Query) shop.Query {
	limits, rest := measure.CutLimits(q.Words)
	for _, limit := range limits {
		q.Words, q.Attributes = rest, append(slices.Clip(q.Attributes), limit.Text)
	}
	return q
}

// takeSize moves a size such as "size 10" or "in XL" from a query's words to its filter.
func takeSize(q shop.Query) shop.Query {
	fields := strings.Fields(q.Words)
	for i := 0; i+1 < len(fields); i++ {
		cue, end := strings.ToLower(fields[i]), i+2
		if end < len(fields) && len(sizeWords(fields[i+1]+" "+fields[end])) == 1 {
			end++
		}
		asked := strings.Trim(strings.Join(fields[i+1:end], " "), ",.?!")
		size := sizeWords(asked)
		if len(size) == 0 || letterSizes[size[0]] == "" && (cue != "size" || !words.IsNumber(size[0])) {
			continue
		}
		if cue == "size" || cue == "in" && len(size) == 1 && end == len(fields) {
			if q.Words = strings.Join(slices.Delete(fields, i, end), " "); q.Size == "" {
				q.Size = asked
			}
			break
		}
	}
	return q
}
