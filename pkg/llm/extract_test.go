package llm_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

type order struct {
	Item  string   `json:"item" jsonschema:"what is wanted"`
	Count *int     `json:"count,omitempty"`
	Tags  []string `json:"tags"`
}

func (o order) Validate() error {
	if o.Item == "" {
		return errors.New("item is empty")
	}
	return nil
}

const tent = `{"item":"tent","count":null,"tags":[]}`

func TestSchemaIsStrictAndInTheOrderDeclared(t *testing.T) {
	eachAPI(t, func(t *testing.T, api llm.API) {
		model, server := scripted(t, llm.Config{API: api}, llmtest.Text("Here:\n```json\n"+tent+"\n```"))
		got, err := llm.Extract[order](t.Context(), model, ask("hello"))
		require.NoError(t, err)
		require.Equal(t, order{Item: "tent", Tags: []string{}}, got)
		req := server.Wait(nil)
		require.Regexp(t, `"item":.*what is wanted.*"count":\{"type":\["null","integer"\]\},"tags":\{"type":"array"`, string(req.Schema))
		require.Contains(t, string(req.Schema), `"required":["item","count","tags"]`)
		require.Contains(t, string(req.Body), `"strict":true`)
		require.Contains(t, req.System(), string(req.Schema))
	})
}

func TestLooseSchemaIsNotSentAsStrict(t *testing.T) {
	model, server := scripted(t, llm.Config{}, llmtest.Text(`{"a":1}`))
	req := ask("hello")
	req.Schema = json.RawMessage(`{"type":"object","properties":{"a":{"type":"integer"}}}`)
	got, err := llm.Extract[map[string]int](t.Context(), model, req)
	require.NoError(t, err)
	require.Equal(t, map[string]int{"a": 1}, got)
	require.Contains(t, string(server.Wait(nil).Body), `"strict":false`)
}

func TestWrongAnswerIsRepaired(t *testing.T) {
	for hint, wrong := range map[string]string{
		"not JSON":      "I would love to help!",
		"count":         `{"item":"tent","tags":[]}`,
		"enum":          `{"item":"yacht","count":1,"tags":[]}`,
		"item is empty": `{"item":"","count":1,"tags":[]}`,
		"after top":     tent + tent,
		"too long":      `{"item":"` + strings.Repeat("tent ", 100),
	} {
		model, server := scripted(t, llm.Config{}, llmtest.Text(wrong), llmtest.Text(tent))
		req := ask("hello")
		req.MaxTokens = 50
		req.Schema = llm.Schema[order](func(s *jsonschema.Schema) { s.Properties["item"].Enum = []any{"tent", ""} })
		got, err := llm.Extract[order](t.Context(), model, req)
		require.NoError(t, err)
		require.Equal(t, "tent", got.Item)
		require.Contains(t, server.Requests()[1].Last().Text, hint)
	}
}

func TestRepairsAreBoundedAndThenTheFallbackIsAsked(t *testing.T) {
	fallback, spare := scripted(t, llm.Config{}, llmtest.Text(tent), llmtest.Text("PRIVATE"))
	model, server := scripted(t, llm.Config{Fallback: fallback}, llmtest.Text(`{"item":["PRIVATE"]}`))
	got, err := llm.Extract[order](t.Context(), model, ask("hello"))
	require.NoError(t, err)
	require.Equal(t, "tent", got.Item)
	require.Len(t, server.Requests(), 2)
	require.Len(t, spare.Wait(nil).Messages, 2, "the fallback starts afresh")

	_, err = llm.Extract[order](t.Context(), model, ask("hello"))
	requireCode(t, protocol.ModelFailed, err)
	require.NotContains(t, err.Error(), "PRIVATE")
}

func TestRepairKeepsToTheBudget(t *testing.T) {
	model, server := scripted(t, llm.Config{}, llmtest.Reply{Text: "nonsense", InputTokens: 150})
	ctx, _ := protocol.WithMeter(t.Context(), &protocol.Allowance{Tokens: 300})
	_, err := llm.Extract[order](ctx, model, ask("hello"))
	requireCode(t, protocol.LimitReached, err)
	require.Len(t, server.Requests(), 1)
}

func TestServerWithoutSchemasIsAskedInWords(t *testing.T) {
	model, server := scripted(t, llm.Config{}, llmtest.Reply{Status: 400, Text: "This response_format type is unavailable"}, llmtest.Text(tent))
	_, err := llm.Extract[order](t.Context(), model, ask("hello"))
	require.NoError(t, err)
	require.Empty(t, server.Requests()[1].Schema)
}

func TestSchemaIsNotRepeatedUntilTheServerIgnoresIt(t *testing.T) {
	type answer struct {
		Item string `json:"item"`
	}
	right := llmtest.Text(`{"item":"tent"}`)
	model, server := scripted(t, llm.Config{}, right, llmtest.Text("A tent!"), right)
	for range 3 {
		got, err := llm.Extract[answer](t.Context(), model, llm.Request{Messages: []llm.Message{llm.System(`Name the "item".`), llm.User("hello")}})
		require.NoError(t, err)
		require.Equal(t, "tent", got.Item)
	}
	var shown []bool
	for _, req := range server.Requests() {
		require.NotEmpty(t, req.Schema)
		shown = append(shown, strings.Contains(req.System(), string(req.Schema)))
	}
	require.Equal(t, []bool{false, false, true, true}, shown)
}
