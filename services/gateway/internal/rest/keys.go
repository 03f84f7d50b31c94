package rest

import (
	"net/http"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

func (h door) listKeys(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	keys, err := h.Keys.List(r.Context())
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]any{"keys": api.List(keys)})
}

func (h door) createKey(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	var body struct {
		Name  string   `json:"name"`
		Teams []string `json:"teams"`
	}
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	if len(body.Teams) == 0 {
		return desk.Refuse(http.StatusBadRequest, "teams: name at least one")
	}
	for _, team := range body.Teams {
		if _, err := h.Client.Team(r.Context(), team); err != nil {
			return desk.Refuse(http.StatusBadRequest, "teams: there is none named %.100q", team)
		}
	}
	key, secret, err := h.Keys.Create(r.Context(), body.Name, body.Teams)
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusCreated, struct {
		desk.Key
		Secret string `json:"key"`
	}{key, secret})
}

func (h door) revokeKey(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	if err := h.Keys.Revoke(r.Context(), r.PathValue("id")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
