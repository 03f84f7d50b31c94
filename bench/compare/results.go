package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// figure is a measured number.
type figure struct {
	value float64
	unit  string
}

// String gives three significant digits, or all those before the point.
func (f figure) String() string {
	decimals := 0
	if f.value != 0 {
		decimals = min(max(2-int(math.Floor(math.Log10(math.Abs(f.value)))), 0), 3)
	}
	return strings.TrimSpace(strconv.FormatFloat(f.value, 'f', decimals, 64) + " " + f.unit)
}

// target bounds a number. The zero value asks only for a report.
type target struct {
	relation string
	bound    float64
}

func atLeast(bound float64) target { return target{"≥", bound} }
func above(bound float64) target   { return target{">", bound} }
func atMost(bound float64) target  { return target{"≤", bound} }
func below(bound float64) target   { return target{"<", bound} }

func (t target) met(v float64) bool {
	return map[string]bool{"≥": v >= t.bound, ">": v > t.bound, "≤": v <= t.bound, "<": v < t.bound}[t.relation]
}

// results are the lines of the table.
type results struct {
	row            string
	lines          [][]string
	missed, failed int
}

// ratio adds Troupe's figure beside another, and judges their ratio.
func (r *results) ratio(work string, ours figure, beside string, theirs figure, t target) {
	r.add(work, ours, beside+": "+theirs.String(), figure{ours.value / theirs.value, "×"}, t)
}

// excess is ratio for their difference.
func (r *results) excess(work string, ours figure, beside string, theirs figure, t target) {
	r.add(work, ours, beside+": "+theirs.String(), figure{ours.value - theirs.value, ours.unit}, t)
}

// alone adds a figure and judges it by itself.
func (r *results) alone(work string, ours figure, t target) { r.add(work, ours, "", ours, t) }

func (r *results) add(work string, ours figure, beside string, judged figure, t target) {
	var compared, goal, verdict string
	if beside != "" {
		compared = judged.String()
	}
	if t != (target{}) {
		goal, verdict = fmt.Sprintf("%s %g %s", t.relation, math.Round(t.bound*1000)/1000, judged.unit), "met"
		if !t.met(judged.value) {
			verdict = "**missed**"
			r.missed++
		}
	}
	r.lines = append(r.lines, []string{"`" + r.row + "`", work, ours.String(), beside, compared, goal, verdict})
}

func (r *results) fail(work string) {
	r.failed++
	r.lines = append(r.lines, []string{"`" + r.row + "`", work, "", "", "", "", "**failed**"})
}

func (r *results) print(w io.Writer) {
	fmt.Fprintf(w, "%s\n\n| Row | Work | Troupe | Beside | Compared | Target | Result |\n|---|---|---|---|---|---|---|\n", hardware())
	for _, cells := range r.lines {
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
	}
}

func (r *results) verdict() error {
	if r.missed+r.failed > 0 {
		return fmt.Errorf("targets missed: %d; rows failed: %d", r.missed, r.failed)
	}
	return nil
}

// quantile is by nearest rank, and NaN for no values.
func quantile(values []float64, q float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[max(int(math.Ceil(q*float64(len(values))))-1, 0)]
}

func median(values []float64) float64 { return quantile(values, 0.5) }
