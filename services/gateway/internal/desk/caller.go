package desk

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
)

// Caller is who made a request. One that is neither the operator nor a key's holder is anonymous.
type Caller struct {
	Operator bool
	Key      *Key
	// client names the caller for rate limits and idempotency keys.
	client string
}

// MayChat reports whether the caller may start a conversation with a team.
func (c Caller) MayChat(team protocol.TeamInfo) bool {
	return c.Operator || team.Public || (c.Key != nil && slices.Contains(c.Key.Teams, team.Name))
}

// Party is in whose name the caller decides approvals.
func (c Caller) Party() protocol.Party {
	if c.Operator {
		return protocol.Operator
	}
	return protocol.User
}

// Admit identifies a request's caller and counts the request against their rate limit. An unknown
// token is anonymous rather than refused, since OpenAI's clients cannot go without one.
func (d *Desk) Admit(r *http.Request) (Caller, error) {
	token := bearer(r)
	if IsToken(token, d.cfg.AdminToken) {
		return Caller{Operator: true, client: "operator"}, nil
	}
	caller := Caller{client: d.address(r)}
	key, err := d.Keys.find(r.Context(), token)
	if err != nil {
		return caller, err
	}
	if key != nil {
		caller.Key, caller.client = key, "key "+key.ID
	}
	return caller, d.rates.allowRequest(caller)
}

func bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// HasToken reports whether a request bears the given token.
func HasToken(r *http.Request, token string) bool { return IsToken(bearer(r), token) }

// IsToken compares in constant time. Nothing matches an empty token.
func IsToken(given, token string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return token != "" && subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// address returns the nearest address that is not a trusted proxy's. An IPv6 client holds a whole
// /64, so that is what counts as one.
func (d *Desk) address(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	addr := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(d.cfg.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) }) {
			break
		}
		addr = next.Unmap()
	}
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

// parseHop reads an address to which some proxies add a port.
func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	addr, err := netip.ParseAddr(hop)
	return addr, err == nil
}

// Conversation refers to the conversation that a caller names. The operator may also name one by
// its correlation id.
func (d *Desk) Conversation(caller Caller, id string) client.Conversation {
	if caller.Operator && protocol.IsCorrelationID(id) {
		return d.Client.Correlated(id)
	}
	return d.Client.Conversation(id)
}
