// Package natsdtest gives runnable examples, which have no testing.T, a NATS server.
package natsdtest

import (
	"os"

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
