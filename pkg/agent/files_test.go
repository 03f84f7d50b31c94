package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/pkg/protocol"
)

// A file that is stored only after the first look stands for one that a replica has yet to hear of.
func TestOnlyOnAClusterIsAMissingFileLookedForAgain(t *testing.T) {
	t.Parallel()
	server, err := natsd.Start(natsd.Config{Dir: t.TempDir(), SkipSync: true})
	require.NoError(t, err)
	defer server.Stop()
	bus, err := Connect(Config{Options: server.InProcess()})
	require.NoError(t, err)
	defer bus.Close()
	file, err := bus.PutFile(t.Context(), "c", "text/plain", []byte("late"))
	require.NoError(t, err)
	require.NoError(t, bus.DeleteFile(t.Context(), file))
	_, err = bus.ReadFile(t.Context(), file)
	require.Equal(t, protocol.NotFound, protocol.CodeOf(err))

	bus.replicas = 3
	looks, err := bus.conn.SubscribeSync("$JS.API.DIRECT.GET.>")
	require.NoError(t, err)
	read := make(chan []byte)
	go func() {
		data, _ := bus.ReadFile(t.Context(), file)
		read <- data
	}()
	for range 2 {
		_, err = looks.NextMsgWithContext(t.Context())
		require.NoError(t, err)
	}
	_, err = bus.PutFile(t.Context(), "c", "text/plain", []byte("late"))
	require.NoError(t, err)
	require.Equal(t, "late", string(<-read))
}
