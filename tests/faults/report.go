//go:build unix

package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	clock = "15:04:05.000"
	// examples is how many turns of each kind of trouble are shown.
	examples = 8
)

func report(out io.Writer, e evidence, v *verdict) {
	resets := 0
	for _, h := range v.histories {
		resets += h.Resets
	}
	fmt.Fprintf(out, "\n%d turns in %d conversations took %.0f s, with %d faults, %d journal records and %d model calls.\n",
		len(v.histories), len(e.conversations), e.took.Seconds(), len(e.faults), len(e.records), len(e.calls))
	fmt.Fprintf(out, "Streams were reset %d times. Calls held up by a fault until their task was recorded: %d.\n\n", resets, v.echoes)
	reportTimes(out, e.faults, v.histories)
	fmt.Fprintln(out)
	for _, p := range promises {
		list(out, string(p), v.violations[p])
	}
	list(out, "completed with a notice", v.simpler)
}

func list(out io.Writer, title string, lines []string) {
	fmt.Fprintf(out, "%s: %d\n", title, len(lines))
	shown := min(len(lines), examples)
	for i := range shown {
		fmt.Fprintf(out, "    %.400s\n", lines[i*len(lines)/shown])
	}
}

// times are what was measured under one kind of fault.
type times struct {
	faults           int
	takeovers, turns []time.Duration
}

func reportTimes(out io.Writer, faults []fault, histories []*history) {
	byKind := map[string]times{}
	for _, f := range faults {
		t := byKind[f.target+", "+f.harm]
		t.faults++
		for _, h := range histories {
			if took, ok := h.takeover(f); ok {
				t.takeovers = append(t.takeovers, took)
			}
			// The time of a hurried turn says when its shopper came back for it.
			if h.Done && h.manner != hurries && h.sent.Before(f.ended) && h.sent.Add(h.took).After(f.began) {
				t.turns = append(t.turns, h.took)
			}
		}
		byKind[f.target+", "+f.harm] = t
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "fault\ttimes\ttakeovers\tp50\tworst\tturns\tp50\tworst")
	for _, name := range slices.Sorted(maps.Keys(byKind)) {
		t := byKind[name]
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", name, t.faults, summary(t.takeovers), summary(t.turns))
	}
	table.Flush()
}

func summary(all []time.Duration) string {
	if len(all) == 0 {
		return "-\t-\t-"
	}
	slices.Sort(all)
	return fmt.Sprintf("%d\t%.1f s\t%.1f s", len(all), all[len(all)/2].Seconds(), all[len(all)-1].Seconds())
}

// takeover is the time from a fault until the work that it caught began again: until the turn's
// next epoch was stored, or until the model was called again for the agent's task.
func (h *history) takeover(f fault) (time.Duration, bool) {
	var starts []time.Time
	switch f.target {
	case aSupervisor:
		for _, e := range h.events(protocol.TurnStarted) {
			starts = append(starts, e.stored)
		}
	case anAgent:
		for _, c := range h.calls {
			if strings.HasPrefix(f.victim, c.Agent+"-") {
				starts = append(starts, c.at)
			}
		}
	}
	next := slices.IndexFunc(starts, f.began.Before)
	if next < 1 || starts[next].After(f.over) {
		return 0, false
	}
	return starts[next].Sub(f.began), true
}
