package index

import (
	"cmp"
	"context"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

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
	if s.vector != nil && !s.scoped && len(candidates) > 3*voters {
		if candidates, err = s.compareWithTheBest(ctx, candidates); err != nil {
			return nil, err
		}
	}
	if s.vector == nil && !s.scoped { // a store also proposes "House" for "dollhouse"
		candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return !s.ranker.hasAWord(c.Product) })
	}
	return s.ranker.rank(candidates, s.penalties(conditions), s.query.Limit), nil
}

// penalties sinks what is sold out and, in a conversation, what is for another age than it names.
func (s *search) penalties(conditions []condition) func(number uint32) float64 {
	var forChildren *roaring.Bitmap
	if s.query.Strict {
		forChildren = s.ix.namedFor("kid")
	}
	namesChild := slices.ContainsFunc(s.ranker.tokens, func(t token) bool { return lexicon.IsChild(t.term) })
	namesAge := slices.ContainsFunc(s.ranker.tokens, func(t token) bool { return t.word == "old" })
	return func(number uint32) (penalty float64) {
		if !slices.ContainsFunc(s.meeting(number, conditions), func(v shop.Variant) bool { return v.InStock }) {
			penalty += soldOutPenalty
		}
		if forChildren != nil && forChildren.Contains(number) != namesChild && (namesChild || !namesAge) {
			penalty += childrenPenalty
		}
		return penalty
	}
}

// compareWithTheBest measures similarity anew, from a point between the search and its best
// products. A few words alone lie nearest to whatever title is shortest.
func (s *search) compareWithTheBest(ctx context.Context, candidates []Candidate) ([]Candidate, error) {
	ranked := s.ranker.scoreAll(candidates)
	numbers := make([]uint32, len(ranked))
	for i, entry := range ranked {
		numbers[i] = entry.number
	}
	vectors, err := s.store.Vectors(ctx, numbers[:voters])
	if err != nil || len(vectors) == 0 || len(vectors[0]) != len(s.vector) {
		return candidates, err
	}
	between := make([]float32, len(s.vector))
	for _, vector := range vectors {
		for i, value := range vector {
			between[i] += value
		}
	}
	between = unitLength(between)
	for i, value := range unitLength(s.vector) {
		between[i] = feedback*between[i] + (1-feedback)*value
	}
	return s.store.Candidates(ctx, Request{Vector: between, Among: numbers, Limit: len(numbers)})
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
		ID: p.ID, Title: p.Title, Price: shown.Price, Currency: p.Currency, InStock: shown.InStock,
		URL: cmp.Or(shown.URL, p.URL), Image: cmp.Or(shown.Image, p.Image),
		Brand: p.Brand, Description: p.Description, Features: featuresOf(p), Variants: variants,
	}
}

// featuresOf leaves out all other tags, since shops keep notes for their staff in them.
func featuresOf(p *shop.Product) (features []string) {
	const mostFeatures, longestFeature = 12, 2
	for _, tag := range p.Tags {
		terms := words.Terms(tag)
		if len(features) < mostFeatures && len(terms) > 0 && len(terms) <= longestFeature && lexicon.IsMaterialOrFeature(terms[len(terms)-1]) {
			features = append(features, tag)
		}
	}
	return features
}
