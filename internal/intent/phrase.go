package intent

import (
	"regexp"
	"strings"

	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
)

// alternatives joins patterns that are written one or several to a line.
func alternatives(patterns string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(patterns)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return "(?:" + strings.Join(lines, "|") + ")"
}

// anywhere matches any of the patterns as whole words.
func anywhere(patterns string) func() *regexp.Regexp {
	return pattern.Lazy(`\b` + alternatives(patterns) + `\b`)
}

// opening matches any of the patterns at the start of a text, after words that only lead in.
func opening(patterns string) func() *regexp.Regexp {
	return pattern.Lazy(`^\W*(?:(?:and|but|also|so|ok|okay|oh|well|then|now|actually|please|plus|btw|just|hmm+|um+)\W+)*` + alternatives(patterns) + `\b`)
}

// whole matches a text that is nothing but the patterns.
func whole(patterns string) func() *regexp.Regexp {
	return pattern.Lazy(`^\W*(?:` + alternatives(patterns) + `\b\W*)+$`)
}

func set(list string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		members[word] = true
	}
	return members
}

var (
	innerApostrophe = pattern.Lazy(`(\pL)['’‘´\x60](\pL)`)
	typography      = strings.NewReplacer("–", "-", "—", " - ", "“", `"`, "”", `"`, "’", "'", "≤", "<=", "≥", ">=", "¿", "", "¡", "")
)

// plain is the form of a text that the rules match: lower case, with no accents or apostrophes.
func plain(text string) string {
	text = typography.Replace(innerApostrophe().ReplaceAllString(text, "$1$2"))
	return strings.Join(strings.Fields(words.Fold(text)), " ")
}

// tokens splits plain text at spaces and trims punctuation, leaving "3/4", "12-in" and `48"` whole.
func tokens(text string) []string {
	var found []string
	for field := range strings.FieldsSeq(text) {
		if token := strings.TrimLeft(strings.TrimRight(field, ",.;:!?()[]{}*-~/&"), `,;:!?()[]{}*-~"'/&`); len(words.Split(token)) > 0 {
			found = append(found, token)
		}
	}
	return found
}

// cut removes every match from the text, and reports whether there was one.
func cut(text *string, cue func() *regexp.Regexp) bool {
	before := *text
	*text = cue().ReplaceAllString(before, " ")
	return *text != before
}
