// Package app assembles Troupe's services from its settings. `troupe serve` and `troupe run`
// start the same roles; they differ only in how many share a process.
package app

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
)

// DefaultDailyTokens pays for a few thousand shop turns.
const DefaultDailyTokens = 10_000_000

// Settings are all that flags and variables can say.
type Settings struct {
	NATS   NATS
	Models Models

	QdrantURL, QdrantAPIKey string

	AdminToken     string
	Origins        []string
	TrustedProxies []netip.Prefix
	TurnsPerMinute int
	// DailyTokens is the ceiling of each public team that sets none. Zero means no ceiling.
	DailyTokens int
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

// Models names the model for each job, all on one server.
type Models struct {
	BaseURL, APIKey               string
	Chat, Fast, Vision, Embedding string
	Timeout                       time.Duration
	ReasoningEffort               string
}

// Clients are the models in use. A nil one is not set.
type Clients struct{ Chat, Fast, Vision, Embedding *llm.Model }

// Clients makes one client for each distinct model, so that jobs share what it learns of its server.
func (m Models) Clients() Clients {
	made := map[string]*llm.Model{"": nil}
	client := func(name string) *llm.Model {
		if _, ok := made[name]; !ok {
			made[name] = llm.New(llm.Config{BaseURL: m.BaseURL, APIKey: m.APIKey, Model: name, Timeout: m.Timeout, ReasoningEffort: m.ReasoningEffort})
		}
		return made[name]
	}
	return Clients{client(m.Chat), client(cmp.Or(m.Fast, m.Chat)), client(cmp.Or(m.Vision, m.Chat)), client(m.Embedding)}
}

// embedder keeps a missing model from becoming an interface value that is not nil.
func (c Clients) embedder() shopdata.Embedder {
	if c.Embedding == nil {
		return nil
	}
	return c.Embedding
}
