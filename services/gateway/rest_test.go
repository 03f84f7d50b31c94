package gateway_test

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"uuid"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/gateway"
)

const hello = `{"message":"hello"}`

func TestChatAnswersInThreeForms(t *testing.T) {
	s := newSite(t, gateway.Config{})
	require.Equal(t, "echo hello", s.chat(hello).Reply)

	accepted := s.do("POST /v1/chat", hello, "Prefer: respond-async")
	require.Equal(t, http.StatusAccepted, accepted.status)
	require.Contains(t, s.do("GET "+accepted.header.Get("Location")+"/events", "").body, "event: done")
	turns := decode[api.Conversation](s, s.do("GET "+accepted.header.Get("Location"), "")).Turns
	require.Equal(t, []any{decode[api.Turn](s, accepted).TurnID, "echo hello"}, []any{turns[0].TurnID, turns[0].Reply})

	var names []string
	turn, err := api.Client{Server: s.url}.Stream(t.Context(), api.Chat{Message: "a\n\nevent: forged"}, func(e api.Event) { names = append(names, e.Name) })
	require.NoError(t, err)
	require.Equal(t, []string{"accepted", "text", "done"}, names)
	require.Equal(t, "echo a\n\nevent: forged", turn.Reply)
}

func TestBadRequestsNameTheirField(t *testing.T) {
	s := newSite(t, gateway.Config{})
	for _, tc := range []struct {
		route, body, header string
		status              int
		field               string
	}{
		{"POST /v1/chat", ``, "", 400, "body"},
		{"POST /v1/chat", `{"message":"a"} {}`, "", 400, "body"},
		{"POST /v1/chat", `{"message":`, "", 400, "body"},
		{"POST /v1/chat", `{"message":" "}`, "", 400, "message"},
		{"POST /v1/chat", `{"message":7}`, "", 400, "message"},
		{"POST /v1/chat", `{"message":"` + strings.Repeat("a", 20_000) + `"}`, "", 413, "message"},
		{"POST /v1/chat", `{"message":"` + strings.Repeat("a", 200_000) + `"}`, operator, 413, "message"},
		{"POST /v1/chat", `{"message":"a","conversationId":"x"}`, "", 400, "conversationId"},
		{"POST /v1/chat", `{"message":"a","team":"no.such>"}`, "", 404, "team"},
		{"POST /v1/chat", `{"message":"a","budget":{"tokens":-1}}`, "", 400, "budget.tokens"},
		{"POST /v1/chat", `{"message":"a","budget":{"tokens":"x"}}`, "", 400, "budget.tokens"},
		{"POST /v1/chat", `{"message":"a","when_busy":"x"}`, "", 400, "when_busy"},
		{"POST /v1/chat", `{"message":"a","metadata":{"k":"v"}}`, "", 403, "metadata"},
		{"POST /v1/chat", `{"images":["https://shop.example/a.jpg"]}`, "", 400, "images[0]"},
		{"POST /v1/chat", `{"images":["data:image/png;base64,AAAA"]}`, "", 400, "images[0]"},
		{"POST /v1/chat", `{"images":["","","","",""]}`, "", 413, "images"},
		{"POST /v1/chat", hello, "Idempotency-Key: 1", 400, "Idempotency-Key"},
		{"GET /v1/conversations/x/events", ``, "Last-Event-ID: x", 400, "Last-Event-ID"},
		{"POST /v1/conversations/x/approvals/1", `{}`, "", 400, "approved"},
		{"GET /v1/products?limit=0", ``, "", 400, "limit"},
		{"GET /v1/products?max_price=NaN", ``, "", 400, "max_price"},
		{"GET /v1/products?min_price=9&max_price=1", ``, "", 400, "min_price"},
		{"PUT /v1/shop", `x`, operator, 400, "body"},
		{"GET /v1/nothing", ``, "", 404, "there is no such route"},
		{"PUT /v1/chat", ``, "", 405, "this route takes POST"},
	} {
		a := s.do(tc.route, tc.body, cmp.Or(tc.header, "X-None: 1"))
		var problem api.Problem
		require.NoError(t, json.Unmarshal([]byte(a.body), &problem))
		require.Equal(t, []any{tc.status, tc.status, "application/problem+json"}, []any{a.status, problem.Status, a.header.Get("Content-Type")}, a.body)
		require.True(t, strings.HasPrefix(problem.Detail, tc.field), "%q does not begin with %q", problem.Detail, tc.field)
	}
}

func TestARepeatedIdempotencyKeyGivesTheSameTurn(t *testing.T) {
	s := newSite(t, gateway.Config{})
	key := "Idempotency-Key: " + uuid.New().String()
	turns := make([]api.Turn, 8)
	var asking sync.WaitGroup
	for i := range turns {
		asking.Go(func() { turns[i] = s.chat(hello, key) })
	}
	asking.Wait()
	first := turns[0]
	for _, again := range turns[1:] {
		require.Equal(t, []string{first.ConversationID, first.TurnID, first.Reply}, []string{again.ConversationID, again.TurnID, again.Reply})
	}
	require.Equal(t, http.StatusConflict, s.do("POST /v1/chat", `{"message":"other"}`, key).status)
	require.NotEqual(t, first.ConversationID, s.chat(hello, key, operator).ConversationID, "a key holds only for its caller")

	next := `{"message":"next","conversation_id":"` + first.ConversationID + `"}`
	second := s.chat(next, "Idempotency-Key: 2")
	require.NotEqual(t, second.TurnID, s.chat(next, "Idempotency-Key: 3").TurnID)
	require.Equal(t, second.TurnID, s.chat(next, "Idempotency-Key: 2").TurnID)
	require.Len(t, decode[api.Conversation](s, s.do("GET /v1/conversations/"+first.ConversationID, "")).Turns, 3)
}

func TestProductFiltersReachSearch(t *testing.T) {
	s := newSite(t, gateway.Config{})
	asked := make(chan shop.Query, 1)
	agenttest.Serve(t, s.bus, shop.Search, func(_ context.Context, q shop.Query) (shop.Hits, error) {
		asked <- q
		return shop.Hits{}, nil
	})
	require.JSONEq(t, `{"products":[]}`, s.do("GET /v1/products?q=red+hat&min_price=5&max_price=10.5&limit=3&in_stock=true", "").body)
	require.Equal(t, shop.Query{Words: "red hat", MinPrice: new(shop.Price(50000)), MaxPrice: new(shop.Price(105000)), Limit: 3, InStock: true}, <-asked)
}

func TestWithoutNATSAMessageGetsA503(t *testing.T) {
	s := newSite(t, gateway.Config{})
	s.bus.Close()
	a := s.do("POST /v1/chat", hello)
	require.Equal(t, []any{503, "1"}, []any{a.status, a.header.Get("Retry-After")})
	require.NotContains(t, a.body, "NATS")
}

func TestOpenAPIDescribesRealRoutesAndRealTurns(t *testing.T) {
	s := newSite(t, gateway.Config{})
	raw := s.do("GET /openapi.json", "")
	spec := decode[struct {
		Paths      map[string]map[string]struct{ Security []any }
		Components struct{ Schemas json.RawMessage }
	}](s, raw)
	for path, operations := range spec.Paths {
		for method, operation := range operations {
			route := strings.ToUpper(method) + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "x")
			a := s.do(route+"?limit=0", "")
			require.NotContains(t, a.body, "route", route)
			require.Equal(t, operation.Security != nil, a.status == http.StatusUnauthorized, route)
		}
	}

	var schema jsonschema.Schema
	definitions := strings.ReplaceAll(string(spec.Components.Schemas), "#/components/schemas/", "#/$defs/")
	require.NoError(t, json.Unmarshal([]byte(`{"$ref":"#/$defs/Turn","$defs":`+definitions+`}`), &schema))
	schema.Defs["Turn"].AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	for _, body := range []string{hello, `{"message":"ask ` + string(protocol.User) + `"}`} {
		require.NoError(t, resolved.Validate(decode[any](s, s.do("POST /v1/chat", body))))
	}
}

func TestAGatewayThatCannotCheckTeamFilesRefusesThem(t *testing.T) {
	s := newSite(t, gateway.Config{})
	form := "--x\r\nContent-Disposition: form-data; name=teams; filename=t.yaml\r\n\r\nstart: a\r\n--x--\r\n"
	a := s.do("PUT /v1/shop", form, operator, "Content-Type: multipart/form-data; boundary=x")
	require.Equal(t, http.StatusUnprocessableEntity, a.status)
	require.Contains(t, a.body, "takes no team files")
}
