package catalog

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// headerSearchRows is how far down a header may be, below titles and notes.
const headerSearchRows = 50

// maxColumns is the width of a spreadsheet.
const maxColumns = 16384

// row is a line of a table, numbered as a spreadsheet shows it.
type row struct {
	number int
	cells  []string
}

// rows can be ranged over more than once. A row's cells last only until the next.
type rows = iter.Seq2[row, error]

// heading is a table's header, and what it shows the table to be.
type heading struct {
	dialect *dialect
	layout  *layout
	number  int
}

// dialectOf picks the platform whose header this is, or else a shop's own sheet.
func dialectOf(header []string) *dialect {
	names := map[string]bool{}
	for _, name := range header {
		names[fold(withoutNamespace(name))] = true
	}
	has := func(anyOf string) bool {
		return slices.ContainsFunc(strings.Fields(anyOf), func(name string) bool { return names[name] })
	}
	for _, d := range []*dialect{&shopifyDialect, &wooDialect, &magentoDialect, &feedDialect} {
		if d.recognises(has) {
			return d
		}
	}
	return &sheetDialect
}

// lacks names what a header needs and does not have, or is empty.
func (b *builder) lacks(l *layout) string {
	for f := range fieldCount {
		if b.columns[f] != "" && !l.has(f) {
			return fmt.Sprintf("there is no column %q, which the mapping names", b.columns[f])
		}
	}
	switch {
	case !l.has(fieldTitle):
		return "no column is known as the title: name it in the column mapping"
	case !l.has(fieldPrice) && !l.has(fieldSalePrice):
		return "no column is known as the price: name it in the column mapping"
	}
	return ""
}

// findHeading looks for the first row that names a title and a price. Its error tells of the
// row that came closest, and score says how close.
func (b *builder) findHeading(table rows) (h heading, score int, err error) {
	err = errors.New("the file holds no products")
	seen := 0
	for r, readErr := range table {
		if seen++; readErr != nil || seen > headerSearchRows {
			if score == 0 && readErr != nil {
				err = readErr
			}
			break
		}
		at := place{"row", r.number}
		if len(r.cells) > maxColumns {
			return h, score, at.errorf("there are more than %d columns", maxColumns)
		}
		d := dialectOf(r.cells)
		l, layoutErr := b.newLayout(d, r.cells)
		if layoutErr != nil {
			return h, int(fieldCount) * maxColumns, at.errorf("%w", layoutErr)
		}
		lack := b.lacks(l)
		if lack == "" {
			return heading{d, l, r.number}, 0, nil
		}
		if closeness := len(l.flags)*maxColumns + len(r.cells); closeness > score {
			score, err = closeness, at.errorf("%s (the columns are %s)", lack, listed(r.cells))
		}
	}
	return h, score, err
}

func readRows(b *builder, h heading, table rows) error {
	products := h.dialect.start(b)
	header := h.layout.header
	for r, err := range table {
		if err != nil {
			return err
		}
		if r.number <= h.number || slices.Equal(r.cells, header) {
			continue
		}
		rec := record{h.layout, place{"row", r.number}, r.cells}
		if len(r.cells) > len(header) && (!isEmpty(r.cells[len(header):]) || rec.hasSplitPrice()) {
			return rec.errorf("it has %d cells and the header has %d: put quotes around text or prices that hold the separator", len(r.cells), len(header))
		}
		if rec.isFurniture() || r.number == h.number+1 && rec.isUnits() {
			continue
		}
		if err := products.add(rec); err != nil {
			return err
		}
	}
	return products.finish()
}

var splitPrice = regexp.MustCompile(`^\D{0,4}\d{1,3},(\d{3}(\.\d\d)?|\d\d)\D{0,4}$`)

// hasSplitPrice reports whether the price and the cell after it may be the halves
// of an unquoted 1,299.00.
func (r record) hasSplitPrice() bool {
	i := r.index[fieldPrice]
	return i >= 0 && splitPrice.MatchString(r.cell(i)+","+r.cell(i+1)) && r.cell(len(r.header)-1) != ""
}

// isFurniture reports whether a row is a total, or a note or a subheading in a cell by itself.
func (r record) isFurniture() bool {
	first := slices.IndexFunc(r.cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	if first < 0 || isEmpty(r.cells[first+1:]) && first != r.index[fieldPrice] && first != r.index[fieldTitle] {
		return true
	}
	switch strings.ToLower(strings.TrimSuffix(r.cell(first), ":")) {
	case "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt":
		return !slices.ContainsFunc(r.cells[first+1:], func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLower) })
	}
	return false
}

// isUnits reports whether a row gives the columns' units, such as "EUR" or "kg", and no product.
func (r record) isUnits() bool {
	return r.get(fieldTitle) == "" && r.get(fieldPrice) != "" && !strings.ContainsFunc(r.get(fieldPrice), isDigit)
}

func isEmpty(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// readDelimited cuts text at the first separator that gives a header.
func readDelimited(b *builder, text string) error {
	best, failure := -1, error(nil)
	for _, separator := range ",;\t|" {
		table := delimitedRows(text, separator)
		h, score, err := b.findHeading(table)
		if err == nil {
			if b.format = strings.TrimSpace(h.dialect.name + " CSV"); separator == '\t' {
				b.format = strings.TrimSpace(h.dialect.name + " TSV")
			}
			if !strings.HasSuffix(text, "\n") {
				table = uncut(table, h)
			}
			return readRows(b, h, table)
		}
		if score > best {
			best, failure = score, err
		}
	}
	return failure
}

// uncut refuses a table in which the last row alone is short: its download was cut off.
func uncut(table rows, h heading) rows {
	return func(yield func(row, error) bool) {
		var full, short, last, lastShort int
		for r, err := range table {
			switch last = r.number; {
			case r.number <= h.number:
			case len(r.cells) >= len(h.layout.header):
				full++
			case len(r.cells) > 1:
				short, lastShort = short+1, r.number
			}
			if !yield(r, err) {
				return
			}
		}
		if full > 2 && short == 1 && lastShort == last {
			yield(row{}, place{"row", last}.errorf("the file ends in the middle of this row: export it again"))
		}
	}
}

// delimitedRows reads CSV. A line whose quotes break the rules, as in 12" Pan, is read by itself
// and leniently, so that a stray quote can never swallow the rows below it.
func delimitedRows(text string, separator rune) rows {
	return func(yield func(row, error) bool) {
		rest, number := text, 0
		reader := newCSVReader(rest, separator)
		for {
			start := int(reader.InputOffset())
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			unread := strings.TrimLeft(rest[start:], "\n")
			number += 1 + len(rest[start:]) - len(unread)
			if err != nil {
				var line string
				line, rest, _ = strings.Cut(unread, "\n")
				if cells, err = lenientLine(line, separator); err != nil {
					yield(row{}, place{"row", number}.errorf("%w", err))
					return
				}
				reader = newCSVReader(rest, separator)
			}
			if !isEmpty(cells) && !yield(row{number, cells}, nil) {
				return
			}
		}
	}
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

func lenientLine(line string, separator rune) ([]string, error) {
	// The added cell comes out by itself only if every quote before it was closed.
	reader := newCSVReader(line+string(separator)+"end", separator)
	reader.LazyQuotes = true
	cells, err := reader.Read()
	switch {
	case err == nil && cells[len(cells)-1] == "end":
		return cells[:len(cells)-1], nil
	case separator == '\t' && strings.Count(line, `"`)%2 == 0:
		// Feeds do not quote, so a title may start with a quoted word.
		return strings.Split(line, "\t"), nil
	}
	return nil, errors.New(`a quote (") is not closed, or one inside a quoted cell is not doubled`)
}
