package doctor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/team"
)

func checkTools(ctx context.Context, p Patient) []finding {
	ready, missing := tools.Builtin(ctx, nil, p.Tools)
	var names []string
	for _, tool := range ready {
		names = append(names, tool.Name)
	}
	findings := []finding{{good, "Tools", strings.Join(names, ", "), ""}}
	for _, tool := range missing {
		findings = append(findings, finding{off, tool.Name, "not offered: " + tool.Why, tool.Mend})
	}
	if base := p.Tools.SearXNGURL; base != "" {
		findings = append(findings, judge("SearXNG", tools.CheckSearXNG(ctx, base), "answers in JSON", "Start it, and check --searxng-url."))
	}
	findings = append(findings, checkOrders(p))
	teams, err := teamsOf(ctx, p)
	if err != nil {
		return append(findings, judge("Team files", err, "", "Mend them, or name their folder with --teams."))
	}
	for _, t := range teams {
		for _, name := range slices.Sorted(maps.Keys(t.MCP)) {
			findings = append(findings, checkMCP(ctx, t, name))
		}
	}
	return findings
}

func checkOrders(p Patient) finding {
	if p.Orders.URL == "" {
		return finding{off, "Orders", "no webhook, so shoppers get the product's link", "Set --order-webhook and TROUPE_ORDER_SECRET."}
	}
	return judge("Orders", p.Orders.Check(), "the webhook and its secret are set; no order was sent", "Check --order-webhook and TROUPE_ORDER_SECRET.")
}

// teamsOf returns the teams of the given files or else, where NATS can be reached, the loaded ones.
func teamsOf(ctx context.Context, p Patient) ([]team.Team, error) {
	if p.Teams != "" {
		files, err := shopdata.Gather(nil, nil, p.Teams)
		if err != nil {
			return nil, err
		}
		sources := map[string][]byte{}
		for _, file := range files.Teams {
			sources[file.Name] = file.Data
		}
		return teamstore.Own(sources)
	}
	if p.NATS.URL == "" {
		return nil, nil
	}
	bus, err := p.NATS.Connect("worker")
	if err != nil {
		return nil, nil // the check of storage reports this
	}
	defer bus.Close()
	store, err := teamstore.Open(ctx, bus)
	if err != nil {
		return nil, err
	}
	return store.Current(ctx)
}

func checkMCP(ctx context.Context, t team.Team, name string) finding {
	server, mend := t.MCP[name], "Check the server's command or url, and its variables."
	open, err := tools.OpenMCP(ctx, server, os.Getenv)
	if err == nil {
		open.Close()
	} else {
		err = fmt.Errorf("team %s: %w", t.Name, err)
	}
	if _, renamed := errors.AsType[*tools.MissingToolsError](err); renamed {
		mend = "Give the tool's present name in the team file, or run the server's earlier version."
	}
	return judge("MCP "+name, err, "has "+strings.Join(server.Tools, ", ")+" for team "+t.Name, mend)
}
