package gateway

import (
	"context"
	"net"
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// Health is the routes that every process may serve: /healthz, /readyz and /metrics.
type Health struct {
	// AdminToken is the operator's bearer token. Empty lets nobody in as the operator.
	AdminToken string
	// Ready says what the process is still waiting for, or returns nil. It may be nil.
	Ready   func() error
	Metrics http.Handler
}

// Serve serves only these routes, until ctx ends.
func (h Health) Serve(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	h.mount(mux)
	return serve(ctx, listener, mux)
}

func (h Health) mount(mux *http.ServeMux) {
	ok := func(w http.ResponseWriter, _ *http.Request) {
		_ = desk.WriteJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	}
	mux.HandleFunc("GET /healthz", ok)
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if h.Ready != nil {
			if err := h.Ready(); err != nil {
				desk.WriteProblem(w, r, desk.Refuse(http.StatusServiceUnavailable, "%s", err))
				return
			}
		}
		ok(w, r)
	})
	if h.Metrics == nil {
		return
	}
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		if desk.HasToken(r, h.AdminToken) {
			h.Metrics.ServeHTTP(w, r)
		} else {
			desk.WriteProblem(w, r, desk.ErrOperatorOnly)
		}
	})
}
