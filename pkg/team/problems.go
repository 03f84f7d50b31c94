package team

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
)

// path leads to a value in a team, by keys and indexes.
type path []string

func (p path) at(steps ...any) path {
	p = slices.Clip(p)
	for _, step := range steps {
		p = append(p, fmt.Sprint(step))
	}
	return p
}

// problem is something wrong with a team, and how to mend it.
type problem struct {
	path path
	text string
}

func (p problem) Error() string {
	if len(p.path) == 0 {
		return p.text
	}
	return strings.Join(p.path, ".") + ": " + p.text
}

type problems []problem

// maxProblems bounds the faults that are reported of one team.
const maxProblems = 20

func (ps *problems) add(at path, format string, args ...any) {
	if len(*ps) < maxProblems {
		*ps = append(*ps, problem{at, fmt.Sprintf(format, args...)})
	}
}

// among reports a name that is not one of those known, with the likeliest mend.
func (ps *problems) among(at path, what, name string, known []string) bool {
	if slices.Contains(known, name) {
		return true
	} else if len(*ps) == maxProblems {
		return false
	}
	const alike, listed = 0.6, 20
	near, _ := edlib.FuzzySearchThreshold(strings.ToLower(name[:min(len(name), 100)]), known, alike, edlib.OSADamerauLevenshtein)
	switch {
	case near != "":
		ps.add(at, "there is no %s %.100q; did you mean %s?", what, name, near)
	case len(known) == 0:
		ps.add(at, "there is no %s %.100q; add it first", what, name)
	default:
		ps.add(at, "there is no %s %.100q; use one of: %s", what, name, strings.Join(known[:min(len(known), listed)], ", "))
	}
	return false
}
