// Package network says how likely a sentence is to be false, given the facts that bear on it. It runs
// the small transformers that ../train learns and writes to weights.json.
package network

import (
	_ "embed"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

//go:embed weights.json
var weightsFile []byte

// ensemble is networks that were trained apart, and so err in different places.
type ensemble struct {
	// Features gives each feature its row of the embeddings.
	Features map[string]int
	Members  []member
}

var learned = sync.OnceValue(func() *ensemble {
	var e ensemble
	if err := json.Unmarshal(weightsFile, &e); err != nil {
		panic(err)
	}
	return &e
})

// sure are the log odds beyond which no further member is asked.
const sure = 3

// A shop's replies repeat sentences about the same facts.
var answers, _ = lru.New[uint64, float64](1 << 14) // fails only on a size below 1

// cores keeps a burst of sentences waiting here. Hundreds of them at work at once would hold back the
// agent's heartbeats, until it was taken for dead.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// Doubt returns the chance that the first segment of an input is false.
func Doubt(in Input) float64 {
	key := in.hash()
	if chance, known := answers.Get(key); known {
		return chance
	}
	cores <- struct{}{}
	defer func() { <-cores }()
	chance, known := answers.Get(key) // another reply may have asked meanwhile
	if !known {
		chance = 1 / (1 + math.Exp(-learned().logOdds(in)))
		answers.Add(key, chance)
	}
	return chance
}

func (e *ensemble) logOdds(in Input) (mean float64) {
	relations := in.relations()
	for asked, m := range e.Members {
		mean += (m.logOdds(in, e.Features, relations) - mean) / float64(asked+1)
		if math.Abs(mean) > sure {
			break
		}
	}
	return mean
}

type member struct {
	Embeddings  matrix
	Layers      []layer
	Norm        norm
	Hidden, Out linear
}

func (m member) logOdds(in Input, features map[string]int, relations []int) float64 {
	width := m.Embeddings.Cols
	words := newMatrix(len(in), width)
	for i, word := range in {
		for _, feature := range word.Features {
			if row, ok := features[feature]; ok {
				add(words.row(i), m.Embeddings.row(row))
			}
		}
	}
	for _, l := range m.Layers {
		add(words.Data, l.attend(words, relations).Data)
		add(words.Data, l.Narrow.apply(l.Widen.apply(l.FeedNorm.apply(words)).rectified()).Data)
	}
	words = m.Norm.apply(words)
	// The strongest signs in the sentence stand beside the strongest anywhere.
	signs := matrix{Rows: 1, Cols: 2 * width, Stride: 2 * width, Data: slices.Repeat(words.row(0), 2)}
	for i, word := range in {
		if word.Segment == 0 {
			raise(signs.Data[:width], words.row(i))
		}
		raise(signs.Data[width:], words.row(i))
	}
	return float64(m.Out.apply(m.Hidden.apply(signs).rectified()).Data[0])
}

type layer struct {
	AttendNorm, FeedNorm norm
	// Project gives queries, already scaled, then keys, then values.
	Project, Merge, Widen, Narrow linear
	// Biases has a row for each head, and a column for each relation between two words.
	Biases matrix
}

func (l layer) attend(words matrix, relations []int) matrix {
	projected := l.Project.apply(l.AttendNorm.apply(words))
	width, size := words.Cols, words.Cols/l.Biases.Rows
	gathered, shares := newMatrix(words.Rows, width), newMatrix(words.Rows, words.Rows)
	for head := range l.Biases.Rows {
		at, biases := head*size, l.Biases.row(head)
		for i, relation := range relations {
			shares.Data[i] = biases[relation]
		}
		shares.addProduct(projected.columns(at, size), projected.columns(width+at, size).transposed())
		for i := range shares.Rows {
			softmax(shares.row(i))
		}
		gathered.columns(at, size).addProduct(shares, projected.columns(2*width+at, size))
	}
	return l.Merge.apply(gathered)
}
