// Package chat serves the chat: a page of its own at /, and /widget.js for any site. The page is
// the widget, shown at full size.
package chat

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"regexp"

	"github.com/troupe/troupe/services/gateway/internal/chat/asset"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

var (
	//go:embed web
	web embed.FS
	//go:embed page.html
	page string
)

// Look is gateway.Look as the widget is given it.
type Look struct {
	Name        string   `json:"name"`
	Color       string   `json:"color"`
	Greeting    string   `json:"greeting"`
	Suggestions []string `json:"-"`
}

var hexColor = regexp.MustCompile(`^#([0-9a-fA-F]{3}){1,2}$`)

// Check reports a colour that the chat cannot use.
func (l Look) Check() error {
	if l.Color != "" && !hexColor.MatchString(l.Color) {
		return fmt.Errorf("%q is not a colour such as #1f6f54", l.Color)
	}
	return nil
}

// Mount adds the chat's routes.
func Mount(mux *http.ServeMux, d *desk.Desk, look Look) error {
	look.Name = cmp.Or(look.Name, "Shop assistant")
	look.Color = cmp.Or(look.Color, "#1f6f54")
	look.Greeting = cmp.Or(look.Greeting, "Hi! I can help you find a product, or answer questions about shipping, returns and more.")
	script, err := link(look)
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := template.Must(template.New("page").Parse(page)).Execute(&html, look); err != nil {
		return err
	}
	mux.Handle("GET /{$}", asset.File("page.html", html.Bytes()))
	mux.Handle("GET /widget.js", asset.File("widget.js", script))
	mux.Handle("GET /chat/suggestions", d.Public(func(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
		return desk.WriteJSON(w, http.StatusOK, map[string]any{"suggestions": suggestions(r, d, look)})
	}))
	// The console shares these modules.
	return asset.Mount(mux, "/assets/chat/", web)
}

// suggestions name products only for the demo shop, whose range is known.
func suggestions(r *http.Request, d *desk.Desk, look Look) []string {
	if len(look.Suggestions) > 0 {
		return look.Suggestions
	}
	general := []string{"What is your return policy?", "How long does shipping take?"}
	if release, err := d.Shop.Current(r.Context()); err == nil && release.Demo {
		return append([]string{"Waterproof hiking boots under $120", "A tent for two people"}, general...)
	}
	return general
}
