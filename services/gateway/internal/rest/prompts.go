package rest

import (
	"maps"
	"net/http"
	"slices"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

func (h door) mountPrompts(mux *http.ServeMux) {
	mux.Handle("GET /v1/prompts", h.Operator(h.listPrompts))
	mux.Handle("POST /v1/prompts/{name}/versions", h.Operator(h.putPrompt))
	mux.Handle("PUT /v1/prompts/{name}/split", h.Operator(h.splitPrompt))
	mux.Handle("POST /v1/prompts/{name}/rollback", h.Operator(h.rollBackPrompt))
}

// openPrompts reads the overrides afresh, so that an operator sees their own change through any
// gateway. The library follows changes until the request ends.
func (h door) openPrompts(r *http.Request) (*prompts.Library, []api.Prompt, error) {
	builtin, err := h.Prompts(r.Context())
	if err != nil {
		return nil, nil, err
	}
	library, err := prompts.Open(r.Context(), h.Bus)
	if err != nil {
		return nil, nil, err
	}
	return library, describePrompts(library, builtin), nil
}

func (h door) listPrompts(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	_, list, err := h.openPrompts(r)
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, api.Prompts{Prompts: list})
}

// describePrompts lists the prompts by name, with the overrides of any that are no longer loaded.
func describePrompts(library *prompts.Library, builtin map[string]string) []api.Prompt {
	byName := map[string]prompts.Overrides{}
	for name := range builtin {
		byName[name] = prompts.Overrides{Name: name, Split: prompts.Split{prompts.Builtin: 1}}
	}
	for _, overrides := range library.List() {
		byName[overrides.Name] = overrides
	}
	list := []api.Prompt{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		prompt := api.Prompt{Overrides: byName[name], Builtin: builtin[name]}
		prompt.Versions = api.List(prompt.Versions)
		list = append(list, prompt)
	}
	return list
}

// changePrompt refuses a name that no prompt has, since an override of it would silently do nothing.
func (h door) changePrompt(w http.ResponseWriter, r *http.Request, status int, change func(library *prompts.Library, name string) (any, error)) error {
	library, list, err := h.openPrompts(r)
	if err != nil {
		return err
	}
	name := r.PathValue("name")
	if !slices.ContainsFunc(list, func(p api.Prompt) bool { return p.Name == name }) {
		return desk.Refuse(http.StatusNotFound, "there is no prompt named %.100q; `troupe prompts` lists them", name)
	}
	changed, err := change(library, name)
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, status, changed)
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
	var body api.Split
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
		return api.Split{Split: split}, err
	})
}
