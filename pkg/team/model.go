package team

import (
	"cmp"

	"github.com/troupe/troupe/pkg/llm"
)

// The models that every team may name.
const (
	DefaultModel = "default"
	FastModel    = "fast"
)

// Sizes are in tokens.
const (
	defaultWindow = 32_000
	defaultOutput = 4096
	leastWindow   = 2000
)

// Model is a model as a team names it.
type Model struct {
	Name            string     `json:"name,omitempty" jsonschema:"The provider's name for it. The default is the deployment's model."`
	BaseURL         string     `json:"base_url,omitempty" jsonschema:"Any OpenAI-compatible server. The default is the deployment's."`
	KeyEnv          string     `json:"key_env,omitempty" jsonschema:"Name of the worker's variable that holds the key. The deployment's key never goes to another server."`
	API             llm.API    `json:"api,omitempty" jsonschema:"Which API to use, if the server should not be left to tell."`
	ReasoningEffort string     `json:"reasoning_effort,omitempty" jsonschema:"Passed to models that reason, such as low."`
	Temperature     *float64   `json:"temperature,omitempty" jsonschema:"The default is the server's."`
	Fallback        string     `json:"fallback,omitempty" jsonschema:"The model to ask when this one fails."`
	Window          int        `json:"window,omitempty" jsonschema:"The context window in tokens. The default is 32000."`
	MaxTokens       int        `json:"max_tokens,omitempty" jsonschema:"The longest answer. The default is 4096, or a quarter of the window if that is less."`
	Price           *llm.Price `json:"price,omitempty" jsonschema:"The cost of a million tokens. The default comes from the deployment's price table."`
}

// Models are a deployment's own models.
type Models struct {
	Default llm.Config
	// Fast names a quicker model on the same server. Empty means the default one.
	Fast string
	// Prices gives the cost of models by their providers' names for them.
	Prices map[string]llm.Price
}

// Config returns the settings of one of a team's models, without its fallback or the key that
// KeyEnv names, and whether its price is known.
func (m Models) Config(t Team, name string) (cfg llm.Config, priced bool) {
	model, cfg := t.Model(name), m.Default
	if name == FastModel && m.Fast != "" {
		cfg = llm.Config{BaseURL: cfg.BaseURL, APIKey: cfg.APIKey, Timeout: cfg.Timeout, API: cfg.API, ReasoningEffort: cfg.ReasoningEffort, Model: m.Fast}
	}
	if model.BaseURL != "" && model.BaseURL != cfg.BaseURL {
		cfg = llm.Config{BaseURL: model.BaseURL, Model: cfg.Model, Timeout: cfg.Timeout}
	}
	if model.Name != "" && model.Name != cfg.Model {
		cfg.Model, cfg.Price = model.Name, llm.Price{}
	}
	cfg.API, cfg.ReasoningEffort = cmp.Or(model.API, cfg.API), cmp.Or(model.ReasoningEffort, cfg.ReasoningEffort)
	listed, isListed := m.Prices[cfg.Model]
	switch {
	case model.Price != nil:
		cfg.Price = *model.Price
	case isListed:
		cfg.Price = listed
	}
	return cfg, model.Price != nil || isListed || cfg.Price != llm.Price{}
}

// Model returns what the team says of a model. The empty name is DefaultModel.
func (t Team) Model(name string) Model { return t.Models[cmp.Or(name, DefaultModel)] }

// capacity is what the graph must know of an agent's model and its fallbacks.
type capacity struct {
	window, output int
	// dearest is the highest price of any of their tokens, in millionths.
	dearest     float64
	hasFallback bool
}

func (m Models) capacity(t Team, name string) capacity {
	first := t.Model(name)
	c := capacity{window: cmp.Or(first.Window, defaultWindow), hasFallback: first.Fallback != ""}
	for name = cmp.Or(name, DefaultModel); name != ""; name = t.Model(name).Fallback {
		cfg, _ := m.Config(t, name)
		c.window = min(c.window, cmp.Or(t.Model(name).Window, c.window))
		c.dearest = max(c.dearest, cfg.Price.Input, cfg.Price.Output)
	}
	c.output = min(cmp.Or(first.MaxTokens, min(defaultOutput, c.window/4)), c.window/2)
	return c
}
