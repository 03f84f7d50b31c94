package grounding

import (
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// The bounds of a prompt: so many of each thing, and so many bytes of each text.
const (
	maxProducts, maxProductBytes = 6, 300
	maxPassages, maxPassageBytes = 5, 1400
	maxHistory, maxHistoryBytes  = 2, 300
	maxMessageBytes              = 1000
)

// brief is what the model is told, as JSON. The shopper's message comes last, next to the reply.
type brief struct {
	History  []protocol.Exchange `json:"history,omitempty"`
	Products []briefProduct      `json:"products,omitempty"`
	Passages []briefPassage      `json:"passages,omitempty"`
	Question string              `json:"policy_question,omitempty"`
	Message  string              `json:"message,omitempty"`
}

type briefProduct struct {
	Title       string   `json:"title"`
	Price       string   `json:"price"`
	SoldOut     bool     `json:"sold_out,omitempty"`
	Options     []string `json:"options,omitempty"`
	Description string   `json:"description,omitempty"`
}

type briefPassage struct {
	Product string `json:"product,omitempty"`
	Section string `json:"section,omitempty"`
	Text    string `json:"text"`
}

func briefOf(facts shop.Facts) brief {
	b := brief{Message: clip(facts.Message, maxMessageBytes)}
	for _, past := range facts.History[max(0, len(facts.History)-maxHistory):] {
		b.History = append(b.History, protocol.Exchange{Message: clip(past.Message, maxHistoryBytes), Reply: clip(past.Reply, maxHistoryBytes)})
	}
	for _, hit := range first(matches(facts), maxProducts) {
		product := briefProduct{
			Title: clip(hit.Title, maxProductBytes), Price: compose.PriceOf(hit), SoldOut: !hit.InStock,
			Description: clip(strings.Join(compose.Description(hit), " "), maxProductBytes),
		}
		for _, option := range first(compose.Options(facts, hit), 3) {
			product.Options = append(product.Options, clip(option, maxProductBytes))
		}
		b.Products = append(b.Products, product)
	}
	for _, p := range first(found(facts), maxPassages) {
		b.Passages = append(b.Passages, briefPassage{
			Product: clip(p.Product, maxProductBytes), Section: clip(p.Section, maxProductBytes),
			Text: clip(strings.Join(compose.Quote(facts, p), "\n"), maxPassageBytes),
		})
	}
	if len(b.Passages) > 0 && facts.Question != facts.Message {
		b.Question = clip(facts.Question, maxMessageBytes)
	}
	return b
}

// matches returns the products that meet the request. A model is never shown near misses, which
// it might pass off as matches.
func matches(facts shop.Facts) []shop.Hit {
	if facts.Hits == nil {
		return nil
	}
	return facts.Hits.Products
}

func found(facts shop.Facts) []shop.Passage {
	if facts.Answer == nil {
		return nil
	}
	return facts.Answer.Passages
}

func first[T any](all []T, n int) []T { return all[:min(len(all), n)] }

// clip cuts a text to a size, between words where it can.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	if space := strings.LastIndexByte(text[:size], ' '); space > size/2 {
		size = space
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}
