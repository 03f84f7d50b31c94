package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway"
	"github.com/troupe/troupe/services/orders"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/policy"
	"github.com/troupe/troupe/services/search"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/synth"
	"github.com/troupe/troupe/services/vision"
	shopteam "github.com/troupe/troupe/teams/shop"
)

// The roles that are not agents.
const (
	Gateway    = "gateway"
	Supervisor = "supervisor"
)

const ordersRole = "orders"

// role runs one service until ctx ends, and calls ready once it can do its work.
type role func(p *process, ctx context.Context, ready func()) error

var roles = map[string]role{
	Gateway:    (*process).gateway,
	Supervisor: (*process).supervisor,
	"plan":     (*process).plan,
	"search":   (*process).search,
	"policy":   (*process).policy,
	"vision":   (*process).vision,
	"synth":    (*process).synth,
	ordersRole: (*process).orders,
	"worker":   (*process).worker,
}

// Roles lists what `troupe run` can run.
func Roles() []string { return slices.Sorted(maps.Keys(roles)) }

// ShopRoles lists the roles on the bus that a whole answer from the shop needs.
func ShopRoles() []string {
	return []string{Supervisor, "plan", "search", "policy", "vision", "synth", ordersRole}
}

func (p *process) gateway(ctx context.Context, ready func()) error {
	shop, err := shopteam.Team(p.Models.Timeout)
	if err != nil {
		return err
	}
	return gateway.Run(ctx, p.bus, gateway.Config{
		Listener: p.listener, Health: p.health(), Origins: p.Origins, TrustedProxies: p.TrustedProxies, TurnsPerMinute: p.TurnsPerMinute,
		Teams: []protocol.TeamInfo{shop.Info()}, CheckTeams: checkTeams, Prompts: p.prompts, Ready: ready,
		Pages: p.Pages, SignInCode: p.signInCode, Retention: p.Retention, Version: p.Version,
	})
}

func (p *process) supervisor(ctx context.Context, ready func()) error {
	shop, err := shopteam.Team(p.Models.Timeout)
	if err != nil {
		return err
	}
	shop.DailyTokens = p.DailyTokens
	var parts atomic.Int32
	partReady := func() {
		if parts.Add(1) == 2 {
			ready()
		}
	}
	return supervisor.Run(ctx, p.bus, supervisor.Config{
		Teams: []supervisor.Team{shop}, Ready: partReady,
		Follow: func(ctx context.Context, teams *supervisor.Teams) error {
			return p.followTeams(ctx, teams, sync.OnceFunc(partReady))
		},
	})
}

func (p *process) search(ctx context.Context, ready func()) error {
	return search.Run(ctx, p.bus, search.Config{Ready: ready, Embedder: p.models.embedder(), QdrantURL: p.QdrantURL, QdrantAPIKey: p.QdrantAPIKey})
}

func (p *process) orders(ctx context.Context, ready func()) error {
	return orders.Run(ctx, p.bus, orders.Config{Ready: ready, Webhook: p.Orders})
}

func (p *process) plan(ctx context.Context, ready func()) error {
	return p.withPrompts(ctx, func(library *prompts.Library) error {
		return plan.Run(ctx, p.bus, plan.Config{Ready: ready, Model: p.models.Fast, Prompts: library})
	})
}

func (p *process) policy(ctx context.Context, ready func()) error {
	return p.withPrompts(ctx, func(library *prompts.Library) error {
		return policy.Run(ctx, p.bus, policy.Config{Ready: ready, Model: p.models.Chat, CheckModel: p.models.Check, Embedder: p.models.embedder(), Prompts: library})
	})
}

func (p *process) vision(ctx context.Context, ready func()) error {
	return p.withPrompts(ctx, func(library *prompts.Library) error {
		return vision.Run(ctx, p.bus, vision.Config{Ready: ready, Model: p.models.Vision, Prompts: library})
	})
}

func (p *process) synth(ctx context.Context, ready func()) error {
	return p.withPrompts(ctx, func(library *prompts.Library) error {
		return synth.Run(ctx, p.bus, synth.Config{Ready: ready, Model: p.models.Chat, CheckModel: p.models.Check, Prompts: library})
	})
}
