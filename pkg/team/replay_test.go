package team_test

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
)

const everything = `
models: {default: {window: 2000}}
agents:
  boss: {role: boss, members: [a, b], rounds: 4, tools: [calculate]}
  a: {role: a, tools: [calculate], steps: 4}
  b: {role: b, tools: [calculate], steps: 3}
tasks:
  - {name: plan, agent: a}
  - {name: gate, agent: b, approve: operator}
  - {name: wide, agent: boss, each: plan}
  - {name: fixed, agent: a, items: [x, y, z], critic: b}
  - {name: last, agent: b, needs: [wide, fixed]}
`

// respond makes up a task's result from its input alone.
func respond(task graph.Task, seed uint32) (any, error) {
	n := crc32.Update(seed, crc32.IEEETable, append([]byte(task.Path), task.Input...))
	var request teamtask.Request
	_ = json.Unmarshal(task.Input, &request)
	text := strings.Repeat(fmt.Sprint(n, " "), int(n%200)+1)
	switch {
	case task.Approval != nil:
		return protocol.Decision{Approved: n%3 > 0}, nil
	case n%17 == 0:
		return nil, protocol.Errorf(protocol.ModelFailed, "down")
	case request.Act != nil:
		return teamtask.Reply{Text: text, Found: shop.Findings{Citations: []shop.Citation{{Source: fmt.Sprint(n % 9)}}}}, nil
	case request.Think.Schema != nil:
		return teamtask.Reply{Object: fmt.Appendf(nil, `{"items":["p","q"],"approved":%t,"next":%q}`, n%2 == 0, []string{"a", "b", "finish"}[n%3])}, nil
	case request.Think.Tools && n%2 == 0:
		return teamtask.Reply{Calls: []teamtask.Call{
			{ID: "1", Name: "calculate", Arguments: "{}", Approver: protocol.User},
			{ID: "2", Name: "calculate", Arguments: "{}"},
		}}, nil
	default:
		return teamtask.Reply{Text: text}, nil
	}
}

// A supervisor rebuilds a run by giving it the journal's results in another order than they came in.
func TestTheOrderOfResultsChangesNothing(t *testing.T) {
	parsed, err := parse(everything)
	require.NoError(t, err)
	g, err := team.Graph(parsed[0], team.Models{})
	require.NoError(t, err)
	compiled, err := g.Compile()
	require.NoError(t, err)
	play := func(seed uint32, order *rand.Rand) (map[string]string, protocol.Outcome) {
		run, inputs := compiled.Start(team.Begin(protocol.Input{Text: "go"})), map[string]string{}
		for pending, _ := run.Next(); !run.Done(); {
			i := order.IntN(len(pending))
			task := pending[i]
			inputs[task.Path] = string(task.Input)
			result, failure := respond(task, seed)
			output, err := json.Marshal(result)
			require.NoError(t, err)
			require.True(t, run.Resolve(task.Path, output, failure))
			more, _ := run.Next()
			pending = append(slices.Delete(pending, i, i+1), more...)
		}
		require.NotContains(t, fmt.Sprint(run.Err()), "panic")
		return inputs, team.Finish(run.State())
	}
	for seed := range uint32(25) {
		inputs, outcome := play(seed, rand.New(rand.NewPCG(1, 1)))
		again, sameOutcome := play(seed, rand.New(rand.NewPCG(2, uint64(seed))))
		require.Equal(t, inputs, again)
		require.Equal(t, outcome, sameOutcome)
	}
}
