package protocol

import "time"

// Usage is what was spent on models.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CostMicros is in millionths of the price table's currency; zero without a table.
	CostMicros int64 `json:"cost_micros,omitempty"`
}

// Tokens is the sum of input and output tokens.
func (u Usage) Tokens() int { return u.InputTokens + u.OutputTokens }

// Plus returns the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.InputTokens + v.InputTokens, u.OutputTokens + v.OutputTokens, u.CostMicros + v.CostMicros}
}

// Allowance is the part of a turn's budget that is reserved for one task.
type Allowance struct {
	// Tokens caps input and output together. Zero forbids any chat-model call.
	Tokens int `json:"tokens"`
	// CostMicros caps money. Nil means no cap.
	CostMicros *int64 `json:"cost_micros,omitempty"`
}

// Limits bound one turn. A zero field sets no limit of its own.
type Limits struct {
	Tasks      int   `json:"tasks,omitempty"`
	Tokens     int   `json:"tokens,omitempty"`
	CostMicros int64 `json:"cost_micros,omitempty"`
	// Time counts while the turn runs, not while it is queued or waits for a person.
	Time time.Duration `json:"time_ns,omitempty"`
}

// Lower returns the stricter of each pair of limits.
func (l Limits) Lower(by Limits) Limits {
	return Limits{
		Tasks:      stricter(l.Tasks, by.Tasks),
		Tokens:     stricter(l.Tokens, by.Tokens),
		CostMicros: stricter(l.CostMicros, by.CostMicros),
		Time:       stricter(l.Time, by.Time),
	}
}

func stricter[N ~int | ~int64](a, b N) N {
	if a <= 0 || (b > 0 && b < a) {
		return max(b, 0)
	}
	return a
}
