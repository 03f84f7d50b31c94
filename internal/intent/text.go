package intent

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/words"
)

func set(list string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		members[word] = true
	}
	return members
}

var typography = strings.NewReplacer("–", "-", "≤", "<=", "≥", ">=", "¿", "", "¡", "", "`", "'")

// plain is the form of a text that the rules match: lower case, with no accents, and no
// apostrophes inside words.
func plain(text string) string {
	pieces := strings.Split(words.Fold(typography.Replace(text)), "'")
	for i := range len(pieces) - 1 {
		before, _ := utf8.DecodeLastRuneInString(pieces[i])
		if after, _ := utf8.DecodeRuneInString(pieces[i+1]); !unicode.IsLetter(before) || !unicode.IsLetter(after) {
			pieces[i] += "'"
		}
	}
	return tidy(strings.Join(pieces, ""))
}

func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

func hasWords(text string) bool {
	start, end := phrase.Word(text, 0)
	return start < end
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func allDigits(text string) bool {
	return hasDigit(text) && !strings.ContainsFunc(text, unicode.IsLetter)
}

// tokens splits plain text at spaces and trims punctuation, leaving "3/4", "12-in" and `48"` whole.
func tokens(text string) []string {
	var found []string
	for field := range strings.FieldsSeq(text) {
		if token := strings.TrimLeft(strings.TrimRight(field, ",.;:!?()[]{}*-~/&"), `,;:!?()[]{}*-~"'/&`); hasWords(token) {
			found = append(found, token)
		}
	}
	return found
}

var leadIn = phrase.New(`and/but/also/so/ok/okay/oh/well/then/now/actually/please/plus/btw/just/hm/hmm/hmmm/um/umm`)

// opens reports whether a text starts with one of the phrases, after words that only lead in.
func opens(text string, phrases *phrase.Set) bool {
	_, found := phrases.At(leadIn.Skip(text), 0)
	return found
}

// closing returns where the phrases that end a text begin, or the text's length if none does.
func closing(text string, phrases *phrase.Set) int {
	for m := range phrases.All(text) {
		if !hasWords(text[m.End:]) {
			return m.Start
		}
	}
	return len(text)
}
