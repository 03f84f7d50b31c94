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
// strict search that finds none drops the first condition that is alone in the way, or else all.
func (s *search) answer(ctx context.Context, scope condition, further []condition) (shop.Hits, error) {
	s.scoped = scope.within != nil
	conditions := s.ix.conditionsOf(s.query, further)
	products, err := s.find(ctx, append(conditions, scope), s.query.Sort)
	hits := shop.Hits{Products: products}
	if err != nil || len(products) > 0 || !s.query.Strict || len(conditions) == 0 {
		return hits, err
	}
	for i := 0; i <= len(conditions) && len(hits.Near) == 0 && err == nil; i++ {
		kept, dropped := []condition{scope}, conditions
		if i < len(conditions) {
			kept, dropped = slices.Concat(conditions[:i], conditions[i+1:], kept), conditions[i:i+1]
		}
		var labels []string
		for _, c := range dropped {
			if !slices.Contains(labels, c.label) {
				labels = append(labels, c.label)
			}
		}
		if products, err = s.find(ctx, kept, s.orderWithout(labels)); len(products) > 0 {
			hits.Near, hits.Relaxed = products, labels
		}
	}
	return hits, err
}

// orderWithout puts first the products closest to a price limit that was dropped.
func (s *search) orderWithout(labels []string) shop.Sort {
	switch {
	case !slices.Contains(labels, priceLabel):
		return s.query.Sort
	case s.query.MaxPrice != nil:
		return shop.Cheapest
	}
	return shop.MostExpensive
}

// find returns the best products that meet every condition.
func (s *search) find(ctx context.Context, conditions []condition, order shop.Sort) ([]shop.Hit, error) {
	var within *roaring.Bitmap
	for _, c := range conditions {
		within = intersect(within, c.within)
	}
	var numbers []uint32
	var err error
	switch {
	case order != shop.BestMatch:
		numbers = s.byPrice(ctx, within, conditions, order)
	case len(s.query.IDs) > 0:
		for _, id := range s.query.IDs {
			if number, ok := s.ix.ids[id]; ok && within.Contains(number) && !slices.Contains(numbers, number) {
				numbers = append(numbers, number)
			}
		}
	default:
		numbers, err = s.byRelevance(ctx, within, conditions)
	}
	hits := []shop.Hit{}
	for _, number := range numbers {
		if variants := s.meeting(number, conditions); len(variants) > 0 && len(hits) < s.query.Limit {
			hits = append(hits, hitOf(s.ix.Product(number), slices.Clone(variants)))
		}
	}
	return hits, cmp.Or(err, ctx.Err())
}

// meeting returns a product's variants that meet all conditions, valid until the next call.
func (s *search) meeting(number uint32, conditions []condition) []shop.Variant {
	s.variants = s.variants[:0]
	for _, variant := range s.ix.Product(number).Variants {
		s.variants = append(s.variants, variant.At(s.now))
	}
	variants := s.variants
	for _, c := range conditions {
		if c.keep != nil && len(variants) > 0 {
			variants = c.keep(number, variants)
		}
	}
	return variants
}

func (s *search) byPrice(ctx context.Context, within *roaring.Bitmap, conditions []condition, order shop.Sort) []uint32 {
	sign := 1.0
	if order == shop.Cheapest {
		sign = -1
	}
	best := leaders{limit: s.query.Limit}
	for _, number := range members(within) {
		// Prices are cheap to look at, and rule out most products before their text is read.
		if !slices.ContainsFunc(s.meeting(number, nil), func(v shop.Variant) bool { return best.admits(sign * float64(v.Price)) }) {
			continue
		}
		if variants := s.meeting(number, conditions); len(variants) > 0 {
			best.add(number, sign*float64(onCard(variants).Price))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return best.numbers()
}

func (s *search) byRelevance(ctx context.Context, within *roaring.Bitmap, conditions []condition) ([]uint32, error) {
	accept := func(number uint32) bool { return ctx.Err() == nil && len(s.meeting(number, conditions)) > 0 }
	request := Request{Terms: s.ranker.weights(), Vector: s.vector, Limit: max(depth, s.query.Limit)}
	if within != nil || slices.ContainsFunc(conditions, func(c condition) bool { return c.keep != nil && !c.isOffer }) {
		if request.Among = s.ix.bestByWords(request.Terms, s.withAWord(within, request.Terms), request.Limit, accept); len(request.Among) == 0 {
			return nil, nil
		}
	} else {
		request.Offer = Offer{s.query.MinPrice, s.query.MaxPrice, s.query.InStock}
	}
	candidates, err := s.store.Candidates(ctx, request)
	if err != nil {
		return nil, err
	}
	proposed := len(candidates)
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return request.Among == nil && !accept(c.Product) })
	more := request.Among
	if len(candidates) < min(proposed, s.query.Limit) && more == nil { // the store's prices are behind
		more = s.ix.bestByWords(request.Terms, nil, request.Limit, accept)
	}
	for _, number := range more {
		if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Product == number }) {
			candidates = append(candidates, Candidate{Product: number})
		}
	}
	return s.ranker.rank(candidates, func(number uint32) bool {
		return slices.ContainsFunc(s.meeting(number, conditions), func(v shop.Variant) bool { return v.InStock })
	}, s.query.Limit), nil
}

// withAWord keeps a search box from listing products that only pass its filters.
func (s *search) withAWord(within *roaring.Bitmap, weights []Weight) *roaring.Bitmap {
	if s.scoped || within == nil {
		return within
	}
	having := roaring.New()
	for _, weight := range weights {
		having.Or(&s.ix.terms[weight.Term].products)
	}
	return roaring.And(within, having)
}

// onCard returns the cheapest variant in stock or, if none is, the cheapest.
func onCard(variants []shop.Variant) *shop.Variant {
	best := &variants[0]
	for i := range variants {
		if v := &variants[i]; v.InStock && !best.InStock || v.InStock == best.InStock && v.Price < best.Price {
			best = v
		}
	}
	return best
}

func hitOf(p *shop.Product, variants []shop.Variant) shop.Hit {
	slices.SortStableFunc(variants, func(a, b shop.Variant) int { return cmp.Compare(a.Price, b.Price) })
	shown := onCard(variants)
	return shop.Hit{
		Card: shop.Card{
			ID: p.ID, Title: p.Title, Price: shown.Price, Currency: p.Currency, InStock: shown.InStock,
			URL: cmp.Or(shown.URL, p.URL), Image: cmp.Or(shown.Image, p.Image),
		},
		Brand: p.Brand, Description: p.Description, Variants: variants,
	}
}
