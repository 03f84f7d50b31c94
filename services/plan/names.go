package plan

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// namesPatience bounds the wait for the catalog. Without its answer, a slip is the likelier reading.
	namesPatience = 500 * time.Millisecond
	namesHits     = 20
)

// withNames asks the catalog which products a message names, and which of the words that look like
// slips are names. A plain search of a few words costs no call.
func withNames(ctx context.Context, bus *agent.Bus, message shop.Message) shop.Message {
	text := message.Text
	doubted := intent.Doubted(text)
	query := shop.Query{Words: strings.Join(doubted, " "), Limit: namesHits, ByWords: true}
	titled := intent.MayHaveTitles(text)
	if titled {
		query.Words = text
	}
	message.Names, message.Titled = nil, nil
	if query.Words == "" {
		return message
	}
	ctx, cancel := context.WithTimeout(ctx, namesPatience)
	defer cancel()
	hits, err := agent.Call(ctx, bus, shop.Search, query, agent.Patience(0))
	if err != nil {
		return message
	}
	message.Names = slices.DeleteFunc(doubted, func(word string) bool {
		return !slices.ContainsFunc(hits.Products, func(hit shop.Hit) bool { return intent.Names(text, word, hit) })
	})
	if titled {
		message.Titled = intent.Titled(text, shop.Cards(hits.Products))
	}
	return message
}
