package index

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/troupe/troupe/pkg/shop"
)

// Store holds one Index's products and proposes candidates, which the Index checks and ranks.
type Store interface {
	// Candidates returns, in any order, the best products by words together with the best by meaning.
	Candidates(ctx context.Context, request Request) ([]Candidate, error)
	// Vectors returns those of some products, in any order and of length one. A store without
	// vectors returns none.
	Vectors(ctx context.Context, products []uint32) ([][]float32, error)
}

// Request asks a Store for candidates.
type Request struct {
	Terms []Weight
	// Vector is nil in a search by words alone.
	Vector []float32
	// Among, if set, are the only products to consider.
	Among []uint32
	Offer Offer
	// Limit is how many to take by words, and how many by meaning.
	Limit int
}

// Offer is what one variant of a product must meet.
type Offer struct {
	MinPrice, MaxPrice *shop.Price
	InStock            bool
}

func (o Offer) holds(v *shop.Variant) bool {
	return (o.MinPrice == nil || v.Price >= *o.MinPrice) && (o.MaxPrice == nil || v.Price <= *o.MaxPrice) && (v.InStock || !o.InStock)
}

// Candidate is a product that may match.
type Candidate struct {
	Product uint32
	// Similarity is the cosine between the product and the request's Vector, if it has one.
	Similarity float32
}

// Embedded is the Store that lives in the process.
type Embedded struct {
	ix      *Index
	vectors []packedVector
	// centre is the mean vector, about which signs are taken.
	centre []float32
	signs  []uint64
}

// packedVector is a vector of length one, at a byte a dimension.
type packedVector struct {
	values []int8
	scale  float32
}

// NewEmbedded makes a Store. Vectors are nil, or one for each product and all of one length.
func NewEmbedded(ix *Index, vectors [][]float32) *Embedded {
	e := &Embedded{ix: ix, vectors: make([]packedVector, len(vectors))}
	if len(vectors) == 0 {
		return e
	}
	e.centre = make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		for i, value := range unitLength(vector) {
			e.centre[i] += value / float32(len(vectors))
		}
	}
	for number, vector := range vectors {
		vector = unitLength(vector)
		packed := packedVector{make([]int8, len(vector)), max(slices.Max(vector), -slices.Min(vector), 1e-9) / math.MaxInt8}
		for i, value := range vector {
			packed.values[i] = int8(math.Round(float64(value / packed.scale)))
		}
		e.vectors[number], e.signs = packed, append(e.signs, e.signsOf(vector)...)
	}
	return e
}

func unitLength(vector []float32) []float32 {
	squares := float32(1e-18)
	for _, value := range vector {
		squares += value * value
	}
	unit, length := make([]float32, len(vector)), float32(math.Sqrt(float64(squares)))
	for i, value := range vector {
		unit[i] = value / length
	}
	return unit
}

func (e *Embedded) signsOf(vector []float32) []uint64 {
	signs := make([]uint64, (len(vector)+63)/64)
	for i, value := range vector {
		if value > e.centre[i] {
			signs[i/64] |= 1 << (i % 64)
		}
	}
	return signs
}

// Candidates implements Store.
func (e *Embedded) Candidates(_ context.Context, request Request) ([]Candidate, error) {
	now := time.Now()
	accept := func(number uint32) bool {
		return request.Offer == Offer{} || slices.ContainsFunc(e.ix.Product(number).Variants, func(v shop.Variant) bool {
			v = v.At(now)
			return request.Offer.holds(&v)
		})
	}
	byMeaning := request.Vector != nil && len(request.Vector) == len(e.centre)
	vector := unitLength(request.Vector)
	numbers := slices.DeleteFunc(slices.Clone(request.Among), func(number uint32) bool { return !accept(number) })
	if request.Among == nil {
		numbers = e.ix.bestByWords(request.Terms, nil, request.Limit, accept)
		if byMeaning {
			numbers = append(numbers, e.nearest(vector, request.Limit, accept)...)
		}
	}
	slices.Sort(numbers)
	var candidates []Candidate
	for _, number := range slices.Compact(numbers) {
		c := Candidate{Product: number}
		if byMeaning {
			c.Similarity = e.similarity(number, vector)
		}
		candidates = append(candidates, c)
	}
	return candidates, nil
}

// Vectors implements Store.
func (e *Embedded) Vectors(_ context.Context, products []uint32) (vectors [][]float32, _ error) {
	if len(e.vectors) == 0 {
		return nil, nil
	}
	for _, number := range products {
		vector := make([]float32, len(e.centre))
		for i, value := range e.vectors[number].values {
			vector[i] = float32(value) * e.vectors[number].scale
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

// nearest shortlists by signs alone, which is some fifty times less work, then compares exactly.
func (e *Embedded) nearest(vector []float32, limit int, accept func(uint32) bool) []uint32 {
	const oversampling = 5
	signs, shortlist := e.signsOf(vector), leaders{limit: limit * oversampling}
	for number := range uint32(len(e.vectors)) {
		differing := 0
		for i, word := range e.signs[int(number)*len(signs):][:len(signs)] {
			differing += bits.OnesCount64(word ^ signs[i])
		}
		if score := -float64(differing); shortlist.admits(score) && accept(number) {
			shortlist.add(number, score)
		}
	}
	best := leaders{limit: limit}
	for _, number := range shortlist.numbers() {
		best.add(number, float64(e.similarity(number, vector)))
	}
	return best.numbers()
}

func (e *Embedded) similarity(number uint32, vector []float32) (sum float32) {
	packed := e.vectors[number]
	for i, value := range packed.values {
		sum += float32(value) * vector[i]
	}
	return sum * packed.scale
}
