package passages

import (
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// rowKeys returns the terms of the first cell of each table row, by the row's place. A row is
// known by a neighbour with the same label.
func (r *reading) rowKeys() map[int][]string {
	keys, all := map[int][]string{}, r.paragraphs
	for i, p := range all {
		alike := i > 0 && all[i-1].label == p.label || i+1 < len(all) && all[i+1].label == p.label
		if cell, _, more := strings.Cut(p.sentences[0].text, "; "); more && alike && p.label != "" {
			keys[i] = termsOf(strings.TrimPrefix(cell, p.label))
		}
	}
	return keys
}

// sortRows finds the table rows that a question names, by their first cell or else by a figure in
// their range, and the others that would then be mistaken for its answer.
func (q *quoter) sortRows() (named, others map[int]bool) {
	keys := q.reading.rowKeys()
	inside, outside := q.reading.sortBands(keys, q.asked)
	maps.DeleteFunc(keys, func(i int, _ []string) bool { return outside[i] })
	named, others = q.sortByKey(keys)
	if len(named) == 0 {
		named = inside
	}
	maps.Copy(others, outside)
	maps.Copy(others, q.otherTiers())
	return named, others
}

// sortByKey goes by first cells. A row that alone speaks to a point of the question is neither
// named nor another.
func (q *quoter) sortByKey(keys map[int][]string) (named, others map[int]bool) {
	named, others = map[int]bool{}, map[int]bool{}
	all := q.reading.paragraphs
	var told pointSet
	var namings []uint64
	for _, key := range keys {
		namings = append(namings, q.naming(key))
	}
	for i, key := range keys {
		// "Sleeping bags" does not name the row for bags, where another has both words.
		own := q.naming(key)
		if own != 0 && !slices.ContainsFunc(namings, func(other uint64) bool { return other != own && other&own == own }) {
			named[i] = true
			told |= all[i].points
		}
	}
	for i := range keys {
		others[i] = len(named) > 0 && !named[i] && all[i].points&q.points&^broadPoints&^told == 0
	}
	return named, others
}

// namesNoRow are words of first cells that tell nothing without their figure.
var namesNoRow = stemSet("order over above below")

// naming has a bit for each telling word of the question that a row's first cell has. A figure may
// be any column's, so it counts only with its word, as in "2 day".
func (q *quoter) naming(key []string) (places uint64) {
	for i, term := range key {
		at := slices.Index(q.terms, term)
		if at < 0 || isIdle(term) || broadWords[term] || askingWords[term] || namesNoRow[term] {
			continue
		}
		if !words.IsNumber(term) || i+1 < len(key) && slices.Index(q.terms[at+1:], key[i+1]) == 0 {
			places |= 1 << at
		}
	}
	return places
}
