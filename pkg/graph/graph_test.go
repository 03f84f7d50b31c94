package graph_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

type notes struct{ Lines []string }

func (n notes) count() int       { return len(n.Lines) }
func (n *notes) add(line string) { n.Lines = append(n.Lines, line) }

func call(g *graph.Graph[notes], name string) *graph.CallNode[notes, string] {
	return graph.Call(g, protocol.Agent[int, string]{Name: name}, notes.count, (*notes).add)
}

func compile(t *testing.T, g *graph.Graph[notes]) *graph.Compiled[notes] {
	t.Helper()
	compiled, err := g.Compile()
	require.NoError(t, err)
	return compiled
}

// answer names the agent and what it was asked. Agents named "broken" fail.
func answer(run *graph.Run[notes], task graph.Task) bool {
	if task.Agent == "broken" {
		return run.Resolve(task.Path, nil, errors.New("it broke"))
	}
	output, _ := json.Marshal(fmt.Sprintf("%s(%s)", task.Agent, task.Input))
	return run.Resolve(task.Path, output, nil)
}

// finish answers the tasks of each round last first.
func finish(t *testing.T, g *graph.Graph[notes]) *graph.Run[notes] {
	t.Helper()
	run := compile(t, g).Start(notes{})
	for !run.Done() {
		tasks, _ := run.Next()
		require.NotEmpty(t, tasks)
		for _, task := range slices.Backward(tasks) {
			answer(run, task)
		}
	}
	return run
}

func TestParallelBranchesSeeOneStateAndFoldInDeclaredOrder(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("first")
	call(g, "first").Then("c", "a", "b")
	for _, name := range []string{"a", "b", "c"} {
		call(g, name).Then("last")
	}
	call(g, "last").Then(graph.End)

	run := finish(t, g)
	require.NoError(t, run.Err())
	require.Equal(t, []string{"first(0)", "a(1)", "b(1)", "c(1)", "last(4)"}, run.State().Lines)
	require.Equal(t, [][]string{{"first"}, {"a", "b", "c"}, {"last"}}, run.Path())
}

func TestARouteLoopsUntilItsConditionHolds(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("a")
	call(g, "a").Route(func(n notes) string {
		if n.count() < 3 {
			return "a"
		}
		return graph.End
	}, "a", graph.End)
	require.Equal(t, []string{"a(0)", "a(1)", "a(2)"}, finish(t, g).State().Lines)
}

func TestANodeReturnsItsUpdateAndItsNextNodeTogether(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("pick")
	graph.Do(g, "pick", func(*graph.Flow, notes) (graph.Command[notes], error) {
		return graph.Command[notes]{Update: func(n *notes) { n.add("picked") }, Goto: []string{"b"}}, nil
	}).Then("a").MayGoto("b")
	call(g, "a").Then(graph.End)
	call(g, "b").Then(graph.End)
	require.Equal(t, []string{"picked", "b(1)"}, finish(t, g).State().Lines)
}

func TestASkippedNodePassesControlOn(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("a")
	call(g, "a").When(func(notes) bool { return false }).Then("b")
	call(g, "b").Then(graph.End)
	require.Equal(t, [][]string{{"b"}}, finish(t, g).Path())
}

func TestAJoinRunsOnceAfterUnequalBranches(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("short", "long")
	call(g, "short").Then("join")
	call(g, "long").Then("longer")
	call(g, "longer").Then("join")
	call(g, "join").Join().Then(graph.End)
	require.Equal(t, [][]string{{"short", "long"}, {"longer"}, {"join"}}, finish(t, g).Path())
}

func TestAFailedNodeLeavesItsSiblingsWorkStanding(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("broken", "a")
	broken := call(g, "broken")
	broken.Then(graph.End)
	call(g, "a").Then(graph.End)

	run := finish(t, g)
	require.EqualError(t, run.Err(), "node broken: it broke")
	require.Equal(t, []string{"a(0)"}, run.State().Lines)

	broken.OnError(func(n *notes, err error) { n.add(err.Error()) })
	run = finish(t, g)
	require.NoError(t, run.Err())
	require.Equal(t, []string{"it broke", "a(0)"}, run.State().Lines)
}

func TestCompileReportsEachKindOfFault(t *testing.T) {
	kinds := []error{graph.ErrUnknownRoute, graph.ErrNoWayOut, graph.ErrUnreachable, graph.ErrBadName}
	for name, tc := range map[string]struct {
		build func(*graph.Graph[notes])
		want  error
	}{
		"misspelt target": {func(g *graph.Graph[notes]) { call(g, "a").Then("typo") }, graph.ErrUnknownRoute},
		"no edge":         {func(g *graph.Graph[notes]) { call(g, "a") }, graph.ErrNoWayOut},
		"closed cycle":    {func(g *graph.Graph[notes]) { call(g, "a").Then("b"); call(g, "b").Then("a") }, graph.ErrNoWayOut},
		"stray node":      {func(g *graph.Graph[notes]) { call(g, "a").Then(graph.End); call(g, "b").Then(graph.End) }, graph.ErrUnreachable},
	} {
		g := graph.New[notes]("g", 1)
		g.Start("a")
		tc.build(g)
		_, err := g.Compile()
		for _, kind := range kinds {
			require.Equal(t, errors.Is(kind, tc.want), errors.Is(err, kind), "%s: %v", name, err)
		}
	}
}

func TestCompileReportsAllFaultsTogether(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("a")
	call(g, "a").Then("typo")
	call(g, "a")
	_, err := g.Compile()
	require.ErrorIs(t, err, graph.ErrUnknownRoute)
	require.ErrorIs(t, err, graph.ErrBadName)
}

func TestFaultsThatOnlyARunCanFindAreDistinct(t *testing.T) {
	for route, want := range map[string]error{"elsewhere": graph.ErrUnknownRoute, "a": graph.ErrStepLimit, "": graph.ErrNoWayOut} {
		g := graph.New[notes]("g", 1)
		g.Start("a")
		g.StepLimit(4)
		node := call(g, "a").MayGoto("a", graph.End)
		if route != "" {
			node.Route(func(notes) string { return route })
		}
		run := finish(t, g)
		require.ErrorIs(t, run.Err(), want)
		require.NotEmpty(t, run.State().Lines, "the work so far is kept")
	}
}

func TestAPanicEndsOnlyTheRun(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("a")
	call(g, "a").Show("x", func(string) any { panic("in show") }).Then(graph.End)
	require.ErrorContains(t, finish(t, g).Err(), "in show")

	g = graph.New[notes]("g", 1)
	g.Start("a")
	graph.Do(g, "a", func(*graph.Flow, notes) (graph.Command[notes], error) { panic("in do") }).Then(graph.End)
	require.ErrorContains(t, finish(t, g).Err(), "in do")
}

func TestShowDoesNotWaitForASibling(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start("slow", "quick")
	call(g, "slow").Then(graph.End)
	call(g, "quick").Show("cards", func(reply string) any { return reply }).Then(graph.End)
	run := compile(t, g).Start(notes{})
	defer run.Close()
	tasks, _ := run.Next()
	answer(run, tasks[1])
	_, signals := run.Next()
	require.Equal(t, []graph.Signal{{Name: "cards", Data: []byte(`"quick(0)"`)}}, signals)
}

func TestMermaidKeepsNamesAsText(t *testing.T) {
	g := graph.New[notes]("g", 1)
	g.Start(`a"]<b>`)
	call(g, "a").Named(`a"]<b>`).Then("b")
	call(g, "b").MayGoto(graph.End)
	require.Equal(t, `flowchart LR
  start([start])
  n0["a#quot;]#lt;b#gt;"]
  n1["b"]
  n2(["end"])
  start --> n0
  n0 --> n1
  n1 -.-> n2
`, compile(t, g).Mermaid())
}

// randomGraph has forward edges, joins, failures, parallel flows, a cycle and nested graphs.
func randomGraph(t *testing.T, r *rand.Rand, depth int) *graph.Compiled[notes] {
	g, size := graph.New[notes]("g", 1), 2+r.IntN(5)
	name := func(i int) string {
		if i >= size {
			return graph.End
		}
		return fmt.Sprint("n", i)
	}
	g.Start(name(0), name(r.IntN(size)))
	for i := range size {
		var node *graph.Node[notes]
		switch kind := r.IntN(4); {
		case kind == 0 && depth > 0:
			node = graph.Do(g, name(i), fanOut(randomGraph(t, r, depth-1), 1+r.IntN(3)))
		case kind == 1:
			node = call(g, "broken").Named(name(i)).OnError(func(n *notes, _ error) { n.add("failed") }).Node
		default:
			node = call(g, name(i)).Node
		}
		if node.Then(name(i+1), name(i+1+r.IntN(3))); r.IntN(3) == 0 {
			node.Join()
		}
		if i == size-1 {
			node.Route(func(n notes) string { return []string{graph.End, name(0)}[max(0, min(1, 6-n.count()))] }, name(0), graph.End)
		}
	}
	return compile(t, g)
}

func fanOut(inner *graph.Compiled[notes], width int) func(*graph.Flow, notes) (graph.Command[notes], error) {
	return func(f *graph.Flow, _ notes) (graph.Command[notes], error) {
		var futures []*graph.Future[notes]
		for range width {
			futures = append(futures, graph.Go(f, "part", func(f *graph.Flow) (notes, error) {
				return inner.Within(f, notes{Lines: make([]string, 6)})
			}))
		}
		var all []string
		for _, future := range futures {
			part, err := future.Wait(f)
			if err != nil {
				return graph.Command[notes]{}, err
			}
			all = append(all, part.Lines...)
		}
		return graph.Command[notes]{Update: func(n *notes) { n.add(fmt.Sprint(all)) }}, nil
	}
}

// shuffled answers in a random order, repeats answers, and now and then rebuilds the run from its results.
func shuffled(t *testing.T, compiled *graph.Compiled[notes], r *rand.Rand) (notes, [][]string, map[string]graph.Task) {
	answered := map[string]graph.Task{}
	run := compiled.Start(notes{})
	var open []graph.Task
	for !run.Done() {
		tasks, _ := run.Next()
		for _, task := range tasks {
			if before, ok := answered[task.Path]; ok {
				require.Equal(t, before, task)
				answer(run, task)
			} else {
				open = append(open, task)
			}
		}
		switch {
		case len(tasks) > 0:
		case r.IntN(12) == 0:
			run.Close()
			run, open = compiled.Start(notes{}), nil
		default:
			i := r.IntN(len(open))
			task := open[i]
			open, answered[task.Path] = slices.Delete(open, i, i+1), task
			require.True(t, answer(run, task))
			require.False(t, run.Resolve(task.Path, []byte(`"a duplicate"`), nil))
		}
	}
	require.NoError(t, run.Err())
	return run.State(), run.Path(), answered
}

func TestAnyOrderOfResultsWithDuplicatesAndRestartsFoldsToTheSameState(t *testing.T) {
	for seed := range uint64(100) {
		compiled := randomGraph(t, rand.New(rand.NewPCG(seed, 0)), 1)
		state, path, tasks := shuffled(t, compiled, rand.New(rand.NewPCG(seed, 1)))
		for order := range uint64(3) {
			s, p, k := shuffled(t, compiled, rand.New(rand.NewPCG(seed, 2+order)))
			require.Equal(t, []any{state, path, tasks}, []any{s, p, k}, "seed %d", seed)
		}
	}
}
