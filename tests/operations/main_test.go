//go:build unix

// Package operations tests what an operator does: credentials, TLS, backup and restore.
package operations

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const patience = time.Minute

var binaries rig.Binaries

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "troupe-operations")
	if err == nil {
		defer os.RemoveAll(dir)
		binaries, err = rig.Build(dir)
	}
	if err != nil {
		panic(err)
	}
	for _, user := range append(app.Roles(), "admin") {
		_ = os.Setenv(strings.ToUpper(user)+"_PASSWORD", password(user))
	}
	m.Run()
}

func password(user string) string { return "password-of-" + user }

func limited(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return ctx
}

// natsServer is a running server that remembers what it has refused.
type natsServer struct {
	*server.Server
	mu      sync.Mutex
	refused []string
}

func startNATS(t *testing.T, options *server.Options) *natsServer {
	t.Helper()
	options.Host, options.Port, options.HTTPPort = "127.0.0.1", server.RANDOM_PORT, 0
	options.JetStream, options.StoreDir, options.NoSigs = true, t.TempDir(), true
	inner, err := server.NewServer(options)
	require.NoError(t, err)
	s := &natsServer{Server: inner}
	inner.SetLogger(serverLog{s}, false, false)
	inner.Start()
	t.Cleanup(func() { inner.Shutdown(); inner.WaitForShutdown() })
	require.True(t, inner.ReadyForConnections(patience))
	return s
}

// startDeployedNATS starts a server from the file that the compose file mounts.
func startDeployedNATS(t *testing.T) *natsServer {
	t.Helper()
	options, err := server.ProcessConfigFile("../../deploy/nats/server.conf")
	require.NoError(t, err)
	require.True(t, options.SyncAlways)
	options.SyncAlways = false // no test here cuts the power
	return startNATS(t, options)
}

func (s *natsServer) refusals() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refused
}

type serverLog struct{ *natsServer }

func (serverLog) Noticef(string, ...any)           {}
func (serverLog) Debugf(string, ...any)            {}
func (serverLog) Tracef(string, ...any)            {}
func (serverLog) Warnf(string, ...any)             {}
func (l serverLog) Fatalf(format string, v ...any) { l.Errorf(format, v...) }
func (l serverLog) Errorf(format string, v ...any) {
	if line := fmt.Sprintf(format, v...); strings.Contains(line, "Violation") {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.refused = append(l.refused, line)
	}
}

func (s *natsServer) connect(t *testing.T, role string) *agent.Bus {
	t.Helper()
	bus, err := agent.Connect(agent.Config{URL: s.ClientURL(), Name: role, Options: []nats.Option{
		nats.UserInfo(role, password(role)), nats.PermissionErrOnSubscribe(true),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}})
	require.NoError(t, err)
	t.Cleanup(bus.Close)
	return bus
}

// startRoles runs every role in a process of its own, under its own credentials.
func (s *natsServer) startRoles(t *testing.T, env ...string) (*rig.Rig, api.Client) {
	t.Helper()
	r := rig.ForTest(t, rig.Config{Binaries: binaries, Env: env})
	for _, role := range app.Roles() {
		_, err := r.Add(role, "NATS_URL="+s.ClientURL(), "NATS_USER="+role, "NATS_PASSWORD="+password(role))
		require.NoError(t, err)
	}
	require.NoError(t, rig.Start(limited(t), r.Processes()...), "NATS refused: %q", s.refusals())
	return r, r.Copies(app.Gateway)[0].Client()
}

func loadDemo(t *testing.T, gateway api.Client) {
	t.Helper()
	loaded, err := gateway.Load(limited(t), shopdata.Files{Demo: true}, catalog.Options{}, func(string) {})
	require.NoError(t, err)
	require.GreaterOrEqual(t, loaded.Copies, 2, "search and policy report that they have switched")
}

func loadKettleShop(t *testing.T, gateway api.Client) {
	t.Helper()
	own := shopdata.Files{Catalogs: []shopdata.File{{Name: "own.csv", Data: []byte("sku,title,price\nK1,Copper Kettle,30.00\n")}}}
	_, err := gateway.Load(limited(t), own, catalog.Options{Currency: "USD"}, func(string) {})
	require.NoError(t, err)
}

func ask(t *testing.T, gateway api.Client, chat api.Chat) api.Turn {
	t.Helper()
	turn, err := gateway.Stream(limited(t), chat, func(api.Event) {})
	require.NoError(t, err)
	require.Equal(t, protocol.StatusCompleted, turn.Status)
	return turn
}

func turnsOf(t *testing.T, gateway api.Client, conversationID string) []api.Turn {
	t.Helper()
	var conversation struct{ Turns []api.Turn }
	require.NoError(t, gateway.Do(limited(t), "GET", "/v1/conversations/"+conversationID, nil, &conversation))
	return conversation.Turns
}
