// Package openai serves teams as models of OpenAI's chat completions protocol.
package openai

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// shouldRetry overrides the SDKs' own choice of which statuses to retry.
const shouldRetry = "X-Should-Retry"

type door struct {
	*desk.Desk
	trail *trail
}

// Mount adds the routes.
func Mount(mux *http.ServeMux, d *desk.Desk) {
	h := door{d, &trail{bus: d.Bus}}
	mux.Handle("GET /v1/models", d.PublicWith(writeFailure, h.models))
	mux.Handle("GET /v1/models/{model}", d.PublicWith(writeFailure, h.model))
	mux.Handle("POST /v1/chat/completions", d.PublicWith(writeFailure, h.complete))
}

type model struct {
	ID          string `json:"id"`
	Object      string `json:"object"`
	Created     int64  `json:"created"`
	OwnedBy     string `json:"owned_by"`
	Description string `json:"description,omitempty"`
}

func newModel(team protocol.TeamInfo) model {
	return model{ID: team.Name, Object: "model", OwnedBy: "troupe", Description: team.Description}
}

func (h door) models(w http.ResponseWriter, _ *http.Request, caller desk.Caller) error {
	var models []model
	for _, team := range h.Client.Teams() {
		if caller.MayChat(team) {
			models = append(models, newModel(team))
		}
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]any{"object": "list", "data": api.List(models)})
}

func (h door) model(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	team, err := h.Client.Team(r.Context(), r.PathValue("model"))
	if err != nil || !caller.MayChat(team) {
		return noSuchModel(r.PathValue("model"))
	}
	return desk.WriteJSON(w, http.StatusOK, newModel(team))
}

func noSuchModel(name string) error {
	return desk.Refuse(http.StatusNotFound, "model: there is no team named %.100q; GET /v1/models lists them", name)
}

func (h door) complete(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	c, err := h.start(w, r, caller)
	if err != nil {
		return err
	}
	defer c.feed.Close()
	if c.streamed {
		c.stream(r.Context(), desk.NewEventWriter(w))
		return nil
	}
	turn, err := c.feed.Wait(r.Context())
	if err != nil {
		forbidSecondRun(w, r)
		return err
	}
	if problem := unanswered(turn); problem != nil {
		return problem
	}
	return desk.WriteJSON(w, http.StatusOK, c.whole(r.Context(), turn))
}

// start returns before the turn is followed, so that the body's memory is free by then.
func (h door) start(w http.ResponseWriter, r *http.Request, caller desk.Caller) (*completion, error) {
	body := h.Body(r)
	defer body.Close()
	var req request
	if err := body.Decode(&req, false); err != nil {
		return nil, err
	}
	said, err := readMessages(req.Messages)
	if err != nil {
		return nil, err
	}
	if _, err := h.Client.Team(r.Context(), req.Model); err != nil {
		return nil, noSuchModel(req.Model)
	}
	c := &completion{trail: h.trail, operator: caller.Operator, streamed: req.Stream, withUsage: req.StreamOptions.IncludeUsage}
	chat := desk.Chat{
		Team: req.Model, Message: said.text, Images: said.images, ConversationID: req.ConversationID,
		IdempotencyKey: r.Header.Get("Idempotency-Key"),
	}
	if req.ConversationID == "" {
		var past digest
		past, c.asked = digests(caller, req, said)
		if err := h.placeInThread(r.Context(), &chat, said, past); err != nil {
			return nil, err
		}
	}
	c.feed, err = h.Start(r.Context(), caller, chat)
	if protocol.CodeOf(err) == protocol.Unavailable {
		forbidSecondRun(w, r) // the message may have been accepted all the same
	}
	return c, err
}

// forbidSecondRun stops the SDKs from retrying, unless the retry would find the same turn.
func forbidSecondRun(w http.ResponseWriter, r *http.Request) {
	w.Header().Set(shouldRetry, strconv.FormatBool(r.Header.Get("Idempotency-Key") != ""))
}

// unanswered returns the error that stands for a turn with no whole reply, or nil.
func unanswered(turn protocol.Turn) *api.Problem {
	switch turn.Status {
	case protocol.StatusFailed:
		return desk.Refuse(http.StatusInternalServerError, "%s", cmp.Or(strings.Join(turn.Notices, " "), "The turn failed."))
	case protocol.StatusCancelled:
		return desk.Refuse(http.StatusConflict, "The turn was cancelled before its reply was whole.")
	default:
		return nil
	}
}
