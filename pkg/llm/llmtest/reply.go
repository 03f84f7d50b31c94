package llmtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	completionsRoute = "/chat/completions"
	responsesRoute   = "/responses"
	embeddingsRoute  = "/embeddings"
)

type object = map[string]any

// ServeHTTP answers on the three routes, under any prefix.
func (s Script) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.serve(w, r, func(Request) {}) }

func (s Script) serve(w http.ResponseWriter, r *http.Request, record func(Request)) {
	var answer func(*performance)
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, completionsRoute):
		answer = (*performance).completion
	case strings.HasSuffix(path, responsesRoute):
		answer = (*performance).response
	case strings.HasSuffix(path, embeddingsRoute):
		answer = (*performance).embeddings
	default:
		http.NotFound(w, r)
		return
	}
	req, err := readRequest(r)
	closed := make(chan struct{})
	req.Closed = closed
	defer context.AfterFunc(r.Context(), func() { close(closed) })()
	record(req)

	p := &performance{ctx: r.Context(), w: w, req: req}
	if err != nil {
		p.Reply = Reply{Status: http.StatusBadRequest, Text: err.Error()}
	} else {
		p.Reply = s(req)
	}
	p.prepare()
	p.due = time.Now()
	switch {
	case !p.pause(0):
	case p.Status != 0:
		p.refuse()
	default:
		answer(p)
	}
	if p.ctx.Err() != nil {
		<-closed
	}
}

// performance plays one Reply.
type performance struct {
	Reply
	ctx       context.Context
	w         http.ResponseWriter
	req       Request
	tokens    []string
	truncated bool
	// due is when the latest token was to go out. As with a real model, a busy machine does not slow the pace.
	due time.Time
}

func (p *performance) prepare() {
	if p.Status != 0 {
		return
	}
	p.tokens = slices.DeleteFunc(strings.SplitAfter(p.Text, " "), func(token string) bool { return token == "" })
	thought := len(strings.Fields(p.Reasoning))
	if limit := p.req.MaxTokens; limit > 0 && thought+len(p.tokens) > limit {
		thought = min(thought, limit)
		p.tokens, p.ToolCalls, p.truncated = p.tokens[:limit-thought], nil, true
		p.Text = strings.Join(p.tokens, "")
	}
	p.ToolCalls = slices.Clone(p.ToolCalls)
	for i, call := range p.ToolCalls {
		p.ToolCalls[i].ID = cmp.Or(call.ID, "call_"+rand.Text())
	}
	p.InputTokens = cmp.Or(p.InputTokens, 1+(len(p.req.Text())+len(strings.Join(p.req.Inputs, "")))/4)
	p.OutputTokens = cmp.Or(p.OutputTokens, thought+len(p.tokens)+len(p.ToolCalls))
}

// pause waits as scripted once sent tokens have gone out, and reports whether the client is still there.
func (p *performance) pause(sent int) bool {
	delay := p.TokenDelay
	switch sent {
	case 0:
		delay = p.Delay
	case len(p.tokens):
		delay = 0
	}
	p.due = p.due.Add(delay)
	if wait := time.Until(p.due); wait > 0 {
		select {
		case <-time.After(wait):
		case <-p.ctx.Done():
		}
	}
	if p.Hold != nil && sent == min(p.HoldAfter, len(p.tokens)) {
		select {
		case <-p.Hold:
			p.due = time.Now()
		case <-p.ctx.Done():
		}
	}
	return p.ctx.Err() == nil
}

// speak sends each token as an event, and reports whether the answer is to be finished.
func (p *performance) speak(event func(token string) object) bool {
	for i, token := range p.tokens {
		p.event(event(token))
		if !p.pause(i + 1) {
			return false
		}
	}
	return !p.Cut
}

// event sends one server-sent event, if the client asked for a stream.
func (p *performance) event(data object) {
	if !p.req.stream {
		return
	}
	p.w.Header().Set("Content-Type", "text/event-stream")
	if name, named := data["type"]; named {
		fmt.Fprintf(p.w, "event: %s\n", name)
	}
	fmt.Fprintf(p.w, "data: %s\n\n", encode(data))
	_ = http.NewResponseController(p.w).Flush()
}

func (p *performance) send(status int, body object) {
	p.w.Header().Set("Content-Type", "application/json")
	p.w.WriteHeader(status)
	_, _ = p.w.Write(encode(body))
}

func (p *performance) refuse() {
	if p.RetryAfter > 0 {
		p.w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(p.RetryAfter.Seconds()))))
		p.w.Header().Set("Retry-After-Ms", strconv.FormatInt(p.RetryAfter.Milliseconds(), 10))
	}
	p.send(p.Status, object{"error": object{"message": p.Text, "type": "scripted_error", "code": p.ErrorCode}})
}

func (p *performance) usage(input, output string) object {
	if p.NoUsage {
		return nil
	}
	return object{input: p.InputTokens, output: p.OutputTokens, "total_tokens": p.InputTokens + p.OutputTokens}
}

func (p *performance) completion() {
	envelope := func(kind string, usage object, choices ...object) object {
		return object{"id": "chatcmpl-scripted", "object": kind, "created": 0, "model": p.req.Model, "choices": append([]object{}, choices...), "usage": usage}
	}
	chunk := func(delta object, finish any) object {
		return envelope("chat.completion.chunk", nil, object{"index": 0, "delta": delta, "finish_reason": finish})
	}
	p.event(chunk(object{"role": "assistant", "reasoning_content": p.Reasoning}, nil))
	delta := object{}
	piece := chunk(delta, nil)
	if !p.speak(func(token string) object { delta["content"] = token; return piece }) {
		return
	}
	finish, calls := "stop", []object(nil)
	for i, call := range p.ToolCalls {
		finish = "tool_calls"
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments}})
		p.event(chunk(object{"tool_calls": []object{{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name}}}}, nil))
		for piece := range strings.SplitAfterSeq(call.Arguments, ":") {
			p.event(chunk(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}}, nil))
		}
	}
	if p.truncated {
		finish = "length"
	}
	usage := p.usage("prompt_tokens", "completion_tokens")
	if !p.req.stream {
		message := object{"role": "assistant", "content": p.Text, "reasoning_content": p.Reasoning, "tool_calls": calls}
		p.send(http.StatusOK, envelope("chat.completion", usage, object{"index": 0, "message": message, "finish_reason": finish}))
		return
	}
	p.event(chunk(object{}, finish))
	if p.req.streamUsage && usage != nil {
		p.event(envelope("chat.completion.chunk", usage))
	}
	fmt.Fprint(p.w, "data: [DONE]\n\n")
}

func (p *performance) response() {
	body := object{"id": "resp_scripted", "object": "response", "model": p.req.Model, "status": "in_progress"}
	p.event(object{"type": "response.created", "response": body})
	output := []object{}
	if p.Reasoning != "" {
		p.event(object{"type": "response.reasoning_summary_text.delta", "delta": p.Reasoning})
		summary := []object{{"type": "summary_text", "text": p.Reasoning}}
		output = append(output, object{"type": "reasoning", "id": "rs_scripted", "summary": summary, "encrypted_content": "sealed"})
	}
	if !p.speak(func(token string) object { return object{"type": "response.output_text.delta", "delta": token} }) {
		return
	}
	if p.Text != "" {
		output = append(output, object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": p.Text}}})
	}
	for _, call := range p.ToolCalls {
		p.event(object{"type": "response.function_call_arguments.delta", "delta": call.Arguments})
		output = append(output, object{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": call.Arguments})
	}
	status := "completed"
	if p.truncated {
		status, body["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	}
	body["status"], body["output"], body["usage"] = status, output, p.usage("input_tokens", "output_tokens")
	p.event(object{"type": "response." + status, "response": body})
	if !p.req.stream {
		p.send(http.StatusOK, body)
	}
}

func (p *performance) embeddings() {
	if len(p.req.Inputs) > 2048 || slices.Contains(p.req.Inputs, "") {
		p.Reply = Reply{Status: http.StatusBadRequest, Text: "input must have at most 2048 texts, none empty"}
		p.refuse()
		return
	}
	if p.Vectors == nil {
		for _, input := range p.req.Inputs {
			p.Vectors = append(p.Vectors, Embedding(input))
		}
	}
	data := make([]object, len(p.Vectors))
	for i, vector := range p.Vectors {
		data[i] = object{"object": "embedding", "index": i, "embedding": vector}
	}
	p.send(http.StatusOK, object{"object": "list", "model": p.req.Model, "data": data, "usage": p.usage("prompt_tokens", "completion_tokens")})
}
