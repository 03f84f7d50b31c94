//go:build unix

package process

import (
	"encoding/hex"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/protocol"
)

// receiver takes spans over OTLP.
type receiver struct {
	mu     sync.Mutex
	bodies [][]byte
}

func (r *receiver) ServeHTTP(_ http.ResponseWriter, req *http.Request) {
	body, _ := io.ReadAll(req.Body) // a short body fails to decode
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bodies = append(r.bodies, body)
}

type span struct{ service, name, parent string }

// trace returns one trace's spans by id, and the text of all that was received.
func (r *receiver) trace(t *testing.T, id string) (spans map[string]span, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all collector.ExportTraceServiceRequest
	// Protocol buffers that are joined decode as one.
	require.NoError(t, proto.Unmarshal(slices.Concat(r.bodies...), &all))
	spans = map[string]span{}
	for _, resource := range all.ResourceSpans {
		var service string
		for _, attribute := range resource.Resource.Attributes {
			if attribute.Key == "service.name" {
				service = attribute.Value.GetStringValue()
			}
		}
		for _, scope := range resource.ScopeSpans {
			for _, s := range scope.Spans {
				if hex.EncodeToString(s.TraceId) == id {
					spans[hex.EncodeToString(s.SpanId)] = span{service, s.Name, hex.EncodeToString(s.ParentSpanId)}
				}
			}
		}
	}
	return spans, string(slices.Concat(r.bodies...))
}

// startInAnyOrder starts the services shuffled, before NATS is up, and loads the shop last.
func (d *deployment) startInAnyOrder() {
	roles := rig.Roles()
	rand.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
	d.t.Log("starting", roles)
	for _, role := range roles {
		require.NoError(d.t, d.add(role).Start())
	}
	require.NoError(d.t, rig.Start(d.ctx, d.NATS...))
	require.NoError(d.t, d.Load(d.ctx, "--demo"))
	for _, p := range d.Processes() {
		require.NoError(d.t, p.Ready(d.ctx))
	}
}

func TestOneWholeTraceRunsFromTheCallerToTheModelAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	const traceID, caller = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
	const apiKey = "sk-key-of-the-model"
	var otlp receiver
	server := httptest.NewServer(&otlp)
	defer server.Close()
	d := layOut(t, nil, rig.Config{Env: []string{"OTEL_EXPORTER_OTLP_ENDPOINT=" + server.URL, "OPENAI_API_KEY=" + apiKey, "TROUPE_LOG_LEVEL=debug"}})
	d.startInAnyOrder()

	s := &rig.Screen{Message: blended()}
	s.Message.Traceparent = "00-" + traceID + "-" + caller + "-01"
	d.finish(d.gateway(0), s)
	d.turns(d.gateway(0), s.Turn.ConversationID) // the secret is in this request's path
	var logs string
	for _, role := range rig.Roles() {
		p := d.Copies(role)[0]
		require.NoError(t, p.Stop(d.ctx)) // which sends its spans
		logs += p.Log()
	}

	require.Equal(t, traceID, s.Turn.TraceID)
	spans, exported := otlp.trace(t, traceID)
	seen := map[string]bool{}
	for _, s := range spans {
		seen[strings.TrimPrefix(s.service, "troupe-")] = true
		if s.parent == caller {
			require.Equal(t, "troupe-gateway", s.service)
		} else {
			require.Contains(t, spans, s.parent, "%s in %s is an orphan", s.name, s.service)
		}
	}
	require.ElementsMatch(t, []string{"gateway", "supervisor", "plan", "vision", "search", "policy", "synth"}, slices.Collect(maps.Keys(seen)))
	require.Len(t, d.model.Requests(), 3)
	for _, req := range d.model.Requests() {
		agent, call := rig.ReadPrompt(req).Agent, spans[strings.Split(req.Header.Get("Traceparent"), "-")[2]]
		require.Equal(t, "chat scripted", call.name)
		require.Equal(t, "invoke_agent "+agent, spans[call.parent].name)
	}
	for _, text := range []string{exported, logs} {
		require.Contains(t, text, protocol.Correlate(s.Turn.ConversationID))
		for _, private := range []string{s.Turn.ConversationID, rig.AdminToken, apiKey, "waterproof", "return them", "brown leather", "Here you go"} {
			require.NotContains(t, text, private)
		}
	}
	require.Contains(t, logs, traceID)
}
