package openai

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
	"github.com/troupe/troupe/services/supervisor"
)

var clerk = agent.Define[protocol.Input, protocol.Outcome]("clerk")

// site is the door in front of a public team "open" and a private one "staff", on a real supervisor.
type site struct {
	*testing.T
	desk   *desk.Desk
	url    string
	inputs chan protocol.Input
	orders atomic.Int64
}

func newSite(t *testing.T, turnsPerMinute int) *site {
	bus, s := agenttest.Bus(t), &site{T: t, inputs: make(chan protocol.Input, 100)}
	agenttest.Serve(t, bus, clerk, s.serve)
	teams := []supervisor.Team{newTeam(t, "open", true), newTeam(t, "staff", false)}
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: teams, Ready: ready})
	})
	var err error
	s.desk, err = desk.Open(t.Context(), bus, desk.Config{TurnsPerMinute: turnsPerMinute})
	require.NoError(t, err)
	t.Cleanup(s.desk.Close)
	mux := http.NewServeMux()
	Mount(mux, s.desk)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func newTeam(t *testing.T, name string, public bool) supervisor.Team {
	type state struct {
		In  protocol.Input
		Out protocol.Outcome
	}
	g := graph.New[state](name, 1)
	g.Start("work")
	graph.Do(g, "work", func(f *graph.Flow, s state) (graph.Command[state], error) {
		if s.In.Text == "order" {
			if decision, err := f.Ask(protocol.Approval{To: protocol.User, Text: "Shall I order it?"}); err == nil && decision.Approved {
				s.In.Text = "confirmed"
			}
		}
		out, err := graph.Invoke(f, clerk, s.In, graph.Options{Stream: true, Tokens: 100})
		return graph.Command[state]{Update: func(s *state) { s.Out = out }}, err
	}).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(in protocol.Input) state { return state{In: in} }, func(s state) protocol.Outcome { return s.Out })
	require.NoError(t, err)
	team.Public = public
	return team
}

func (s *site) serve(ctx context.Context, in protocol.Input) (protocol.Outcome, error) {
	s.inputs <- in
	protocol.MeterFrom(ctx).Spend(protocol.Usage{InputTokens: 3, OutputTokens: 4})
	switch in.Text {
	case "confirmed":
		return protocol.Outcome{Reply: fmt.Sprint("Order ", s.orders.Add(1))}, nil
	case "rethink":
		agent.Stream(ctx, "It costs $5.")
		return protocol.Outcome{Reply: "It costs $7."}, nil
	case "fail":
		agent.Stream(ctx, "It costs")
		return protocol.Outcome{}, protocol.Errorf(protocol.Internal, "a secret of the operator's")
	case "hang":
		agent.Stream(ctx, "It costs")
		<-ctx.Done()
		return protocol.Outcome{}, ctx.Err()
	}
	agent.Stream(ctx, "You said ")
	memory, err := json.Marshal(in.Text)
	return protocol.Outcome{
		Reply: "You said " + in.Text, Notices: []string{"Search is down."}, Memory: memory,
		Data: json.RawMessage(`{"products":[{"id":"boot","price":"98.00"}],"citations":[{"source":"returns.md"}]}`),
	}, err
}

// chat builds a request whose messages are the user's and the assistant's by turns.
func chat(texts ...string) map[string]any {
	var messages []any
	for i, text := range texts {
		messages = append(messages, map[string]any{"role": []string{"user", "assistant"}[i%2], "content": text})
	}
	return map[string]any{"model": "open", "messages": messages}
}

func with(body map[string]any, field string, value any) map[string]any {
	body[field] = value
	return body
}

func (s *site) open(method, path string, body any, headers ...string) *http.Response {
	data, err := json.Marshal(body)
	require.NoError(s, err)
	req, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(string(data)))
	require.NoError(s, err)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	res, err := http.DefaultClient.Do(req)
	require.NoError(s, err)
	return res
}

// answer is a response as an SDK reads it. Its response is the whole completion or the finishing chunk.
type answer struct {
	response
	failure
	status    int
	header    http.Header
	raw, text string
}

func (s *site) do(method, path string, body any, headers ...string) answer {
	res := s.open(method, path, body, headers...)
	defer res.Body.Close()
	raw, err := io.ReadAll(res.Body)
	require.NoError(s, err)
	a := answer{status: res.StatusCode, header: res.Header, raw: string(raw)}
	for line := range strings.Lines(a.raw) {
		if line = strings.TrimPrefix(line, "data: "); !strings.HasPrefix(line, "{") {
			continue
		}
		var piece response
		require.NoError(s, json.Unmarshal([]byte(line), &piece))
		require.NoError(s, json.Unmarshal([]byte(line), &a.failure))
		for _, c := range piece.Choices {
			if c.FinishReason != nil {
				a.response = piece
			}
			for _, said := range []*speech{c.Message, c.Delta} {
				if said != nil && said.Content != nil {
					a.text += *said.Content
				}
			}
		}
	}
	return a
}

func (s *site) post(body any, headers ...string) answer {
	return s.do(http.MethodPost, "/v1/chat/completions", body, headers...)
}

// inBothForms runs a test with whole completions and with streamed ones.
func inBothForms(t *testing.T, test func(s *site, post func(map[string]any) answer)) {
	for name, stream := range map[string]bool{"whole": false, "streamed": true} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			test(s, func(body map[string]any) answer { return s.post(with(body, "stream", stream)) })
		})
	}
}
