// Command cast supplies what the browser tests need beside `troupe serve`: a vision model that
// always sees boots, a shop that takes every order, and teams that pause in mid-reply and ask for approvals.
//
// It prints its address. POST /join?url= joins a deployment, and POST /go-on ends a pause.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/supervisor"
)

var teller = protocol.Agent[string, string]{Name: "teller"}

type state struct{ Message, Reply string }

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	goOn := make(chan struct{})
	mux := http.NewServeMux()
	mux.Handle("/v1/", llmtest.Sequence(llmtest.JSON(shop.Description{Kind: "hiking boots", Details: "brown leather"})))
	mux.HandleFunc("POST /orders", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"order_id":"1042"}`) })
	mux.HandleFunc("POST /go-on", func(http.ResponseWriter, *http.Request) { goOn <- struct{}{} })
	mux.HandleFunc("POST /join", func(_ http.ResponseWriter, r *http.Request) { join(r.FormValue("url"), goOn) })
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, mux))
}

// join returns once the teams can take turns.
func join(url string, goOn <-chan struct{}) {
	bus, err := agent.Connect(agent.Config{URL: url, Name: "cast"})
	if err != nil {
		log.Fatal(err)
	}
	ctx, ready := context.Background(), make(chan struct{})
	isReady := func() { ready <- struct{}{} }
	go func() { log.Fatal(agent.Serve(ctx, bus, teller, tell(goOn), agent.OnReady(isReady))) }()
	go func() {
		log.Fatal(supervisor.Run(ctx, bus, supervisor.Config{Ready: isReady, Teams: []supervisor.Team{
			team("story", story), team("parrot", parrot), team("refunds", refunds),
		}}))
	}()
	<-ready
	<-ready
}

func tell(goOn <-chan struct{}) func(context.Context, string) (string, error) {
	return func(ctx context.Context, _ string) (string, error) {
		const first, second = "Once there was a shop. ", "It sold tents."
		agent.Stream(ctx, first)
		select {
		case <-goOn:
		case <-ctx.Done():
			return "", ctx.Err()
		}
		agent.Stream(ctx, second)
		return first + second, nil
	}
}

// team is a public team of one node, which returns the reply.
func team(name string, reply func(*graph.Flow, string) (string, error)) supervisor.Team {
	g := graph.New[state](name, 1)
	g.Start("reply")
	graph.Do(g, "reply", func(f *graph.Flow, s state) (graph.Command[state], error) {
		text, err := reply(f, s.Message)
		return graph.Command[state]{Update: func(s *state) { s.Reply = text }}, err
	}).Then(graph.End)
	made, err := supervisor.NewTeam(g,
		func(in protocol.Input) state { return state{Message: in.Text} },
		func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.Reply} })
	if err != nil {
		log.Fatal(err)
	}
	made.Public = true
	return made
}

func story(f *graph.Flow, message string) (string, error) {
	return graph.Invoke(f, teller, message, graph.Options{Stream: true})
}

func parrot(_ *graph.Flow, message string) (string, error) { return message, nil }

func refunds(f *graph.Flow, _ string) (string, error) {
	asked := json.RawMessage(`{"payment":9007199254740993,"amount":"109.00"}`)
	decision, err := f.Ask(protocol.Approval{To: protocol.Operator, Text: "Refund order 1042?", Action: "refund", Arguments: asked})
	if !decision.Approved {
		return "No refund: " + decision.Text, err
	}
	if decision.Arguments != nil {
		asked = decision.Arguments
	}
	return "Refunded " + string(asked), err
}
