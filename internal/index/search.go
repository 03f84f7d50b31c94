package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	defaultLimit = 10
	// depth is the least number of candidates that get a full score.
	depth = 150

	mostProducts   = 1000
	mostAttributes = 32
	mostTextBytes  = 64 << 10
)

// Embed returns the vector of a search's text, or nil to search by words alone.
type Embed func(ctx context.Context, text string) []float32

// search is the work of one query.
type search struct {
	ix     *Index
	query  shop.Query
	store  Store
	now    time.Time
	ranker *ranker
	vector []float32
	// scoped is set while something other than ranking decides what matches.
	scoped bool
	// variants is reused from product to product.
	variants []shop.Variant
}

// Search answers a query with candidates from a store. Embed may be nil. A wrong query gets a
// *protocol.Error; any other error is the store's or the context's.
func (ix *Index) Search(ctx context.Context, q shop.Query, store Store, embed Embed) (shop.Hits, error) {
	if err := check(q); err != nil {
		return shop.Hits{}, err
	}
	q.Limit = cmp.Or(q.Limit, defaultLimit)
	// To rank all matches by price, a search box too must know what a match is.
	exact := q.Strict || q.Sort != shop.BestMatch
	if exact {
		q = takeSize(takeLimits(q))
	}
	r := ix.read(q.Words, exact)
	ranked, text := r, q.Words
	if r.repaired {
		text = r.text(0, len(r.tokens))
	}
	if q.Looks != nil {
		text = strings.TrimSpace(q.Looks.Kind + ", " + text + ", " + q.Looks.Details)
		ranked = ix.read(text, true)
	}
	s := &search{ix: ix, query: q, store: store, now: time.Now(), ranker: ix.newRanker(ranked)}
	if embed != nil && len(ranked.tokens) > 0 && len(q.IDs) == 0 && q.Sort == shop.BestMatch {
		s.vector = embed(ctx, text)
	}
	sku, isSKU := ix.skuCondition(q.Words, r)
	switch {
	case len(q.IDs) > 0:
		return s.answer(ctx, condition{within: ix.numbersOf(q.IDs)}, nil)
	case isSKU && exact:
		return s.answer(ctx, sku, nil)
	case isSKU:
		return s.answerWithSKUFirst(ctx, sku)
	case exact:
		return s.answerWish(ctx, r)
	case len(ranked.tokens) == 0 && strings.TrimSpace(q.Words) == "":
		return s.answer(ctx, condition{within: ix.all}, nil)
	}
	return s.answer(ctx, condition{}, nil)
}

func check(q shop.Query) error {
	size := len(q.Words) + len(q.Brand) + len(q.Category) + len(q.Size) + len(q.Color) + len(strings.Join(q.Attributes, ""))
	if q.Looks != nil {
		size += len(q.Looks.Kind) + len(q.Looks.Details)
	}
	switch {
	case q.Limit < 0 || q.Limit > mostProducts:
		return protocol.Errorf(protocol.Invalid, "limit must be between 1 and %d", mostProducts)
	case !slices.Contains([]shop.Sort{shop.BestMatch, shop.Cheapest, shop.MostExpensive}, q.Sort):
		return protocol.Errorf(protocol.Invalid, "sort must be empty, %q or %q", shop.Cheapest, shop.MostExpensive)
	case size > mostTextBytes || len(q.IDs) > mostProducts || len(q.Attributes) > mostAttributes:
		return protocol.Errorf(protocol.TooLarge, "a search takes at most %d bytes of text, %d ids and %d attributes", mostTextBytes, mostProducts, mostAttributes)
	}
	return nil
}

func (ix *Index) numbersOf(ids []string) *roaring.Bitmap {
	set := roaring.New()
	for _, id := range ids {
		if number, ok := ix.ids[id]; ok {
			set.Add(number)
		}
	}
	return set
}

func (s *search) answerWithSKUFirst(ctx context.Context, sku condition) (shop.Hits, error) {
	hits, err := s.answer(ctx, sku, nil)
	if err != nil {
		return hits, err
	}
	rest, err := s.answer(ctx, condition{}, nil)
	for _, hit := range rest.Products {
		if len(hits.Products) < s.query.Limit && !sku.within.Contains(s.ix.ids[hit.ID]) {
			hits.Products = append(hits.Products, hit)
		}
	}
	return hits, err
}

const kindLabel = "the kind of product"

// answerWish finds products of the kind that the words or the photo ask for. If the shop has no
// such kind, products that speak of it, or that look like the photo, are near misses.
func (s *search) answerWish(ctx context.Context, r reading) (shop.Hits, error) {
	var photo wish
	if looks := s.query.Looks; looks != nil {
		seen := s.ix.read(looks.Kind, true)
		photo = s.ix.wishOf(seen, nil)
		photo.near = seen.havingAnyWord()
		switch details := s.ix.read(looks.Details, true); {
		case photo.kind == nil:
			photo.kind = details.havingAnyWord()
		case photo.kind.IsEmpty() && !slices.ContainsFunc(seen.tokens, func(t token) bool { return lexicon.IsEnglish(t.word) }):
			// Small models name kinds that do not exist, and may still name the thing in its details.
			photo.kind = cmp.Or(s.ix.wishOf(details, nil).kind, photo.kind)
		}
	}
	w := s.ix.wishOf(r, photo.kind)
	if w.kind == nil || !w.kind.IsEmpty() {
		return s.answer(ctx, condition{within: cmp.Or(w.kind, s.ix.all)}, w.conditions)
	}
	hits := shop.Hits{Products: []shop.Hit{}}
	alike := cmp.Or(w.near, photo.near)
	if alike == nil || !s.query.Strict {
		return hits, nil
	}
	s.scoped = true
	near, err := s.find(ctx, append(s.ix.conditionsOf(s.query, nil), condition{within: alike}), s.query.Sort)
	if len(near) > 0 {
		hits.Near, hits.Relaxed = near, []string{kindLabel}
	}
	return hits, err
}

// answer finds the products in a scope that meet the query's filters and further conditions. A
// strict search that finds none gives near misses.
func (s *search) answer(ctx context.Context, scope condition, further []condition) (shop.Hits, error) {
	s.scoped = scope.within != nil
	conditions := s.ix.conditionsOf(s.query, further)
	products, err := s.find(ctx, append(conditions, scope), s.query.Sort)
	if err != nil || len(products) > 0 || !s.query.Strict || len(conditions) == 0 {
		return shop.Hits{Products: products}, err
	}
	return s.relax(ctx, scope, conditions)
}
