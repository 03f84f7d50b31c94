package main

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyAMissedTargetFailsTheRun(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs float64
		target       target
		missed       bool
	}{
		"at the bound":          {2, 1, atLeast(2), false},
		"short of the bound":    {1.99, 1, atLeast(2), true},
		"level is not ahead":    {1, 1, above(1), true},
		"within a share":        {3, 4, atMost(0.75), false},
		"level is not fewer":    {1, 1, below(1), true},
		"nothing was measured":  {math.NaN(), 1, atMost(1), true},
		"a report has no bound": {1, 100, target{}, false},
	} {
		t.Run(name, func(t *testing.T) {
			var out results
			out.ratio("work", figure{c.ours, "ms"}, "peer", figure{c.theirs, "ms"}, c.target)
			var table strings.Builder
			out.print(&table)
			require.Equal(t, c.missed, out.verdict() != nil)
			require.Equal(t, c.missed, strings.Contains(table.String(), "missed"))
		})
	}
}

func TestEachFigureHasItsOwnMedian(t *testing.T) {
	round := func(rate, cpu float64) measured { return measured{rate: figure{value: rate}, cpu: figure{value: cpu}} }
	require.Equal(t, round(20, 2), medianOf([]measured{round(30, 2), round(10, 1), round(20, 3)}))
}
