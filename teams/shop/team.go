// Package shop is the shop assistant's graph:
//
//	message ─┬─ plan ───┬─ search ─┬─ synth ─ reply
//	         └─ vision ─┴─ policy ─┘
//
// An order takes a branch of its own instead. Every agent is optional.
// The shopper gets whatever worked, with a notice of what did not.
package shop

import (
	"cmp"
	"time"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/supervisor"
)

// Team returns the shop assistant, for a supervisor to run. The tasks that call a model get time in
// proportion to modelTimeout, for which zero means llm.DefaultTimeout.
func Team(modelTimeout time.Duration) (supervisor.Team, error) {
	team, err := supervisor.NewTeam(newGraph(cmp.Or(modelTimeout, llm.DefaultTimeout)), begin, state.outcome)
	team.Description = "Finds products, answers questions about the shop's policies, and takes orders."
	team.Public = true
	team.Limits.Time = max(supervisor.DefaultTime, 7*modelTimeout)
	return team, err
}

func newGraph(modelTimeout time.Duration) *graph.Graph[state] {
	// writing is for the one task of a turn whose text the shopper reads.
	writing := graph.Options{Timeout: 4 * modelTimeout, Tokens: 20_000, Optional: true, Stream: true}

	g := graph.New[state](shop.Team, 3)
	g.Start("plan", "vision")

	graph.Call(g, shop.Plan, state.message, (*state).planned).OnError((*state).planByRules).
		With(graph.Options{Timeout: modelTimeout / 2, Tokens: 8_000}).
		When(state.browsing).Then("search", "policy")
	graph.Call(g, shop.Vision, state.photos, (*state).saw).OnError((*state).blind).
		With(graph.Options{Timeout: 2 * modelTimeout, Tokens: 40_000, Progress: "Looking at your photo"}).
		When(state.hasPhoto).Then("search", "policy")

	graph.Do(g, "search", findProducts).When(state.usesCatalog).Then("synth")
	graph.Do(g, "policy", func(f *graph.Flow, s state) (graph.Command[state], error) { return askPolicy(f, s, writing), nil }).
		When(state.asksPolicy).Then("synth")

	graph.Call(g, shop.Synth, state.facts, (*state).wrote).OnError((*state).synthFailed).
		With(writing).When(state.needsSynth).Then(graph.End)

	addOrders(g)
	return g
}

// lookupTime bounds a task that calls no chat model.
const lookupTime = 6 * time.Second

// askPolicy gets a written answer where that is the whole reply, and otherwise only passages.
func askPolicy(f *graph.Flow, s state, writing graph.Options) graph.Command[state] {
	question, options := s.question(), graph.Options{Timeout: lookupTime, Optional: true}
	if question.Write {
		options = writing
	}
	options.Progress = "Checking the shop's policies"
	answer, err := graph.Invoke(f, shop.Policy, question, options)
	return graph.Command[state]{Update: func(s *state) { s.answered(answer, err) }}
}
