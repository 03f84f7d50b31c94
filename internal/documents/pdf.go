package documents

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/troupe/troupe/internal/htmltext"
)

// What one PDF may take.
const (
	maxPages       = 2000
	maxPDFTime     = 5 * time.Minute
	maxMemoryPages = 8192 // of 64 KB
)

// Compiling PDFium takes seconds, about as long as interpreting it takes for this many pages. So
// a process interprets its first few pages, and compiles once there are more.
const interpretedPages = 15

var (
	pagesMet     atomic.Int64
	errManyPages = errors.New("too many pages to interpret")
	interpreter  = wazero.NewRuntimeConfigInterpreter().WithCompilationCache(wazero.NewCompilationCache())
	compiler     = wazero.NewRuntimeConfig().WithCompilationCache(wazero.NewCompilationCache())
)

func readPDF(data []byte) (htmltext.Page, error) {
	var pages [][]span
	err := errManyPages
	if pagesMet.Load() < interpretedPages {
		pages, err = runPDFium(interpreter, data, func(count int) bool { return pagesMet.Add(int64(count)) <= interpretedPages })
	}
	if errors.Is(err, errManyPages) {
		pages, err = runPDFium(compiler, data, func(int) bool { return true })
	}
	if err != nil {
		return htmltext.Page{}, err
	}
	spans := withoutMargins(pages)
	if len(spans) == 0 {
		return htmltext.Page{}, errors.New("the PDF holds no text, as in a scan: run text recognition (OCR) on it, or load the original")
	}
	blocks, err := layOut(spans)
	return htmltext.Page{Blocks: blocks}, err
}

// runPDFium runs PDFium as WebAssembly, which gives it no files and bounds its memory and time.
func runPDFium(runtime wazero.RuntimeConfig, data []byte, takes func(pages int) bool) ([][]span, error) {
	ctx, cancel := context.WithTimeout(context.Background(), maxPDFTime)
	defer cancel()
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: runtime.WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxMemoryPages).WithCloseOnContextDone(true),
	})
	if err != nil {
		return nil, fmt.Errorf("start the PDF reader: %w", err)
	}
	defer pool.Close()
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("start the PDF reader: %w", err)
	}
	defer engine.Close()
	pages, err := pdfPages(engine, data, takes)
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the PDF took over %v to read: split it", maxPDFTime)
	}
	return pages, err
}

func pdfPages(engine pdfium.Pdfium, data []byte, takes func(pages int) bool) ([][]span, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return nil, errors.New("the PDF is encrypted: save a copy with no password")
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged, or is not a PDF (%w)", err)
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if count.PageCount > maxPages {
		return nil, fmt.Errorf("the PDF has over %d pages: split it", maxPages)
	}
	if !takes(count.PageCount) {
		return nil, errManyPages
	}
	pages, size := make([][]span, count.PageCount), 0
	for i := range pages {
		text, err := engine.GetPageTextStructured(&requests.GetPageTextStructured{
			Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}},
			Mode: requests.GetPageTextStructuredModeChars, CollectFontInformation: true,
		})
		if err != nil {
			return nil, fmt.Errorf("page %d is damaged: %w", i+1, err)
		}
		if size += len(text.Chars); size > maxTextBytes {
			return nil, errTooMuchText
		}
		pages[i] = spansOf(text.Chars, i)
	}
	return pages, nil
}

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
