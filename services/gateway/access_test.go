package gateway_test

import (
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway"
)

func TestOnlyTheSecretIDReachesAConversation(t *testing.T) {
	s := newSite(t, gateway.Config{})
	turn := s.chat(hello)
	correlation := protocol.Correlate(turn.ConversationID)
	for _, id := range []string{"invented", correlation, turn.TurnID, "*", "%3E"} {
		for _, route := range []string{"GET /v1/conversations/" + id, "DELETE /v1/conversations/" + id, "GET /v1/conversations/" + id + "/events", "POST /v1/conversations/" + id + "/cancel"} {
			require.Equal(t, http.StatusNotFound, s.do(route, "").status, route)
		}
		require.Equal(t, http.StatusNotFound, s.do("POST /v1/chat", `{"message":"a","conversation_id":"`+id+`"}`).status)
	}
	other := s.chat(hello)
	require.Equal(t, http.StatusNotFound, s.do("GET /v1/conversations/"+other.ConversationID+"/events?turn_id="+turn.TurnID, "").status)
	require.Equal(t, http.StatusOK, s.do("GET /v1/conversations/"+correlation, "", operator).status)

	require.Equal(t, http.StatusNoContent, s.do("DELETE /v1/conversations/"+turn.ConversationID, "").status)
	require.Equal(t, http.StatusNotFound, s.do("GET /v1/conversations/"+turn.ConversationID, "").status)
}

func TestAChatKeyOpensOnlyItsTeamsUntilItIsRevoked(t *testing.T) {
	s := newSite(t, gateway.Config{})
	const staff = `{"message":"a","team":"staff"}`
	type key struct{ ID, Key string }
	right := decode[key](s, s.do("POST /v1/keys", `{"teams":["staff"]}`, operator))
	wrong := decode[key](s, s.do("POST /v1/keys", `{"teams":["shop"]}`, operator))
	for token, want := range map[string]int{"": 401, "guess": 401, right.ID: 401, wrong.Key: 403, right.Key: 200, "operator-token": 200} {
		require.Equal(t, want, s.do("POST /v1/chat", staff, "Authorization: Bearer "+token).status, token)
	}
	holder := "Authorization: Bearer " + right.Key
	require.NotContains(t, s.do("GET /v1/teams", "").body, "staff")
	require.Contains(t, s.do("GET /v1/teams", "", holder).body, "staff")
	require.Equal(t, http.StatusForbidden, s.do("GET /v1/keys", "", holder).status)
	require.Equal(t, http.StatusUnauthorized, s.do("GET /metrics", "", holder).status)
	require.Equal(t, http.StatusUnauthorized, s.do("GET /debug/pprof/heap", "", holder).status)
	require.NotContains(t, s.do("GET /v1/keys", "", operator).body, right.Key)

	require.Equal(t, http.StatusNoContent, s.do("DELETE /v1/keys/"+right.ID, "", operator).status)
	require.Equal(t, http.StatusUnauthorized, s.do("POST /v1/chat", staff, holder).status)
}

func TestAUserAnswersOnlyTheirOwnApprovalsAndEditsNone(t *testing.T) {
	s := newSite(t, gateway.Config{})
	route := func(turn api.Turn) string {
		return "POST /v1/conversations/" + turn.ConversationID + "/approvals/" + turn.Approvals[0].ID
	}
	mine := s.chat(`{"message":"ask user"}`)
	require.Equal(t, http.StatusForbidden, s.do(route(mine), `{"approved":true,"arguments":1}`).status)
	require.Equal(t, protocol.StatusCompleted, decode[api.Turn](s, s.do(route(mine), `{"approved":true}`)).Status)
	require.Equal(t, http.StatusConflict, s.do(route(mine), `{"approved":true}`).status)

	theirs := s.chat(`{"message":"ask operator"}`, operator)
	require.NotContains(t, s.do("GET /v1/conversations/"+theirs.ConversationID, "").body, "inner")
	require.Equal(t, http.StatusForbidden, s.do(route(theirs), `{"approved":true}`).status)
	require.Equal(t, protocol.StatusCompleted, decode[api.Turn](s, s.do(route(theirs), `{"approved":true,"arguments":1}`, operator)).Status)
}

func TestAForwardedAddressCountsOnlyFromANamedProxy(t *testing.T) {
	for name, tc := range map[string]struct {
		proxies []netip.Prefix
		another int
	}{
		"no proxy":    {nil, http.StatusTooManyRequests},
		"named proxy": {[]netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}, http.StatusOK},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, gateway.Config{TurnsPerMinute: 1, TrustedProxies: tc.proxies})
			s.chat(hello, "X-Forwarded-For: 192.0.2.1")
			limited := s.do("POST /v1/chat", hello, "X-Forwarded-For: 192.0.2.99, 192.0.2.1")
			require.Equal(t, http.StatusTooManyRequests, limited.status)
			require.NotEmpty(t, limited.header.Get("Retry-After"))
			require.Equal(t, tc.another, s.do("POST /v1/chat", hello, "X-Forwarded-For: 192.0.2.2").status)
			s.chat(hello, operator)
			s.chat(hello, operator)
		})
	}
}

func TestOnlyListedOriginsMayCall(t *testing.T) {
	for name, origins := range map[string][]string{"none listed": nil, "one listed": {"https://Shop.example/"}} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, gateway.Config{Origins: origins})
			for origin, allowed := range map[string]bool{"https://shop.example": origins != nil, "https://other.example": false} {
				a := s.do("POST /v1/chat", hello, "Origin: "+origin)
				require.Equal(t, []bool{allowed, allowed}, []bool{a.status == http.StatusOK, a.header.Get("Access-Control-Allow-Origin") == origin})
				preflight := s.do("OPTIONS /v1/chat", "", "Origin: "+origin, "Access-Control-Request-Method: POST", "Access-Control-Request-Headers: idempotency-key")
				require.Equal(t, allowed, preflight.header.Get("Access-Control-Allow-Origin") == origin)
			}
			s.chat(hello, "Origin: "+s.url)
		})
	}
	require.ErrorContains(t, gateway.CheckOrigins([]string{"shop.example"}), "https://shop.example")
}

func TestTheSignInCodeGivesTheTokenOnce(t *testing.T) {
	s := newSite(t, gateway.Config{SignInCode: "printed"})
	const route = "POST /console/api/sign-in"
	require.Equal(t, http.StatusUnauthorized, s.do(route, `{"code":""}`).status)
	require.JSONEq(t, `{"token":"operator-token"}`, s.do(route, `{"code":"printed"}`).body)
	require.Equal(t, http.StatusUnauthorized, s.do(route, `{"code":"printed"}`).status)
}
