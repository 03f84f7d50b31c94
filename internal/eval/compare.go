package eval

import (
	"fmt"
	"math"
)

// Comparison sets a run beside its baseline, case by case.
type Comparison struct {
	Baseline Results
	Changes  []Change
	// Better, Worse and Same count the cases that both runs scored, and Unmatched the others.
	Better, Worse, Same, Unmatched int
}

// Change is a case whose share of passes differs from the baseline's.
type Change struct {
	Before, After Result
	Worse         bool
	// Detail says which rates moved.
	Detail string
}

// Compare matches cases by name. A case that got worse in either kind of check is worse.
func Compare(baseline, results Results) *Comparison {
	c := &Comparison{Baseline: baseline, Unmatched: len(baseline.Cases) + len(results.Cases)}
	earlier := map[string]Result{}
	for _, result := range baseline.Cases {
		earlier[result.Name] = result
	}
	for _, result := range results.Cases {
		before, found := earlier[result.Name]
		change, scored := compareCase(before, result)
		if found {
			c.Unmatched--
		}
		switch {
		case !scored:
			continue
		case change.Detail == "":
			c.Same++
		case change.Worse:
			c.Worse, c.Changes = c.Worse+1, append(c.Changes, change)
		default:
			c.Better, c.Changes = c.Better+1, append(c.Changes, change)
		}
		c.Unmatched--
	}
	return c
}

func compareCase(before, after Result) (change Change, scored bool) {
	change = Change{Before: before, After: after}
	for _, k := range kinds {
		var was, is Rate
		was.add(before, k)
		is.add(after, k)
		if was.Scored() == 0 || is.Scored() == 0 {
			continue
		}
		if scored = true; is.share() != was.share() {
			change.Worse = change.Worse || is.share() < was.share()
			change.Detail += fmt.Sprintf("%s: %d of %d, from %d of %d. ", k, is.Passed, is.Scored(), was.Passed, was.Scored())
		}
	}
	return change, scored
}

// chance is the two-sided sign test: how often two equally good runs would split at least so unevenly.
func (c Comparison) chance() float64 {
	n := c.Better + c.Worse
	logFactorial := func(k int) float64 { value, _ := math.Lgamma(float64(k + 1)); return value }
	tail := 0.0
	for k := range min(c.Better, c.Worse) + 1 {
		tail += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return min(1, 2*tail)
}

// Tally says in a line how the runs compare.
func (c Comparison) Tally() string {
	return fmt.Sprintf("%d better, %d worse, %d the same, %d not scored in both (sign test: p = %.2g)", c.Better, c.Worse, c.Same, c.Unmatched, c.chance())
}
