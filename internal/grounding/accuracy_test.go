package grounding_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/labelled"
	"github.com/troupe/troupe/internal/grounding/network"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/shop"
)

func shopsOf(t testing.TB, set string) map[string]shop.Facts {
	all, err := labelled.Shops(set)
	require.NoError(t, err)
	return all
}

func shops(t testing.TB) map[string]shop.Facts { return shopsOf(t, "testdata/training/1") }

// tally counts sentences and errors by label, T or F, and by label and kind.
type tally struct {
	total, wrong map[string]int
	misses       []string
}

func (n tally) percent(key string) float64 {
	return 100 * float64(n.wrong[key]) / float64(n.total[key])
}

func read(t testing.TB, patterns ...string) (all []labelled.Sentence) {
	for _, pattern := range patterns {
		sentences, err := labelled.Read(pattern)
		require.NoError(t, err)
		all = append(all, sentences...)
	}
	return all
}

func count(sentences []labelled.Sentence, goesOut func(labelled.Sentence) bool) tally {
	n := tally{total: map[string]int{}, wrong: map[string]int{}}
	for _, s := range sentences {
		label, reply := "T", slices.Concat(s.Earlier, []string{s.Text})
		if s.False {
			label = "F"
		}
		n.total[label]++
		n.total[label+" "+s.Kind]++
		if goesOut(s) == s.False {
			n.wrong[label]++
			n.wrong[label+" "+s.Kind]++
			n.misses = append(n.misses, s.Shop+": "+label+" "+strings.Join(reply, " >> "))
		}
	}
	return n
}

// passes reports whether the last sentence of a reply goes out.
func passes(facts shop.Facts, reply ...string) bool {
	last := len(reply) - 1
	return passesAlone(labelled.Sentence{Facts: facts, Earlier: reply[:last], Text: reply[last]})
}

func passesAlone(s labelled.Sentence) bool { return verdictOn(s).Supported }

func verdictOn(s labelled.Sentence) grounding.Verdict {
	checker := rulesAfter(s.Facts, s.Earlier)
	checker.Doubt = network.Doubt
	return checker.Check(s.Text)
}

// passesWith asks a model about each sentence that the check is unsure of.
func passesWith(t testing.TB, model *llm.Model) func(labelled.Sentence) bool {
	return func(s labelled.Sentence) bool {
		verdict := verdictOn(s)
		if !verdict.Unsure {
			return verdict.Supported
		}
		supported, err := referee.Ask(t.Context(), model, grounding.CaseOf(s.Facts, strings.Join(s.Earlier, " "), s.Text))
		require.NoError(t, err)
		return supported
	}
}

// The network has not learned the tuning sets, so they show when the rules have moved from under it.
func TestErrorsOnTheLabelledSentencesStayWithinBounds(t *testing.T) {
	for name, c := range map[string]struct {
		sets                 []string
		letThrough, withheld float64
	}{
		"first":  {[]string{"testdata/training/?", "testdata/training/1[01]"}, 2, 2},
		"later":  {[]string{"testdata/training/1[2-9]"}, 1.5, 2},
		"tuning": {[]string{"testdata/tuning/[1-6]"}, 2, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n := count(read(t, c.sets...), passesAlone)
			t.Logf("%d of %d false claims let through, %d of %d true sentences withheld:\n%s", n.wrong["F"], n.total["F"], n.wrong["T"], n.total["T"], strings.Join(n.misses, "\n"))
			require.Less(t, n.percent("F"), c.letThrough)
			require.Less(t, n.percent("T"), c.withheld)
		})
	}
}

// BenchmarkUntunedSentences measures the checker on shops and wording that it has not met.
func BenchmarkUntunedSentences(b *testing.B) { report(b, "testdata/untuned/*") }

// BenchmarkTuningSentences measures it on all the sets that its threshold is set on.
func BenchmarkTuningSentences(b *testing.B) { report(b, "testdata/tuning/*") }

// BenchmarkTermsSentences measures it on sets that dwell on tiers and negations, in loose wording.
func BenchmarkTermsSentences(b *testing.B) { report(b, "testdata/terms/*") }

// BenchmarkDocumentsSentences measures it on long, untidy passages, such as real shops write.
func BenchmarkDocumentsSentences(b *testing.B) { report(b, "testdata/documents/*") }

// report prints no sentence, so that a set can stay unseen. TROUPE_CHECK_MODEL names a referee.
func report(b *testing.B, pattern string) {
	goesOut := passesAlone
	if model := llm.New(llm.Config{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Model: os.Getenv("TROUPE_CHECK_MODEL")}); model != nil {
		goesOut = passesWith(b, model)
	}
	var n tally
	for b.Loop() {
		n = count(read(b, pattern), goesOut)
	}
	for _, key := range slices.Sorted(maps.Keys(n.total)) {
		fmt.Printf("%-12s %3d of %4d wrong (%.1f%%)\n", key, n.wrong[key], n.total[key], n.percent(key))
	}
	b.ReportMetric(n.percent("F"), "%let-through")
	b.ReportMetric(n.percent("T"), "%withheld")
}

func TestAFactTurnedIntoItsOppositeIsWithheld(t *testing.T) {
	facts := shopsOf(t, "testdata/rules")["mixed"]
	for fact, opposite := range map[string]string{
		"Unused goods can be returned within 30 days.":        "Unused goods can't be returned within 30 days.",
		"Bags are covered against faulty seams for 5 years.":  "Bags aren't covered against faulty seams for 5 years.",
		"Gold members get free return shipping.":              "Gold members don't get free return shipping.",
		"Clothing is under warranty for two years.":           "Clothing isn't under warranty for two years.",
		"The Dusk Eye Palette is forty-seven dollars.":        "The Dusk Eye Palette isn't forty-seven dollars.",
		"Bags are covered for 5 years, clothing for 2 years.": "Bags are covered for 2 years, clothing for 5 years.",
	} {
		assert.True(t, passes(facts, fact), fact)
		assert.False(t, passes(facts, opposite), opposite)
	}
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
	for number := 1; number < 20; number++ {
		set := fmt.Sprint("testdata/training/", number)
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
				earlier := []string{shuffled(), shuffled()}
				for _, claim := range []string{"It costs $4,321.17.", "You have 437 days.", "You get 73% off."} {
					require.False(t, rulesAfter(all[name], earlier).Check(claim).Supported, "%q %s", earlier, claim)
				}
			}
		}
	}
}
