package network

import "hash/maphash"

// Input is the words of some segments. The first segment is the sentence that is judged.
type Input []Word

// Word is a word by what is known of it.
type Word struct {
	// Segment is the sentence that it stands in, and Piece the clause.
	Segment, Piece int
	// Words that are the same share a Key, and those that are alternatives a Family. 0 is none.
	Key, Family int
	// Features that the network has not learned are passed over.
	Features []string
}

// Two words of a segment are told apart by their distance, up to reach, and by whether they share a clause.
const (
	reach     = 8
	distances = 2*reach + 1
	apart     = 2 * distances
)

// The ways in which two words may be tied, wherever they stand.
const (
	untied = iota
	sameFamily
	sameKey
	ties
)

// relations returns how each word stands to each, as a column of a layer's biases.
func (in Input) relations() []int {
	all := make([]int, 0, len(in)*len(in))
	for i := range in {
		for j := range in {
			a, b := &in[i], &in[j]
			place := reach + min(max(j-i, -reach), reach)
			if a.Segment != b.Segment {
				place = apart
			} else if a.Piece != b.Piece {
				place += distances
			}
			tie := untied
			if a.Key != 0 && a.Key == b.Key {
				tie = sameKey
			} else if a.Family != 0 && a.Family == b.Family {
				tie = sameFamily
			}
			all = append(all, place*ties+tie)
		}
	}
	return all
}

var seed = maphash.MakeSeed()

func (in Input) hash() uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, word := range in {
		maphash.WriteComparable(&h, [...]int{word.Segment, word.Piece, word.Key, word.Family, len(word.Features)})
		for _, feature := range word.Features {
			maphash.WriteComparable(&h, feature)
		}
	}
	return h.Sum64()
}
