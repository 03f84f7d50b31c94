package llmtest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/troupe/troupe/pkg/llm"
)

// waitLimit only ends a test that has gone wrong.
const waitLimit = 30 * time.Second

// Server runs a Script on a loopback port and logs its requests.
type Server struct {
	// URL is the base URL, ending in /v1.
	URL string

	t       testing.TB
	mu      sync.Mutex
	log     []Request
	arrived chan struct{} // closed and replaced by each request
}

// Start runs a server until the test ends.
func Start(t testing.TB, script Script) *Server {
	s := &Server{t: t, arrived: make(chan struct{})}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		script.serve(w, r, s.record)
	}))
	t.Cleanup(func() {
		server.Config.Close() // which, unlike the next, does not wait for hanging replies
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Config returns the settings of a model named "scripted" on this server.
func (s *Server) Config() llm.Config {
	return llm.Config{BaseURL: s.URL, Model: "scripted", Timeout: waitLimit}
}

// Model returns a new client for this server.
func (s *Server) Model() *llm.Model { return llm.New(s.Config()) }

func (s *Server) record(req Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = append(s.log, req)
	close(s.arrived)
	s.arrived = make(chan struct{})
}

// Requests returns the requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// Wait returns the first request that matches, waiting for it if need be. Nil matches any.
func (s *Server) Wait(matches func(Request) bool) Request {
	s.t.Helper()
	limit := time.After(waitLimit)
	for seen := 0; ; {
		s.mu.Lock()
		fresh, arrived := s.log[seen:], s.arrived
		s.mu.Unlock()
		for _, req := range fresh {
			if matches == nil || matches(req) {
				return req
			}
		}
		seen += len(fresh)
		select {
		case <-arrived:
		case <-limit:
			s.t.Fatalf("llmtest: none of the %d requests is the one awaited", seen)
		}
	}
}

// WaitClosed waits until the client has hung up on a request.
func (s *Server) WaitClosed(req Request) {
	s.t.Helper()
	select {
	case <-req.Closed:
	case <-time.After(waitLimit):
		s.t.Fatal("llmtest: the client did not close its connection")
	}
}
