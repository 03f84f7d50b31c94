package tools

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/troupe/troupe/pkg/team"
)

const (
	connectTime = time.Minute // a server started by npx or uvx may first be downloaded
	callTime    = 10 * time.Minute
	exitTime    = 2 * time.Second
)

// harmless are the variables that a program needs in order to start. It gets no others unasked.
var harmless = []string{"PATH", "HOME", "USER", "LANG", "TZ", "TMPDIR", "SYSTEMROOT", "TEMP", "USERPROFILE", "APPDATA"}

// link is a connection to an MCP server that is made again after it breaks.
type link struct {
	server team.MCPServer
	env    []string
	token  string

	opening chan struct{} // held while connecting or closing
	closed  bool
	session atomic.Pointer[mcp.ClientSession]
}

func newLink(server team.MCPServer, getenv func(string) string) (*link, error) {
	if (server.Command == "") == (server.URL == "") {
		return nil, invalid("an MCP server needs either a command or a url")
	}
	for _, name := range append(slices.Clip(server.Env), server.TokenEnv) {
		if name != "" && getenv(name) == "" {
			return nil, invalid("the MCP server needs the variable %s, which is not set", name)
		}
	}
	l := &link{server: server, env: []string{}, opening: make(chan struct{}, 1)}
	for _, name := range slices.Concat(harmless, server.Env) {
		if value := getenv(name); value != "" {
			l.env = append(l.env, name+"="+value)
		}
	}
	if server.TokenEnv != "" {
		l.token = getenv(server.TokenEnv)
	}
	return l, nil
}

// open returns the live session, and makes one if there is none.
func (l *link) open(ctx context.Context) (*mcp.ClientSession, error) {
	select {
	case l.opening <- struct{}{}:
		defer func() { <-l.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l.closed {
		return nil, errors.New("the MCP server has been closed")
	}
	if session := l.session.Load(); session != nil {
		return session, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	var stderr lastWords
	session, err := mcp.NewClient(&mcp.Implementation{Name: "troupe", Version: "1"}, nil).Connect(ctx, l.transport(&stderr), nil)
	if err != nil {
		return nil, fmt.Errorf("connect to the MCP server: %w%s", withoutURL(err), stderr.note())
	}
	l.session.Store(session)
	go func() {
		_ = session.Wait() // the next call connects again, and reports what is wrong then
		l.drop(session)
	}()
	return session, nil
}

func (l *link) transport(stderr *lastWords) mcp.Transport {
	if l.server.URL != "" {
		client := &http.Client{Transport: bearer(l.token), CheckRedirect: sameOrigin}
		return &mcp.StreamableClientTransport{Endpoint: l.server.URL, HTTPClient: client, DisableStandaloneSSE: true}
	}
	cmd := exec.Command(l.server.Command, l.server.Args...)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = l.env, stderr, exitTime
	return &mcp.CommandTransport{Command: cmd, TerminateDuration: exitTime}
}

// drop forgets a session. Closing waits for its other calls, so the caller does not wait for that.
func (l *link) drop(session *mcp.ClientSession) {
	if l.session.CompareAndSwap(session, nil) {
		go session.Close()
	}
}

func (l *link) close() {
	l.opening <- struct{}{}
	defer func() { <-l.opening }()
	l.closed = true
	if session := l.session.Swap(nil); session != nil {
		session.Close()
	}
}

// bearer adds a token, if there is one, to each request.
type bearer string

func (token bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	if token != "" {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+string(token))
	}
	return http.DefaultTransport.RoundTrip(req)
}

// sameOrigin keeps the token from following a redirect to another server.
func sameOrigin(req *http.Request, via []*http.Request) error {
	if first := via[0].URL; req.URL.Scheme != first.Scheme || req.URL.Host != first.Host || len(via) > 5 {
		return fmt.Errorf("the server redirects to %s: give that address instead", req.URL.Host)
	}
	return nil
}

// lastWords keeps the end of what a server wrote to its standard error, which says why it died.
type lastWords struct {
	mu   sync.Mutex
	text []byte
}

func (w *lastWords) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text = append(w.text, p...)
	w.text = w.text[max(0, len(w.text)-titleBytes):]
	return len(p), nil
}

func (w *lastWords) note() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.text) == 0 {
		return ""
	}
	return fmt.Sprintf("; it wrote %q", strings.TrimSpace(string(w.text)))
}
