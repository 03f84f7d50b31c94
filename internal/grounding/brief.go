package grounding

import (
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// The bounds of a prompt: so many of each thing, and so many bytes of each text.
const (
	maxProducts, maxProductBytes = 6, 300
	maxOptions                   = 5
	maxPassages, maxPassageBytes = 5, 1400
	maxHistory, maxHistoryBytes  = 2, 300
	maxMessageBytes              = 1000
	// A referee reads on further, to the last exception.
	wholeDescriptionBytes, wholePassageBytes = 600, 4000
)

// brief is what the model is told, as JSON. The shopper's message comes last, next to the reply.
type brief struct {
	History  []protocol.Exchange `json:"history,omitempty"`
	Products []referee.Product   `json:"products,omitempty"`
	Passages []referee.Passage   `json:"passages,omitempty"`
	Question string              `json:"policy_question,omitempty"`
	Message  string              `json:"message,omitempty"`
}

func briefOf(facts shop.Facts) brief {
	b := brief{Message: clip(facts.Message, maxMessageBytes)}
	for _, past := range facts.History[max(0, len(facts.History)-maxHistory):] {
		b.History = append(b.History, protocol.Exchange{Message: clip(past.Message, maxHistoryBytes), Reply: clip(past.Reply, maxHistoryBytes)})
	}
	b.Products = productsOf(facts, maxProductBytes, func(hit shop.Hit) []string { return compose.Options(facts, hit) })
	b.Passages = passagesOf(facts, maxPassageBytes, func(p shop.Passage) string { return strings.Join(compose.Quote(facts, p), "\n") })
	if len(b.Passages) > 0 && facts.Question != facts.Message {
		b.Question = clip(facts.Question, maxMessageBytes)
	}
	return b
}

// CaseOf is what a referee is told of a sentence. It has the options and the lines of the passages that
// the writer was spared, so that it sees the exceptions.
func CaseOf(facts shop.Facts, earlier, sentence string) referee.Case {
	return referee.Case{
		Products: productsOf(facts, wholeDescriptionBytes, compose.AllOptions),
		Passages: passagesOf(facts, wholePassageBytes, func(p shop.Passage) string { return passages.WithoutOrders(p.Text) }),
		Message:  passages.WithoutOrders(clip(facts.Message, maxMessageBytes)),
		Earlier:  strings.ToValidUTF8(earlier[max(0, len(earlier)-maxMessageBytes):], ""),
		Sentence: sentence,
	}
}

func productsOf(facts shop.Facts, descriptionBytes int, options func(shop.Hit) []string) (all []referee.Product) {
	for _, hit := range first(matches(facts), maxProducts) {
		product := referee.Product{
			Title: clip(hit.Title, maxProductBytes), Price: compose.PriceOf(hit), SoldOut: !hit.InStock,
			Description: clip(strings.Join(compose.Description(hit), " "), descriptionBytes),
		}
		for _, option := range first(options(hit), maxOptions) {
			product.Options = append(product.Options, clip(option, maxProductBytes))
		}
		all = append(all, product)
	}
	return all
}

func passagesOf(facts shop.Facts, textBytes int, text func(shop.Passage) string) (all []referee.Passage) {
	for _, p := range first(found(facts), maxPassages) {
		all = append(all, referee.Passage{
			Product: clip(p.Product, maxProductBytes), Section: clip(p.Section, maxProductBytes),
			Text: clip(text(p), textBytes),
		})
	}
	return all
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
