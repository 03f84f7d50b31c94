// Package policy serves the agent that answers from the shop's documents.
package policy

import (
	"cmp"
	"context"
	_ "embed"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// embedPatience is how long a question waits for its vector before it is ranked by words alone.
	embedPatience = 1500 * time.Millisecond
	firstRetry    = time.Second
	lastRetry     = time.Minute
)

//go:embed prompt.txt
var promptText string

// Prompt is the built-in system text.
var Prompt = prompts.Prompt{Name: shop.Policy.Name, Text: promptText}

// Config is what the service needs. Every field may be nil.
type Config struct {
	// Ready is called once the service answers from the current documents.
	Ready func()
	// Model writes answers. With none, passages are quoted.
	Model *llm.Model
	// CheckModel judges the sentences that the check is unsure of, if it passes an exam.
	CheckModel *llm.Model
	// Embedder adds ranking by meaning.
	Embedder shopdata.Embedder
	Prompts  *prompts.Library
}

type service struct {
	Config
	referee *referee.Referee
	store   *shopdata.Store
	index   atomic.Pointer[passages.Index]
	// unembedded is the last index whose passages the embedding model failed on.
	unembedded atomic.Pointer[passages.Index]
	// indexed is the part of a release that index was made from.
	indexed shopdata.Part
	// stopEmbedding ends the work on the previous index's vectors.
	stopEmbedding context.CancelFunc
	embedding     sync.WaitGroup
}

// Run serves shop.Policy until ctx ends, and follows each change of the shop's documents.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	store, err := shopdata.Open(ctx, bus)
	if err != nil {
		return err
	}
	// A nil *llm.Model in the interface is no embedder either.
	if cfg.Embedder != nil && cfg.Embedder.Name() == "" {
		cfg.Embedder = nil
	}
	s := &service{Config: cfg, referee: referee.New(ctx, cfg.CheckModel), store: store, stopEmbedding: func() {}}
	defer s.embedding.Wait()
	group, ctx := errgroup.WithContext(ctx)
	serve := sync.OnceFunc(func() {
		group.Go(func() error { return agent.Serve(ctx, bus, shop.Policy, s.answer, agent.OnReady(cfg.Ready)) })
	})
	group.Go(func() error {
		return store.Follow(ctx, shop.Policy.Name, func(_ context.Context, release shopdata.Release) error {
			err := s.take(ctx, release)
			if err == nil {
				serve()
			}
			return err
		})
	})
	return group.Wait()
}

// take puts a release's passages in service at once, and their vectors when they are ready.
func (s *service) take(ctx context.Context, release shopdata.Release) error {
	if s.index.Load() != nil && release.Passages == s.indexed {
		return nil
	}
	all, err := s.store.Passages(ctx, release)
	if err != nil {
		return err
	}
	index := passages.NewIndex(all)
	s.index.Store(index)
	s.indexed = release.Passages
	s.stopEmbedding()
	if s.Embedder != nil && len(all) > 0 {
		ctx, s.stopEmbedding = context.WithCancel(ctx)
		s.embedding.Go(func() { s.embed(ctx, index) })
	}
	return nil
}

// embed keeps trying to add vectors to an index, for as long as it is in service.
func (s *service) embed(ctx context.Context, index *passages.Index) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		vectors, err := s.store.Embed(ctx, s.Embedder, index.Texts())
		if err == nil {
			s.index.CompareAndSwap(index, index.WithVectors(vectors))
			return
		}
		if ctx.Err() == nil {
			s.unembedded.Store(index)
			slog.WarnContext(ctx, "policies are ranked by words alone until they can be embedded", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (s *service) answer(ctx context.Context, question shop.Question) (shop.Answer, error) {
	index := s.index.Load()
	typed := question.Text
	question.Text = mend(question, index)
	meaning, fallback := s.meaning(ctx, index, question.Text)
	answer := shop.Answer{Passages: index.Find(question, meaning), Support: index.Support(), Fallback: fallback}
	if question.Text != typed {
		answer.Mended = question.Text
	}
	if !question.Write {
		return answer, nil
	}
	author := grounding.Author{Model: s.Model, Referee: s.referee}
	if s.Model != nil {
		author.Prompt = s.Prompts.Text(ctx, Prompt)
	}
	facts := shop.Facts{Message: question.Text, Question: question.Text, Answer: &answer}
	if len(question.About) > 0 { // the model must know what "it" is
		facts.Message += " (" + strings.Join(question.About, ", ") + ")"
	}
	if compose.AsksWhich(facts) { // it could pass one product's terms off as the shop's
		author.Model = nil
	}
	reply := author.Write(ctx, facts, func(text string) { agent.Stream(ctx, text) })
	answer.Text, answer.Fallback = reply.Text, cmp.Or(reply.Fallback, fallback)
	return answer, nil
}

// mend returns a question's text without those of its slips that are no word of the documents.
func mend(question shop.Question, index *passages.Index) string {
	return phrase.Rewrite(question.Text, func(word string) string {
		if meant := question.Slips[word]; meant != "" && !index.Has(word) {
			return meant
		}
		return word
	})
}

// meaning embeds a question, or says that the embedding model failed to in good time.
func (s *service) meaning(ctx context.Context, index *passages.Index, text string) (passages.Meaning, shop.Fallback) {
	if !index.HasVectors() && s.unembedded.Load() == index {
		return nil, shop.ModelFailed
	}
	if !index.HasVectors() || text == "" {
		return nil, ""
	}
	ctx, cancel := context.WithTimeout(ctx, embedPatience)
	defer cancel()
	vectors, err := s.Embedder.Embed(ctx, []string{text})
	if err != nil || len(vectors) != 1 {
		slog.WarnContext(ctx, "a policy question was ranked by words alone", "error", err)
		return nil, shop.ModelFailed
	}
	return vectors[0], ""
}
