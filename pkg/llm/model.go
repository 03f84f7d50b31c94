// Package llm calls language models behind any OpenAI-compatible server: text, images, tools,
// output by schema, and embeddings. It retries, times out, falls back, keeps to the budget in the
// context's protocol.Meter, and traces each call. Every error is a *protocol.Error.
package llm

import (
	"cmp"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// Defaults for a Config.
const (
	DefaultBaseURL = "https://api.openai.com/v1"
	DefaultTimeout = 10 * time.Second
)

// API is one of the two ways of asking an OpenAI-compatible server for an answer.
type API string

// The APIs.
const (
	ChatCompletions API = "chat"
	Responses       API = "responses"
)

// Config names a model and its server.
type Config struct {
	// BaseURL usually ends in /v1. Empty means OpenAI.
	BaseURL string
	APIKey  string
	Model   string
	// Timeout is the longest silence: before the first token, and between tokens. An answer that
	// keeps coming is ended only by the context. Zero means DefaultTimeout.
	Timeout time.Duration
	Price   Price
	// Fallback is asked when this model fails before any of its text went out.
	Fallback *Model
	// API defaults to Responses for OpenAI, and elsewhere to ChatCompletions until the server asks for Responses.
	API API
	// ReasoningEffort, such as "none" or "low", is passed to the server if it is set.
	ReasoningEffort string
}

// Model is a client for one model, safe for concurrent use. Share it: it learns the server's
// dialect and health. A nil *Model means that there is no model; its calls fail with protocol.NoModel.
type Model struct {
	cfg       Config
	host      string
	learned   atomic.Uint32 // a dialect
	breaker   breaker
	telemetry telemetry
}

// New returns a Model, or nil if cfg names none. It makes no request.
func New(cfg Config) *Model {
	if cfg.Model == "" {
		return nil
	}
	cfg.BaseURL = cmp.Or(strings.TrimSpace(cfg.BaseURL), DefaultBaseURL)
	cfg.APIKey = strings.TrimSpace(cfg.APIKey)
	cfg.Timeout = cmp.Or(cfg.Timeout, DefaultTimeout)
	m := &Model{cfg: cfg}
	if address, err := url.Parse(cfg.BaseURL); err == nil && (address.Scheme == "http" || address.Scheme == "https") {
		m.host = address.Hostname()
	}
	if cfg.API == Responses || cfg.API == "" && m.host == openAIHost {
		m.learn(useResponses)
	}
	m.telemetry = newTelemetry(m.host, cfg.Model)
	return m
}

const openAIHost = "api.openai.com"

// Name returns the model's name, or "" if there is no model.
func (m *Model) Name() string {
	if m == nil {
		return ""
	}
	return m.cfg.Model
}

// String returns the name too, so that printing a Model does not show its key.
func (m *Model) String() string { return m.Name() }

// usable reports why no request can be made at all.
func (m *Model) usable() error {
	switch {
	case m == nil:
		return protocol.Errorf(protocol.NoModel, "no model is set")
	case m.host == "":
		return m.failed("its base URL must start with http:// or https:// and name a host")
	case m.cfg.API != "" && m.cfg.API != ChatCompletions && m.cfg.API != Responses:
		return m.failed("its API must be chat or responses")
	}
	return nil
}

// failed makes a ModelFailed error. It keeps no cause, since a cause may quote the key.
func (m *Model) failed(reason string) error {
	if m.cfg.APIKey != "" {
		reason = strings.ReplaceAll(reason, m.cfg.APIKey, "[key]")
	}
	return protocol.Errorf(protocol.ModelFailed, "model %s: %s", m.cfg.Model, clip(reason, 400))
}

// clip cuts text to at most size bytes, between characters.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "")
}
