package main

import (
	"os"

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
	flags.StringVar(&m.Embedding, "embedding-model", "", "model for search by meaning")
	flags.DurationVar(&m.Timeout, "model-timeout", llm.DefaultTimeout, "longest that a model may stay silent")
	flags.StringVar(&m.ReasoningEffort, "reasoning-effort", "", "passed to models that reason, such as none or low")
}
