package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/agent"
)

// Run runs one role against NATS until ctx ends. The gateway serves at address; any other role
// serves its health and metrics there, unless it is empty.
func Run(ctx context.Context, s Settings, name, address string, diagnostics http.Handler) (err error) {
	if roles[name] == nil {
		return fmt.Errorf("there is no role %q; the roles are %s", name, strings.Join(Roles(), ", "))
	}
	if s.NATS.URL == "" {
		return errors.New("NATS_URL is not set: set it to a NATS server with JetStream, or use `troupe serve`, which has its own")
	}
	if err := s.Check(); err != nil {
		return err
	}
	if err := s.Orders.Check(); err != nil && name == ordersRole { // no other role needs the secret
		return err
	}
	p := &process{Settings: s, models: s.Models.Clients(), diagnostics: diagnostics, starting: []string{name}}
	var attrs []any
	if address != "" {
		if p.listener, err = listen(address); err != nil {
			return err
		}
		defer p.listener.Close()
		attrs = []any{"listen", p.listener.Addr().String()}
	}
	if name == Gateway && s.AdminToken == "" {
		slog.Warn("TROUPE_ADMIN_TOKEN is not set, so this gateway lets nobody in as the operator")
	}
	group, ctx := errgroup.WithContext(ctx)
	if name != Gateway && p.listener != nil {
		group.Go(func() error { return p.health().Serve(ctx, p.listener) })
	}
	group.Go(func() (err error) {
		// Until the role is ready, health checks do not look at the bus.
		if p.bus, err = awaitNATS(ctx, s.NATS, name); p.bus == nil {
			return err
		}
		defer p.bus.Close()
		return p.keep(ctx, name, func() { slog.Info("ready", append([]any{"role", name, "mode", p.models.mode()}, attrs...)...) })
	})
	return group.Wait()
}

// awaitNATS connects, and waits for a server that is not up yet. A server that refuses is an
// error. If ctx ends first, it returns neither a bus nor an error.
func awaitNATS(ctx context.Context, n NATS, name string) (*agent.Bus, error) {
	for ctx.Err() == nil {
		bus, err := n.Connect(name)
		if notUp := errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || errors.As(err, new(*net.OpError)); !notUp {
			return bus, err
		}
		slog.Warn("waiting for NATS", "error", err)
		pause(ctx)
	}
	return nil, nil
}
