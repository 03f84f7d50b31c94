package plan

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

var blended = shop.Message{Text: "a backpack under $130, and how do returns work?"}

func ask(t *testing.T, model *llm.Model, message shop.Message) shop.Intent {
	bus := agenttest.Bus(t)
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return Run(ctx, bus, Config{Ready: ready, Model: model})
	})
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second) // as the shop's graph gives it
	defer cancel()
	result, err := agent.Call(ctx, bus, shop.Plan, message)
	require.NoError(t, err)
	return result
}

func TestWithNoModelTheRulesPlanAndThatIsNoFailure(t *testing.T) {
	require.Equal(t, intent.Read(blended), ask(t, nil, blended))
}

func TestOneCallPlansATurn(t *testing.T) {
	proposal := intent.Proposal{Want: shop.WantProducts, Words: "wool socks", MaxPrice: new(20.0), Attributes: []string{}, Sort: "best_match"}
	server := llmtest.Start(t, llmtest.Sequence(llmtest.JSON(proposal)))

	got := ask(t, server.Model(), shop.Message{Text: "my feet get cold when I camp"})
	require.Equal(t, shop.Intent{Want: shop.WantProducts, Query: &shop.Query{Words: "wool socks"}}, got)
	require.Len(t, server.Requests(), 1)
	require.NotContains(t, server.Requests()[0].System(), "my feet")
	require.Contains(t, string(server.Requests()[0].Schema), `"maxItems"`, "a small model loops in a list that has no end")
}

func TestTheRulesStandInForABadModel(t *testing.T) {
	want := intent.Read(blended)
	want.Fallback = shop.ModelFailed
	for name, reply := range map[string]llmtest.Reply{
		"refusing": llmtest.Fail(http.StatusUnauthorized),
		"babbling": llmtest.Text("As an assistant, I love backpacks."),
		"slow":     llmtest.Hang(),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.Equal(t, want, ask(t, llmtest.Start(t, llmtest.Sequence(reply)).Model(), blended))
		})
	}
}

func TestASpentBudgetMakesNoCall(t *testing.T) {
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Hang()))
	ctx, _ := protocol.WithMeter(t.Context(), &protocol.Allowance{})
	got, err := Config{Model: server.Model()}.plan(ctx, blended)
	require.NoError(t, err)
	require.Equal(t, shop.BudgetSpent, got.Fallback)
	require.Empty(t, server.Requests())
}
