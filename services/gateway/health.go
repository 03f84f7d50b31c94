package gateway

import (
	"context"
	"net"
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// Health is the routes that every process may serve: /healthz, /readyz and the diagnostics.
type Health struct {
	// AdminToken is the operator's bearer token. Empty lets nobody in as the operator.
	AdminToken string
	// Ready says what the process is still waiting for, or returns nil. It may be nil.
	Ready func() error
	// Diagnostics, if set, answers the operator at /metrics and /debug/pprof/.
	Diagnostics http.Handler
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
	if h.Diagnostics != nil {
		mux.HandleFunc("GET /metrics", h.diagnose)
		mux.HandleFunc("GET /debug/pprof/", h.diagnose)
	}
}

func (h Health) diagnose(w http.ResponseWriter, r *http.Request) {
	if desk.HasToken(r, h.AdminToken) {
		h.Diagnostics.ServeHTTP(w, r)
	} else {
		desk.WriteProblem(w, r, desk.ErrOperatorOnly)
	}
}
