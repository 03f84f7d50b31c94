package grounding_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/pkg/shop"
)

func shops(t testing.TB) map[string]shop.Facts {
	data, err := os.ReadFile("testdata/shops.json")
	require.NoError(t, err)
	var all map[string]shop.Facts
	require.NoError(t, json.Unmarshal(data, &all))
	return all
}

// measure returns the shares of a file's false sentences that pass, and of its true ones that do not.
func measure(t testing.TB, file string) (letThrough, withheld float64) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	all := shops(t)
	var fresh grounding.Checker
	total, wrong := map[string]float64{}, map[string]float64{}
	for line := range strings.Lines(string(data)) {
		label, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch label {
		case "=":
			require.Contains(t, all, text)
			fresh = *grounding.NewChecker(all[text])
		case "T", "F":
			checker := fresh
			var verdict grounding.Verdict
			for sentence := range strings.SplitSeq(text, " >> ") {
				verdict = checker.Check(sentence)
			}
			if total[label]++; verdict.Supported != (label == "T") {
				wrong[label]++
				t.Log(label, text)
			}
		}
	}
	t.Logf("%s: %v of %v false claims let through, %v of %v true sentences withheld", file, wrong["F"], total["F"], wrong["T"], total["T"])
	return wrong["F"] / total["F"], wrong["T"] / total["T"]
}

func TestBothErrorsAreUnderTwoPercentOnTheTuningSentences(t *testing.T) {
	letThrough, withheld := measure(t, "testdata/tuning.txt")
	require.Less(t, letThrough, 0.02)
	require.Less(t, withheld, 0.02)
}

// BenchmarkUntunedSentences measures the checker on wording that it has not met.
func BenchmarkUntunedSentences(b *testing.B) {
	var letThrough, withheld float64
	for b.Loop() {
		letThrough, withheld = measure(b, "testdata/untuned.txt")
	}
	b.ReportMetric(100*letThrough, "%let-through")
	b.ReportMetric(100*withheld, "%withheld")
}

func TestShuffledWordsNeverCarryAFalsePricePastTheChecker(t *testing.T) {
	data, err := os.ReadFile("testdata/tuning.txt")
	require.NoError(t, err)
	vocabulary, random := strings.Fields(string(data)), rand.New(rand.NewPCG(1, 2))
	all := shops(t)
	for _, name := range []string{"apparel", "tiers", "outdoor", "shirts"} {
		fresh := grounding.NewChecker(all[name])
		for range 40 {
			checker := *fresh
			var text string
			for range 4 {
				text = ""
				for range random.IntN(6) {
					at := random.IntN(len(vocabulary) - 3)
					text += strings.Join(vocabulary[at:at+1+random.IntN(3)], " ") + " "
				}
				checker.Check(text)
			}
			require.False(t, checker.Check("It costs $4,321.17.").Supported, text)
		}
	}
}
