package llmtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/troupe/troupe/pkg/llm"
)

// wireRequest has the fields of all three routes.
type wireRequest struct {
	Model               string
	Messages            []wireItem
	Input               json.RawMessage
	Temperature         *float64
	Stream              bool
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	MaxOutputTokens     int `json:"max_output_tokens"`
	StreamOptions       struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	ResponseFormat struct {
		JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
	} `json:"response_format"`
	Text struct {
		Format struct{ Schema json.RawMessage }
	}
	Tools []struct {
		llm.Tool
		Function *llm.Tool
	}
}

// wireItem is a chat message or an item of a Responses input.
type wireItem struct {
	Type, Name, Arguments, Output string

	Role       llm.Role
	Content    json.RawMessage
	CallID     string `json:"call_id"`
	ToolCallID string `json:"tool_call_id"`
	ToolCalls  []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

func readRequest(r *http.Request) (Request, error) {
	req := Request{Path: r.URL.Path, Header: r.Header}
	var err error
	if req.Body, err = io.ReadAll(r.Body); err != nil {
		return req, err
	}
	var wire wireRequest
	if err := json.Unmarshal(req.Body, &wire); err != nil {
		return req, err
	}
	req.Model, req.Temperature = wire.Model, wire.Temperature
	req.MaxTokens = cmp.Or(wire.MaxTokens, wire.MaxCompletionTokens, wire.MaxOutputTokens)
	req.stream, req.streamUsage = wire.Stream, wire.StreamOptions.IncludeUsage
	req.Schema = append(wire.ResponseFormat.JSONSchema.Schema, wire.Text.Format.Schema...)
	for _, tool := range wire.Tools {
		req.Tools = append(req.Tools, *cmp.Or(tool.Function, &tool.Tool))
	}
	switch {
	case strings.HasSuffix(req.Path, embeddingsRoute):
		err = json.Unmarshal(wire.Input, &req.Inputs)
	case strings.HasSuffix(req.Path, responsesRoute):
		err = json.Unmarshal(wire.Input, &wire.Messages)
	}
	for _, item := range wire.Messages {
		err = errors.Join(err, req.add(item))
	}
	return req, errors.Join(err, checkPairs(req.Messages))
}

func (r *Request) add(item wireItem) error {
	switch item.Type {
	case "reasoning":
	case "function_call_output":
		r.Messages = append(r.Messages, llm.ToolResult(item.CallID, item.Output))
	case "function_call":
		if r.Last().Role != llm.RoleAssistant {
			r.Messages = append(r.Messages, llm.Assistant(""))
		}
		last := &r.Messages[len(r.Messages)-1]
		last.ToolCalls = append(last.ToolCalls, llm.ToolCall{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
	default:
		message := llm.Message{Role: item.Role, ToolCallID: item.ToolCallID}
		for _, call := range item.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		if len(item.Content) > 0 || len(item.ToolCalls) == 0 {
			if err := readContent(item.Content, &message); err != nil {
				return fmt.Errorf("invalid message content: %w", err)
			}
		}
		r.Messages = append(r.Messages, message)
	}
	return nil
}

func readContent(content json.RawMessage, message *llm.Message) error {
	if json.Unmarshal(content, &message.Text) == nil {
		return nil
	}
	var parts []struct {
		Text     string
		ImageURL any `json:"image_url"`
	}
	if err := json.Unmarshal(content, &parts); err != nil {
		return err
	}
	for _, part := range parts {
		message.Text += part.Text
		if nested, ok := part.ImageURL.(map[string]any); ok {
			part.ImageURL = nested["url"]
		}
		if url, ok := part.ImageURL.(string); ok {
			mediaType, encoded, found := strings.Cut(strings.TrimPrefix(url, "data:"), ";base64,")
			data, err := base64.StdEncoding.DecodeString(encoded)
			if !found || err != nil {
				return errors.New("an image must be a base64 data URL")
			}
			message.Images = append(message.Images, llm.Image{MediaType: mediaType, Data: data})
		}
	}
	return nil
}

func checkPairs(messages []llm.Message) error {
	unanswered := map[string]bool{}
	for _, message := range messages {
		if message.Role == llm.RoleTool {
			if !unanswered[message.ToolCallID] {
				return errors.New("a tool message must answer a preceding tool call")
			}
			delete(unanswered, message.ToolCallID)
			continue
		}
		if len(unanswered) > 0 {
			break
		}
		for _, call := range message.ToolCalls {
			unanswered[call.ID] = true
		}
	}
	if len(unanswered) > 0 {
		return errors.New("each tool call must be followed by its result")
	}
	return nil
}
