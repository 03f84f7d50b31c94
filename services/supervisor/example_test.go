package supervisor_test

import (
	"fmt"
	"log"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

// A turn that waits for its user holds no worker, and the user's next message answers it.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()

	g := graph.New[string]("doorman", 1)
	g.Start("ask")
	graph.Do(g, "ask", func(f *graph.Flow, name string) (graph.Command[string], error) {
		decision, err := f.Ask(protocol.Approval{Text: "Shall I let " + name + " in?"})
		return graph.Command[string]{Update: func(s *string) { *s = fmt.Sprint("Let in: ", decision.Approved) }}, err
	}).Then(graph.End)
	doorman, err := supervisor.NewTeam(g,
		func(in protocol.Input) string { return in.Text },
		func(s string) protocol.Outcome { return protocol.Outcome{Reply: s} })
	if err != nil {
		log.Fatal(err)
	}
	natsdtest.Start(func(ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{doorman}, Ready: ready})
	})

	c, err := client.Open(ctx, bus)
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	var answer client.Answer
	for _, text := range []string{"Ada", "yes"} {
		answer, err = c.Ask(ctx, client.Request{Team: "doorman", ConversationID: answer.ConversationID, Text: text})
		fmt.Println(answer.Status, answer.Reply, err)
	}
	// Output:
	// waiting Shall I let Ada in? <nil>
	// completed Let in: true <nil>
}
