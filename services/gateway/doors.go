package gateway

import (
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/desk"
	"github.com/troupe/troupe/services/gateway/internal/mcp"
	"github.com/troupe/troupe/services/gateway/internal/openai"
)

// mountClientDoors adds the protocols that other programs already speak.
func mountClientDoors(mux *http.ServeMux, d *desk.Desk, version string) {
	openai.Mount(mux, d)
	mcp.Mount(mux, d, version)
}
