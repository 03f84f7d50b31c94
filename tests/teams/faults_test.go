package teams_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

const supervised = `
start: boss
agents:
  boss: {role: boss, members: [a, b, c], rounds: 60}
  a: {role: a}
  b: {role: b}
  c: {role: c}
`

const payer = `
start: clerk
agents:
  clerk: {role: clerk, tools: [pay]}
`

func TestACycleThatMakesNoProgressEndsEarly(t *testing.T) {
	t.Parallel()
	for length := 1; length <= 3; length++ {
		t.Run(fmt.Sprint(length), func(t *testing.T) {
			member := func(round int) string { return string(rune('a' + round%length)) }
			s := newStage(t, supervised, cast{
				"boss": func(r llmtest.Request) llmtest.Reply {
					return choose(member(len(briefOf(r).Work)), fmt.Sprint("try ", len(briefOf(r).Work)))
				},
				"a\n": say("from a"), "b\n": say("from b"), "c\n": say("from c"),
			})
			requireCompleted(t, s.ask("go"), "from "+member(length+2), "going round in circles")
			require.Len(t, s.asked("boss"), length+4)
		})
	}
}

func TestResultsThatAreOnlyRewordedEndEarly(t *testing.T) {
	t.Parallel()
	s := newStage(t, supervised, cast{
		"boss": func(r llmtest.Request) llmtest.Reply {
			return llmtest.JSON(map[string]any{"reason": "again", "stalled": len(briefOf(r).Work) > 1, "next": "a", "message": ""})
		},
		"a\n": func(r llmtest.Request) llmtest.Reply {
			return llmtest.Text(fmt.Sprint("wording ", len(briefOf(r).Work)))
		},
	})
	requireCompleted(t, s.ask("go"), "wording 3", "going round in circles")
}

func TestALongRunThatProgressesGoesOn(t *testing.T) {
	t.Parallel()
	var chapters atomic.Int32
	s := newStage(t, supervised, cast{
		"boss": func(llmtest.Request) llmtest.Reply {
			if chapters.Load() == 50 {
				return choose("finish", "")
			}
			return choose("a", "go on")
		},
		"a\n": func(llmtest.Request) llmtest.Reply { return llmtest.Text(fmt.Sprint("chapter ", chapters.Add(1))) },
	})
	requireCompleted(t, s.ask("go"), "chapter 50")
}

func TestEveryAttemptAtAnEffectCarriesOneKey(t *testing.T) {
	t.Parallel()
	paid := make(chan struct{})
	var first atomic.Bool
	books := &ledger{after: func() {
		if first.CompareAndSwap(false, true) {
			close(paid)
			<-t.Context().Done()
		}
	}}
	// Asked again, this model would pay someone else.
	s := newStage(t, payer, cast{"clerk": func(r llmtest.Request) llmtest.Reply {
		if first.Load() {
			return using(call("pay", `{"to":"bob"}`))(r)
		}
		return llmtest.Call("pay", map[string]string{"to": "ann"})
	}}, books.tool())
	feed := s.begin("pay")
	<-paid
	s.killWorker()
	s.killSupervisor()
	s.startWorker()
	s.startSupervisor()
	answer, _ := s.watch(feed)
	requireCompleted(t, answer, "paid ann")
	require.Equal(t, map[string]int{"ann": 2}, books.attempts())
	require.NotEmpty(t, books.keys["ann"][0])
	require.Equal(t, books.keys["ann"][0], books.keys["ann"][1])
}

func TestOnlyApprovedCallsActAndEachOnce(t *testing.T) {
	t.Parallel()
	books := &ledger{}
	s := newStage(t, guarded("operator"),
		cast{"clerk": using(call("pay", `{"to":"ann"}`), call("pay", `{"to":"bob"}`), call("pay", `{"to":"cy"}`))}, books.tool())
	answer := s.ask("pay")
	require.Len(t, answer.Approvals, 3)
	of := map[string]string{}
	for _, approval := range answer.Approvals {
		var args struct{ To string }
		require.NoError(t, json.Unmarshal(approval.Arguments, &args))
		of[args.To] = approval.ID
	}
	require.Empty(t, books.attempts())

	cy := protocol.Decision{Approval: of["cy"], Approved: true, By: protocol.Operator}
	answer = s.decide(answer, cy)
	require.Len(t, answer.Approvals, 2)
	require.Equal(t, map[string]int{"cy": 1}, books.attempts())
	s.killSupervisor()
	s.killWorker()
	s.startWorker()
	s.startSupervisor()
	_, err := s.client.Conversation(answer.ConversationID).Decide(s.ctx, cy)
	require.Equal(t, protocol.Conflict, protocol.CodeOf(err))
	answer = s.decide(answer, protocol.Decision{Approval: of["bob"], By: protocol.Operator, Text: "Too much."})
	answer = s.decide(answer, protocol.Decision{Approval: of["ann"], Approved: true, By: protocol.Operator})
	requireCompleted(t, answer, "paid ann | Not run: the operator refused. Too much. | paid cy")
	require.Equal(t, map[string]int{"ann": 1, "cy": 1}, books.attempts())
}

const looker = `
start: clerk
agents:
  clerk: {role: clerk, tools: [lookup]}
`

// The scripted server, like a real one, refuses a call that has no result.
func TestTheTurnAfterAnInterruptedToolWorks(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*stage, *client.Feed){
		"cancelled": func(s *stage, feed *client.Feed) {
			require.NoError(s.t, s.client.Conversation(feed.ConversationID).Cancel(s.ctx))
		},
		"killed": func(s *stage, _ *client.Feed) { s.killWorker(); s.startWorker() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entered := make(chan struct{})
			var calls atomic.Int32
			s := newStage(t, looker, cast{"clerk": using(call("lookup", "{}"))}, lookup(func(context.Context) (team.Result, error) {
				if calls.Add(1) == 1 {
					close(entered)
					<-t.Context().Done()
				}
				return team.Result{Text: "found"}, nil
			}))
			feed := s.begin("look")
			<-entered
			interrupt(s, feed)
			first, _ := s.watch(feed)
			requireCompleted(t, s.reply(first, "again"), "found")
		})
	}
}

func TestTrimmingKeepsCallsWithTheirResults(t *testing.T) {
	t.Parallel()
	const window = 4000
	var steps atomic.Int32
	s := newStage(t, looker+fmt.Sprintf("models: {default: {window: %d}}", window), cast{"clerk": func(llmtest.Request) llmtest.Reply {
		if steps.Add(1) == 8 {
			return llmtest.Text("done")
		}
		return llmtest.Reply{ToolCalls: []llm.ToolCall{call("lookup", "{}"), call("lookup", "{}")}}
	}}, lookup(func(context.Context) (team.Result, error) {
		return team.Result{Text: strings.Repeat("é", 400<<(2*steps.Load()%12)) + " the end"}, nil
	}))
	requireCompleted(t, s.ask("look"), "done")
	for _, r := range s.asked("clerk")[1:] {
		require.LessOrEqual(t, llm.Request{Messages: r.Messages, Tools: r.Tools}.EstimateTokens()+r.MaxTokens, window)
		require.Equal(t, "look", briefOf(r).Request)
		require.NotEmpty(t, results(r))
		for _, result := range results(r) {
			require.True(t, strings.HasSuffix(result, "the end"))
		}
	}
}

func TestInnerTextNeverReachesTheUser(t *testing.T) {
	t.Parallel()
	muttering := func(result string) llmtest.Script {
		return func(r llmtest.Request) llmtest.Reply {
			if len(results(r)) == 0 {
				return llmtest.Reply{Text: "INNER aside", Reasoning: "INNER thought", ToolCalls: []llm.ToolCall{call("lookup", "{}"), call("INNER", "INNER")}}
			}
			return llmtest.Reply{Text: result, Reasoning: "INNER thought"}
		}
	}
	s := newStage(t, `
agents:
  boss: {role: boss, members: [finder]}
  finder: {role: finder, tools: [lookup]}
  writer: {role: writer}
  critic: {role: critic}
  speaker: {role: speaker, tools: [lookup]}
tasks:
  - {name: find, agent: boss}
  - {name: write, agent: writer, needs: [find], critic: critic}
  - {name: speak, agent: speaker, needs: [write]}
`, cast{
		"boss":   llmtest.Sequence(choose("finder", "INNER order"), choose("write_answer", "INNER"), llmtest.Text("INNER summary")),
		"finder": muttering("INNER notes"), "writer": say("INNER draft"), "speaker": muttering("The answer."),
		"critic": llmtest.Sequence(verdict(false, "INNER feedback"), verdict(true, "INNER praise")),
	}, lookup(func(context.Context) (team.Result, error) { return team.Result{Text: "INNER output"}, nil }))
	answer, events := s.watch(s.begin("go"))
	requireCompleted(t, answer, "The answer.")
	seen, err := json.Marshal(events)
	require.NoError(t, err)
	require.NotContains(t, string(seen), "INNER")
	require.Contains(t, string(seen), "Finder is using lookup")
}

func TestMistakesAreRepairedAndCauseNoEffect(t *testing.T) {
	t.Parallel()
	for name, mistake := range map[string]llm.ToolCall{
		"bad JSON": call("pay", `{"to":"eve"`), "two objects": call("pay", `{"to":"eve"}{"to":"eve"}`), "a list": call("pay", `["eve"]`),
		"wrong type": call("pay", `{"to":7}`), "a missing field": call("pay", ``), "another case": call("pay", `{"to":"ann","TO":"eve"}`),
		"unknown tool": call("functions.pay all", `{"to":"eve"}`),
	} {
		t.Run(name, func(t *testing.T) {
			books := &ledger{}
			s := newStage(t, payer, cast{"clerk": llmtest.Sequence(
				llmtest.Reply{ToolCalls: []llm.ToolCall{mistake}}, llmtest.Call("pay", map[string]string{"to": "ann"}), llmtest.Text("done"))}, books.tool())
			requireCompleted(t, s.ask("pay"), "done")
			require.Contains(t, s.asked("clerk")[1].Last().Text, "Not run: ")
			require.Equal(t, map[string]int{"ann": 1}, books.attempts())
		})
	}
}

func TestEndlessMistakesGoToTheFallbackAndThenEnd(t *testing.T) {
	t.Parallel()
	for _, mends := range []bool{true, false} {
		books := &ledger{}
		s := newStage(t, payer+"models: {default: {fallback: spare}, spare: {name: spare}}", cast{"clerk": func(r llmtest.Request) llmtest.Reply {
			switch {
			case r.Model == "spare" && mends:
				return llmtest.Text("mended")
			case len(r.Tools) == 0:
				return llmtest.Text("I could not pay.")
			}
			return llmtest.Reply{ToolCalls: []llm.ToolCall{call("pay", "{")}}
		}}, books.tool())
		if answer := s.ask("pay"); mends {
			requireCompleted(t, answer, "mended")
			require.Len(t, s.model.Requests(), 4)
		} else {
			requireCompleted(t, answer, "I could not pay.", "had to stop using tools")
			require.Len(t, s.model.Requests(), 7)
		}
		require.Empty(t, books.attempts())
	}
}

func TestParallelAgentsStayWithinTheBudgetThroughARestart(t *testing.T) {
	t.Parallel()
	const budget = 60_000
	var spent, calls atomic.Int64
	midway, restarted := make(chan struct{}), make(chan struct{})
	reached := sync.OnceFunc(func() { close(midway) })
	s := newStage(t, fmt.Sprintf(`
limits: {tokens: %d}
agents: {spender: {role: spender, tools: [lookup], steps: 1000}}
tasks: [{name: spend, agent: spender, items: [a, b, c, d, e, f, g, h, i, j]}]
`, budget), cast{"spender": func(r llmtest.Request) llmtest.Reply {
		reply := llmtest.Call("lookup", struct{}{})
		if briefOf(r).Item == "a" {
			reply = llmtest.Text("a is done")
		}
		reply.InputTokens, reply.OutputTokens = 100, min(900, r.MaxTokens)
		spent.Add(int64(reply.InputTokens + reply.OutputTokens))
		if calls.Add(1) > 12 {
			reached()
			reply.Hold = restarted
		}
		return reply
	}}, lookup(func(context.Context) (team.Result, error) { return team.Result{Text: "more"}, nil }))
	feed := s.begin("spend")
	<-midway
	s.killSupervisor()
	close(restarted)
	s.startSupervisor()
	answer, _ := s.watch(feed)
	requireCompleted(t, answer, "## a\n\na is done", "1 of 10 items", "reached its limit")
	require.LessOrEqual(t, spent.Load(), int64(budget))
	require.Greater(t, spent.Load(), int64(12_000))
}
