// Package rest is the gateway's own HTTP interface, as openapi.json describes it.
package rest

import (
	"context"
	_ "embed"
	"errors"
	"net/http"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

//go:embed openapi.json
var openAPI []byte

// Config holds the fields of gateway.Config that the routes need.
type Config struct {
	CheckTeams func(files map[string][]byte) error
	Prompts    func(context.Context) (map[string]string, error)
}

type door struct {
	*desk.Desk
	Config
}

// Mount adds the routes.
func Mount(mux *http.ServeMux, d *desk.Desk, cfg Config) {
	if cfg.CheckTeams == nil {
		cfg.CheckTeams = func(map[string][]byte) error { return errors.New("teams: this gateway takes no team files") }
	}
	if cfg.Prompts == nil {
		cfg.Prompts = func(context.Context) (map[string]string, error) { return nil, nil }
	}
	h := door{d, cfg}
	mux.Handle("POST /v1/chat", d.Public(h.chat))
	mux.Handle("GET /v1/teams", d.Public(h.teams))
	mux.Handle("GET /v1/conversations/{id}", d.Public(h.conversation))
	mux.Handle("DELETE /v1/conversations/{id}", d.Public(h.erase))
	mux.Handle("GET /v1/conversations/{id}/events", d.Public(h.events))
	mux.Handle("POST /v1/conversations/{id}/cancel", d.Public(h.cancel))
	mux.Handle("POST /v1/conversations/{id}/approvals/{approval}", d.Public(h.decide))
	mux.Handle("POST /v1/conversations/{id}/fork", d.Operator(h.fork))
	mux.Handle("GET /v1/conversations/{id}/turns/{turn}", d.Operator(h.inspect))
	mux.Handle("GET /v1/products", d.Public(h.products))
	mux.Handle("PATCH /v1/products", d.Operator(h.updateProducts))
	mux.Handle("GET /v1/shop", d.Operator(h.release))
	mux.Handle("PUT /v1/shop", d.Operator(h.load))
	mux.Handle("GET /v1/agents", d.Operator(h.agents))
	mux.Handle("GET /v1/keys", d.Operator(h.listKeys))
	mux.Handle("POST /v1/keys", d.Operator(h.createKey))
	mux.Handle("DELETE /v1/keys/{id}", d.Operator(h.revokeKey))
	h.mountPrompts(mux)
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(openAPI)
	})
}

func (h door) teams(w http.ResponseWriter, _ *http.Request, caller desk.Caller) error {
	var teams []protocol.TeamInfo
	for _, team := range h.Client.Teams() {
		if !caller.Operator {
			team.Mermaid = ""
		}
		if caller.MayChat(team) {
			teams = append(teams, team)
		}
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]any{"teams": api.List(teams)})
}

// rollCall is how long copies get to say that they are alive.
const rollCall = 200 * time.Millisecond

func (h door) agents(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	copies, err := h.Bus.Copies(r.Context(), rollCall)
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]any{"copies": api.List(copies)})
}
