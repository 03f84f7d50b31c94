package catalog

import (
	"cmp"
	"strconv"

	"github.com/tidwall/gjson"
)

// shopifyObjects names the fields of products and variants in Shopify's admin and storefront JSON.
var shopifyObjects = dialect{columns: map[field]string{
	fieldID: "id", fieldGroup: "handle", fieldTitle: "title", fieldDescription: "bodyhtml description", fieldBrand: "vendor",
	fieldCategory: "producttype type", fieldTags: "tags", fieldStatus: "status", fieldPublished: "published", fieldImage: "image images",
	fieldSKU: "sku", fieldPrice: "price", fieldCompareAt: "compareatprice", fieldCurrency: "pricecurrency", fieldInStock: "available",
	fieldTracker: "inventorymanagement", fieldQuantity: "inventoryquantity", fieldBackorders: "inventorypolicy",
	fieldVariantImage: "featuredimage",
}}

func isShopifyObject(object gjson.Result) bool {
	return object.Get("variants.0.option1").Exists() || object.Get("body_html").Exists() && object.Get("variants").IsArray()
}

func addShopifyObject(b *builder, records *binder, at place, object gjson.Result) error {
	cells, variants := flatten(object)
	r, err := records.bind(at, cells)
	if err != nil {
		return err
	}
	g := b.group(cmp.Or(r.code(fieldGroup), r.code(fieldID), slug(r.get(fieldTitle))), at)
	if g.skip, err = r.withheld(); err != nil || g.skip != "" {
		return err
	}
	rest := gjson.GetMany(object.Raw, "published_at", "options", "images", "price_min")
	published, optionNames, images := rest[0], rest[1].Array(), map[string]string{}
	if published.Exists() && published.Type == gjson.Null {
		g.skip = skipHidden
		return nil
	}
	if rest[3].Exists() {
		return at.errorf("this is a theme's product.js, whose prices are in cents: use products.json")
	}
	b.describe(g, r)
	g.URL = b.page("products/", r.code(fieldGroup), "")
	for _, image := range rest[2].Array() {
		images[cellOf("", image.Get("id"))] = image.Get("src").Str
	}
	delete(images, "")
	for _, variant := range variants.Array() {
		cells, _ := flatten(variant)
		v, err := records.bind(at, cells)
		if err != nil {
			return err
		}
		o, err := b.offer(v, false)
		if err != nil {
			return err
		}
		if o.InStock, err = shopifyStock(v); err != nil {
			return err
		}
		if o.InStock, err = v.stock(fieldInStock, o.InStock); err != nil {
			return err
		}
		o.Image, o.Options = b.link(cmp.Or(v.get(fieldVariantImage), images[cells.get("image_id")])), map[string]string{}
		for i := range 3 {
			name := "Option " + strconv.Itoa(i+1)
			if i < len(optionNames) {
				name = label(cellOf("", optionNames[i]))
			}
			setShopifyOption(o.Options, name, cells.get("option"+strconv.Itoa(i+1)))
		}
		if err := b.addVariant(g, o, at); err != nil {
			return err
		}
	}
	return nil
}
