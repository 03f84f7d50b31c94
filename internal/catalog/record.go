package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// field is something that a column can hold.
type field int

// Columns are handed out in this order, so a name that two fields accept goes to the earlier.
const (
	fieldID field = iota
	fieldSKU
	fieldGroup
	fieldTitle
	fieldPrice
	fieldSalePrice
	fieldCompareAt
	fieldSaleFrom
	fieldSaleUntil
	fieldCurrency
	fieldDescription
	fieldSummary
	fieldFeatures
	fieldBrand
	fieldCategory
	fieldSubcategory
	fieldTags
	fieldURL
	fieldImage
	fieldSize
	fieldColor
	fieldMaterial
	fieldStyle
	fieldInStock
	fieldQuantity
	fieldStatus
	fieldPublished
	fieldHidden
	// The rest belong to one platform each.
	fieldSaleDates
	fieldOnSale
	fieldKind
	fieldSlug
	fieldVariantImage
	fieldTracker
	fieldBackorders
	fieldVisibility
	fieldStoreView
	fieldAttributes
	fieldVariations
	fieldCount
)

// fieldNames are the fields that Options.Columns can name.
var fieldNames = [fieldCount]string{
	fieldID: "id", fieldSKU: "sku", fieldGroup: "group", fieldTitle: "title", fieldPrice: "price", fieldSalePrice: "sale_price",
	fieldCompareAt: "compare_at", fieldSaleFrom: "sale_from", fieldSaleUntil: "sale_until", fieldCurrency: "currency",
	fieldDescription: "description", fieldSummary: "summary", fieldFeatures: "features", fieldBrand: "brand",
	fieldCategory: "category", fieldSubcategory: "subcategory", fieldTags: "tags", fieldURL: "url", fieldImage: "image",
	fieldSize: "size", fieldColor: "color", fieldMaterial: "material", fieldStyle: "style", fieldInStock: "in_stock",
	fieldQuantity: "quantity", fieldStatus: "status", fieldPublished: "published", fieldHidden: "hidden",
}

// dialect is one platform's way to write products as records.
type dialect struct {
	name string
	// columns lists each field's folded names, best first, with spaces between.
	columns map[field]string
	// recognises reports whether a header is this dialect's, given a test for any of some names.
	recognises func(has func(names string) bool) bool
	start      func(*builder) assembler
}

// assembler turns one dialect's records into the builder's products.
type assembler interface {
	add(record) error
	finish() error
}

// fold drops from a name the case, spaces and punctuation in which files differ.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// layout says where each field is in the records under one header. Columns that it does not
// name, such as cost prices, are never read.
type layout struct {
	header []string
	index  [fieldCount]int
	// flags are all the columns that can keep a product from shoppers, by field.
	flags   map[field][]int
	options []optionColumns
	// currency is what the price column's heading names, as in "Price (EUR)".
	currency string
}

// optionColumns are the places of a numbered option's parts, or -1.
type optionColumns struct{ name, value, visible int }

var (
	optionColumn = regexp.MustCompile(`^(?:(?:option|attribute?)(\d+)name|(?:optionname|nomdelattribut|nombredelatributo)(\d+))$`)
	headingNote  = regexp.MustCompile(`\s*[(\[][^()]*[)\]]\s*$`)
	currencyNote = regexp.MustCompile(`^(.+?)(?:[ _-]+in)?(?:[ _-]+([A-Za-z]{3})|\s*[(\[]\s*([A-Za-z]{3}|\pS)\s*[)\]]|\s*(\pS))$`)
)

// plainHeading splits "Price (EUR)" or "price_usd" into a folded name and a currency sign.
func plainHeading(heading string) (name, sign string) {
	if match := currencyNote.FindStringSubmatch(strings.TrimSpace(heading)); match != nil {
		if sign = match[2] + match[3] + match[4]; isCurrencySign(sign) {
			return fold(match[1]), sign
		}
	}
	if note := strings.ToLower(headingNote.FindString(heading)); !unsafeNote.MatchString(note) {
		return fold(headingNote.ReplaceAllString(heading, "")), ""
	}
	return fold(heading), ""
}

// unsafeNote marks a heading such as "Price (cost)" as something other than it starts out.
var unsafeNote = regexp.MustCompile(`cost|wholesale|trade|supplier|purchase|buy|dealer|internal|cent|pence|old|was`)

func (b *builder) newLayout(d *dialect, header []string) (*layout, error) {
	l := &layout{header: slices.Clone(header), flags: map[field][]int{}}
	folded, plain, signs := make([]string, len(header)), make([]string, len(header)), make([]string, len(header))
	for i, heading := range header {
		heading = withoutNamespace(heading)
		folded[i] = fold(heading)
		plain[i], signs[i] = plainHeading(heading)
	}
	l.findOptions(folded)
	claim := func(f field, i int) {
		l.index[f], folded[i], plain[i] = i, "", ""
		l.flags[f] = append(l.flags[f], i)
	}
	for f := range fieldCount {
		l.index[f] = -1
		if column := b.columns[f]; column != "" {
			if i := slices.IndexFunc(header, func(heading string) bool { return fold(heading) == fold(column) }); i >= 0 {
				claim(f, i)
			}
		}
	}
	for f := range fieldCount {
		if _, stated := b.columns[f]; stated {
			continue
		}
		for name := range strings.FieldsSeq(d.columns[f]) {
			found := matching(folded, name)
			if len(found) == 0 {
				found = matching(plain, name)
			}
			if len(found) > 1 && f == fieldPrice {
				if found = slices.DeleteFunc(found, func(i int) bool { return !strings.EqualFold(signs[i], b.prices.currency) }); len(found) != 1 {
					return nil, fmt.Errorf("several columns could be the price: state which in the column mapping (the columns are %s)", listed(header))
				}
			}
			if len(found) > 0 {
				claim(f, found[0])
				if f != fieldStatus && f != fieldPublished && f != fieldHidden {
					break
				}
			}
		}
	}
	if i := l.index[fieldPrice]; i >= 0 {
		l.currency = signs[i]
	}
	return l, nil
}

func (l *layout) findOptions(folded []string) {
	for i, name := range folded {
		match := optionColumn.FindStringSubmatch(name)
		if match == nil || len(l.options) == 100 {
			continue
		}
		find := func(forms string) int {
			names := strings.Fields(strings.ReplaceAll(forms, "#", match[1]+match[2]))
			return slices.IndexFunc(folded, func(other string) bool { return slices.Contains(names, other) })
		}
		if value := find("option#value optionvalue# attribute#values attribute#value attribut#werte valeursdelattribut# valoresdelatributo#"); value >= 0 {
			l.options = append(l.options, optionColumns{i, value, find("attribute#visible attribut#sichtbar attribut#visible atributovisible#")})
		}
	}
}

func matching(names []string, name string) (places []int) {
	for i := range names {
		if names[i] == name {
			places = append(places, i)
		}
	}
	return places
}

// listed shows a header in an error.
func listed(header []string) string {
	return fmt.Sprintf("%.300s", strings.Join(slices.DeleteFunc(slices.Clone(header), func(s string) bool { return s == "" }), ", "))
}

func (l *layout) has(f field) bool { return l.index[f] >= 0 }

// place is where a record is in its file, such as row 12.
type place struct {
	unit   string
	number int
}

func (p place) String() string { return fmt.Sprintf("%s %d", p.unit, p.number) }

func (p place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// record is a row, a JSON object or a feed's item. Its cells last only until the next is read.
type record struct {
	*layout
	place
	cells []string
}

func (r record) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[i])
}

func (r record) get(f field) string { return r.cell(r.index[f]) }

// code reads an id, a SKU or a number, without the guards that keep spreadsheets from changing it.
func (r record) code(f field) string { return strings.Clone(unguard(r.get(f))) }

func unguard(cell string) string {
	if inner, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(cell, "'")
}

// invalid is the error for a cell that cannot be read.
func (r record) invalid(column int, cause string) error {
	return r.errorf("%q in column %q %s", fmt.Sprintf("%.60s", r.cell(column)), r.header[column], cause)
}
