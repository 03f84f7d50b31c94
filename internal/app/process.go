package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/services/gateway"
)

// restartPause is the wait before a service that failed is started again.
const restartPause = time.Second

// process is what the roles in one process share.
type process struct {
	Settings
	bus         *agent.Bus
	models      Clients
	listener    net.Listener
	diagnostics http.Handler
	signInCode  string

	mu       sync.Mutex
	starting []string
}

func (p *process) health() gateway.Health {
	return gateway.Health{AdminToken: p.AdminToken, Ready: p.ready, Diagnostics: p.diagnostics}
}

func (p *process) ready() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case len(p.starting) > 0:
		return fmt.Errorf("still starting: %s", strings.Join(p.starting, ", "))
	case !p.bus.Conn().IsConnected():
		return errors.New("not connected to NATS")
	default:
		return nil
	}
}

func (p *process) mark(name string, ready bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.starting = slices.DeleteFunc(p.starting, func(s string) bool { return s == name })
	if !ready {
		p.starting = append(p.starting, name)
	}
}

// keep runs a role until ctx ends, and starts it again whenever it fails, as it may while a NATS
// cluster elects a leader. It calls onReady each time the role becomes ready.
func (p *process) keep(ctx context.Context, name string, onReady func()) error {
	for {
		served := false
		err := roles[name](p, ctx, func() {
			if name == Gateway {
				served = true
			}
			p.mark(name, true)
			onReady()
		})
		p.mark(name, false)
		switch {
		case ctx.Err() != nil:
			return nil
		case served, p.bus.Conn().IsClosed(): // the listener or the connection is gone for good
			return fmt.Errorf("%s: %w", name, err)
		}
		slog.Warn("a service failed and will start again", "role", name, "error", err)
		pause(ctx)
	}
}

func pause(ctx context.Context) {
	select {
	case <-time.After(restartPause):
	case <-ctx.Done():
	}
}

func listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}
