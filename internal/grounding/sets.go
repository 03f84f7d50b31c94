package grounding

import (
	"slices"
	"strings"
)

func some[S ~[]E, E any](all S, test func(E) bool) bool { return slices.ContainsFunc(all, test) }

func every[S ~[]E, E any](all S, test func(E) bool) bool {
	return !slices.ContainsFunc(all, func(e E) bool { return !test(e) })
}

// where returns the elements that pass a test, in a new slice.
func where[S ~[]E, E any](all S, test func(E) bool) (kept S) {
	for _, e := range all {
		if test(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// terms is a small set of senses. One that begins with "-" is denied: "-used" is unused.
type terms []string

func (t terms) has(sense string) bool { return slices.Contains(t, sense) }

func (t terms) hasAny(senses ...string) bool { return slices.ContainsFunc(senses, t.has) }

// with returns the set with more senses, and leaves t as it is.
func (t terms) with(senses ...string) terms {
	t = slices.Clip(t)
	for i, sense := range senses {
		if !t.has(sense) {
			t = append(slices.Grow(t, len(senses)-i), sense)
		}
	}
	return t
}

func (t terms) of(c class) terms {
	return where(t, func(sense string) bool { return classOf(sense)&c != 0 })
}

func (t terms) without(other ...string) terms {
	return where(t, func(sense string) bool { return !terms(other).has(sense) })
}

// widened adds the wider kinds of the goods and places among the senses.
func (t terms) widened() terms {
	wide := t
	for _, sense := range t {
		wide = wide.with(english().wider[sense]...)
	}
	return wide
}

func classOf(sense string) class { return english().classes[strings.TrimPrefix(sense, "-")] }

func opposite(sense string) string {
	if affirmed, ok := strings.CutPrefix(sense, "-"); ok {
		return affirmed
	}
	return "-" + sense
}
