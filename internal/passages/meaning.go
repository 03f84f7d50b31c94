package passages

import (
	"math"
	"strings"
)

const (
	// meaningShare is the part of a fused score that comes from meaning.
	meaningShare = 0.7
	// topicMeaningShare is that part where the question has a topic, which says more than meaning does.
	topicMeaningShare = 0.3
	// enoughMeaning is how far from unrelated (0) towards identical (1) a passage must be to answer
	// by meaning alone.
	enoughMeaning = 0.52
)

// unrelated are texts that no shop's question is about. Each embedding model has its own
// similarity for unrelated texts, from near 0 to over 0.7, and these measure it.
var unrelated = []string{
	"The committee adjourned after the second vote on the treaty.",
	"Photosynthesis turns light into chemical energy.",
	"She played the sonata slowly, in a minor key.",
	"Every even number above two may be a sum of two primes.",
}

// Meaning is the vector of a question.
type Meaning []float32

// Texts returns what to embed for WithVectors.
func (x *Index) Texts() []string {
	var texts []string
	for _, e := range x.entries {
		texts = append(texts, strings.TrimSpace(e.Section+"\n"+e.Text))
	}
	return append(texts, unrelated...)
}

// WithVectors returns an index that also ranks by meaning, given the vectors of Texts.
func (x *Index) WithVectors(vectors [][]float32) *Index {
	with := *x
	with.vectors = vectors
	return &with
}

// HasVectors reports whether the index can use a question's Meaning.
func (x *Index) HasVectors() bool { return x.vectors != nil }

// fuse mixes meaning into scores made from words, each scaled to its best passage.
func (x *Index) fuse(q question, matches []match, among []int, meaning Meaning) {
	if x.vectors == nil || len(meaning) != len(x.vectors[0]) {
		return
	}
	share, floor := meaningShare, 0.0
	if q.isPolicy() {
		share = topicMeaningShare
	}
	for _, vector := range x.vectors[len(x.entries):] {
		floor += cosine(meaning, vector) / float64(len(unrelated))
	}
	const tiny = 1e-9
	bestScore, bestMeaning := tiny, tiny
	for i := range matches {
		matches[i].meaning = max(0, cosine(meaning, x.vectors[among[i]])-floor) / max(1-floor, tiny)
		bestScore, bestMeaning = max(bestScore, matches[i].score), max(bestMeaning, matches[i].meaning)
	}
	for i, m := range matches {
		matches[i].score = (1-share)*m.score/bestScore + share*m.meaning/bestMeaning
	}
}

func cosine(a, b []float32) float64 {
	if len(a) != len(b) {
		return 0
	}
	var dot, aa, bb float32
	for i, value := range a {
		dot, aa, bb = dot+value*b[i], aa+value*value, bb+b[i]*b[i]
	}
	if aa == 0 || bb == 0 {
		return 0
	}
	return float64(dot) / math.Sqrt(float64(aa)*float64(bb))
}
