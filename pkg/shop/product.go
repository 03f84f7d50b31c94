package shop

import "time"

// Product is one thing that the shop sells. Only what a shopper may see is kept here.
type Product struct {
	// ID is the shop's own: a handle, a parent SKU or a group id.
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Brand       string   `json:"brand,omitempty"`
	Categories  []string `json:"categories,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	URL         string   `json:"url,omitempty"`
	Image       string   `json:"image,omitempty"`
	// Currency is an ISO 4217 code, or empty where nothing names one.
	Currency string `json:"currency,omitempty"`
	// Variants has at least one entry.
	Variants []Variant `json:"variants"`
}

// Variant is one form of a product that can be bought.
type Variant struct {
	SKU string `json:"sku"`
	// Options maps the shop's names, such as "Size", to this variant's values.
	Options map[string]string `json:"options"`
	// Price is what a shopper pays outside any dated Sale.
	Price Price `json:"price"`
	// CompareAt is the former price of a reduced variant, or zero.
	CompareAt Price  `json:"compare_at,omitempty"`
	Sale      *Sale  `json:"sale,omitempty"`
	InStock   bool   `json:"in_stock"`
	URL       string `json:"url,omitempty"`
	Image     string `json:"image,omitempty"`
}

// Sale is a price that holds between two times. A zero time leaves that end open.
type Sale struct {
	Price Price     `json:"price"`
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// At returns the variant as it sells at a given time, with any dated sale applied or dropped.
func (v Variant) At(now time.Time) Variant {
	sale := v.Sale
	v.Sale = nil
	if sale != nil && !now.Before(sale.From) && (sale.Until.IsZero() || now.Before(sale.Until)) {
		v.Price, v.CompareAt = sale.Price, v.Price
	}
	return v
}

// Card is a product as a reply shows it. All of it comes from the catalog.
type Card struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Price is that of the cheapest variant that meets the request.
	Price    Price  `json:"price"`
	Currency string `json:"currency"`
	InStock  bool   `json:"in_stock"`
	URL      string `json:"url"`
	Image    string `json:"image"`
}
