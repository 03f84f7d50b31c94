package topic

import (
	"bytes"
	_ "embed" // for the weights
	"encoding/gob"
	"math"
	"slices"
	"sync"
)

//go:generate go test -run TestWeightsAreCurrent -update
//go:embed weights.gob
var weightsFile []byte

// model is a multinomial logistic regression: each feature has a weight for each topic.
type model struct {
	// Source is a digest of what the weights were learnt from.
	Source string
	// Features is sorted, and Weights has a row for each, in units of weightStep.
	Features []feature
	Weights  [][count]int8
}

const (
	weightStep = 1.0 / 16
	// noCue is the head start of products in a text with no cue, of which the examples have few.
	noCue = 1
	// noChat holds back small talk where every cue is of the shop's service, as in "is PayPal ok".
	noChat = 2
)

// smallTalk are the classes of cues that ask nothing of the shop.
var smallTalk = []string{"hello", "bot", "thanks", "world"}

var trained = sync.OnceValue(func() *model {
	var m model
	if err := gob.NewDecoder(bytes.NewReader(weightsFile)).Decode(&m); err != nil {
		panic(err)
	}
	return &m
})

func (m *model) weigh(text string) Odds {
	var scores Odds
	text = Mend(text)
	tokens := known().tokens(text)
	if !slices.ContainsFunc(tokens, func(t token) bool { return t.section == cues }) {
		scores[Products] = noCue
	} else if !slices.ContainsFunc(tokens, func(t token) bool { return slices.Contains(smallTalk, t.name) }) {
		scores[Greeting], scores[Thanks], scores[Elsewhere] = -noChat, -noChat, -noChat
	}
	for _, f := range append(features(tokens), wording(text)...) {
		if row, ok := slices.BinarySearch(m.Features, f); ok {
			for t, weight := range &m.Weights[row] {
				scores[t] += float32(weight) * weightStep
			}
		}
	}
	return softmax(scores)
}

func softmax(scores Odds) (odds Odds) {
	top, sum := slices.Max(scores[:]), float32(0)
	for t, score := range scores {
		odds[t] = float32(math.Exp(float64(score - top)))
		sum += odds[t]
	}
	for t := range odds {
		odds[t] /= sum
	}
	return odds
}
