// Package history bounds what a turn is told of the turns before it, so that prompts and records
// stay the same size however long a conversation grows.
package history

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/protocol"
)

// MaxExchanges is the most that a history holds.
const MaxExchanges = 10

const (
	maxBytes     = 12 << 10
	maxTextBytes = 4 << 10
)

// Extend returns a copy of history with one more exchange, and without the oldest that no longer fit.
func Extend(history []protocol.Exchange, latest protocol.Exchange) []protocol.Exchange {
	history = append(slices.Clone(history), protocol.Exchange{Message: clip(latest.Message), Reply: clip(latest.Reply)})
	first, bytes := len(history), 0
	for first > max(0, len(history)-MaxExchanges) {
		if bytes += len(history[first-1].Message) + len(history[first-1].Reply); bytes > maxBytes {
			break
		}
		first--
	}
	return history[first:]
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxTextBytes)], "") }
