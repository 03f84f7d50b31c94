package network

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// sample is an input, with what each member made of it in training.
type sample struct {
	Input   Input
	LogOdds []float64
}

func samples(t testing.TB) (all []sample) {
	data, err := os.ReadFile("testdata/samples.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &all))
	require.NotEmpty(t, all)
	return all
}

func TestEachMemberAnswersAsItDidInTraining(t *testing.T) {
	for _, s := range samples(t) {
		require.Len(t, learned().Members, len(s.LogOdds))
		for i, m := range learned().Members {
			require.InDelta(t, s.LogOdds[i], m.logOdds(s.Input, learned().Features, s.Input.relations()), 0.02)
		}
	}
}

func TestOnlyTheSameInputGetsARememberedAnswer(t *testing.T) {
	input := samples(t)[0].Input
	changes := map[string]func(*Word){
		"segment":  func(w *Word) { w.Segment++ },
		"piece":    func(w *Word) { w.Piece++ },
		"key":      func(w *Word) { w.Key++ },
		"family":   func(w *Word) { w.Family++ },
		"features": func(w *Word) { w.Features = append([]string{"denied"}, w.Features[1:]...) },
	}
	require.Equal(t, input.hash(), slices.Clone(input).hash())
	for name, change := range changes {
		changed := slices.Clone(input)
		change(&changed[1])
		require.NotEqual(t, input.hash(), changed.hash(), name)
	}
}

// BenchmarkSentence is the time for a sentence that has not been seen before.
func BenchmarkSentence(b *testing.B) {
	all := samples(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		learned().logOdds(all[i%len(all)].Input)
	}
}
