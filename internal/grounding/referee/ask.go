package referee

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/llm"
)

const maxTokens, supported = 32, "supported"

// patience is how long a shopper waits for a ruling.
const patience = 5 * time.Second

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
	slow := fmt.Errorf("model %s gave no ruling within %s", model.Name(), patience)
	ctx, cancel := context.WithTimeoutCause(ctx, patience, slow)
	defer cancel()
	answer, err := llm.Extract[ruling](ctx, model, llm.Request{
		Messages: []llm.Message{llm.System(prompt), llm.Data(c)},
		Schema:   schema, MaxTokens: maxTokens, Temperature: new(0.0),
	})
	if err != nil {
		return false, cmp.Or(context.Cause(ctx), err)
	}
	return answer.Verdict == supported, nil
}
