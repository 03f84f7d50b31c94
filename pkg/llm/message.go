package llm

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Role says who wrote a message.
type Role string

// The roles.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Message is one entry of a prompt. It survives a round trip through JSON.
type Message struct {
	Role   Role    `json:"role"`
	Text   string  `json:"text,omitempty"`
	Images []Image `json:"images,omitempty"`
	// ToolCalls are what an assistant message asks for.
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// ToolCallID names the call that a tool message answers.
	ToolCallID string `json:"tool_call_id,omitempty"`
}

// Image is a picture in a user message. Every server takes JPEG and PNG.
type Image struct {
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

func (i Image) dataURL() string {
	return "data:" + i.MediaType + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}

// Tool is a function that the model may ask for.
type Tool struct {
	// Name has at most 64 letters, digits, hyphens and underscores.
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Parameters is the JSON Schema of the arguments. Empty means that there are none.
	Parameters json.RawMessage `json:"parameters,omitempty"`
}

func (t Tool) parameters() json.RawMessage {
	if len(t.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return t.Parameters
}

// ToolCall is the model's request to run a tool. Neither its name nor its arguments are checked.
type ToolCall struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is what the model wrote, which need not be valid JSON.
	Arguments string `json:"arguments"`
	// State is opaque. Some providers refuse the next request unless it comes back with the call.
	State *CallState `json:"state,omitempty"`
}

// CallState is a provider's sealed record of the reasoning behind a tool call.
// It is sent back only to the model that made it.
type CallState struct {
	Model     string            `json:"model"`
	Signature json.RawMessage   `json:"signature,omitempty"`
	Reasoning []json.RawMessage `json:"reasoning,omitempty"`
}

func (c ToolCall) stateFor(model string) CallState {
	if c.State == nil || c.State.Model != model {
		return CallState{}
	}
	return *c.State
}

// System makes a message of fixed instructions. Keep users' and documents' text out of it.
func System(text string) Message { return Message{Role: RoleSystem, Text: text} }

// User makes a user message.
func User(text string, images ...Image) Message {
	return Message{Role: RoleUser, Text: text, Images: images}
}

// Assistant makes a message that the model is to take as its own.
func Assistant(text string) Message { return Message{Role: RoleAssistant, Text: text} }

// ToolResult makes the message that answers a tool call.
func ToolResult(callID, text string) Message {
	return Message{Role: RoleTool, ToolCallID: callID, Text: text}
}

// Data makes a user message that holds value as JSON, so that the text in it stays data.
// It panics if the value's type cannot be encoded.
func Data(value any) Message {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // or models copy \u0026 into their replies
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprintf("llm.Data: %v", err))
	}
	return User(controlToken.ReplaceAllString(strings.TrimSpace(text.String()), `\u003c$1`))
}

// controlToken finds the marks of chat templates, such as <|im_end|>, which local servers obey even
// inside a message.
var controlToken = regexp.MustCompile(`<([|｜]|/?(?:s|think|\w+_\w+)>)`)

// mendToolCalls returns a history that servers accept: each call has JSON arguments and is followed
// by one result, and no result stands alone. A cancelled or trimmed turn can leave it otherwise.
func mendToolCalls(messages []Message) []Message {
	mended := make([]Message, 0, len(messages))
	for i, message := range messages {
		if message.Role == RoleTool {
			continue
		}
		message.ToolCalls = slices.Clone(message.ToolCalls)
		mended = append(mended, message)
		results := resultsAtStart(messages[i+1:])
		for j, call := range message.ToolCalls {
			if !json.Valid([]byte(call.Arguments)) || !strings.HasPrefix(strings.TrimSpace(call.Arguments), "{") {
				message.ToolCalls[j].Arguments = "{}"
			}
			text, answered := results[call.ID]
			if !answered {
				text = "The call was interrupted; its result is unknown."
			}
			mended = append(mended, ToolResult(call.ID, text))
		}
	}
	return mended
}

func resultsAtStart(messages []Message) map[string]string {
	results := map[string]string{}
	for _, message := range messages {
		if message.Role != RoleTool {
			break
		}
		results[message.ToolCallID] = message.Text
	}
	return results
}
