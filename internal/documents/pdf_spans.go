package documents

import (
	"strings"

	"github.com/klippa-app/go-pdfium/responses"

	"github.com/troupe/troupe/internal/htmltext"
)

// span is a run of words on one line with no wide gap. Positions are in points, and y runs upwards.
type span struct {
	text           string
	page           int
	left, right, y float64
	size           float64
	bold           bool
}

// spansOf keeps the characters in the order in which the file draws them, which is the order of
// reading in what word processors and browsers write.
func spansOf(chars []*responses.GetPageTextStructuredChar, page int) []span {
	var spans []span
	var current span
	var text strings.Builder
	end := func() {
		if current.text = htmltext.Squeeze(pdfCharacters.Replace(text.String())); current.text != "" {
			spans = append(spans, current)
		}
		text.Reset()
	}
	for _, char := range chars {
		box, font := char.PointPosition, char.FontInformation
		if strings.TrimSpace(char.Text) == "" || font == nil {
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			continue
		}
		size := font.RenderedSize
		if size < 2 {
			continue // too small to be meant for a reader
		}
		marker := text.Len() < 8 && listItem.MatchString(pdfCharacters.Replace(strings.TrimSpace(text.String()))+" ")
		newLine := box.Top < current.y-0.35*size || box.Bottom > current.y+1.1*max(size, current.size) || box.Right < current.right-2*size
		if text.Len() > 0 && (newLine || box.Left-current.right > 0.9*size && !marker) {
			end()
		}
		bold := font.Weight >= 600 && font.Name == "" || boldFont.MatchString(font.Name)
		switch {
		case text.Len() == 0:
			current = span{page: page, left: box.Left, y: box.Bottom, size: size, bold: bold}
		case marker:
			current.size, current.bold, current.y = size, bold, box.Bottom
		case size < 0.9*current.size && box.Bottom > current.y+0.2*current.size && isDigit(char.Text):
			text.WriteByte('^') // a footnote's number is not part of the figure before it
		case isWord(char.Text):
			current.bold = current.bold && bold
		}
		if onBaseline(char.Text) && size >= 0.9*current.size {
			current.y, current.size = box.Bottom, size
		}
		current.right = box.Right
		text.WriteString(char.Text)
	}
	end()
	return spans
}

// pdfCharacters undoes ligatures, symbol-font bullets and PDFium's mark for a hyphen at a line's end.
var pdfCharacters = strings.NewReplacer("ﬁ", "fi", "ﬂ", "fl", "ﬀ", "ff", "ﬃ", "ffi", "ﬄ", "ffl",
	"\uf0b7", "•", "\uf0a7", "•", "\uf0d8", "•", "\uf0fc", "•", "\x02", "-", "\ufffe", "-", "\x00", "")

func isDigit(char string) bool { return strings.ContainsAny(char, "0123456789") }

func isWord(char string) bool { return isDigit(char) || strings.ToLower(char) != strings.ToUpper(char) }

func onBaseline(char string) bool { return isWord(char) && !strings.ContainsAny(char, "gjpqyQJç") }
