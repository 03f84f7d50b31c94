// Package app assembles Troupe's services from its settings. `troupe serve` and `troupe run`
// start the same roles; they differ only in how many share a process.
package app

import (
	"net/netip"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/services/gateway"
)

// DefaultDailyTokens pays for a few thousand shop turns.
const DefaultDailyTokens = 10_000_000

// Settings are all that flags and variables can say.
type Settings struct {
	NATS   NATS
	Models Models
	Tools  Tools
	Orders Orders
	Pages  gateway.Pages

	QdrantURL, QdrantAPIKey string

	AdminToken     string
	Origins        []string
	TrustedProxies []netip.Prefix
	TurnsPerMinute int
	// DailyTokens is the ceiling of each public team that sets none. Zero means no ceiling.
	DailyTokens int
	// Agents limits a worker to these, each a team or a team-agent. Empty means all.
	Agents []string
	// Retention is how long a conversation is kept after its last event. Zero keeps it for good.
	Retention time.Duration
	// Version is that of the running program.
	Version string
}

// NATS says how to reach an outside NATS server.
type NATS struct {
	URL                       string
	User, Password, Token     string
	CredentialsFile           string
	CAFile, CertFile, KeyFile string
	Prefix                    string
	Replicas                  int
}

func (n NATS) config(role string, extra ...nats.Option) agent.Config {
	var options []nats.Option
	if n.User != "" {
		options = append(options, nats.UserInfo(n.User, n.Password))
	}
	if n.Token != "" {
		options = append(options, nats.Token(n.Token))
	}
	if n.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(n.CredentialsFile))
	}
	if n.CAFile != "" {
		options = append(options, nats.RootCAs(n.CAFile))
	}
	if n.CertFile != "" || n.KeyFile != "" {
		options = append(options, nats.ClientCert(n.CertFile, n.KeyFile))
	}
	return agent.Config{URL: n.URL, Name: role, Prefix: n.Prefix, Replicas: n.Replicas, Options: append(options, extra...)}
}

// Connect joins the deployment once, as the given role.
func (n NATS) Connect(role string) (*agent.Bus, error) { return agent.Connect(n.config(role)) }
