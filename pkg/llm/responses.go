package llm

import (
	"cmp"
	"context"
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"

	"github.com/troupe/troupe/internal/codec"
)

// askResponses makes one request to the Responses API. The provider is asked to store nothing.
func (x *exchange) askResponses(ctx context.Context, req Request, d dialect, got *answer) error {
	cfg := x.model.cfg
	body := openai.CreateResponseRequest{
		Model:           cfg.Model,
		Input:           responseInput(req.Messages, cfg.Model),
		MaxOutputTokens: max(req.MaxTokens, minOutputTokens),
		Store:           new(false),
	}
	if req.Temperature != nil && !d.has(noTemperature) {
		body.Temperature = new(float32(*req.Temperature))
	}
	if cfg.ReasoningEffort != "" {
		body.Reasoning = &openai.ResponseReasoning{Effort: cfg.ReasoningEffort}
	}
	if len(req.Schema) > 0 && !d.has(noSchema) {
		format := openai.ResponseTextFormat{Type: "json_schema", Name: schemaName, Schema: req.Schema, Strict: isStrict(req.Schema)}
		body.Text = &openai.ResponseTextConfig{Format: &format}
	}
	if len(req.Tools) > 0 && !d.has(noSealedReasoning) {
		body.Include = []openai.ResponseInclude{openai.ResponseIncludeReasoningEncryptedContent}
	}
	for _, tool := range req.Tools {
		function := openai.NewResponseFunctionTool(openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.parameters()})
		function.Parameters["strict"] = false // the default here would make optional arguments required
		body.Tools = append(body.Tools, function)
	}
	stream, err := x.client().CreateResponseStream(ctx, body)
	if err != nil {
		return err
	}
	return x.follow(stream, got, responseReader{answer: got, model: cfg.Model, maxTokens: body.MaxOutputTokens}.read)
}

func responseInput(messages []Message, model string) []any {
	var input []any
	for _, message := range messages {
		switch {
		case message.Role == RoleTool:
			input = append(input, openai.ResponseFunctionCallOutput{Type: "function_call_output", CallID: message.ToolCallID, Output: message.Text})
		case message.Text != "" || len(message.ToolCalls) == 0:
			input = append(input, openai.ResponseInputMessage{Type: "message", Role: string(message.Role), Content: responseContent(message)})
		}
		for _, call := range message.ToolCalls {
			for _, item := range call.stateFor(model).Reasoning {
				input = append(input, item)
			}
			input = append(input, openai.ResponseOutputItem{Type: "function_call", CallID: call.ID, Name: call.Name, Arguments: call.Arguments})
		}
	}
	return input
}

func responseContent(message Message) any {
	if len(message.Images) == 0 {
		return message.Text
	}
	var parts []any
	for _, image := range message.Images {
		parts = append(parts, openai.ResponseInputImage{Type: "input_image", ImageURL: image.dataURL(), Detail: "auto"})
	}
	return append(parts, openai.ResponseInputText{Type: "input_text", Text: message.Text})
}

type responseEvent struct {
	Type     string          `json:"type"`
	Delta    string          `json:"delta"`
	Response json.RawMessage `json:"response"`
}

type responseBody struct {
	Status     string                           `json:"status"`
	Incomplete openai.ResponseIncompleteDetails `json:"incomplete_details"`
	Usage      openai.ResponseUsage             `json:"usage"`
	Error      json.RawMessage                  `json:"error"`
	Output     []struct {
		openai.ResponseOutputItem
		Sealed string `json:"encrypted_content"`
	} `json:"output"`
}

type responseReader struct {
	*answer
	model     string
	maxTokens int
}

func (r responseReader) read(data []byte) error {
	var event responseEvent
	if err := codec.Unmarshal(data, &event); err != nil {
		return errUnreadable
	}
	switch event.Type {
	case "error":
		return faultInStream(data)
	case "": // from a server that does not stream
		return r.end(data)
	case "response.completed", "response.incomplete", "response.failed":
		return r.end(event.Response)
	case "response.output_text.delta":
		r.addText(event.Delta)
	case "response.reasoning_text.delta", "response.reasoning_summary_text.delta":
		r.addReasoning(event.Delta)
	default:
		r.size += len(event.Delta)
	}
	r.begun = true
	return nil
}

// end reads the whole response, with which every stream closes.
func (r responseReader) end(data []byte) error {
	var body responseBody
	if err := json.Unmarshal(data, &body); err != nil {
		return errUnreadable
	}
	r.inputTokens, r.outputTokens = body.Usage.InputTokens, body.Usage.OutputTokens
	if present(body.Error) || body.Status != "completed" && body.Status != "incomplete" {
		return faultInStream(data)
	}
	r.begun, r.finished = true, true
	r.refused = body.Incomplete.Reason == "content_filter"
	// Local servers say "completed" even at the cap.
	r.truncated = body.Status == "incomplete" || r.outputTokens >= r.maxTokens
	streamed := r.size > 0
	var state *CallState
	for _, item := range body.Output {
		r.reasoned = r.reasoned || item.Type == "reasoning"
		switch {
		case item.Type == "reasoning" && item.Sealed != "":
			// Only the sealed form is kept: the summary is reasoning text.
			sealed, _ := json.Marshal(map[string]any{"type": item.Type, "id": item.ID, "summary": []any{}, "encrypted_content": item.Sealed})
			state = cmp.Or(state, &CallState{Model: r.model})
			state.Reasoning = append(state.Reasoning, sealed)
		case item.Type == "function_call":
			r.calls = append(r.calls, ToolCall{ID: item.CallID, Name: item.Name, Arguments: item.Arguments, State: state})
			state = nil
		case item.Type == "message":
			for _, part := range item.Content {
				r.refused = r.refused || part.Type == "refusal"
				if !streamed {
					r.addText(part.Text)
				}
			}
		}
	}
	return nil
}
