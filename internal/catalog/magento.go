package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var magentoDialect = dialect{
	name: "Magento",
	columns: map[field]string{
		fieldSKU: "sku", fieldKind: "producttype type", fieldStoreView: "storeviewcode store", fieldTitle: "name",
		fieldDescription: "description", fieldSummary: "shortdescription", fieldCategory: "categories category",
		fieldStatus: "productonline status", fieldVisibility: "visibility", fieldPrice: "price", fieldSalePrice: "specialprice",
		fieldSaleFrom: "specialpricefromdate specialfromdate", fieldSaleUntil: "specialpricetodate specialtodate",
		fieldSlug: "urlkey", fieldImage: "baseimage image", fieldAttributes: "additionalattributes", fieldVariations: "configurablevariations",
		fieldInStock: "isinstock", fieldQuantity: "qty", fieldBrand: "manufacturer brand", fieldSize: "size", fieldColor: "color",
	},
	recognises: func(has func(string) bool) bool {
		return has("sku") && has("attributesetcode attributeset productonline configurablevariations storeviewcode")
	},
	start: func(b *builder) assembler { return &magento{builder: b, items: map[string]*magentoItem{}} },
}

// magento makes each configurable product of the simple ones that it lists. Those are sold at
// their own prices, and are not products by themselves.
type magento struct {
	*builder
	items map[string]*magentoItem
	order []*magentoItem
	// views are the rows of single store views that came with no default row before them.
	views []record
}

type magentoItem struct {
	*group
	offer      offer
	variations string
	disabled   bool
	isVariant  bool
}

func (m *magento) add(r record) error {
	sku := r.code(fieldSKU)
	if sku == "" || m.items[sku] != nil {
		return nil
	}
	if view := r.get(fieldStoreView); view != "" && view != "admin" {
		r.cells = slices.Clone(r.cells)
		m.views = append(m.views, r)
		return nil
	}
	return m.addItem(sku, r)
}

func (m *magento) addItem(sku string, r record) (err error) {
	item := &magentoItem{group: m.group(sku, r.place), variations: strings.Clone(r.get(fieldVariations))}
	m.items[sku], m.order = item, append(m.order, item)
	if item.skip = skipHidden; r.get(fieldStatus) != "2" {
		if item.skip, err = r.withheld(); err != nil {
			return err
		}
	}
	if item.disabled = item.skip != ""; item.disabled {
		return nil
	}
	if item.offer, err = m.offer(r, false); err != nil {
		return err
	}
	// The price of a bundle or a group depends on what the shopper picks.
	kind := strings.ToLower(r.get(fieldKind))
	item.offer.priced = item.offer.priced && kind != "bundle" && kind != "grouped" && kind != "configurable"
	if item.offer.InStock, err = sheetStock(r); err != nil {
		return err
	}
	// A configurable product keeps no count of its own.
	item.offer.InStock = item.offer.InStock || kind == "configurable" && r.get(fieldInStock) == ""
	item.offer.Image = m.image(r.get(fieldImage))
	if visibility := fold(r.get(fieldVisibility)); visibility == "1" || visibility == "notvisibleindividually" {
		item.skip = skipHidden
		return nil
	}
	m.describeItem(item, r)
	return nil
}

func (m *magento) image(path string) string {
	if path == "" || path == "no_selection" {
		return ""
	}
	if !strings.Contains(path, "//") {
		path = "media/catalog/product/" + strings.TrimPrefix(path, "/")
	}
	return m.link(path)
}

// shownAttributes are those that shops show. The column also holds costs and suppliers.
var shownAttributes = strings.Fields("material pattern climate activity gender style style_general style_bags style_bottom " +
	"features features_bags strap_bags sleeve collar fit format")

func (m *magento) describeItem(item *magentoItem, r record) {
	item.Categories = []string{}
	for _, path := range split(r.get(fieldCategory), ",\n") {
		if path != "Default Category" {
			item.Categories = append(item.Categories, strings.ReplaceAll(strings.TrimPrefix(path, "Default Category/"), "/", " > "))
		}
	}
	m.describe(item.group, r)
	item.Image, item.URL = item.offer.Image, m.page("", cmp.Or(r.get(fieldSlug), slug(item.Title)), ".html")
	item.offer.Options = sheetOptions(r)
	attributes := magentoPairs(r.get(fieldAttributes))
	for i, name := range attributes.names {
		switch value := attributes.cells[i]; {
		case name == "manufacturer" || name == "brand":
			item.Brand = cmp.Or(item.Brand, label(value))
		case (name == "size" || name == "color") && value != "":
			item.offer.Options[name] = label(value)
		case slices.Contains(shownAttributes, name):
			item.Tags = append(item.Tags, split(strings.ReplaceAll(value, `"`, ""), "|")...)
		}
	}
}

var attributeCode = regexp.MustCompile(`^\s*\w+=`)

// magentoPairs reads "size=M,color=Red". A comma that no code follows belongs to the value.
func magentoPairs(list string) (p pairs) {
	start := 0
	for end := 0; end <= len(list); end++ {
		if end < len(list) && (list[end] != ',' || !attributeCode.MatchString(list[end+1:min(len(list), end+64)])) {
			continue
		}
		if name, value, ok := strings.Cut(list[start:end], "="); ok {
			if value = strings.TrimSpace(value); strings.HasPrefix(value, `"`) {
				value = strings.Trim(value, `"`)
			}
			p.add(strings.TrimSpace(name), value)
		}
		start = end + 1
	}
	return p
}

func (m *magento) finish() error {
	for _, r := range m.views {
		if sku := r.code(fieldSKU); m.items[sku] == nil && r.get(fieldTitle) != "" {
			if err := m.addItem(sku, r); err != nil {
				return err
			}
		}
	}
	for _, item := range m.order {
		if err := m.addVariations(item); err != nil {
			return err
		}
	}
	for _, item := range m.order {
		if !item.isVariant && item.variations == "" && item.skip == "" {
			if err := m.addVariant(item.group, item.offer, item.place); err != nil {
				return err
			}
		}
	}
	m.groups = slices.DeleteFunc(m.groups, func(g *group) bool { return m.items[g.ID] != nil && m.items[g.ID].isVariant })
	return nil
}

func (m *magento) addVariations(parent *magentoItem) error {
	for variation := range strings.SplitSeq(parent.variations, "|") {
		attributes := magentoPairs(variation)
		i := slices.Index(attributes.names, "sku")
		if i < 0 || m.items[attributes.cells[i]] == nil {
			continue
		}
		child := m.items[attributes.cells[i]]
		// A child that is visible by itself stays on sale when its parent is not.
		child.isVariant = child.isVariant || parent.skip == "" || child.skip != ""
		if child.disabled || parent.skip != "" {
			continue
		}
		o := child.offer
		o.InStock, o.Options = o.InStock && parent.offer.InStock, map[string]string{}
		for i, name := range attributes.names {
			if !slices.Contains([]string{"sku", "price", "default", "display", "image"}, name) {
				o.Options[strings.Clone(name)] = label(attributes.cells[i])
			}
		}
		if err := m.addVariant(parent.group, o, parent.place); err != nil {
			return err
		}
	}
	return nil
}
