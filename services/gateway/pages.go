package gateway

import (
	"context"
	"errors"
	"net/http"

	"github.com/troupe/troupe/services/gateway/internal/chat"
	"github.com/troupe/troupe/services/gateway/internal/console"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// Look is how a shop presents its chat. An empty field takes its default.
type Look struct {
	Name string
	// Color is written as #rgb or #rrggbb.
	Color    string
	Greeting string
	// Suggestions are offered as first questions.
	Suggestions []string
}

// Pages sets up the chat and the console.
type Pages struct {
	Chat Look
	// TraceURL is where the console links to a trace, with {trace_id} in place of its id.
	TraceURL string
}

// Check reports a setting that the pages cannot use.
func (p Pages) Check() error {
	return errors.Join(chat.Look(p.Chat).Check(), console.CheckTraceURL(p.TraceURL))
}

func mountPages(ctx context.Context, mux *http.ServeMux, d *desk.Desk, pages Pages) error {
	if err := pages.Check(); err != nil {
		return err
	}
	return errors.Join(chat.Mount(mux, d, chat.Look(pages.Chat)), console.Mount(ctx, mux, d, pages.TraceURL))
}
