package rest

import (
	"context"
	"net/http"
	"slices"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// prompt is a prompt's built-in text with the operator's versions of it.
type prompt struct {
	prompts.Overrides
	Builtin string `json:"builtin"`
}

type splitBody struct {
	Split prompts.Split `json:"split"`
}

func (h door) mountPrompts(mux *http.ServeMux) {
	mux.Handle("GET /v1/prompts", h.Operator(h.listPrompts))
	mux.Handle("POST /v1/prompts/{name}/versions", h.Operator(h.putPrompt))
	mux.Handle("PUT /v1/prompts/{name}/split", h.Operator(h.splitPrompt))
	mux.Handle("POST /v1/prompts/{name}/rollback", h.Operator(h.rollBackPrompt))
}

// withPrompts reads the overrides afresh, so that an operator sees their own change through any gateway.
func (h door) withPrompts(ctx context.Context, use func(*prompts.Library, []prompts.Prompt) error) (err error) {
	var builtin []prompts.Prompt
	if h.Prompts != nil {
		if builtin, err = h.Prompts(ctx); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	library, err := prompts.Open(ctx, h.Bus)
	if err != nil {
		return err
	}
	return use(library, builtin)
}

func (h door) listPrompts(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	return h.withPrompts(r.Context(), func(library *prompts.Library, builtin []prompts.Prompt) error {
		return desk.WriteJSON(w, http.StatusOK, map[string]any{"prompts": describePrompts(library, builtin)})
	})
}

// describePrompts lists the built-in prompts, and then overrides of prompts that are no longer loaded.
func describePrompts(library *prompts.Library, builtin []prompts.Prompt) []prompt {
	list := []prompt{}
	for _, p := range builtin {
		list = append(list, prompt{Builtin: p.Text, Overrides: prompts.Overrides{Name: p.Name, Versions: []prompts.Version{}, Split: prompts.Split{prompts.Builtin: 1}}})
	}
	for _, overrides := range library.List() {
		overrides.Versions = api.List(overrides.Versions)
		if i := slices.IndexFunc(list, func(p prompt) bool { return p.Name == overrides.Name }); i >= 0 {
			list[i].Overrides = overrides
		} else {
			list = append(list, prompt{Overrides: overrides})
		}
	}
	return list
}

// changePrompt refuses a name that no prompt has, since an override of it would silently do nothing.
func (h door) changePrompt(w http.ResponseWriter, r *http.Request, status int, change func(library *prompts.Library, name string) (any, error)) error {
	return h.withPrompts(r.Context(), func(library *prompts.Library, builtin []prompts.Prompt) error {
		name := r.PathValue("name")
		if !slices.ContainsFunc(describePrompts(library, builtin), func(p prompt) bool { return p.Name == name }) {
			return desk.Refuse(http.StatusNotFound, "there is no prompt named %.100q; `troupe prompts` lists them", name)
		}
		changed, err := change(library, name)
		if err != nil {
			return err
		}
		return desk.WriteJSON(w, status, changed)
	})
}

func (h door) putPrompt(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	var body api.Text
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	return h.changePrompt(w, r, http.StatusCreated, func(library *prompts.Library, name string) (any, error) {
		return library.Put(r.Context(), name, body.Text)
	})
}

func (h door) splitPrompt(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	var body splitBody
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	return h.changePrompt(w, r, http.StatusOK, func(library *prompts.Library, name string) (any, error) {
		return body, library.Split(r.Context(), name, body.Split)
	})
}

func (h door) rollBackPrompt(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	return h.changePrompt(w, r, http.StatusOK, func(library *prompts.Library, name string) (any, error) {
		split, err := library.Rollback(r.Context(), name)
		return splitBody{Split: split}, err
	})
}
