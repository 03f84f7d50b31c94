// Package desk is what the gateway's doors share: who is calling, what they may do, and the one
// way in which a message becomes a turn.
package desk

import (
	"context"
	"net/netip"

	"golang.org/x/sync/semaphore"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
)

// Config is the operator's rules of access.
type Config struct {
	// AdminToken is the operator's bearer token. Empty lets nobody in as the operator.
	AdminToken string
	// TrustedProxies may say, in X-Forwarded-For, whom they pass a request on for.
	TrustedProxies []netip.Prefix
	// TurnsPerMinute is each anonymous client's rate limit. The other limits are multiples of it.
	TurnsPerMinute int
	// Teams take messages even before a supervisor has announced them.
	Teams []protocol.TeamInfo
}

// Desk is safe for concurrent use.
type Desk struct {
	Bus    *agent.Bus
	Client *client.Client
	Shop   *shopdata.Store
	Keys   *Keys

	cfg     Config
	rates   *rates
	bodies  *semaphore.Weighted
	backlog backlog
}

// Open connects a desk to the deployment.
func Open(ctx context.Context, bus *agent.Bus, cfg Config) (d *Desk, err error) {
	d = &Desk{Bus: bus, cfg: cfg, rates: newRates(cfg.TurnsPerMinute), bodies: semaphore.NewWeighted(bodyMemory)}
	// The client goes first, since it waits for a cluster that is still forming.
	if d.Client, err = client.Open(ctx, bus, cfg.Teams...); err != nil {
		return nil, err
	}
	if err = bus.PrepareFiles(ctx); err == nil {
		d.Shop, err = shopdata.Open(ctx, bus)
	}
	if err == nil {
		d.Keys, err = openKeys(ctx, bus)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close releases the desk.
func (d *Desk) Close() { d.Client.Close() }
