package catalog

import (
	"cmp"
	"strings"
)

var shopifyDialect = dialect{
	name: "Shopify",
	columns: map[field]string{
		fieldGroup: "handle urlhandle", fieldTitle: "title", fieldDescription: "bodyhtml description body", fieldBrand: "vendor",
		fieldCategory: "type customproducttype producttype", fieldSubcategory: "productcategory standardizedproducttype standardproducttype",
		fieldTags: "tags", fieldStatus: "status", fieldPublished: "published publishedononlinestore", fieldSKU: "variantsku sku",
		fieldPrice: "variantprice price", fieldCompareAt: "variantcompareatprice compareatprice",
		fieldTracker: "variantinventorytracker inventorytracker", fieldQuantity: "variantinventoryqty inventoryquantity",
		fieldBackorders: "variantinventorypolicy continuesellingwhenoutofstock inventorypolicy",
		fieldImage:      "imagesrc productimageurl", fieldVariantImage: "variantimage variantimageurl",
	},
	recognises: func(has func(string) bool) bool {
		return has("handle urlhandle") && has("title") && has("variantprice urlhandle option1value bodyhtml")
	},
	start: func(b *builder) assembler { return &shopify{builder: b, optionNames: map[*group][]string{}} },
}

// shopify groups rows by handle. A product's first row describes it and names its options.
type shopify struct {
	*builder
	optionNames map[*group][]string
	// early holds rows that a sort has put above their product's first.
	early []record
}

func (s *shopify) add(r record) error {
	handle := cmp.Or(r.code(fieldGroup), slug(r.get(fieldTitle)))
	if handle == "" {
		if r.get(fieldPrice) != "" {
			return r.errorf("it has a price but no handle")
		}
		return nil
	}
	if s.byID[handle] == nil && r.get(fieldTitle) == "" {
		if r.get(fieldPrice) != "" {
			r.cells = append([]string(nil), r.cells...)
			s.early = append(s.early, r)
		}
		return nil
	}
	g := s.group(handle, r.place)
	skip, err := r.withheld()
	if g.skip = cmp.Or(g.skip, skip); err != nil || g.skip != "" {
		return err
	}
	if g.Title == "" {
		g.URL = s.page("products/", handle, "")
		for _, option := range r.options {
			s.optionNames[g] = append(s.optionNames[g], label(r.cell(option.name)))
		}
	}
	s.describe(g, r)
	return s.addRow(g, r)
}

func (s *shopify) addRow(g *group, r record) error {
	o, err := s.offer(r, false)
	if err != nil {
		return err
	}
	if o.InStock, err = shopifyStock(r); err != nil {
		return err
	}
	o.Image = s.link(r.get(fieldVariantImage))
	o.Options = map[string]string{}
	for i, name := range s.optionNames[g] {
		setShopifyOption(o.Options, name, r.cell(r.options[i].value))
	}
	return s.addVariant(g, o, r.place)
}

func (s *shopify) finish() error {
	for _, r := range s.early {
		if s.byID[r.code(fieldGroup)] == nil {
			return r.errorf("product %q has a price but no title", r.code(fieldGroup))
		}
		if err := s.add(r); err != nil {
			return err
		}
	}
	return nil
}

// shopifyStock counts a variant as sold out only if it is tracked, used up and not on back-order.
// Shops with several locations export no quantity.
func shopifyStock(r record) (bool, error) {
	policy := r.get(fieldBackorders)
	backorders, _ := yesOrNo(policy)
	if r.has(fieldTracker) && isBlank(r.get(fieldTracker)) || backorders || strings.EqualFold(policy, "continue") {
		return true, nil
	}
	return r.stock(fieldQuantity, true)
}

// setShopifyOption leaves out the option that Shopify gives a product with none.
func setShopifyOption(options map[string]string, name, value string) {
	value = label(unguard(value))
	if name != "" && value != "" && !strings.EqualFold(value, "Default Title") && (name != "Title" || value != "Default") {
		options[name] = value
	}
}
