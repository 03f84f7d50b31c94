package policy_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/policy"
)

var (
	returns = shop.Passage{Source: "shop.md", Section: "Returns", Text: "Unworn goods can be sent back within 30 days."}
	contact = shop.Passage{Source: "shop.md", Section: "Contact", Text: "Write to help@shop.example."}
	dogs    = shop.Passage{Source: "shop.md", Section: "Visiting", Text: "Dogs are welcome."}
)

func publish(t *testing.T, bus *agent.Bus, all ...shop.Passage) {
	store, err := shopdata.Open(t.Context(), bus)
	require.NoError(t, err)
	release, err := store.Publish(t.Context(), shopdata.Contents{Passages: all})
	require.NoError(t, err)
	_, err = store.AwaitCopies(t.Context(), release)
	require.NoError(t, err)
}

func start(t *testing.T, cfg policy.Config, all ...shop.Passage) *agent.Bus {
	bus := agenttest.Bus(t)
	if len(all) > 0 {
		publish(t, bus, all...)
	}
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		cfg.Ready = ready
		return policy.Run(ctx, bus, cfg)
	})
	return bus
}

func ask(t *testing.T, bus *agent.Bus, question shop.Question) shop.Answer {
	var streamed strings.Builder
	answer, err := agent.Call(t.Context(), bus, shop.Policy, question, agent.OnText(func(text string) { streamed.WriteString(text) }))
	require.NoError(t, err)
	require.Equal(t, answer.Text, streamed.String())
	return answer
}

func TestOnlyAWrittenAnswerCallsTheModelAndItIsChecked(t *testing.T) {
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Text("You have 90 days to return it.")))
	bus := start(t, policy.Config{Model: server.Model()}, returns, contact)
	require.Equal(t, shop.Answer{Passages: []shop.Passage{returns}, Support: "help@shop.example"}, ask(t, bus, shop.Question{Text: "Can I return it?"}))
	require.Contains(t, ask(t, bus, shop.Question{Text: "Do you gift wrap?", Write: true}).Text, "help@shop.example")
	require.Empty(t, server.Requests())

	answer := ask(t, bus, shop.Question{Text: "Can I return it?", Write: true})
	require.Contains(t, answer.Text, returns.Text)
	require.NotContains(t, answer.Text, "90")
}

func TestNoModelWritesWhereTheProductMustFirstBeAskedFor(t *testing.T) {
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Text("We take returns for 14 days.")))
	bus := start(t, policy.Config{Model: server.Model()},
		shop.Passage{Source: "a.md", Document: "Ridge Tent manual", Section: "Returns", Text: "Return it within 14 days."},
		shop.Passage{Source: "b.md", Document: "Ember Stove manual", Section: "Returns", Text: "Return it within 40 days."})
	require.Contains(t, ask(t, bus, shop.Question{Text: "What is your return policy?", Write: true}).Text, "Which one do you mean?")
	require.Empty(t, server.Requests())
}

func TestItStartsWithNoDocumentsAndFollowsALoad(t *testing.T) {
	bus := start(t, policy.Config{})
	require.Empty(t, ask(t, bus, shop.Question{Text: "Can I return it?"}).Passages)
	publish(t, bus, returns)
	answer := ask(t, bus, shop.Question{Text: "Can I return it?", Write: true})
	require.Contains(t, answer.Text, returns.Text)
	require.Empty(t, answer.Fallback)
}

func TestMeaningFindsWhatWordsMissAndWordsAnswerWhenItIsDown(t *testing.T) {
	var down atomic.Bool
	server := llmtest.Start(t, func(request llmtest.Request) llmtest.Reply {
		if down.Load() {
			return llmtest.Fail(400)
		}
		var reply llmtest.Reply
		for _, text := range request.Inputs {
			reply.Vectors = append(reply.Vectors, llmtest.Embedding(strings.ReplaceAll(text, "puppy", dogs.Text)))
		}
		return reply
	})
	bus := start(t, policy.Config{Embedder: server.Model()}, returns, dogs)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		answer, err := agent.Call(t.Context(), bus, shop.Policy, shop.Question{Text: "puppy"})
		require.NoError(c, err)
		require.Equal(c, []shop.Passage{dogs}, answer.Passages)
	}, 30*time.Second, 10*time.Millisecond)
	down.Store(true)
	for _, write := range []bool{false, true} {
		answer := ask(t, bus, shop.Question{Text: "Can I return it?", Write: write})
		require.Equal(t, []shop.Passage{returns}, answer.Passages)
		require.Equal(t, shop.ModelFailed, answer.Fallback)
	}
}

func TestAnEmbeddingModelThatWasNeverUpIsReported(t *testing.T) {
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Fail(400)))
	bus := start(t, policy.Config{Embedder: server.Model()}, returns)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		answer, err := agent.Call(t.Context(), bus, shop.Policy, shop.Question{Text: "Can I return it?"})
		require.NoError(c, err)
		require.Equal(c, shop.Answer{Passages: []shop.Passage{returns}, Fallback: shop.ModelFailed}, answer)
	}, 30*time.Second, 10*time.Millisecond)
}
