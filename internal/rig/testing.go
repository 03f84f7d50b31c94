//go:build unix

package rig

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// shownLines is how much of each log a failed test prints, routine lines aside.
const shownLines = 30

var routine = regexp.MustCompile(`level=(INFO|DEBUG)|\[INF\]|Healthcheck failed`)

// ForTest returns a rig in a temporary folder. It is closed with the test, and if that has failed,
// each process's last warnings are printed.
func ForTest(t testing.TB, cfg Config) *Rig {
	t.Helper()
	cfg.Dir = t.TempDir()
	r, err := New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.Close()
		if !t.Failed() {
			return
		}
		for _, p := range r.processes {
			lines := slices.DeleteFunc(strings.SplitAfter(p.Log(), "\n"), routine.MatchString)
			t.Logf("%s:\n%s", p.Name, strings.Join(lines[max(0, len(lines)-shownLines):], ""))
		}
	})
	return r
}
