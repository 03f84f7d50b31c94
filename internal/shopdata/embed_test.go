package shopdata

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
)

// ruler embeds a text as its length, and fails once it has done failAfter texts.
type ruler struct {
	name            string
	done, failAfter int
}

func (r *ruler) Name() string { return r.name }

func (r *ruler) Embed(_ context.Context, texts []string) ([][]float32, error) {
	if r.failAfter > 0 && r.done >= r.failAfter {
		return nil, errors.New("the server is down")
	}
	r.done += len(texts)
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = []float32{float32(len(text))}
	}
	return vectors, nil
}

func TestUnchangedTextIsNotEmbeddedAgain(t *testing.T) {
	bus := agenttest.Bus(t)
	embed := func(model string, texts ...string) ([][]float32, int) {
		embedder := &ruler{name: model}
		vectors, err := open(t, bus).Embed(t.Context(), embedder, texts)
		require.NoError(t, err)
		return vectors, embedder.done
	}
	_, done := embed("small", "a", "bb", "a")
	require.Equal(t, 2, done)
	vectors, done := embed("small", "ccc", "bb", "a")
	require.Equal(t, 1, done)
	require.Equal(t, [][]float32{{3}, {2}, {1}}, vectors)
	_, done = embed("large", "a")
	require.Equal(t, 1, done, "another model has its own vectors")
}

func TestEmbeddingResumesAfterAFailure(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	texts := make([]string, 2*packVectors)
	for i := range texts {
		texts[i] = fmt.Sprint(i)
	}
	embedder := &ruler{failAfter: 1}
	_, err := store.Embed(t.Context(), embedder, texts)
	require.ErrorContains(t, err, "down")

	embedder.failAfter = 0
	_, err = store.Embed(t.Context(), embedder, texts)
	require.NoError(t, err)
	require.Equal(t, len(texts), embedder.done)
}
