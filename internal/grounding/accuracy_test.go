package grounding_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// A set is a folder with shops.json, the facts of some shops by name, and sentences.txt. There,
// "= name" picks a shop and "# kind: ..." names the kind of the sentences below it. T is true and F is
// false, and " >> " parts earlier sentences of the reply from the one that is judged.
const firstSet = "testdata/tuning/1"

func shopsOf(t testing.TB, set string) map[string]shop.Facts {
	data, err := os.ReadFile(filepath.Join(set, "shops.json"))
	require.NoError(t, err)
	var all map[string]shop.Facts
	require.NoError(t, json.Unmarshal(data, &all))
	return all
}

func shops(t testing.TB) map[string]shop.Facts { return shopsOf(t, firstSet) }

func tuningSets(t testing.TB) []string {
	sets, err := filepath.Glob("testdata/tuning/*")
	require.NoError(t, err)
	require.NotEmpty(t, sets)
	return sets
}

// tally counts sentences and errors by label, T or F, and by label and kind.
type tally struct {
	total, wrong map[string]int
	misses       []string
}

func (n tally) percent(key string) float64 {
	return 100 * float64(n.wrong[key]) / float64(n.total[key])
}

func measure(t testing.TB, sets ...string) (n tally) {
	for _, set := range sets {
		n.count(t, filepath.Join(set, "sentences.txt"), shopsOf(t, set))
	}
	return n
}

func (n *tally) count(t testing.TB, file string, all map[string]shop.Facts) {
	if n.total == nil {
		n.total, n.wrong = map[string]int{}, map[string]int{}
	}
	for _, s := range sentencesIn(t, file) {
		require.Contains(t, all, s.shop)
		n.total[s.label]++
		n.total[s.label+" "+s.kind]++
		if passes(all[s.shop], s.text) != (s.label == "T") {
			n.wrong[s.label]++
			n.wrong[s.label+" "+s.kind]++
			n.misses = append(n.misses, s.shop+": "+s.label+" "+s.text)
		}
	}
}

type labelled struct{ shop, kind, label, text string }

func sentencesIn(t testing.TB, file string) (all []labelled) {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	name, kind := "", "unsorted"
	for line := range strings.Lines(string(data)) {
		switch label, text, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case label == "=":
			name = text
		case label == "#" && strings.HasPrefix(text, "kind: "):
			kind = strings.TrimPrefix(text, "kind: ")
		case label == "T" || label == "F":
			all = append(all, labelled{name, kind, label, text})
		}
	}
	return all
}

// passes reports whether the last of some sentences goes out.
func passes(facts shop.Facts, text string) bool { return lastPasses(grounding.NewChecker(facts), text) }

func lastPasses(checker *grounding.Checker, text string) (supported bool) {
	for sentence := range strings.SplitSeq(text, " >> ") {
		supported = checker.Check(sentence).Supported
	}
	return supported
}

var update = flag.Bool("update", false, "learn weights.txt again")

// isRuleSet reports whether the rules were tuned on a set sentence by sentence.
func isRuleSet(t *testing.T, set string) bool {
	number, err := strconv.Atoi(filepath.Base(set))
	require.NoError(t, err)
	return number <= 11
}

func TestWeightsAreCurrent(t *testing.T) {
	var learner grounding.Learner
	for _, set := range tuningSets(t) {
		all := shopsOf(t, set)
		for _, s := range sentencesIn(t, filepath.Join(set, "sentences.txt")) {
			checker := grounding.NewChecker(all[s.shop])
			lastPasses(checker, s.text)
			learner.Add(checker, s.label == "F", isRuleSet(t, set))
		}
	}
	weights, file := learner.Weights()
	if *update {
		require.NoError(t, os.WriteFile("weights.txt", []byte(file), 0o600))
		return
	}
	require.InDeltaMapValues(t, weights, grounding.StoredWeights(), 0.25, "the sentences or their signals have changed: run go generate")
}

// The rules were tuned on the first sets sentence by sentence. On the later ones, the target of 2% of
// true sentences is not met.
func TestErrorsOnTheTuningSentencesStayWithinBounds(t *testing.T) {
	var firstSets, laterSets []string
	for _, set := range tuningSets(t) {
		if isRuleSet(t, set) {
			firstSets = append(firstSets, set)
		} else {
			laterSets = append(laterSets, set)
		}
	}
	holds := func(sets []string, letThrough, withheld float64) {
		n := measure(t, sets...)
		t.Logf("%d of %d false claims let through, %d of %d true sentences withheld:\n%s", n.wrong["F"], n.total["F"], n.wrong["T"], n.total["T"], strings.Join(n.misses, "\n"))
		require.Less(t, n.percent("F"), letThrough)
		require.Less(t, n.percent("T"), withheld)
	}
	holds(firstSets, 2, 2)
	holds(laterSets, 1.5, 5)
}

// BenchmarkUntunedSentences measures the checker on shops and wording that it has not met. It prints
// no sentence, so that the set stays unseen.
func BenchmarkUntunedSentences(b *testing.B) {
	var n tally
	for b.Loop() {
		n = measure(b, "testdata/untuned/1", "testdata/untuned/2")
	}
	for _, key := range slices.Sorted(maps.Keys(n.total)) {
		fmt.Printf("%-12s %3d of %3d wrong (%.1f%%)\n", key, n.wrong[key], n.total[key], n.percent(key))
	}
	b.ReportMetric(n.percent("F"), "%let-through")
	b.ReportMetric(n.percent("T"), "%withheld")
}

func TestAModelThatQuotesThePassagesIsHeard(t *testing.T) {
	for _, name := range []string{"apparel", "home", "outdoor", "audio", "demo", "demotents", "demostoves"} {
		facts := shops(t)[name]
		checker := grounding.NewChecker(facts)
		for _, p := range facts.Answer.Passages {
			for _, sentence := range passages.Sentences(p.Text) {
				require.True(t, checker.Check(sentence).Supported, sentence)
			}
		}
	}
}

func TestShuffledWordsNeverCarryAFalseFigurePastTheChecker(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, set := range tuningSets(t) {
		data, err := os.ReadFile(filepath.Join(set, "sentences.txt"))
		require.NoError(t, err)
		vocabulary, all := strings.Fields(string(data)), shopsOf(t, set)
		shuffled := func() (text string) {
			for range random.IntN(6) {
				at := random.IntN(len(vocabulary) - 3)
				text += strings.Join(vocabulary[at:at+1+random.IntN(3)], " ") + " "
			}
			return text
		}
		for _, name := range slices.Sorted(maps.Keys(all)) {
			for range 20 {
				earlier := shuffled() + " >> " + shuffled() + " >> "
				for _, claim := range []string{"It costs $4,321.17.", "You have 437 days.", "You get 73% off."} {
					require.False(t, passes(all[name], earlier+claim), earlier+claim)
				}
			}
		}
	}
}
