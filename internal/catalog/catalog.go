// Package catalog reads a merchant's product export, whatever its format, into shop.Products.
package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/currency"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/shop"
)

// MaxBytes is the size of the largest file that Read takes.
const MaxBytes = 1 << 30

// Options settle what a file leaves open. The zero value suits most files.
type Options struct {
	// Currency is the ISO 4217 code of prices for which the file names none.
	Currency string
	// Columns maps our fields, such as "price", to the file's columns. An empty column name
	// leaves that field unread.
	Columns map[string]string
	// BaseURL is the shop's address. It makes links of handles and relative paths.
	BaseURL string
	// Decimal is "." or ",": the decimal mark in prices such as 1,299 that could have either.
	Decimal string
}

// Reading is what a file was read as.
type Reading struct {
	// Format names the file's kind for people, such as "Shopify CSV".
	Format string
	// Products are those on sale, in the file's order, with distinct IDs. There is at least one.
	// Variants share their Options, which must not be changed.
	Products []shop.Product
	// Skipped counts what was left out, by reason.
	Skipped map[string]int
	// NeedsAddress says that Options.BaseURL would have given the products links.
	NeedsAddress bool
}

// The keys of Reading.Skipped.
const (
	skipDraft     = "draft"
	skipHidden    = "hidden"
	skipNoPrice   = "no price"
	skipNoParent  = "no parent"
	skipSheet     = "sheet with other columns"
	skipDuplicate = "duplicate"
)

// SkippedSummary lists what was left out, as in "2 draft, 1 no price". It is empty if nothing was.
func (r Reading) SkippedSummary() string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		parts = append(parts, fmt.Sprintf("%d %s", r.Skipped[reason], reason))
	}
	return strings.Join(parts, ", ")
}

// Read recognises a catalog by its content; the name only labels errors. A file that is broken,
// ambiguous or without a product on sale is an error, which names the row and the cause.
func Read(name string, data []byte, opts Options) (reading Reading, err error) {
	defer func() {
		if err != nil {
			reading, err = Reading{}, fmt.Errorf("%s: %w", name, err)
		}
	}()
	defer refuseOnPanic(&err)
	if len(data) > MaxBytes {
		return Reading{}, fmt.Errorf("the file is larger than %d MB: split it", MaxBytes>>20)
	}
	read, err := recognise(data)
	if err != nil {
		return Reading{}, err
	}
	for {
		b, err := newBuilder(opts)
		if err != nil {
			return Reading{}, err
		}
		if err := read(b); err != nil {
			return Reading{}, err
		}
		if b.prices.doubt == nil {
			return b.finish()
		}
		// A price such as 1,299 was met. The others may show what it means, for a second reading.
		if opts.Decimal = b.prices.evidentMark(); opts.Decimal == "" {
			return Reading{}, b.prices.doubt
		}
	}
}

func recognise(data []byte) (func(*builder) error, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return func(b *builder) error { return readWorkbook(b, data) }, nil
	case bytes.HasPrefix(data, []byte("<?xml")):
		// XML names its own encoding.
		return func(b *builder) error { return readFeed(b, bytes.NewReader(data), charset.NewReaderLabel) }, nil
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is an old or password-protected Excel file: save it as XLSX or CSV, with no password")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return nil, errors.New("the file is compressed: unpack it first")
	}
	text, err := htmltext.Decode(data)
	if err != nil {
		return nil, err
	}
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		decoded := func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
		return func(b *builder) error { return readFeed(b, strings.NewReader(text), decoded) }, nil
	case jsonStart.MatchString(start):
		return func(b *builder) error { return readJSON(b, text) }, nil
	}
	return func(b *builder) error { return readDelimited(b, text) }, nil
}

func newBuilder(opts Options) (*builder, error) {
	b := &builder{converter: newConverter(), byID: map[string]*group{}, skipped: map[string]int{}, columns: map[field]string{}}
	if opts.Currency != "" {
		unit, err := currency.ParseISO(opts.Currency)
		if err != nil {
			return nil, fmt.Errorf("currency %q is not an ISO 4217 code such as USD", opts.Currency)
		}
		b.prices.currency = unit.String()
	}
	if b.prices.decimal = opts.Decimal; !slices.Contains([]string{"", ".", ","}, opts.Decimal) {
		return nil, fmt.Errorf(`the decimal mark must be "." or ",", not %q`, opts.Decimal)
	}
	if opts.BaseURL != "" {
		base, err := url.Parse(strings.TrimSuffix(opts.BaseURL, "/") + "/")
		if err != nil || !isWeb(base) {
			return nil, fmt.Errorf("the shop's address %q must start with https:// or http://", opts.BaseURL)
		}
		b.base = base
	}
	for name, column := range opts.Columns {
		f := slices.IndexFunc(fieldNames[:], func(known string) bool { return known != "" && fold(known) == fold(name) })
		if f < 0 {
			known := slices.DeleteFunc(slices.Clone(fieldNames[:]), func(name string) bool { return name == "" })
			return nil, fmt.Errorf("the column mapping names %q, which is not one of %s", name, strings.Join(known, ", "))
		}
		b.columns[field(f)] = column
	}
	return b, nil
}
