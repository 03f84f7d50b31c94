package htmltext

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text, with every line ended by "\n". The file is UTF-8, or UTF-16 with
// a byte order mark. Other encodings are refused: a wrong guess would change currency signs.
func Decode(data []byte) (string, error) {
	var text strings.Builder
	text.Grow(len(data))
	_, err := io.Copy(&text, transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(encoding.UTF8Validator)))
	if err != nil {
		return "", fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", strings.Count(text.String(), "\n")+1)
	}
	if strings.Contains(text.String(), "\x00") {
		return "", fmt.Errorf("the file is not UTF-8 text: save it as UTF-8")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n"), nil
}

// Squeeze trims text and turns each run of white space into one space.
func Squeeze(text string) string {
	return strings.Join(strings.Fields(invisible.Replace(text)), " ")
}

// invisible drops soft hyphens and zero-width spaces, which would split words in a search.
var invisible = strings.NewReplacer("\u00ad", "", "\u200b", "", "\ufeff", "")
