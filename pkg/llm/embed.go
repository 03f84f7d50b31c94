package llm

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/protocol"
)

// Batches are within every provider's limits (Gemini takes 100 texts), and small enough for a local server.
const (
	batchTexts      = 96
	batchBytes      = 64 << 10
	batchesAtOnce   = 4
	maxTextBytes    = 24_000 // about OpenAI's 8,192 tokens
	minTextBytes    = 256
	bytesPerTimeout = 2 << 10 // a batch is given one more Timeout for each of these, as nothing streams
)

// Embed returns a vector for each text, in order. A text longer than the model's window is embedded
// by its beginning. Embeddings draw on no budget, and never come from the fallback model, whose
// vectors would not compare.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if err := m.usable(); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(batchesAtOnce)
	for done := 0; done < len(texts); {
		batch, size := nextBatch(texts[done:])
		into := vectors[done : done+len(batch)]
		done += len(batch)
		group.Go(func() error {
			return m.embedBatch(ctx, batch, into, m.cfg.Timeout*time.Duration(1+size/bytesPerTimeout))
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) == 0 || len(v) != len(vectors[0]) }) {
		return nil, m.failed("its vectors are missing or differ in length")
	}
	return vectors, nil
}

func nextBatch(texts []string) (batch []string, size int) {
	for _, text := range texts {
		text = cmp.Or(clip(strings.TrimSpace(text), maxTextBytes), "-") // servers refuse an empty text
		if len(batch) == batchTexts || size+len(text) > batchBytes {
			break
		}
		batch, size = append(batch, text), size+len(text)
	}
	return batch, size
}

func (m *Model) embedBatch(ctx context.Context, texts []string, into [][]float32, patience time.Duration) error {
	if err := ctx.Err(); err != nil {
		return protocol.AsError(err)
	}
	ctx, end := m.telemetry.start(ctx, "embeddings")
	var res openai.EmbeddingResponse
	err := m.retry(ctx, patience, func(ctx context.Context) error {
		var tooLong bool
		err := m.exchange(ctx, patience, func(ctx context.Context, x *exchange) (err error) {
			res, err = x.client().CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{Input: texts, Model: openai.EmbeddingModel(m.cfg.Model)})
			var f *fault
			if errors.As(err, &f) && f.status != http.StatusTooManyRequests && f.mentions("too large", "too long", "context length", "context size", "maximum input") {
				tooLong, f.transient = true, false // llama.cpp says so with a 500
			}
			return err
		})
		if tooLong && shorten(texts) {
			return errReworded
		}
		return err
	})
	end(protocol.Usage{InputTokens: res.Usage.PromptTokens}, err)
	if err != nil {
		return err
	}
	if len(res.Data) != len(texts) {
		return m.failed("it did not give one vector for each text")
	}
	slices.SortStableFunc(res.Data, func(a, b openai.Embedding) int { return a.Index - b.Index })
	for i, embedding := range res.Data {
		into[i] = embedding.Embedding
	}
	return nil
}

// shorten cuts the longest texts by a third, and reports false if they are short already.
func shorten(texts []string) bool {
	limit := len(slices.MaxFunc(texts, func(a, b string) int { return len(a) - len(b) })) * 2 / 3
	if limit < minTextBytes {
		return false
	}
	for i, text := range texts {
		texts[i] = clip(text, limit)
	}
	return true
}
