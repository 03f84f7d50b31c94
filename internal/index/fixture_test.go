package index_test

import (
	"context"
	"strings"
	"time"

	"github.com/troupe/troupe/pkg/shop"
)

func price(whole int) *shop.Price { return new(shop.Price(whole * 10000)) }

// variant takes options as names and values in turn.
func variant(sku string, cost int, inStock bool, options ...string) shop.Variant {
	v := shop.Variant{SKU: sku, Price: *price(cost), InStock: inStock, Options: map[string]string{}}
	for i := 0; i < len(options); i += 2 {
		v.Options[options[i]] = options[i+1]
	}
	return v
}

func item(id, title, category, description string, cost int, variants ...shop.Variant) shop.Product {
	if variants == nil {
		variants = []shop.Variant{variant("sku-"+id, cost, true)}
	}
	return shop.Product{ID: id, Title: title, Categories: []string{category}, Description: description, Variants: variants}
}

func fixture() []shop.Product {
	onSale, saleOver := variant("ST-1", 90, true), variant("ST-2", 70, true)
	onSale.Sale = &shop.Sale{Price: *price(45), Until: time.Now().Add(24 * time.Hour)}
	saleOver.Sale = &shop.Sale{Price: *price(10), Until: time.Now().Add(-time.Hour)}
	drill := item("drill", "20-Volt Cordless Drill DCD771C2", "Tools", "", 99)
	drill.Brand = "Boreman"
	return []shop.Product{
		item("stakes", "Tent Stakes", "Tents", "Stakes for any tent. Tent pegs that hold a tent down.", 9),
		item("solo", "Wren Ultralight 1-Person Tent", "Tents", "A shelter for one.", 180),
		item("family", "Heron 4-Person Tent with Porch", "Tents", "Room for all.", 320),
		item("pack", "Rover Backpack", "Bags", "Waxed canvas.", 98),
		item("daypack", "Finch Daypack", "Bags", "Small and light.", 148),
		item("lunch", "Lunch Bag", "Bags", "Fits in a backpack.", 20),
		item("shell", "Squall Jacket", "Jackets", "Fully waterproof.", 0,
			variant("SQ-M-RED", 100, true, "Size", "M", "Color", "Red"),
			variant("SQ-L-RED", 110, false, "Size", "L", "Color", "Red"),
			variant("SQ-L-NAV", 150, true, "Size", "L", "Color", "Navy"),
			variant("SQ-XL-NAV", 160, true, "Size", "X-Large", "Color", "Navy")),
		item("wind", "Breeze Jacket", "Jackets", "Sheds wind, but is not fully waterproof. Wool-free.", 60),
		item("shirt", "Lodge", "Shirts", "A cotton classic, with cork buttons.", 36),
		item("boots", "Ridge Hiking Boots", "Footwear", "Leather.", 0,
			variant("RB-10", 120, true, "Size", "US 10"), variant("RB-105", 125, true, "Size", "10 1/2")),
		item("stove", "Ember Stove", "Stoves", "", 0, onSale),
		item("burner", "Flint Stove", "Stoves", "", 0, saleOver),
		item("table", "Trestle Table", "Camping Tables", "", 80),
		item("chair", "Perch Chair", "Camping Tables", "", 30),
		item("stud", "2 in. x 4 in. x 8 ft. Stud", "Lumber", "", 4),
		item("post", "4 in. x 4 in. x 2 ft. Post", "Lumber", "", 6),
		item("saw10", "10 in. Miter Saw with 12 ft. Cord", "Tools", "", 200),
		item("saw12", "12 in. Sliding Compound Miter Saw", "Tools", "", 300),
		item("tub", "Acrylic Bathtub", "Bath", "", 400),
		item("fan", "52 in. Ceiling Fan", "Fans", "", 130),
		item("fridge", "French Door Refrigerator", "Appliances", "", 900),
		drill,
	}
}

// vectorOf stands in for an embedding model that knows three topics.
func vectorOf(_ context.Context, text string) []float32 {
	vector := []float32{0, 0, 0, 0.3}
	for topic, cues := range [][]string{{"shelter", "bivouac"}, {"stove", "cooking"}, {"jacket", "drizzle"}} {
		for _, cue := range cues {
			if strings.Contains(strings.ToLower(text), cue) {
				vector[topic] = 1
			}
		}
	}
	return vector
}

func ids(hits []shop.Hit) string {
	var all []string
	for _, hit := range hits {
		all = append(all, hit.ID)
	}
	return strings.Join(all, " ")
}
