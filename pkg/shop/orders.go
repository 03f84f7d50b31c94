package shop

import "github.com/troupe/troupe/pkg/protocol"

// Orders works out what a shopper means to buy. It changes nothing.
var Orders = protocol.Agent[Wish, Offer]{Name: "orders"}

// Checkout sends a confirmed order to the shop. Its tasks have an outside effect.
var Checkout = protocol.Agent[Order, Receipt]{Name: "checkout"}

// Wish is a message that may be an order, with what it may refer to.
type Wish struct {
	Text string `json:"text,omitempty"`
	// Shown and Focus are those of the Memory.
	Shown []Card `json:"shown,omitempty"`
	Focus []Card `json:"focus,omitempty"`
	// Sought is the size and colour of the last search, which hold unless Text names others.
	Sought string `json:"sought,omitempty"`
	Draft  *Draft `json:"draft,omitempty"`
	// Confirmed, set instead of Text, asks whether an order's price and stock still hold.
	Confirmed *Order `json:"confirmed,omitempty"`
}

// Draft is an order that is being put together, kept from one turn for the next.
type Draft struct {
	// Product is empty while the shopper is asked which one they mean, and Said is then their message.
	Product  string            `json:"product,omitempty"`
	Said     string            `json:"said,omitempty"`
	Options  map[string]string `json:"options,omitempty"`
	Quantity int               `json:"quantity,omitempty"`
	// Asking is the option that the shopper was last asked for.
	Asking string `json:"asking,omitempty"`
	// Words are those of the options, or of the titles listed, by which an answer is recognized.
	Words []string `json:"words,omitempty"`
}

// Offer is the answer to a Wish. The zero Offer means that the message was no order after all.
type Offer struct {
	// Text is a question, a refusal or, with an Order, what to confirm.
	Text  string `json:"text,omitempty"`
	Cards []Card `json:"cards,omitempty"`
	Draft *Draft `json:"draft,omitempty"`
	Order *Order `json:"order,omitempty"`
	// Holds says that the Wish's confirmed order can be placed as it is.
	Holds bool `json:"holds,omitempty"`
}

// Order is one variant at one price, all from the catalog. It is what the shop's webhook receives.
type Order struct {
	ProductID string            `json:"product_id"`
	Title     string            `json:"title"`
	SKU       string            `json:"sku"`
	Options   map[string]string `json:"options"`
	Quantity  int               `json:"quantity"`
	UnitPrice Price             `json:"unit_price"`
	Total     Price             `json:"total"`
	Currency  string            `json:"currency"`
	URL       string            `json:"url"`
}

// OrderStatus is what came of a confirmed order.
type OrderStatus string

// What can come of an order. Only OrderPlaced means that it was bought.
const (
	OrderPlaced OrderStatus = "placed"
	// OrderAtCheckout waits for the shopper to pay at the receipt's link.
	OrderAtCheckout OrderStatus = "checkout"
	// OrderLinked was not sent, since the shop has no webhook.
	OrderLinked  OrderStatus = "link"
	OrderRefused OrderStatus = "refused"
	// OrderUnknown may or may not have reached the shop.
	OrderUnknown OrderStatus = "unknown"
)

// Receipt is what the shop answered to an order.
type Receipt struct {
	Status OrderStatus `json:"status"`
	// ID and Message are the shop's own. URL is an http or https link.
	ID      string `json:"id,omitempty"`
	Message string `json:"message,omitempty"`
	URL     string `json:"url,omitempty"`
}
