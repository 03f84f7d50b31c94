// Package app assembles Troupe's services from its settings. `troupe serve` and `troupe run`
// start the same roles; they differ only in how many share a process.
package app

import (
	"errors"
	"net/netip"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/services/gateway"
	"github.com/troupe/troupe/services/orders"
)

// DefaultDailyTokens pays for a few thousand shop turns.
const DefaultDailyTokens = 10_000_000

// Settings are all that flags and variables can say.
type Settings struct {
	NATS   NATS
	Models Models
	Tools  tools.Config
	Orders orders.Webhook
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

// Check refuses settings that cannot work, which a service would otherwise try again without end.
func (s Settings) Check() error {
	switch {
	case s.TurnsPerMinute < 1 || s.DailyTokens < 0:
		return errors.New("--turns-per-minute must be 1 or more, and --daily-tokens 0 or more")
	case s.Retention < 0 || s.Models.Timeout < 0:
		return errors.New("--retention and --model-timeout cannot be negative")
	case s.Models.inUse() && !isWebAddress(s.Models.BaseURL):
		return errors.New("OPENAI_BASE_URL must look like http://127.0.0.1:11434/v1")
	case s.QdrantURL != "" && !isWebAddress(s.QdrantURL):
		return errors.New("QDRANT_URL must look like http://127.0.0.1:6334")
	}
	return gateway.CheckOrigins(s.Origins)
}

func isWebAddress(text string) bool {
	u, err := url.Parse(text)
	return err == nil && u.Hostname() != "" && (u.Scheme == "http" || u.Scheme == "https")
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

// Connect joins the deployment once, as the given role.
func (n NATS) Connect(role string) (*agent.Bus, error) {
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
	return agent.Connect(agent.Config{URL: n.URL, Name: role, Prefix: n.Prefix, Replicas: n.Replicas, Options: options})
}
