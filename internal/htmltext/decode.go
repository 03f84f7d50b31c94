package htmltext

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text, with every line ended by "\n". The file is UTF-8, or UTF-16 with
// a byte order mark. Other encodings are refused: a wrong guess would change currency signs.
func Decode(data []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(data))
	_, err := io.Copy(&text, transform.NewReader(bytes.NewReader(data), utf.BOMOverride(encoding.UTF8Validator)))
	if err != nil {
		return "", fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8 (in Excel, as \"CSV UTF-8\" or XLSX)", strings.Count(text.String(), "\n")+1)
	}
	if before, _, found := strings.Cut(text.String(), "\x00"); found {
		return "", fmt.Errorf("line %d has a NUL character, so this is not UTF-8 text: save the file as UTF-8", strings.Count(before, "\n")+1)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n"), nil
}

// Squeeze trims text and turns each run of white space into one space.
func Squeeze(text string) string {
	if text = strings.TrimSpace(text); isSqueezed(text) {
		return text
	}
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	return strings.Join(strings.Fields(strings.Map(visible, text)), " ")
}

// isSqueezed spares most text a copy.
func isSqueezed(text string) bool {
	last := ' '
	for _, c := range text {
		if c < ' ' || c == ' ' && last == ' ' || c > '~' && (visible(c) < 0 || unicode.IsSpace(c) || c == unicode.ReplacementChar) {
			return false
		}
		last = c
	}
	return last != ' '
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// visible drops control characters, which a terminal would obey, and soft hyphens and zero-width
// spaces, which would split words in a search.
func visible(r rune) rune {
	if r == '\u00ad' || r == '\u200b' || r == '\ufeff' || unicode.IsControl(r) && !unicode.IsSpace(r) {
		return -1
	}
	return r
}
