package passages

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words/measure"
)

// bandWords head a column of ranges that rates go by, wherever it stands in a table.
var bandWords = stemSet("order total subtotal value spend basket cart weight")

// bandOf returns the range of totals or weights that a table's row is for, and the row's other figures.
func bandOf(row string) (band measure.Span, rates []measure.Span) {
	for n, cell := range strings.Split(row, "; ") {
		heading, value, _ := strings.Cut(cell, ": ")
		span, ok := measure.ParseSpan(value)
		if _, unit, headed := strings.Cut(heading, "("); !ok && headed { // "Weight (kg): 2-5"
			span, ok = measure.ParseSpan(value + " " + unit)
		}
		goesBy := n == 0 || slices.ContainsFunc(termsOf(heading), func(term string) bool { return bandWords[term] })
		if ok && goesBy && span.IsRange() && !band.IsRange() {
			band = span
		} else {
			rates = append(rates, measure.Spans(value)...)
		}
	}
	return band, rates
}

// sortBands finds the rows whose range holds a figure of a question, and those whose range does
// not. Both are empty if no row's does.
func (r *reading) sortBands(rows map[int][]string, asked string) (inside, outside map[int]bool) {
	figures := measure.Spans(asked)
	if len(figures) == 0 {
		return nil, nil
	}
	bands := map[int]measure.Span{}
	for i := range rows {
		band, rates := bandOf(r.paragraphs[i].sentences[0].text)
		// "Is it $38?" asks after a rate, and gives no total.
		figures = slices.DeleteFunc(figures, func(figure measure.Span) bool { return slices.Contains(rates, figure) })
		bands[i] = band
	}
	inside, outside = map[int]bool{}, map[int]bool{}
	for i, band := range bands {
		if slices.ContainsFunc(figures, band.Overlaps) {
			inside[i] = true
		} else if slices.ContainsFunc(figures, band.Compares) {
			outside[i] = true
		}
	}
	if len(inside) == 0 {
		return nil, nil
	}
	return inside, outside
}
