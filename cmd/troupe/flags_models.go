package main

import (
	"errors"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/pkg/llm"
)

func modelFlags(flags *pflag.FlagSet, m *app.Models) {
	m.APIKey = os.Getenv("OPENAI_API_KEY")
	flags.StringVar(&m.BaseURL, "openai-base-url", llm.DefaultBaseURL, "any OpenAI-compatible server")
	flags.StringVar(&m.Chat, "model", "", "chat model; without one, answers come from rules and quotation")
	flags.StringVar(&m.Fast, "fast-model", "", "model that reads what a message asks for (default: --model)")
	flags.StringVar(&m.Vision, "vision-model", "", "model that describes photos (default: --model)")
	flags.StringVar(&m.Check, "check-model", "", "model that judges the sentences that the check is unsure of, or off (default: --model)")
	flags.StringVar(&m.Embedding, "embedding-model", "", "model for search by meaning")
	flags.DurationVar(&m.Timeout, "model-timeout", llm.DefaultTimeout, "longest that a model may stay silent")
	flags.StringVar(&m.ReasoningEffort, "reasoning-effort", "", "passed to models that reason, such as none or low")
	m.Prices = map[string]llm.Price{}
	flags.Func("price", "cost of a million tokens, as `MODEL=INPUT/OUTPUT`; may repeat", func(text string) error { return readPrices(text, m.Prices) })
}

func readPrices(text string, table map[string]llm.Price) error {
	for entry := range strings.SplitSeq(text, ",") {
		model, both, _ := strings.Cut(entry, "=")
		input, output, _ := strings.Cut(both, "/")
		price := llm.Price{Input: amount(input), Output: amount(output)}
		if model = strings.TrimSpace(model); model == "" || math.IsNaN(price.Input+price.Output) {
			return errors.New("write a price as MODEL=INPUT/OUTPUT, such as my-model=0.40/1.60")
		}
		table[model] = price
	}
	return nil
}

// amount is NaN unless the text is a price.
func amount(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || value < 0 || value > 1e9 {
		return math.NaN()
	}
	return value
}
