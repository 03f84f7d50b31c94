//go:build live

package llm_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
)

// These tests call the real server that the variables name. They ask only what the smallest model can do.

func live(t *testing.T, variable string, api llm.API) *llm.Model {
	if os.Getenv(variable) == "" {
		t.Skip(variable + " is not set")
	}
	return llm.New(llm.Config{
		BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"),
		Model: os.Getenv(variable), API: api, Timeout: 2 * time.Minute,
	})
}

func TestLiveAnswerStreams(t *testing.T) {
	eachAPI(t, func(t *testing.T, api llm.API) {
		var pieces []string
		req := ask("What is the capital of France?")
		req.MaxTokens, req.Temperature, req.OnText = 40, new(0.0), func(piece string) { pieces = append(pieces, piece) }
		res, err := live(t, "TROUPE_MODEL", api).Chat(t.Context(), req)
		require.NoError(t, err)
		require.Contains(t, res.Text, "Paris")
		require.Equal(t, res.Text, strings.Join(pieces, ""))
		require.Greater(t, len(pieces), 1)
		require.Positive(t, res.Usage.InputTokens)
	})
}

func TestLiveCapTruncates(t *testing.T) {
	eachAPI(t, func(t *testing.T, api llm.API) {
		req := ask("Write a long story about a tent.")
		req.MaxTokens, req.Temperature = 16, new(0.0)
		res, err := live(t, "TROUPE_MODEL", api).Chat(t.Context(), req)
		require.NoError(t, err)
		require.True(t, res.Truncated, "%+v", res)
	})
}

func TestLiveExtractFitsTheSchema(t *testing.T) {
	type wish struct {
		Product  string   `json:"product"`
		MaxPrice *float64 `json:"max_price"`
	}
	eachAPI(t, func(t *testing.T, api llm.API) {
		req := ask("I want a backpack under $130.")
		req.MaxTokens, req.Temperature = 60, new(0.0)
		got, err := llm.Extract[wish](t.Context(), live(t, "TROUPE_MODEL", api), req)
		require.NoError(t, err)
		require.Contains(t, strings.ToLower(got.Product), "backpack")
	})
}

func TestLiveToolIsCalled(t *testing.T) {
	req := llm.Request{
		Tools:     []llm.Tool{{Name: "weather", Description: "The weather in a city.", Parameters: llm.Schema[struct{ City string }]()}},
		MaxTokens: 60, Temperature: new(0.0),
	}
	for _, city := range []string{"Rome", "Lima", "Cairo"} { // a small model needs showing
		call := llm.ToolCall{ID: "call_" + city, Name: "weather", Arguments: `{"City":"` + city + `"}`}
		req.Messages = append(req.Messages, llm.User("Look up the weather in "+city+"."),
			llm.Message{Role: llm.RoleAssistant, ToolCalls: []llm.ToolCall{call}}, llm.ToolResult(call.ID, "Sun."))
	}
	req.Messages = append(req.Messages, llm.User("Look up the weather in Oslo."))
	eachAPI(t, func(t *testing.T, api llm.API) {
		res, err := live(t, "TROUPE_MODEL", api).Chat(t.Context(), req)
		require.NoError(t, err)
		require.NotEmpty(t, res.ToolCalls, res.Text)
		require.Equal(t, "weather", res.ToolCalls[0].Name)
		require.JSONEq(t, `{"City":"Oslo"}`, res.ToolCalls[0].Arguments)
	})
}

func TestLiveEmbeddingsPlaceLikeTextsClose(t *testing.T) {
	texts := []string{"hiking boots", "shoes for walking in the mountains", "a gas stove", "", strings.Repeat("A long manual. ", 400)}
	vectors, err := live(t, "TROUPE_EMBEDDING_MODEL", "").Embed(t.Context(), texts)
	require.NoError(t, err)
	likeness := func(a, b []float32) (sum float32) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	}
	require.Greater(t, likeness(vectors[0], vectors[1]), likeness(vectors[0], vectors[2]))
}
