package natsd_test

import (
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/natsd"
)

func TestTheServerIsClosedAndItsFolderLocked(t *testing.T) {
	cfg := natsd.Config{Dir: t.TempDir()}
	server, err := natsd.Start(cfg)
	require.NoError(t, err)
	require.Empty(t, server.Addr())
	_, err = natsd.Start(cfg)
	require.ErrorContains(t, err, "in use by another troupe")

	server.Stop()
	server, err = natsd.Start(cfg)
	require.NoError(t, err)
	server.Stop()
}

func TestOutsideClientsNeedTheToken(t *testing.T) {
	_, err := natsd.Start(natsd.Config{Dir: t.TempDir(), Listen: "127.0.0.1:0"})
	require.ErrorContains(t, err, "without a token")

	server, err := natsd.Start(natsd.Config{Dir: t.TempDir(), Listen: "127.0.0.1:0", Token: "right"})
	require.NoError(t, err)
	defer server.Stop()
	_, err = nats.Connect(server.Addr())
	require.ErrorIs(t, err, nats.ErrAuthorization)
	conn, err := nats.Connect(server.Addr(), nats.Token("right"))
	require.NoError(t, err)
	conn.Close()

	_, err = natsd.Start(natsd.Config{Dir: t.TempDir(), Listen: server.Addr(), Token: "right"})
	require.ErrorContains(t, err, "address already in use")
}
