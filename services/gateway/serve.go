package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// drainTimeout is how long open requests get to finish once the gateway stops. Their turns go on regardless.
const drainTimeout = 10 * time.Second

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	requests, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	defer interrupt()
	server := &http.Server{
		Handler: handler, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: desk.ReadTimeout, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	// An interrupted request still gets to answer with its turn's ids.
	impatient := time.AfterFunc(drainTimeout, interrupt)
	defer impatient.Stop()
	grace, cancel := context.WithTimeout(context.Background(), drainTimeout+time.Second)
	defer cancel()
	if err := server.Shutdown(grace); errors.Is(err, context.DeadlineExceeded) {
		_ = server.Close()
	}
	return nil
}
