package catalog

import (
	"html"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/htmltext"
)

// label cleans a short text. It copies, so that a product does not keep its whole row in memory.
func label(cell string) string {
	if cell == "" || isBlank(cell) && !strings.EqualFold(cell, "none") {
		return ""
	}
	if strings.ContainsAny(cell, ";<") {
		if text, err := htmltext.Text(cell); err == nil {
			cell = text
		}
	}
	return strings.Clone(htmltext.Squeeze(cell))
}

// isBlank reports whether a cell is a way to write that there is no value.
func isBlank(cell string) bool {
	if len(cell) > 4 {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "–", "—", "n/a", "#n/a", "null", "nan", "none", `\n`:
		return true
	}
	return false
}

// split cuts a list at any of the separators, and drops empty and repeated entries.
func split(list, separators string) []string {
	if strings.Contains(list, "&") {
		list = html.UnescapeString(list)
	}
	var entries []string
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if entry = label(entry); entry != "" && !slices.Contains(entries[max(0, len(entries)-50):], entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}
