//go:build unix

package rig

import (
	"strings"
	"testing"
)

// shownLines is how much of the end of each log a failed test prints.
const shownLines = 30

// ForTest returns a rig in a temporary folder. It is closed with the test, and if that has failed,
// the end of each process's log is printed.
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
			lines := strings.SplitAfter(p.Log(), "\n")
			t.Logf("%s:\n%s", p.Name, strings.Join(lines[max(0, len(lines)-shownLines):], ""))
		}
	})
	return r
}
