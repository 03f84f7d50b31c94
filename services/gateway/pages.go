package gateway

import (
	"context"
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// Pages sets up the chat and the console.
type Pages struct{}

func mountPages(context.Context, *http.ServeMux, *desk.Desk, Pages) error { return nil }
