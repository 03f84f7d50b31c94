// Package documents cuts a merchant's policies and manuals into passages.
package documents

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/shop"
)

// The most that Read takes: MaxBytes of file, of which maxTextBytes is text or markup.
const (
	MaxBytes     = 100 << 20
	maxTextBytes = 32 << 20
)

var errTooMuchText = fmt.Errorf("the file holds over %d MB of text: split it", maxTextBytes>>20)

// Supported reports whether Read takes a file of this name. It is false for the hidden and lock
// files that editors leave in a folder.
func Supported(name string) bool {
	base := filepath.Base(name)
	return readerFor(name) != nil && !strings.HasPrefix(base, ".") && !strings.HasPrefix(base, "~$")
}

// Read cuts a document into passages. The name's extension picks the format, and its last element
// becomes each passage's Source. A document with no text is an error.
func Read(name string, data []byte) (passages []shop.Passage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			passages, err = nil, fmt.Errorf("the file is damaged: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	read := readerFor(name)
	if read == nil {
		return nil, errors.New("policies must be Markdown, text, HTML, PDF or DOCX files")
	}
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than %d MB: split it", MaxBytes>>20)
	}
	page, err := read(data)
	if err != nil {
		return nil, err
	}
	if passages = cut(filepath.Base(name), page); len(passages) == 0 {
		return nil, errors.New("the file holds no text")
	}
	return passages, nil
}

type reader func(data []byte) (htmltext.Page, error)

func readerFor(name string) reader {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".md", ".markdown":
		return decoding(readMarkdown)
	case ".txt", ".text":
		return decoding(readText)
	case ".html", ".htm":
		return decoding(htmltext.Parse)
	case ".pdf":
		return readPDF
	case ".docx":
		return readDOCX
	}
	return nil
}

func decoding(read func(text string) (htmltext.Page, error)) reader {
	return func(data []byte) (htmltext.Page, error) {
		if len(data) > maxTextBytes {
			return htmltext.Page{}, errTooMuchText
		}
		text, err := htmltext.Decode(data)
		if err != nil {
			return htmltext.Page{}, err
		}
		// A no-break space after "#" or "-" would hide a heading or a list.
		return read(strings.ReplaceAll(text, "\u00a0", " "))
	}
}
