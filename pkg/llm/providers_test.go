package llm_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

const stop = `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}`

func content(text string) string {
	return fmt.Sprintf(`data: {"choices":[{"delta":{"content":%q}}]}`, text)
}

// fixed returns a client of a server that always sends the same bytes, and the count of its requests.
func fixed(t *testing.T, api llm.API, status int, contentType, body string) (*llm.Model, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return llm.New(llm.Config{BaseURL: server.URL, Model: "scripted", API: api}), &requests
}

func replaying(t *testing.T, events ...string) *llm.Model {
	model, _ := fixed(t, "", http.StatusOK, "text/event-stream", strings.Join(events, "\r\n\r\n"))
	return model
}

func TestStreamsAsServersSendThem(t *testing.T) {
	for name, events := range map[string][]string{
		"many keep-alive comments": {strings.Repeat(": PROCESSING\n\n", 1000), content("hi"), stop, "data: [DONE]", ""},
		"no end marker":            {content("hi"), stop},
		"a first chunk of no text": {`data: {"choices":[],"prompt_filter_results":[]}`, content("hi"), stop},
		"a null error":             {`data:{"error":null,"choices":[{"delta":{"content":"hi"}}]}`, stop},
		"Ollama's reasoning field": {`data: {"choices":[{"delta":{"reasoning":"SECRET"}}]}`, content("hi"), stop},
	} {
		t.Run(name, func(t *testing.T) {
			_, shown, err := streamed(t.Context(), replaying(t, events...))
			require.NoError(t, err)
			require.Equal(t, "hi", shown)
		})
	}
}

func TestFailuresInsideAStreamAreFailures(t *testing.T) {
	for want, event := range map[string]string{
		"overloaded": ": comment\n\n" + `data: {"error":{"message":"overloaded"}}`,
		"late key":   `data: {"id":"1","error":{"code":502,"message":"late key"},"choices":[]}`,
		"mid-answer": `data: {"choices":[{"delta":{},"finish_reason":"error"}]}`,
		"refused":    `data: {"choices":[{"delta":{},"finish_reason":"content_filter"}]}`,
		"cut off":    "data: [DONE]",
		"format":     "data: <html>",
	} {
		t.Run(want, func(t *testing.T) {
			_, _, err := streamed(t.Context(), replaying(t, content("so "), event, stop))
			requireCode(t, protocol.ModelFailed, err)
			require.ErrorContains(t, err, want)
		})
	}
}

func TestResponsesFailureEventsAreFailures(t *testing.T) {
	for _, event := range []string{
		`{"type":"response.failed","response":{"status":"failed","error":{"code":"insufficient_quota","message":"no credit"}}}`,
		`{"type":"error","code":"insufficient_quota","message":"no credit"}`,
	} {
		model, requests := fixed(t, llm.Responses, http.StatusOK, "text/event-stream", "data: "+event+"\n\n")
		_, err := model.Chat(t.Context(), ask("hello"))
		require.ErrorContains(t, err, "no credit")
		require.EqualValues(t, 1, requests.Load())
	}
}

func TestServerThatDoesNotStreamIsUnderstood(t *testing.T) {
	for api, body := range map[llm.API]string{
		llm.ChatCompletions: "{\n\"choices\": [{\"message\": {\"content\": \"hi\"},\n\"finish_reason\": \"stop\"}]}\n",
		llm.Responses:       `{"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":"hi"}]}]}`,
	} {
		model, _ := fixed(t, api, http.StatusOK, "application/json; charset=utf-8", body)
		_, shown, err := streamed(t.Context(), model)
		require.NoError(t, err)
		require.Equal(t, "hi", shown)
	}
}

func TestLastingRefusalsAreExplainedAndNotRetried(t *testing.T) {
	for want, refusal := range map[string]struct {
		status int
		body   string
	}{
		"bad argument":        {400, `[{"error":{"code":400,"message":"bad argument"}}]`},
		"model not found":     {404, `{"error":"model not found"}`},
		"HTTP 404: Not Found": {404, `<html>`},
		"add credit":          {402, `{"error":{"message":"add credit"}}`},
		"over quota":          {429, `{"error":{"type":"insufficient_quota","message":"over quota"}}`},
		"over the limit":      {429, `{"error":{"code":"project_spend_limit_exceeded","message":"over the limit"}}`},
		"in a 200":            {200, `{"error":{"code":"credit_balance_exhausted","message":"in a 200"}}`},
	} {
		model, requests := fixed(t, "", refusal.status, "application/json", refusal.body)
		_, err := model.Chat(t.Context(), ask("hello"))
		requireCode(t, protocol.ModelFailed, err)
		require.ErrorContains(t, err, want)
		require.EqualValues(t, 1, requests.Load(), want)
	}
}

func TestServerThatIgnoresTheCapIsCutShort(t *testing.T) {
	req := ask("hello")
	req.MaxTokens = 20
	res, err := replaying(t, strings.Repeat(content("again ")+"\n\n", 5000), stop).Chat(t.Context(), req)
	require.NoError(t, err)
	require.True(t, res.Truncated)
	require.Less(t, len(res.Text), 400)
}

func TestAnswerThatFillsTheCapIsTruncatedWhateverTheServerSays(t *testing.T) {
	model, _ := scripted(t, llm.Config{API: llm.Responses}, llmtest.Reply{Text: "once upon a", OutputTokens: 16})
	req := ask("hello")
	req.MaxTokens = 16
	res, err := model.Chat(t.Context(), req)
	require.NoError(t, err)
	require.True(t, res.Truncated)
}

func TestReasoningOpenedByTheTemplateIsDropped(t *testing.T) {
	res, err := replaying(t, content("SECRET\n</think>\n\nhi"), stop).Chat(t.Context(), ask("hello"))
	require.NoError(t, err)
	require.Equal(t, "hi", res.Text)
}

func TestGeminiCallsStayApartAndKeepTheirSignature(t *testing.T) {
	const signature = `"extra_content":{"google":{"thought_signature":"c2ln"}}`
	res, err := replaying(t,
		`data: {"choices":[{"delta":{"tool_calls":[{"id":"","function":{"name":"find","arguments":"{\"q\":1}"},`+signature+`}]}}]}`,
		`data: {"choices":[{"delta":{"tool_calls":[{"id":"","function":{"name":"find","arguments":"{\"q\":2}"}}]}}]}`,
		stop).Chat(t.Context(), ask("hello"))
	require.NoError(t, err)
	require.Len(t, res.ToolCalls, 2)
	require.JSONEq(t, `{"q":2}`, res.ToolCalls[1].Arguments)
	require.NotEqual(t, res.ToolCalls[0].ID, res.ToolCalls[1].ID)

	server := llmtest.Start(t, llmtest.Sequence(llmtest.Text("done")))
	for _, name := range []string{"scripted", "another"} {
		_, err = llm.New(llm.Config{BaseURL: server.URL, Model: name}).Chat(t.Context(), llm.Request{Messages: []llm.Message{res.Message}})
		require.NoError(t, err)
	}
	require.Contains(t, string(server.Requests()[0].Body), signature)
	require.NotContains(t, string(server.Requests()[1].Body), "extra_content")
}
