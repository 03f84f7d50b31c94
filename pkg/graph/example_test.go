package graph_test

import (
	"fmt"
	"log"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// A supervisor normally drives a run. Here the example plays the agents itself.
func Example() {
	type essay struct {
		Draft    string
		Approved bool
	}
	draft := func(e essay) string { return e.Draft }
	writer, critic := protocol.Agent[string, string]{Name: "writer"}, protocol.Agent[string, bool]{Name: "critic"}

	g := graph.New[essay]("essay", 1)
	g.Start("writer")
	graph.Call(g, writer, draft, func(e *essay, text string) { e.Draft = text }).Then("critic")
	graph.Call(g, critic, draft, func(e *essay, ok bool) { e.Approved = ok }).Route(func(e essay) string {
		if e.Approved {
			return graph.End
		}
		return "writer"
	}, "writer", graph.End)
	compiled, err := g.Compile()
	if err != nil {
		log.Fatal(err)
	}

	run := compiled.Start(essay{})
	for _, reply := range []string{`"rough"`, `false`, `"polished"`, `true`} {
		tasks, _ := run.Next()
		run.Resolve(tasks[0].Path, []byte(reply), nil)
	}
	fmt.Println(run.State().Draft, run.Path())
	// Output: polished [[writer] [critic] [writer] [critic]]
}
