package shop

import "github.com/troupe/troupe/pkg/protocol"

// Search finds products in the catalog. It calls no chat model.
var Search = protocol.Agent[Query, Hits]{Name: "search"}

// Sort orders all matches of a query.
type Sort string

// The orders of a search.
const (
	BestMatch     Sort = ""
	Cheapest      Sort = "cheapest"
	MostExpensive Sort = "most_expensive"
)

// Query is a search. All its filters must hold on one and the same variant.
type Query struct {
	// Words are the shopper's own. Empty words match every product that passes the filters.
	Words string `json:"words,omitempty"`
	// Looks describes a photo. In a strict search its Kind stands in where the words name none;
	// otherwise it only ranks.
	Looks *Description `json:"looks,omitempty"`
	// IDs, if set, limit the search to these products and keep their order.
	IDs []string `json:"ids,omitempty"`
	// MinPrice and MaxPrice are inclusive.
	MinPrice *Price `json:"min_price,omitempty"`
	MaxPrice *Price `json:"max_price,omitempty"`
	Brand    string `json:"brand,omitempty"`
	Category string `json:"category,omitempty"`
	Size     string `json:"size,omitempty"`
	Color    string `json:"color,omitempty"`
	// Attributes are qualities that a product must have, such as "waterproof".
	Attributes []string `json:"attributes,omitempty"`
	InStock    bool     `json:"in_stock,omitempty"`
	// OnSale asks for variants that are reduced from a former price.
	OnSale bool `json:"on_sale,omitempty"`
	Sort   Sort `json:"sort,omitempty"`
	// Limit is the most products to return; zero means 10.
	Limit int `json:"limit,omitempty"`
	// Strict is for conversations: only products of the kind asked for are matches, and with no
	// match the search relaxes once. Without it, the result is a ranking, as in a search box.
	Strict bool `json:"strict,omitempty"`
	// ByWords leaves meaning out, so that the search waits for no other server.
	ByWords bool `json:"by_words,omitempty"`
}

// Hits is the result of a search.
type Hits struct {
	// Products meet the whole query, best first.
	Products []Hit `json:"products"`
	// Near is set only when Products is empty: what was found without the Relaxed conditions.
	Near []Hit `json:"near,omitempty"`
	// Relaxed names the dropped conditions in plain words, such as "the price limit".
	Relaxed []string `json:"relaxed,omitempty"`
	// Notice tells the shopper that part of the search was out of order.
	Notice string `json:"notice,omitempty"`
}

// Hit is a product that a search found.
type Hit struct {
	Card
	Brand       string `json:"brand,omitempty"`
	Description string `json:"description,omitempty"`
	// Features are those of the product's tags that name a material or a quality, such as "Hemp".
	Features []string `json:"features,omitempty"`
	// Variants are those that meet the query, at today's prices, cheapest first.
	Variants []Variant `json:"variants"`
}

// Cards returns each hit's card.
func Cards(hits []Hit) []Card {
	cards := make([]Card, len(hits))
	for i, hit := range hits {
		cards[i] = hit.Card
	}
	return cards
}
