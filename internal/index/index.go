// Package index finds products: it reads a shopper's words, applies filters and ranks.
package index

import (
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/spelling"
	"github.com/troupe/troupe/pkg/shop"
)

// Index is one catalog, ready to search. Its text is fixed, while prices and stock may be
// updated. A product's number is its place in the catalog. An Index is safe for concurrent use.
type Index struct {
	products   []atomic.Pointer[shop.Product]
	titles     []title
	terms      map[string]*term
	words      map[string]*term // each word as the catalog writes it
	vocabulary spelling.Vocabulary
	rarities   []float32 // the inverse document frequency of each term, by id
	ids        map[string]uint32
	codes      map[string][]uint32 // by codeOf each SKU
	all        *roaring.Bitmap
	doubted    *roaring.Bitmap // the products whose titles may name what they go with, in place of a kind
	scores     sync.Pool       // of *[]float32, one for each product, all zero

	mu      sync.Mutex
	updated roaring.Bitmap
}

// term is a stem, a measure such as "12 inch", or a kind under one of the marks below.
type term struct {
	text string
	id   uint32
	// products have the term anywhere; named, outside their description.
	products, named roaring.Bitmap
	// impacts say how much the term is about each of products, in order, in units of 1/impactScale.
	impacts []uint8
	// denied, if set, are the products whose description denies the term, as in "not waterproof".
	denied           *roaring.Bitmap
	isBrand, negates bool

	draft draft
}

const (
	// sureKind marks the products that are of a kind, and likelyKind those that may be.
	sureKind   = "="
	likelyKind = "?"
	// accessoryTerm is held by the products that go with another.
	accessoryTerm = "+"

	impactScale = 100
)

func (t *term) impact(product uint32) float32 {
	if !t.products.Contains(product) {
		return 0
	}
	return float32(t.impacts[t.products.Rank(product)-1]) / impactScale
}

// rarityOf weighs something that named products have in a name, of all that mention it.
func (ix *Index) rarityOf(named, all uint64) float32 {
	count := min(float64(named)+0.3*float64(all-named), float64(ix.Len()))
	return float32(math.Log(1 + (float64(ix.Len())-count+0.5)/(count+0.5)))
}

// Len returns the number of products.
func (ix *Index) Len() int { return len(ix.products) }

// Product returns a product with its latest prices and stock. The caller must not change it.
func (ix *Index) Product(number uint32) *shop.Product { return ix.products[number].Load() }

// Update replaces every variant that has a SKU by what change makes of its price and stock.
func (ix *Index) Update(sku string, change func(shop.Variant) shop.Variant) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	for _, number := range ix.codes[codeOf(sku)] {
		product := *ix.Product(number)
		product.Variants = slices.Clone(product.Variants)
		for i, variant := range product.Variants {
			if variant.SKU == sku {
				product.Variants[i] = change(variant)
			}
		}
		ix.products[number].Store(&product)
		ix.updated.Add(number)
	}
}

// Updated returns the products that Update has changed.
func (ix *Index) Updated() []uint32 {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	return ix.updated.ToArray()
}

// Weight is how much a term counts, in a product or in a search.
type Weight struct {
	Term  string
	Value float32
}

// Weights returns the terms of the products from one number up to another. A product's score by
// words is the sum, over the terms of a Request, of the two weights multiplied.
func (ix *Index) Weights(from, to uint32) [][]Weight {
	weights := make([][]Weight, to-from)
	for _, t := range ix.terms {
		if t.products.IsEmpty() || t.products.Minimum() >= to || t.products.Maximum() < from {
			continue
		}
		numbers := t.products.Iterator()
		for numbers.AdvanceIfNeeded(from); numbers.HasNext() && numbers.PeekNext() < to; {
			number := numbers.Next()
			weights[number-from] = append(weights[number-from], Weight{t.text, t.impact(number)})
		}
	}
	return weights
}

// Texts returns what to embed for each product. Prices and stock are left out, so that a change
// to them costs no embedding.
func (ix *Index) Texts() []string {
	const mostBytes = 1000
	texts := make([]string, ix.Len())
	for i := range texts {
		p := ix.Product(uint32(i))
		parts := slices.Concat([]string{p.Title, p.Brand}, p.Categories, []string{p.Description})
		text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ". ")
		if texts[i] = strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""); strings.TrimSpace(texts[i]) == "" {
			texts[i] = p.ID
		}
	}
	return texts
}

// members yields a set's products in order, with each one's place in the set.
func members(set *roaring.Bitmap) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		var batch [256]uint32
		numbers, place := set.ManyIterator(), 0
		for count := numbers.NextMany(batch[:]); count > 0; count = numbers.NextMany(batch[:]) {
			for _, number := range batch[:count] {
				if !yield(place, number) {
					return
				}
				place++
			}
		}
	}
}
