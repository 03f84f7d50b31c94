package gateway_test

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway"
	"github.com/troupe/troupe/services/supervisor"
)

const operator = "Authorization: Bearer operator-token"

// site is a gateway with two teams that echo: the public "shop" and the private "staff".
type site struct {
	*testing.T
	url string
	bus *agent.Bus
}

func echoTeam(t *testing.T, name string, public bool) supervisor.Team {
	g := graph.New[string](name, 1)
	g.Start("echo")
	graph.Do(g, "echo", func(f *graph.Flow, text string) (graph.Command[string], error) {
		if to, asks := strings.CutPrefix(text, "ask "); asks {
			_, err := f.Ask(protocol.Approval{To: protocol.Party(to), Text: "May I?", Arguments: []byte(`"inner"`)})
			return graph.Command[string]{}, err
		}
		return graph.Command[string]{}, nil
	}).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(in protocol.Input) string { return in.Text },
		func(text string) protocol.Outcome { return protocol.Outcome{Reply: "echo " + text} })
	require.NoError(t, err)
	team.Public = public
	return team
}

func newSite(t *testing.T, cfg gateway.Config) site {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{echoTeam(t, "shop", true), echoTeam(t, "staff", false)}, Ready: ready})
	})
	var err error
	cfg.Listener, err = net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	cfg.Health = gateway.Health{AdminToken: "operator-token", Diagnostics: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})}
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		cfg.Ready = ready
		return gateway.Run(ctx, bus, cfg)
	})
	return site{t, "http://" + cfg.Listener.Addr().String(), bus}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// do sends "METHOD /path" with headers written as "Name: value".
func (s site) do(route, body string, headers ...string) answer {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	require.NoError(s, err)
	request.Close = true
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (s site) chat(body string, headers ...string) api.Turn {
	s.Helper()
	return decode[api.Turn](s, s.do("POST /v1/chat", body, headers...))
}

func decode[T any](s site, a answer) (value T) {
	s.Helper()
	require.Less(s, a.status, 300, a.body)
	require.NoError(s, json.Unmarshal([]byte(a.body), &value))
	return value
}
