package llm

import (
	"math"

	"github.com/troupe/troupe/pkg/protocol"
)

// Price is the cost of a million tokens, in any one currency.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
}

func (p Price) usage(input, output int) protocol.Usage {
	cost := math.Ceil(p.Input*float64(input) + p.Output*float64(output))
	return protocol.Usage{InputTokens: input, OutputTokens: output, CostMicros: int64(cost)}
}

// outputRoom lowers an output cap to what the budget leaves after the prompt.
func (p Price) outputRoom(left *protocol.Allowance, input, wanted int) (int, error) {
	if left == nil {
		return wanted, nil
	}
	least := min(wanted, minOutputTokens)
	room := min(wanted, left.Tokens-input)
	if room < least {
		return 0, protocol.Errorf(protocol.LimitReached, "a prompt of about %d tokens and its answer do not fit in the %d left", input, left.Tokens)
	}
	if left.CostMicros == nil {
		return room, nil
	}
	spare := *left.CostMicros - p.usage(input, 0).CostMicros
	if p.Output > 0 {
		room = int(min(float64(room), float64(spare)/p.Output))
	}
	if spare < 0 || room < least {
		return 0, protocol.Errorf(protocol.LimitReached, "a prompt of about %d tokens and its answer cost more than the money left", input)
	}
	return room, nil
}
