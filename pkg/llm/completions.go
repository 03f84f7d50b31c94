package llm

import (
	"cmp"
	"context"
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"

	"github.com/troupe/troupe/internal/codec"
)

// completionMessage stands in for go-openai's, which omits empty content and Gemini's signature.
type completionMessage struct {
	Role       Role             `json:"role"`
	Content    any              `json:"content,omitempty"`
	ToolCalls  []completionCall `json:"tool_calls,omitempty"`
	ToolCallID string           `json:"tool_call_id,omitempty"`
}

type completionCall struct {
	openai.ToolCall
	Signature json.RawMessage `json:"extra_content,omitempty"`
}

type completionDelta struct {
	Content          string           `json:"content"`
	Refusal          string           `json:"refusal"`
	Reasoning        string           `json:"reasoning"`
	ReasoningContent string           `json:"reasoning_content"`
	ToolCalls        []completionCall `json:"tool_calls"`
}

type completionChunk struct {
	Choices []struct {
		Delta        completionDelta  `json:"delta"`
		Message      *completionDelta `json:"message"` // from a server that does not stream
		FinishReason string           `json:"finish_reason"`
	} `json:"choices"`
	Usage *openai.Usage   `json:"usage"`
	Error json.RawMessage `json:"error"`
}

// askCompletions makes one request to the chat completions API.
func (x *exchange) askCompletions(ctx context.Context, req Request, d dialect, got *answer) error {
	cfg := x.model.cfg
	// The name goes in behind go-openai, which would judge the other fields by it whatever the server.
	x.fields = map[string]any{"model": cfg.Model, "messages": completionMessages(req.Messages, cfg.Model)}
	if req.Temperature != nil && !d.has(noTemperature) {
		x.fields["temperature"] = *req.Temperature
	}
	body := openai.ChatCompletionRequest{ReasoningEffort: cfg.ReasoningEffort}
	if d.has(useCompletionTokens) {
		body.MaxCompletionTokens = req.MaxTokens
	} else {
		x.fields["max_tokens"] = req.MaxTokens // Ollama ignores the newer name
	}
	if !d.has(noStreamOptions) {
		body.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	if len(req.Schema) > 0 && !d.has(noSchema) {
		body.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: schemaName, Schema: req.Schema, Strict: isStrict(req.Schema)},
		}
	}
	for _, tool := range req.Tools {
		function := openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.parameters()}
		body.Tools = append(body.Tools, openai.Tool{Type: openai.ToolTypeFunction, Function: &function})
	}
	stream, err := x.client().CreateChatCompletionStream(ctx, body)
	if err != nil {
		return err
	}
	reader := completionReader{answer: got, model: cfg.Model, places: map[int]int{}}
	return x.follow(stream, got, reader.read)
}

func completionMessages(messages []Message, model string) []completionMessage {
	wire := make([]completionMessage, len(messages))
	for i, message := range messages {
		wire[i] = completionMessage{Role: message.Role, Content: completionContent(message), ToolCallID: message.ToolCallID}
		for _, call := range message.ToolCalls {
			function := openai.FunctionCall{Name: call.Name, Arguments: call.Arguments}
			wire[i].ToolCalls = append(wire[i].ToolCalls, completionCall{
				ID: call.ID, Type: openai.ToolTypeFunction, Function: function,
				Signature: call.stateFor(model).Signature,
			})
		}
	}
	return wire
}

func completionContent(message Message) any {
	if message.Text == "" && len(message.ToolCalls) > 0 {
		return nil
	}
	if len(message.Images) == 0 {
		return message.Text
	}
	var parts []openai.ChatMessagePart
	for _, image := range message.Images {
		url := &openai.ChatMessageImageURL{URL: image.dataURL()}
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: url})
	}
	if message.Text != "" {
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: message.Text})
	}
	return parts
}

type completionReader struct {
	*answer
	model  string
	places map[int]int // from a call's index in the stream to its place in calls
}

func (r completionReader) read(event []byte) error {
	var chunk completionChunk
	if err := codec.Unmarshal(event, &chunk); err != nil {
		return errUnreadable
	}
	if present(chunk.Error) {
		return faultInStream(event)
	}
	if usage := chunk.Usage; usage != nil {
		// Gemini counts reasoning in the total alone.
		r.inputTokens, r.outputTokens = usage.PromptTokens, max(usage.CompletionTokens, usage.TotalTokens-usage.PromptTokens)
		r.reasoned = r.reasoned || usage.CompletionTokensDetails != nil && usage.CompletionTokensDetails.ReasoningTokens > 0
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	if choice.FinishReason == "error" {
		return &fault{message: "the server failed in mid-answer", transient: true}
	}
	delta := cmp.Or(choice.Message, &choice.Delta)
	r.begun = true
	r.addReasoning(cmp.Or(delta.Reasoning, delta.ReasoningContent))
	r.addText(delta.Content)
	for _, piece := range delta.ToolCalls {
		r.addCall(piece)
	}
	r.finished = r.finished || choice.FinishReason != ""
	r.truncated = r.truncated || choice.FinishReason == "length"
	r.refused = r.refused || delta.Refusal != "" || choice.FinishReason == "content_filter"
	return nil
}

// follows reports whether a piece starts another call, though its index is the same. Gemini gives
// no index, and at times no id.
func (piece completionCall) follows(call ToolCall) bool {
	if piece.Function.Name == "" || call.Name == "" {
		return false
	}
	if piece.ID != "" {
		return piece.ID != call.ID
	}
	return json.Valid([]byte(call.Arguments))
}

// addCall merges a piece of a tool call.
func (r completionReader) addCall(piece completionCall) {
	index := 0
	if piece.Index != nil {
		index = *piece.Index
	}
	place, known := r.places[index]
	if !known || piece.follows(r.calls[place]) {
		place = len(r.calls)
		r.places[index] = place
		r.calls = append(r.calls, ToolCall{})
	}
	call := &r.calls[place]
	call.ID, call.Name = cmp.Or(call.ID, piece.ID), cmp.Or(call.Name, piece.Function.Name)
	call.Arguments += piece.Function.Arguments
	r.size += len(piece.Function.Name) + len(piece.Function.Arguments)
	if present(piece.Signature) {
		call.State = &CallState{Model: r.model, Signature: piece.Signature}
	}
}

func present(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }
