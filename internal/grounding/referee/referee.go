// Package referee has a chat model judge the sentences that the check is unsure of. A weak model
// would judge worse than the check alone, so a model must first pass an exam.
package referee

import (
	"context"
	_ "embed"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// patience is how long a shopper waits for a ruling.
	patience = 5 * time.Second
	// resit is the wait after an exam that the model's server broke off.
	resit     = 5 * time.Minute
	maxTokens = 32
	supported = "supported"
)

//go:embed prompt.txt
var prompt string

// Case is one sentence and all that it is judged by. The sentence comes last, so that a server can
// reuse what it has read of the rest.
type Case struct {
	Products []Product `json:"products,omitempty"`
	Passages []Passage `json:"passages,omitempty"`
	Message  string    `json:"message,omitempty"`
	Earlier  string    `json:"earlier,omitempty"`
	Sentence string    `json:"sentence"`
}

// Product is what a model is told of a product.
type Product struct {
	Title       string   `json:"title"`
	Price       string   `json:"price"`
	SoldOut     bool     `json:"sold_out,omitempty"`
	Options     []string `json:"options,omitempty"`
	Description string   `json:"description,omitempty"`
}

// Passage is what a model is told of a part of a document.
type Passage struct {
	Product string `json:"product,omitempty"`
	Section string `json:"section,omitempty"`
	Text    string `json:"text"`
}

type ruling struct {
	Verdict string `json:"verdict"`
}

var schema = llm.Schema[ruling](func(s *jsonschema.Schema) {
	s.Properties["verdict"].Enum = []any{supported, "contradicted", "not_stated"}
})

// Ask reports whether a model finds a sentence supported.
func Ask(ctx context.Context, model *llm.Model, c Case) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := llm.Extract[ruling](ctx, model, llm.Request{
		Messages: []llm.Message{llm.System(prompt), llm.Data(c)},
		Schema:   schema, MaxTokens: maxTokens, Temperature: new(0.0),
	})
	return answer.Verdict == supported, err
}

// Referee is a model that is asked only once it has passed the exam. A nil one is never ready.
type Referee struct {
	model *llm.Model
	// summon starts the exam.
	summon func()
	passed atomic.Bool
}

// New returns a Referee that works until ctx ends, or nil if there is no model. It makes no request.
func New(ctx context.Context, model *llm.Model) *Referee {
	if model == nil {
		return nil
	}
	r := &Referee{model: model}
	r.summon = sync.OnceFunc(func() { go r.qualify(ctx) })
	return r
}

// Ready reports whether the model has passed. The first call starts the exam, which nobody waits for.
func (r *Referee) Ready() bool {
	if r == nil {
		return false
	}
	r.summon()
	return r.passed.Load()
}

func (r *Referee) qualify(ctx context.Context) {
	for {
		score, err := Examine(ctx, r.model)
		if err == nil {
			r.passed.Store(score.Passed())
			slog.InfoContext(ctx, "the check model took its exam", "model", r.model.Name(), "score", score.String(), "used", score.Passed())
			return
		}
		if ctx.Err() == nil {
			slog.WarnContext(ctx, "the check model is not used until it can take its exam", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(resit):
		}
	}
}

// Supports is Ask within a task, whose record goes on naming the model that wrote the reply.
func (r *Referee) Supports(ctx context.Context, c Case) (bool, error) {
	meter := protocol.MeterFrom(ctx)
	_, notes := meter.Report()
	defer meter.Note(protocol.NoteModel, notes[protocol.NoteModel])
	return Ask(ctx, r.model, c)
}
