package mcp_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/gateway/internal/desk"
	"github.com/troupe/troupe/services/gateway/internal/mcp"
	"github.com/troupe/troupe/services/supervisor"
)

func search(_ context.Context, q shop.Query) (shop.Hits, error) {
	switch {
	case q.Words == "fail":
		return shop.Hits{}, protocol.Errorf(protocol.Internal, "a secret of the operator's")
	case len(q.IDs) > 0 && q.IDs[0] != "boot":
		return shop.Hits{}, nil
	}
	return shop.Hits{Products: []shop.Hit{{ID: "boot", Title: "Ridge Boot"}}}, nil
}

func policy(context.Context, shop.Question) (shop.Answer, error) {
	return shop.Answer{Passages: []shop.Passage{{Source: "returns.md", Text: "Within 30 days."}}}, nil
}

// serve returns the door's address. Its shop replies with the number of the message.
func serve(t *testing.T, public bool, turnsPerMinute int) string {
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, shop.Search, search)
	agenttest.Serve(t, bus, shop.Policy, policy)
	g := graph.New[protocol.Input](shop.Team, 1)
	g.Start("search")
	graph.Call(g, shop.Search, func(in protocol.Input) shop.Query { return shop.Query{Words: in.Text} },
		func(in *protocol.Input, _ shop.Hits) { in.Text = "" }).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(in protocol.Input) protocol.Input { return in }, func(in protocol.Input) protocol.Outcome {
		if in.Text != "" {
			return protocol.Outcome{}
		}
		return protocol.Outcome{Reply: fmt.Sprint("Reply ", len(in.History)+1), Notices: []string{"A notice."}}
	})
	require.NoError(t, err)
	team.Public = public
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}, Ready: ready})
	})
	d, err := desk.Open(t.Context(), bus, desk.Config{TurnsPerMinute: turnsPerMinute})
	require.NoError(t, err)
	t.Cleanup(d.Close)
	mux := http.NewServeMux()
	mcp.Mount(mux, d, "test")
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/mcp"
}

type session struct {
	*testing.T
	*sdk.ClientSession
}

func connect(t *testing.T, url string) session {
	s, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: url}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return session{t, s}
}

type args = map[string]any

// call returns a result's text, marked if it is an error, and its data.
func (s session) call(tool string, arguments args) (string, args) {
	result, err := s.CallTool(s.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(s, err)
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		return "error: " + text, nil
	}
	return text, result.StructuredContent.(args)
}

func TestOnlyTheToolThatCanOrderIsNotReadOnly(t *testing.T) {
	list, err := connect(t, serve(t, true, 0)).ListTools(t.Context(), nil)
	require.NoError(t, err)
	readOnly := map[string]bool{}
	for _, tool := range list.Tools {
		readOnly[tool.Name] = tool.Annotations.ReadOnlyHint
	}
	require.Equal(t, map[string]bool{"ask_shop": false, "get_product": true, "search_catalog": true, "search_policies": true}, readOnly)
}

func TestToolsAnswerOrSayWhatIsWrong(t *testing.T) {
	s := connect(t, serve(t, true, 0))
	for _, c := range []struct {
		tool      string
		arguments args
		want      string
	}{
		{"search_catalog", args{"query": "boots", "max_price": 100}, `^Ridge Boot`},
		{"get_product", args{"id": "boot"}, `^Ridge Boot`},
		{"search_policies", args{"query": "returns"}, `returns.md\nWithin 30 days`},
		{"get_product", args{"id": "hat"}, `^error: .*no product with the id "hat"`},
		{"get_product", nil, `^error: .*"id"`},
		{"search_catalog", args{"query": 5}, `^error: .*query`},
		{"search_catalog", args{"query": "fail"}, `^error: something went wrong on our side$`},
		{"ask_shop", args{"message": " "}, `^error: message: it is empty`},
		{"ask_shop", args{"message": "fail"}, `^error: .*Something went wrong and there is no answer`},
		{"ask_shop", args{"message": "hi", "conversation_id": "unknown"}, `^error: there is no such conversation`},
	} {
		text, _ := s.call(c.tool, c.arguments)
		require.Regexp(t, c.want, text)
	}
}

func TestAskingGoesOnUnderItsConversationIDWithinTheRateLimit(t *testing.T) {
	s := connect(t, serve(t, true, 2))
	text, turn := s.call("ask_shop", args{"message": "boots"})
	require.Equal(t, fmt.Sprint("Reply 1\n\nA notice.\n\nconversation_id: ", turn["conversation_id"]), text)
	_, turn = s.call("ask_shop", args{"message": "cheaper?", "conversation_id": turn["conversation_id"]})
	require.Equal(t, "Reply 2", turn["reply"])
	text, _ = s.call("ask_shop", args{"message": "tents"})
	require.Equal(t, "error: the limit is 2 messages a minute", text)
}

func TestAPrivateShopNeedsAKey(t *testing.T) {
	text, _ := connect(t, serve(t, false, 0)).call("ask_shop", args{"message": "boots"})
	require.Contains(t, text, "needs a chat key")
}

func TestEachCallOfABatchCountsAgainstTheRateLimit(t *testing.T) {
	var calls []string
	for id := range 100 {
		calls = append(calls, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"get_product","arguments":{"id":"boot"}}}`, id))
	}
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, serve(t, true, 1), strings.NewReader("["+strings.Join(calls, ",")+"]"))
	require.NoError(t, err)
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	res, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	require.Contains(t, string(body), "Ridge Boot")
	require.Contains(t, string(body), "the limit is 20 requests a minute")
}
