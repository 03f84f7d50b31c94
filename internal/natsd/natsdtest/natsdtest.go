// Package natsdtest gives runnable examples, which have no testing.T, a NATS server.
package natsdtest

import (
	"context"
	"os"
	"time"

	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/pkg/agent"
)

// Example starts a server in a temporary folder, and panics if it cannot.
func Example() (config agent.Config, stop func()) {
	dir, err := os.MkdirTemp("", "troupe-example")
	if err != nil {
		panic(err)
	}
	server, err := natsd.Start(natsd.Config{Dir: dir, SkipSync: true})
	if err != nil {
		panic(err)
	}
	return agent.Config{Options: server.InProcess()}, func() {
		server.Stop()
		_ = os.RemoveAll(dir)
	}
}

// Deployment starts a server as Example does, and connects to it. Stop ends the context first.
func Deployment() (ctx context.Context, bus *agent.Bus, stop func()) {
	config, stopServer := Example()
	bus, err := agent.Connect(config)
	if err != nil {
		panic(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	return ctx, bus, func() {
		cancel()
		bus.Close()
		stopServer()
	}
}

// Start runs a service in the background, waits until it is ready, and panics if it ends before that.
func Start(run func(ready func()) error) {
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- run(func() { close(ready) }) }()
	select {
	case <-ready:
	case err := <-ended:
		panic(err)
	}
}
