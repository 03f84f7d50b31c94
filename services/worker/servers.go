package worker

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/team"
)

// reopenAfter keeps a server that is down from being started again by every call.
const reopenAfter = 5 * time.Second

// servers holds the MCP servers in use. Each is opened when first needed, and shared by all the
// teams and versions that describe it alike.
type servers struct {
	getenv  func(string) string
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex
	open map[string]*opening
}

// opening is one attempt to open a server. Its other fields are set once done is closed.
type opening struct {
	done  chan struct{}
	tools []team.Tool
	err   error
}

func newServers(getenv func(string) string) *servers {
	s := &servers{getenv: getenv, open: map[string]*opening{}}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

func (s *servers) tool(ctx context.Context, server team.MCPServer, name string) (tool, error) {
	o := s.opening(server)
	select {
	case <-o.done:
	case <-ctx.Done():
		return tool{}, ctx.Err()
	}
	if o.err != nil {
		return tool{}, o.err
	}
	return newTool(o.tools[slices.Index(server.Tools, name)])
}

func (s *servers) opening(server team.MCPServer) *opening {
	key := fmt.Sprintf("%q", server)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[key] == nil {
		o := &opening{done: make(chan struct{})}
		s.open[key] = o
		s.running.Go(func() { s.hold(key, server, o) })
	}
	return s.open[key]
}

// hold keeps a server open until the worker ends, or remembers its failure for a while.
func (s *servers) hold(key string, server team.MCPServer, o *opening) {
	opened, err := tools.OpenMCP(s.life, server, s.getenv)
	if o.err = err; err == nil {
		o.tools = opened.Tools
		close(o.done)
		<-s.life.Done()
		opened.Close()
		return
	}
	close(o.done)
	select {
	case <-time.After(reopenAfter):
	case <-s.life.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, key)
}

func (s *servers) close() {
	s.end()
	s.running.Wait()
}
