package supervisor_test

import (
	"context"
	"flag"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	_ = flag.Set("test.parallel", "16") // these tests wait out holds rather than compute
	os.Exit(m.Run())
}

// work is the one agent of these tests. Each test scripts what it does with a request.
var work = agent.Define[string, string]("work")

type state struct {
	protocol.Input
	Reply string
}

// body is a team's whole logic, as one node.
type body func(f *graph.Flow, in protocol.Input) (string, error)

func newTeam(t testing.TB, version int, run body) supervisor.Team {
	t.Helper()
	g := graph.New[state]("team", version)
	g.Start("only")
	graph.Do(g, "only", func(f *graph.Flow, s state) (graph.Command[state], error) {
		reply, err := run(f, s.Input)
		return graph.Command[state]{Update: func(s *state) { s.Reply = reply }}, err
	}).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(in protocol.Input) state { return state{Input: in} },
		func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.Reply} })
	require.NoError(t, err)
	return team
}

// eachWord sends each word of the message as a streamed task, in turn, and joins the replies.
func eachWord(f *graph.Flow, in protocol.Input) (reply string, err error) {
	for word := range strings.FieldsSeq(in.Text) {
		part, err := graph.Invoke(f, work, word, graph.Options{Stream: true, Tokens: 100})
		if reply += part; err != nil {
			return reply, err
		}
	}
	return reply, nil
}

type rig struct {
	*testing.T
	server *agenttest.Server
	bus    *agent.Bus
	client *client.Client

	mu    sync.Mutex
	calls map[string][]string // the task ids under which each request came
	// held gets each request that starts with "hold", which then waits for release to close.
	held    chan string
	release chan struct{}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t, server: agenttest.NewServer(t), calls: map[string][]string{}, held: make(chan string, 64), release: make(chan struct{})}
	r.bus = r.server.Connect()
	var err error
	r.client, err = client.Open(t.Context(), r.bus, protocol.TeamInfo{Name: "team"})
	require.NoError(t, err)
	agenttest.Serve(t, r.bus, work, r.work)
	return r
}

// work streams "<request>", spends all that it may up to 100 tokens, and replies with what it streamed.
func (r *rig) work(ctx context.Context, request string) (string, error) {
	r.mu.Lock()
	r.calls[request] = append(r.calls[request], agent.TaskID(ctx))
	r.mu.Unlock()
	meter := protocol.MeterFrom(ctx)
	if meter.Left().Tokens == 0 {
		return "", protocol.Errorf(protocol.LimitReached, "no tokens")
	}
	meter.Spend(protocol.Usage{OutputTokens: min(100, meter.Left().Tokens)})
	agent.Stream(ctx, "<"+request)
	if request == "fail" {
		return "", protocol.Errorf(protocol.Internal, "secret detail")
	}
	if strings.HasPrefix(request, "hold") {
		r.held <- request
		select {
		case <-r.release:
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	agent.Stream(ctx, ">")
	return "<" + request + ">", nil
}

func (r *rig) callsOf(request string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.calls[request]
}

// supervise starts a supervisor on a connection of its own. kill ends it without a word.
func (r *rig) supervise(teams ...supervisor.Team) (kill func()) {
	bus := r.server.Connect()
	agenttest.Start(r, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: teams, Ready: ready})
	})
	return bus.Close
}

func (r *rig) start(req client.Request) *client.Feed {
	r.Helper()
	req.Team = "team"
	feed, err := r.client.Start(r.Context(), req)
	require.NoError(r, err)
	r.Cleanup(feed.Close)
	return feed
}

func (r *rig) wait(feed *client.Feed) protocol.Turn {
	r.Helper()
	turn, err := feed.Wait(r.Context())
	require.NoError(r, err)
	return turn
}

func (r *rig) say(conversationID, text string) client.Answer {
	r.Helper()
	feed := r.start(client.Request{ConversationID: conversationID, Text: text})
	return client.Answer{ConversationID: feed.ConversationID, Turn: r.wait(feed)}
}

func (r *rig) turns(conversationID string) []protocol.Turn {
	r.Helper()
	turns, err := r.client.Conversation(conversationID).Turns(r.Context())
	require.NoError(r, err)
	return turns
}

// read follows a feed until the text shown is want, or to its end, and returns the text and the resets.
func (r *rig) read(feed *client.Feed, shown, want string) (string, int) {
	r.Helper()
	for resets := 0; ; {
		event, err := feed.Next(r.Context())
		require.NoError(r, err)
		switch event.Kind {
		case protocol.UpdateText:
			shown += event.Text
		case protocol.UpdateReset:
			shown, resets = "", resets+1
		}
		if event.Turn != nil || (shown == want && want != "") {
			return shown, resets
		}
	}
}

func statuses(turns []protocol.Turn) (all []protocol.Status) {
	for _, turn := range turns {
		all = append(all, turn.Status)
	}
	return all
}
