package rest

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

const (
	// cancelWait is how long a cancellation gets to take effect before the answer is 202.
	cancelWait   = 5 * time.Second
	eraseTimeout = 10 * time.Minute
)

func (h door) conversation(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	id := r.PathValue("id")
	turns, err := h.Conversation(caller, id).Turns(r.Context())
	if err != nil {
		return err
	}
	var shown api.Conversation
	for _, turn := range turns {
		shown.Turns = append(shown.Turns, api.NewTurn(id, turn, caller.Operator))
	}
	return desk.WriteJSON(w, http.StatusOK, shown)
}

func (h door) erase(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	// Once begun, erasing goes on even if the caller hangs up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), eraseTimeout)
	defer cancel()
	if err := h.Conversation(caller, r.PathValue("id")).Erase(ctx); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// cancel answers with the conversation's latest turn.
func (h door) cancel(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	if err := h.Conversation(caller, r.PathValue("id")).Cancel(r.Context()); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), cancelWait)
	defer cancel()
	return h.follow(w, r.WithContext(ctx), caller, "")
}

func (h door) decide(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	var body api.Decision
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	if body.Approved == nil {
		return desk.Refuse(http.StatusBadRequest, "approved: give true or false")
	}
	turnID, err := h.Conversation(caller, r.PathValue("id")).Decide(r.Context(), protocol.Decision{
		Approval: r.PathValue("approval"), Approved: *body.Approved, By: caller.Party(), Text: body.Text, Arguments: body.Arguments,
	})
	if err != nil {
		return err
	}
	return h.follow(w, r, caller, turnID)
}

func (h door) follow(w http.ResponseWriter, r *http.Request, caller desk.Caller, turnID string) error {
	id := r.PathValue("id")
	feed, err := h.Conversation(caller, id).Follow(r.Context(), turnID, "")
	if err != nil {
		return err
	}
	return answer(w, r, caller, id, feed)
}

func (h door) fork(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	var body struct {
		TurnID string `json:"turn_id"`
		Step   int    `json:"step"`
	}
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	if body.TurnID == "" {
		return desk.Refuse(http.StatusBadRequest, "turn_id: name the turn to fork")
	}
	feed, err := h.Conversation(caller, r.PathValue("id")).Fork(r.Context(), body.TurnID, cmp.Or(body.Step, 1))
	if err != nil {
		return err
	}
	return answer(w, r, caller, feed.ConversationID, feed)
}

func (h door) inspect(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	step, err := wholeNumber(r.URL.Query(), "step", 1, 1<<30)
	if err != nil {
		return err
	}
	inspection, err := h.Conversation(caller, r.PathValue("id")).Inspect(r.Context(), r.PathValue("turn"), step)
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, inspection)
}
