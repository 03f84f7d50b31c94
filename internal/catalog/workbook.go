package catalog

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook may unpack to maxUnpacked bytes. Past 32 MB, it may also be only maxPacking times
// its own size, which no real one is.
const (
	maxUnpacked = 2 << 30
	maxPacking  = 100
)

// backOffice matches the names of sheets that shoppers must not see, whatever their columns.
var backOffice = regexp.MustCompile(`(?i)\b(costs?|suppliers?|wholesale|trade|purchas\w+|drafts?|archived?|old|discontinued|internal|orders|examples?)\b`)

// readWorkbook reads the first visible sheet with a header, and all others with the same one, since
// shops keep a sheet for each range.
func readWorkbook(b *builder, data []byte) error {
	if err := checkWorkbook(data); err != nil {
		return err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{RawCellValue: true, UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return fmt.Errorf("the workbook is damaged: %w", err)
	}
	defer book.Close()
	best, failure := -1, errors.New("the workbook has no visible sheet of products")
	var header []string
	names := book.GetSheetList()
	for _, name := range names {
		if visible, err := book.GetSheetVisible(name); err != nil || !visible || len(names) > 1 && backOffice.MatchString(name) {
			continue
		}
		table := sheetRows(book, name)
		h, score, err := b.findHeading(table)
		if err != nil {
			if score > best {
				best, failure = score, fmt.Errorf("sheet %q: %w", name, err)
			}
			continue
		}
		if header != nil && !slices.Equal(header, h.layout.header) {
			b.skipped[skipSheet]++
			continue
		}
		header, b.format = h.layout.header, strings.TrimSpace(h.dialect.name+" XLSX")
		if err := readRows(b, h, asShown(book, name, h, table)); err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	if b.format == "" {
		return failure
	}
	return nil
}

// checkWorkbook trusts the sizes in the archive's directory, which archive/zip enforces.
func checkWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fmt.Errorf("the workbook is damaged: %w", err)
	}
	room := min(maxUnpacked, max(32<<20, maxPacking*uint64(len(data))))
	found := false
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return errors.New("the workbook unpacks to too much data: save it as CSV")
		}
		room -= file.UncompressedSize64
		found = found || strings.HasSuffix(file.Name, "workbook.xml")
	}
	if !found {
		return errors.New("this archive is not an XLSX workbook: unpack it, or save the sheet as XLSX or CSV")
	}
	return nil
}

// sheetRows gives cells as they are stored, before any number format.
func sheetRows(book *excelize.File, name string) rows {
	return func(yield func(row, error) bool) {
		cursor, err := book.Rows(name)
		if err != nil {
			yield(row{}, err)
			return
		}
		defer cursor.Close()
		for number := 1; cursor.Next(); number++ {
			cells, err := cursor.Columns(excelize.Options{RawCellValue: true})
			if err != nil {
				yield(row{}, place{"row", number}.errorf("%w", err))
				return
			}
			if !isEmpty(cells) && !yield(row{number, cells}, nil) {
				return
			}
		}
		if err := cursor.Error(); err != nil {
			yield(row{}, err)
		}
	}
}

// asShown settles the prices that storage leaves in doubt. A number's point is a decimal point,
// and a formula's long fraction is the amount that the sheet displays.
func asShown(book *excelize.File, name string, h heading, table rows) rows {
	return func(yield func(row, error) bool) {
		for r, err := range table {
			// Notes beside a table are not a sign of a misplaced separator here.
			r.cells = r.cells[:min(len(r.cells), len(h.layout.header))]
			for _, f := range []field{fieldPrice, fieldSalePrice, fieldCompareAt} {
				if i := h.layout.index[f]; i >= 0 && i < len(r.cells) {
					r.cells[i] = shownPrice(book, name, i+1, r.number, r.cells[i])
				}
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func shownPrice(book *excelize.File, sheet string, column, row int, stored string) string {
	if _, err := strconv.ParseFloat(stored, 64); err != nil {
		return stored
	}
	_, fraction, _ := strings.Cut(withoutFloatNoise(stored), ".")
	if _, certain := decimalMark(stored); certain && len(strings.TrimRight(fraction, "0")) <= 2 {
		return typedNumber(stored)
	}
	// These look-ups load the whole sheet, so they are kept for the rare cell that needs them.
	cell, _ := excelize.CoordinatesToCellName(column, row)
	if kind, _ := book.GetCellType(sheet, cell); kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString {
		return stored
	}
	shown, _ := book.GetCellValue(sheet, cell, excelize.Options{RawCellValue: false})
	shown = strings.ReplaceAll(strings.TrimFunc(shown, func(r rune) bool { return !isDigit(r) }), ",", "")
	if strings.Contains(shown, ".") && stored[0] != '-' {
		return typedNumber(shown)
	}
	return typedNumber(stored)
}
