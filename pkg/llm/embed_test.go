package llm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestManyTextsAreSplitAndKeepTheirOrder(t *testing.T) {
	model, server := scripted(t, llm.Config{}, llmtest.Reply{})
	texts := []string{""}
	for i := range 2500 {
		texts = append(texts, fmt.Sprint("product ", i))
	}
	vectors, err := model.Embed(t.Context(), texts)
	require.NoError(t, err)
	for i, text := range texts {
		require.Equal(t, llmtest.Embedding(text), vectors[i])
	}
	for _, req := range server.Requests() {
		require.LessOrEqual(t, len(req.Inputs), 100)
	}
}

func TestTextPastTheWindowIsEmbeddedByItsBeginning(t *testing.T) {
	server := llmtest.Start(t, func(req llmtest.Request) llmtest.Reply {
		if slices.ContainsFunc(req.Inputs, func(text string) bool { return len(text) > 1000 }) {
			return llmtest.Reply{Status: 500, Text: "input is too large to process"}
		}
		return llmtest.Reply{}
	})
	texts := []string{"tent", strings.Repeat("één ", 20_000)}
	vectors, err := server.Model().Embed(t.Context(), texts)
	require.NoError(t, err)
	require.Equal(t, llmtest.Embedding("tent"), vectors[0])
	require.Len(t, texts[1], 120_000)
}

func TestMissingOrUnevenVectorsAreAFailure(t *testing.T) {
	for _, vectors := range [][][]float32{{}, {{1}}, {{1}, {1, 2}}} {
		fallback, spare := scripted(t, llm.Config{}, llmtest.Reply{})
		model, _ := scripted(t, llm.Config{Fallback: fallback}, llmtest.Reply{Vectors: vectors})
		_, err := model.Embed(t.Context(), []string{"a", "b"})
		requireCode(t, protocol.ModelFailed, err)
		require.Empty(t, spare.Requests())
	}
}
