package llm

import (
	"encoding/json"
	"regexp"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// Request is one question to a model.
type Request struct {
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools,omitempty"`
	// Schema asks for JSON of this shape. Extract infers it if it is empty, and checks the answer.
	Schema json.RawMessage `json:"schema,omitempty"`
	// MaxTokens caps the answer; zero means 4,096. A model that reasons gets room for that on top.
	MaxTokens int `json:"max_tokens,omitempty"`
	// Temperature is left to the server if nil. Write new(0.0) for the steadiest answers.
	Temperature *float64 `json:"temperature,omitempty"`
	// Timeout replaces Config.Timeout if it is longer, for work that nobody is watching.
	Timeout time.Duration `json:"timeout,omitempty"`
	// OnText receives the answer piece by piece, on the caller's goroutine.
	// Once it has been called, a failure is final: nothing is retried.
	OnText func(string) `json:"-"`
}

// Response is a model's answer. Its Message can be appended to the next request as it is.
type Response struct {
	Message
	// Truncated says that the output cap cut the text short.
	Truncated bool `json:"truncated,omitempty"`
	// Usage covers every attempt.
	Usage protocol.Usage `json:"usage"`
	// Model names the model that answered, which may be the fallback.
	Model string `json:"model"`
}

// Estimates lean high: English takes about four bytes a token, JSON and Chinese about three.
const (
	bytesPerToken    = 3
	tokensPerMessage = 5
	tokensPerImage   = 1200
)

// EstimateTokens guesses the size of the prompt, erring high.
func (r Request) EstimateTokens() int {
	size, tokens := len(r.Schema), 0
	for _, tool := range r.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
		tokens += tokensPerMessage
	}
	for _, message := range r.Messages {
		size += len(message.Text)
		tokens += tokensPerMessage + tokensPerImage*len(message.Images)
		for _, call := range message.ToolCalls {
			size += len(call.Name) + len(call.Arguments)
		}
	}
	return tokens + tokensIn(size)
}

func tokensIn(bytes int) int { return (bytes + bytesPerToken - 1) / bytesPerToken }

var toolName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func (r Request) check() error {
	if len(r.Messages) == 0 || r.MaxTokens < 0 {
		return protocol.Errorf(protocol.Invalid, "a model request needs a message, and an output cap that is not negative")
	}
	for _, tool := range r.Tools {
		if !toolName.MatchString(tool.Name) {
			return protocol.Errorf(protocol.Invalid, "tool name %q must be 1 to 64 letters, digits, hyphens or underscores", tool.Name)
		}
	}
	return nil
}
