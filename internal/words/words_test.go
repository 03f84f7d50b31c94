package words_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/words"
)

func TestWaysToWriteOneThingGiveTheSameTerms(t *testing.T) {
	for want, texts := range map[string][]string{
		"men boot":    {"Men's Boots", "mens boot", "MEN’S BOOTS"},
		"cafe creme":  {"Café Crème", "cafe\u0301 creme", "ＣＡＦＥ creme™"},
		"12 inch":     {"12in", `12"`, "12 inches", "12-in.", "12''", "12.0 in", "12 ''", `12 "`},
		"2 x 4":       {"2x4", "2 X 4", "2×4", "2 by 4", "2*4"},
		"4 ft x 8 ft": {"4'x8'", "4ftx8ft", "4 ft. x 8 ft."},
		"3 1/2 ft":    {"3-1/2 ft.", "3½'", "3 1/2 feet"},
		"0.5 liter":   {".5L", "0.50 litres"},
		"12000 btu":   {"12,000 BTU", "12000btus"},
		"gray shelv":  {"grey shelf", "Gray Shelves"},
		"dcd 771 c 2": {"DCD771C2", "dcd-771-c2"},
		"背 包":         {"背包"},
		"":            {"", " ?! ", "\xff"},
	} {
		for _, text := range texts {
			require.Equal(t, want, strings.Join(words.Terms(text), " "), text)
		}
	}
}

func TestScanTellsHowWordsAreParted(t *testing.T) {
	var gaps []words.Gap
	for _, gap := range words.Scan("Long t-shirt - red, soft. New") {
		gaps = append(gaps, gap)
	}
	require.Equal(t, []words.Gap{words.Stop, words.Space, words.Joined, words.Pause, words.Pause, words.Stop}, gaps)
}

func TestStopWordsAreKnownStemmedOrNot(t *testing.T) {
	for _, word := range append(words.Terms("does the very"), "does", "very") {
		require.True(t, words.IsStop(word), word)
	}
	for _, word := range []string{"down", "not", "tent"} {
		require.False(t, words.IsStop(word), word)
	}
}

func TestAnyTextGivesWordsThatAreNotEmpty(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("a|s|0|7|.|,|/|'|\"|*| |é|½|°|背|\xff|-|\n", "|")
	for range 5000 {
		var text strings.Builder
		for range random.IntN(10) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		require.NotContains(t, words.Terms(text.String()), "", text.String())
	}
}

func TestARunIsFoundOnlyWholeAndInOrder(t *testing.T) {
	all := words.Split("we ship to New South Wales")
	for run, want := range map[string]int{"we": 0, "south wales": 4, "new wales": -1, "wales only": -1, "whales": -1, "": -1} {
		require.Equal(t, want, words.IndexRun(all, words.Split(run)), run)
	}
}

func TestCurrenciesAreKnownBySignNameOrCode(t *testing.T) {
	for text, want := range map[string]string{
		"$5, 6 € or ₦700":            "¤5, 6 ¤ or ¤700",
		"40 dollars, 50USD, usd 60":  "40 ¤, 50¤, ¤ 60",
		"(KES 400) or R 65":          "(¤ 400) or ¤ 65",
		"TOP 10 tyres in 195/65R15":  "TOP 10 tyres in 195/65R15",
		"euro 42, try 2, FOR 3, 50¢": "euro 42, try 2, FOR 3, 50¢",
	} {
		require.Equal(t, want, words.ReplaceCurrencies(text, "¤"))
	}
}
