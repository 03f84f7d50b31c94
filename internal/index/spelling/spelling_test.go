package spelling_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/index/spelling"
)

func vocabulary(words string) *spelling.Vocabulary {
	var v spelling.Vocabulary
	for word := range strings.FieldsSeq(words) {
		v.Add(word)
	}
	return &v
}

func TestALikelySlipCostsLessThanAnOddOne(t *testing.T) {
	v := vocabulary("cross crow hose host phone bone drill droll table cable")
	for typed, order := range map[string][2]string{
		"cros": {"cross", "crow"}, "hosw": {"hose", "host"}, "fone": {"phone", "bone"}, "dril": {"drill", "droll"}, "tabel": {"table", "cable"},
	} {
		costs := maps.Collect(v.Near(typed, 2.5))
		require.Contains(t, costs, order[0], typed)
		require.Less(t, costs[order[0]], costs[order[1]], typed)
	}
}

func TestNearKeepsToItsBudgetAndLeavesOutTheWordItself(t *testing.T) {
	v := vocabulary("hammer hamper hummer summer " + strings.Repeat("a", 40))
	require.Equal(t, []string{"hummer"}, slices.Collect(maps.Keys(maps.Collect(v.Near("hammer", 1)))))
	require.Empty(t, maps.Collect(v.Near(strings.Repeat("a", 39), 2)))
}

func TestAWordIsCompleted(t *testing.T) {
	require.Equal(t, []string{"galvanized"}, slices.Collect(vocabulary("galvanized gallon").Completions("galv")))
}
