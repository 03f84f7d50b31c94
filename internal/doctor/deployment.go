package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/pkg/agent"
)

// oldestNATS is the first release with atomic batches.
const oldestNATS = "v2.12.0"

func checkStorage(ctx context.Context, p Patient) []finding {
	if p.NATS.URL == "" {
		return []finding{checkFolder(p.Data)}
	}
	bus, err := p.NATS.Connect(app.Gateway)
	if err != nil {
		return []finding{judge("NATS", err, "", "Start nats-server with JetStream, and check NATS_URL and its credentials.")}
	}
	defer bus.Close()
	version := bus.Conn().ConnectedServerVersion()
	if semver.Compare("v"+version, oldestNATS) < 0 {
		return []finding{{bad, "NATS", "server " + version + " is too old", "Upgrade to " + oldestNATS + " or later."}}
	}
	_, err = bus.JetStream().AccountInfo(ctx)
	return []finding{judge("NATS", err, "server "+version+" with JetStream; it survives a power cut only with sync_interval: always",
		"Turn JetStream on: nats-server -js, or a jetstream block in its configuration.")}
}

func checkFolder(dir string) finding {
	probe, err := os.CreateTemp(dir, "doctor")
	if errors.Is(err, fs.ErrNotExist) {
		return finding{off, "Data folder", dir + " does not exist yet; `troupe serve` makes it", ""}
	} else if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	return judge("Data folder", err, dir+" is writable", "Make it writable, or name another with --data.")
}

func checkDeployment(ctx context.Context, p Patient) (findings []finding) {
	client := p.Gateway
	if p.NATS.URL != "" {
		private, stop, err := app.PrivateGateway(ctx, p.NATS)
		if err != nil {
			return []finding{{off, "Services", "not checked, since the journal could not be opened: " + err.Error(), ""}}
		}
		defer stop()
		client = private
	} else {
		err := client.Do(ctx, http.MethodGet, "/readyz", nil, nil)
		var answered *api.Problem
		if err != nil && !errors.As(err, &answered) && !p.MustRun {
			return []finding{{off, "Gateway", "none is running at " + client.Server, "Start one with `troupe serve`."}}
		}
		findings = append(findings, judge("Gateway", err, client.Server+" is ready", "Start it, or read its log for what it is waiting on."))
		if err != nil && answered == nil {
			return findings
		}
	}
	var alive struct{ Copies []agent.Copy }
	var shop api.Shop
	err := client.Do(ctx, http.MethodGet, "/v1/agents", nil, &alive)
	if err == nil {
		err = client.Do(ctx, http.MethodGet, "/v1/shop", nil, &shop)
	}
	if err != nil {
		return append(findings, judge("Services", err, "", "Set TROUPE_ADMIN_TOKEN to the operator's token, or --data to the folder that holds it."))
	}
	return append(findings, checkRoles(alive.Copies), checkShop(shop))
}

func checkRoles(copies []agent.Copy) finding {
	counts := map[string]int{}
	for _, c := range copies {
		counts[c.Agent]++
	}
	var running, missing []string
	for _, role := range app.ShopRoles() {
		if counts[role] == 0 {
			missing = append(missing, role)
		} else {
			running = append(running, fmt.Sprintf("%s ×%d", role, counts[role]))
		}
	}
	if len(missing) > 0 {
		return finding{bad, "Services", "not running: " + strings.Join(missing, ", "), "Start each, as in `troupe run " + missing[0] + "`."}
	}
	return finding{good, "Services", strings.Join(running, ", "), ""}
}

func checkShop(shop api.Shop) finding {
	const load = "Load your own with `troupe load --catalog FILE --policies PATH`."
	text := fmt.Sprintf("%d products and %d policy passages", shop.Products, shop.Passages)
	switch {
	case shop.Products+shop.Passages == 0:
		return finding{bad, "Shop", "nothing is loaded", load}
	case shop.Demo:
		return finding{good, "Shop", "the demo shop, " + text, load}
	default:
		return finding{good, "Shop", text, ""}
	}
}
