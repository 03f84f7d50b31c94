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

// namesIn asks the catalog which of the words that look like slips are names. Most messages have
// no such word, and cost no call.
func namesIn(ctx context.Context, bus *agent.Bus, text string) []string {
	doubted := intent.Doubted(text)
	if len(doubted) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, namesPatience)
	defer cancel()
	query := shop.Query{Words: strings.Join(doubted, " "), Limit: namesHits, ByWords: true}
	hits, err := agent.Call(ctx, bus, shop.Search, query, agent.Patience(0))
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(doubted, func(word string) bool {
		return !slices.ContainsFunc(hits.Products, func(hit shop.Hit) bool { return intent.Names(text, word, hit) })
	})
}
