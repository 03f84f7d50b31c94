package catalog

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// feedDialect is a sheet with Google Merchant Center's columns.
var feedDialect = dialect{
	name: "Google Merchant",
	columns: map[field]string{
		fieldID: "id", fieldGroup: "itemgroupid", fieldTitle: "title structuredtitle", fieldDescription: "description structureddescription summary content",
		fieldFeatures: "producthighlight", fieldPrice: "price", fieldSalePrice: "saleprice", fieldSaleDates: "salepriceeffectivedate",
		fieldCurrency: "currency", fieldBrand: "brand", fieldCategory: "producttype", fieldURL: "link", fieldImage: "imagelink",
		fieldSize: "size", fieldColor: "color colour", fieldMaterial: "material", fieldStyle: "pattern", fieldInStock: "availability",
		fieldQuantity: "quantity", fieldStatus: sheetDialect.columns[fieldStatus] + " visibility",
		fieldPublished: sheetDialect.columns[fieldPublished], fieldHidden: sheetDialect.columns[fieldHidden],
	},
	recognises: func(has func(string) bool) bool {
		return has("id") && has("title") && has("link") && has("imagelink") && has("availability")
	},
	start: func(b *builder) assembler { return newSheet(b) },
}

// withoutNamespace drops the "g:" that some feeds keep in their column names.
func withoutNamespace(heading string) string { return strings.TrimPrefix(heading, "g:") }

// readFeed reads RSS items or Atom entries.
func readFeed(b *builder, input io.Reader, charset func(label string, input io.Reader) (io.Reader, error)) error {
	decoder := xml.NewDecoder(input)
	// Feeds written by hand or from templates have bare ampersands and HTML's entities.
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, charset
	decoder.AutoClose = []string{"br", "hr", "img"}
	b.format = feedDialect.name + " XML"
	records, products := newBinder(b, &feedDialect), newSheet(b)
	items := 0
	for {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && items == 0:
			return errors.New("this XML is not a Google Merchant feed: it has no <item> or <entry>")
		case errors.Is(err, io.EOF):
			return cmp.Or(records.lack(), products.finish())
		case err != nil:
			return err
		}
		if start, ok := token.(xml.StartElement); !ok || start.Name.Local != "item" && start.Name.Local != "entry" {
			continue
		}
		items++
		line, _ := decoder.InputPos()
		cells, err := feedItem(decoder)
		if err != nil {
			return err
		}
		r, err := records.bind(place{"line", line}, cells)
		if err != nil {
			return err
		}
		if err := products.add(r); err != nil {
			return err
		}
	}
}

// feedItem reads an item's own children, and so never the price inside <g:shipping>.
func feedItem(decoder *xml.Decoder) (pairs, error) {
	var cells pairs
	for len(cells.names) <= 1000 {
		token, err := decoder.Token()
		if err != nil {
			return cells, err
		}
		if _, ok := token.(xml.EndElement); ok {
			return cells, nil
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		text, err := elementText(decoder)
		if err != nil {
			return cells, err
		}
		name := start.Name.Local
		if name == "link" && text == "" {
			text = atomLink(start)
		}
		if strings.HasPrefix(name, "structured_") {
			// Text that a model wrote comes wrapped, beside a note that says so.
			_, text, _ = strings.Cut(text, "<content>")
			text, _, _ = strings.Cut(text, "</content>")
		}
		ours := start.Name.Space == "g" || strings.Contains(start.Name.Space, "base.google.com")
		switch old := cells.get(name); {
		case text == "":
		case old != "" && (name == "product_type" || name == "product_highlight") && len(old) < 10_000:
			cells.set(name, old+"\n"+text)
		case old == "" || ours && name != "image_link":
			cells.set(name, text)
		}
	}
	line, _ := decoder.InputPos()
	return cells, place{"line", line}.errorf("an item has over 1000 fields")
}

func atomLink(link xml.StartElement) (address string) {
	for _, attr := range link.Attr {
		if attr.Name.Local == "rel" && attr.Value != "alternate" {
			return ""
		}
		if attr.Name.Local == "href" {
			address = attr.Value
		}
	}
	return address
}

// elementText reads to the end of the open element. Markup inside it is kept, for descriptions.
func elementText(decoder *xml.Decoder) (string, error) {
	var text strings.Builder
	for depth := 1; ; {
		token, err := decoder.Token()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			depth++
			text.WriteString("<" + token.Name.Local + ">")
		case xml.EndElement:
			if depth--; depth == 0 {
				return strings.TrimSpace(text.String()), nil
			}
			text.WriteString("</" + token.Name.Local + ">")
		}
	}
}
