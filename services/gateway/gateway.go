// Package gateway is Troupe's HTTP service: requests in, turns out. It keeps no state of its own,
// so any copy can serve any request.
package gateway

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
	"github.com/troupe/troupe/services/gateway/internal/mcp"
	"github.com/troupe/troupe/services/gateway/internal/openai"
	"github.com/troupe/troupe/services/gateway/internal/rest"
)

// DefaultTurnsPerMinute is each anonymous client's rate limit unless Config sets another.
const DefaultTurnsPerMinute = desk.DefaultTurnsPerMinute

// Config sets up a gateway.
type Config struct {
	Listener net.Listener
	// Health also holds the operator's token.
	Health Health
	// Origins are the web pages, such as https://shop.example, whose scripts may call the gateway.
	Origins []string
	// TrustedProxies may say, in X-Forwarded-For, whom they pass a request on for.
	TrustedProxies []netip.Prefix
	// TurnsPerMinute is each anonymous client's rate limit. Zero means DefaultTurnsPerMinute.
	TurnsPerMinute int
	// Teams take messages even before a supervisor has announced them.
	Teams []protocol.TeamInfo
	// CheckTeams vets team files before they are loaded. If it is nil, they are refused.
	CheckTeams func(files map[string][]byte) error
	// Prompts gives the built-in text of each prompt that the operator can override, by name. It may be nil.
	Prompts func(context.Context) (map[string]string, error)
	Pages   Pages
	// SignInCode, if set, signs in to the console once.
	SignInCode string
	// Retention is how long a conversation is kept after its last event. Zero keeps it for good.
	Retention time.Duration
	// Version is shown to MCP clients.
	Version string
	// Ready, if set, is called once the gateway can accept turns.
	Ready func()
}

// Run serves HTTP until ctx ends. It leaves the listener open only if it fails before serving.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	d, err := desk.Open(ctx, bus, desk.Config{
		AdminToken: cfg.Health.AdminToken, TrustedProxies: cfg.TrustedProxies, TurnsPerMinute: cfg.TurnsPerMinute, Teams: cfg.Teams,
	})
	if err != nil {
		return fmt.Errorf("gateway: %w", err)
	}
	defer d.Close()

	mux := http.NewServeMux()
	cfg.Health.mount(mux)
	rest.Mount(mux, d, rest.Config{CheckTeams: cfg.CheckTeams, Prompts: cfg.Prompts})
	mountSignIn(mux, d, cfg.SignInCode, cfg.Health.AdminToken)
	openai.Mount(mux, d)
	mcp.Mount(mux, d, cfg.Version)
	if err := mountPages(ctx, mux, d, cfg.Pages); err != nil {
		return fmt.Errorf("gateway: %w", err)
	}

	handler, err := allowOrigins(cfg.Origins, observe(mux))
	if err != nil {
		return fmt.Errorf("gateway: %w", err)
	}
	if cfg.Retention > 0 {
		defer expire(ctx, d.Client, cfg.Retention)()
	}
	if cfg.Ready != nil {
		cfg.Ready()
	}
	return serve(ctx, cfg.Listener, shedLoad(handler))
}
