package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var jsonStart = regexp.MustCompile(`^(\{\s*["}]|\[\s*[{\[\]])`)

func readJSON(b *builder, text string) error {
	objects, kind, err := jsonObjects(text)
	if err != nil {
		return err
	}
	b.format = kind
	records := newBinder(b, &sheetDialect)
	products := newSheet(b)
	shopifyRecords, fromShopify := newBinder(b, &shopifyObjects), false
	for at, object := range objects {
		if !object.IsObject() {
			return at.errorf("it is not an object with a product's fields")
		}
		if b.groups == nil {
			fromShopify = isShopifyObject(object)
		}
		if fromShopify {
			b.format, err = "Shopify "+kind, addShopifyObject(b, shopifyRecords, at, object)
		} else {
			err = addObject(products, records, at, object)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(records.lack(), products.finish())
}

// jsonObjects finds the products: an array, a list inside a wrapper, one object, or one a line.
func jsonObjects(text string) (objects iter.Seq2[place, gjson.Result], kind string, err error) {
	// The standard library's check bounds the depth, which gjson does not.
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), new(skipValue)); !errors.As(err, &syntax) {
		list := productList(gjson.Parse(text), 0)
		return func(yield func(place, gjson.Result) bool) {
			if !list.IsArray() {
				yield(place{"product", 1}, list)
				return
			}
			number := 0
			list.ForEach(func(_, object gjson.Result) bool {
				number++
				return yield(place{"product", number}, object)
			})
		}, "JSON", nil
	}
	lines := strings.Split(text, "\n")
	first := true
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := json.Unmarshal([]byte(line), new(skipValue)); err != nil && first {
			return nil, "", place{"line", 1 + strings.Count(text[:max(0, syntax.Offset-1)], "\n")}.errorf("this is not valid JSON: %w", syntax)
		} else if err != nil {
			return nil, "", place{"line", i + 1}.errorf("this is not valid JSON: %w", err)
		}
		first = false
	}
	return func(yield func(place, gjson.Result) bool) {
		for i, line := range lines {
			if strings.TrimSpace(line) != "" && !yield(place{"line", i + 1}, gjson.Parse(line)) {
				return
			}
		}
	}, "JSON Lines", nil
}

// skipValue decodes any JSON to nothing.
type skipValue struct{}

func (*skipValue) UnmarshalJSON([]byte) error { return nil }

// productList unwraps {"products": […]} and its like. An object that wraps no list is a product.
func productList(value gjson.Result, depth int) gjson.Result {
	if !value.IsObject() || depth > 3 || value.Get("price").Exists() || value.Get("variants").Exists() {
		return value
	}
	var lists []gjson.Result
	var wrapped gjson.Result
	rank := 0
	value.ForEach(func(key, inner gjson.Result) bool {
		known := slices.Index([]string{"results", "records", "data", "catalog", "items", "product", "products"}, fold(key.Str)) + 1
		if known > rank && inner.Type == gjson.JSON {
			wrapped, rank = inner, known
		} else if inner.Get("0").IsObject() {
			lists = append(lists, inner)
		}
		return true
	})
	switch {
	case rank > 0:
		return productList(wrapped, depth+1)
	case len(lists) == 1:
		return lists[0]
	}
	return value
}

// addObject adds a product, whose variants may be a list inside it.
func addObject(s *sheet, records *binder, at place, object gjson.Result) error {
	parent, variants := flatten(object)
	r, err := records.bind(at, parent)
	if err != nil {
		return err
	}
	if !variants.Get("0").IsObject() {
		return s.add(r)
	}
	id := cmp.Or(r.code(fieldGroup), r.code(fieldID), r.code(fieldSKU), slug(r.get(fieldTitle)))
	g := s.group(id, at)
	if g.skip, err = r.withheld(); err != nil || g.skip != "" {
		return err
	}
	s.describe(g, r)
	for _, object := range variants.Array() {
		own, _ := flatten(object)
		v, err := records.bind(at, own)
		if err != nil {
			return err
		}
		name := label(v.get(fieldTitle))
		if v, err = records.bind(at, inherit(own, v, r)); err != nil {
			return err
		}
		if skip, err := v.withheld(); err != nil {
			return err
		} else if skip != "" {
			continue
		}
		options := sheetOptions(v)
		if len(options) == 0 && name != g.Title {
			setShopifyOption(options, "Style", name)
		}
		if err := s.addRecord(g, v, options); err != nil {
			return err
		}
	}
	return nil
}

// inherit gives a variant its product's prices, stock and options, where it has none of its own.
func inherit(own pairs, variant, product record) pairs {
	for _, family := range [][]field{
		{fieldPrice, fieldSalePrice, fieldCompareAt, fieldSaleFrom, fieldSaleUntil}, {fieldInStock, fieldQuantity},
		{fieldCurrency}, {fieldSize}, {fieldColor}, {fieldMaterial},
	} {
		if variant.get(family[0]) != "" || family[0] == fieldInStock && variant.get(fieldQuantity) != "" {
			continue
		}
		for _, f := range family {
			if variant.get(f) == "" && product.get(f) != "" {
				own.set(product.header[product.index[f]], product.get(f))
			}
		}
	}
	return own
}

// flatten turns an object into cells, and returns its list of variants apart.
func flatten(object gjson.Result) (cells pairs, variants gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		if value.Type != gjson.JSON {
			cells.add(key.Str, cellOf(key.Str, value))
			return true
		}
		switch name := fold(key.Str); {
		case name == "variants" || name == "variations" || name == "skus":
			variants = value
		case value.IsObject() && slices.Contains([]string{"options", "attributes", "pricing", "offers", "inventory", "stock", "fields"}, name):
			value.ForEach(func(key, value gjson.Result) bool {
				if name == "options" {
					number := fmt.Sprint(len(cells.names))
					cells.add("option"+number+"name", key.Str)
					cells.add("option"+number+"value", cellOf("", value))
				} else {
					cells.add(key.Str, cellOf(key.Str, value))
				}
				return true
			})
		default:
			cells.add(key.Str, cellOf(key.Str, value))
		}
		return true
	})
	return cells, variants
}

// cellOf writes a value as a sheet would hold it: a list one entry a line, and an object as the
// amount, name or address that it wraps.
func cellOf(key string, value gjson.Result) string {
	switch {
	case value.Type == gjson.Number && strings.HasSuffix(value.Raw, ".0"):
		// Data frames write ids and counts as floats.
		return strings.TrimSuffix(value.Raw, ".0")
	case value.Type == gjson.Number && strings.ContainsAny(value.Raw, ".eE") && !strings.Contains(fold(key), "size"):
		return typedNumber(value.Raw)
	case value.Type == gjson.Number:
		return value.Raw
	case value.IsArray():
		var entries []string
		for _, entry := range value.Array() {
			if !entry.IsArray() {
				entries = append(entries, cellOf(key, entry))
			}
		}
		return strings.Join(entries, "\n")
	case value.IsObject():
		for _, name := range []string{"amount", "value", "current", "src", "url", "name", "title", "en"} {
			if inner := value.Get(name); inner.Exists() && inner.Type != gjson.JSON {
				if strings.Contains(fold(key), "categor") && value.Get("name").Type == gjson.String {
					inner = value.Get("name")
				}
				return strings.TrimSpace(cellOf(key, inner) + " " + cmp.Or(value.Get("currency").Str, value.Get("currencyCode").Str, value.Get("currency_code").Str))
			}
		}
		if strings.Contains(fold(key), "price") {
			return "{…}"
		}
		return ""
	}
	return value.String()
}
