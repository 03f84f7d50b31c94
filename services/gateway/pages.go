package gateway

import (
	"context"
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/chat"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// Look is how a shop presents its chat: its Name, Color, Greeting and Suggestions.
type Look = chat.Look

// Pages sets up the chat and the console.
type Pages struct {
	Chat Look
}

func mountPages(_ context.Context, mux *http.ServeMux, d *desk.Desk, pages Pages) error {
	return chat.Mount(mux, d, pages.Chat)
}
