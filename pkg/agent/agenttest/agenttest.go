// Package agenttest runs agents and teams in tests, on a real NATS server inside the test's process.
package agenttest

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

// Server is a NATS server with JetStream that lasts as long as a test. It does not sync to disk.
type Server struct {
	t    testing.TB
	nats *natsd.Server
	dir  string
}

// NewServer starts a server.
func NewServer(t testing.TB) *Server {
	t.Helper()
	dir := t.TempDir()
	server, err := natsd.Start(natsd.Config{Dir: dir, SkipSync: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return &Server{t: t, nats: server, dir: dir}
}

// Dir is the folder that holds the server's streams.
func (s *Server) Dir() string { return s.dir }

// Connect returns a new connection. Closing it looks to the others like the death of a process.
func (s *Server) Connect() *agent.Bus {
	s.t.Helper()
	bus, err := agent.Connect(agent.Config{Options: s.nats.InProcess()})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(bus.Close)
	return bus
}

// Bus starts a server and connects to it.
func Bus(t testing.TB) *agent.Bus {
	t.Helper()
	return NewServer(t).Connect()
}

// Start runs a service until the test ends or stop is called, and waits for it to call ready.
func Start(t testing.TB, run func(ctx context.Context, ready func()) error) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- run(ctx, sync.OnceFunc(func() { close(ready) })) }()
	select {
	case <-ready:
	case err := <-ended:
		cancel()
		t.Fatalf("the service ended before it was ready: %v", err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil && !errors.Is(err, nats.ErrConnectionClosed) {
			t.Errorf("the service ended with an error: %v", err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// Serve runs one copy of an agent until the test ends or stop is called.
func Serve[Req, Res any](t testing.TB, bus *agent.Bus, a protocol.Agent[Req, Res], handle func(context.Context, Req) (Res, error), options ...agent.ServeOption) (stop func()) {
	t.Helper()
	return Start(t, func(ctx context.Context, ready func()) error {
		return agent.Serve(ctx, bus, a, handle, append(options, agent.OnReady(ready))...)
	})
}
