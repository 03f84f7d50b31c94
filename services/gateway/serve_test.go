package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// pipeListener gives one connection in memory, so that a test's clock can run ahead.
type pipeListener struct {
	net.Listener
	conns chan net.Conn
}

func (l pipeListener) Close() error { close(l.conns); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// exchange sends a request as it is written, and waits a day for the response.
func exchange(t *testing.T, request string, handler http.HandlerFunc) string {
	near, far := net.Pipe()
	listener := pipeListener{conns: make(chan net.Conn, 1)}
	listener.conns <- far
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() { _ = serve(ctx, listener, handler) })
	defer func() { near.Close(); stop(); serving.Wait() }()

	require.NoError(t, near.SetDeadline(time.Now().Add(24*time.Hour)))
	_, err := io.WriteString(near, request)
	require.NoError(t, err)
	response, err := http.ReadResponse(bufio.NewReader(near), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}

func TestABodyThatNeverComesHoldsNoRouteOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ignoreBody := func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "answered") }
		require.Equal(t, "answered", exchange(t, "POST / HTTP/1.1\r\nHost: shop\r\nContent-Length: 2\r\n\r\n", ignoreBody))
	})
}

func TestAnAnswerMayTakeLongerThanItsRequestMay(t *testing.T) {
	for _, ending := range []string{"\r\n", "Content-Length: 2\r\n\r\n{}"} {
		synctest.Test(t, func(t *testing.T) {
			slow := func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				select {
				case <-time.After(time.Hour):
					_, _ = io.WriteString(w, "answered")
				case <-r.Context().Done():
				}
			}
			require.Equal(t, "answered", exchange(t, "POST / HTTP/1.1\r\nHost: shop\r\n"+ending, slow))
		})
	}
}
