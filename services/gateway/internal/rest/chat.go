package rest

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

func (h door) chat(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	feed, err := h.start(r, caller)
	if err != nil {
		return err
	}
	return answer(w, r, caller, feed.ConversationID, feed)
}

// start returns before the turn is followed, so that the body's memory is free by then.
func (h door) start(r *http.Request, caller desk.Caller) (*client.Feed, error) {
	body := h.Body(r)
	defer body.Close()
	chat := desk.Chat{IdempotencyKey: r.Header.Get("Idempotency-Key")}
	if err := body.Decode(&chat.Chat, true); err != nil {
		return nil, err
	}
	return h.Start(r.Context(), caller, chat)
}

// answer gives a turn in the form that the request's headers ask for, and closes the feed.
func answer(w http.ResponseWriter, r *http.Request, caller desk.Caller, conversationID string, feed *client.Feed) error {
	defer feed.Close()
	show := func(turn protocol.Turn) api.Turn { return api.NewTurn(conversationID, turn, caller.Operator) }
	switch {
	case headerHas(r, "Prefer", "respond-async"):
		w.Header().Set("Preference-Applied", "respond-async")
	case headerHas(r, "Accept", "text/event-stream"):
		events := desk.NewEventWriter(w)
		if events.SendJSON(client.Beginning(feed.Turn()), api.EventAccepted, show(feed.Turn())) == nil {
			relay(r, events, feed, show)
		}
		return nil
	default:
		turn, err := feed.Wait(r.Context())
		if err == nil {
			return desk.WriteJSON(w, http.StatusOK, show(turn))
		} else if protocol.CodeOf(err) == protocol.NotFound {
			return err
		}
		// The gateway is stopping. The turn goes on, so its ids are worth more than an error.
	}
	w.Header().Set("Location", "/v1/conversations/"+url.PathEscape(conversationID))
	return desk.WriteJSON(w, http.StatusAccepted, show(feed.Turn()))
}

func headerHas(r *http.Request, name, value string) bool {
	return strings.Contains(strings.ToLower(strings.Join(r.Header.Values(name), ",")), value)
}

func (h door) events(w http.ResponseWriter, r *http.Request, caller desk.Caller) error {
	id, query := r.PathValue("id"), r.URL.Query()
	feed, err := h.Conversation(caller, id).Follow(r.Context(), query.Get("turn_id"), cmp.Or(r.Header.Get("Last-Event-ID"), query.Get("last_event_id")))
	if err != nil {
		return err
	}
	defer feed.Close()
	if events := desk.NewEventWriter(w); feed.Turn().Status.Settled() || events.KeepAlive() == nil {
		relay(r, events, feed, func(turn protocol.Turn) api.Turn { return api.NewTurn(id, turn, caller.Operator) })
	}
	return nil
}

// relay has no way to report an error. A stream that ends without "done" is for its reader to resume.
func relay(r *http.Request, events *desk.EventWriter, feed *client.Feed, show func(protocol.Turn) api.Turn) {
	_ = events.Relay(r.Context(), feed, func(event client.Event) error {
		switch event.Kind {
		case protocol.UpdateText:
			return events.SendJSON(event.ID, api.EventText, api.Text{Text: event.Text})
		case protocol.UpdateProgress:
			return events.SendJSON(event.ID, api.EventProgress, api.Text{Text: event.Text})
		case protocol.UpdateReset:
			return events.SendJSON(event.ID, api.EventReset, struct{}{})
		case protocol.UpdateShow:
			return events.SendJSON(event.ID, event.Name, map[string]any{event.Name: event.Data})
		case protocol.UpdateSettled:
			return events.SendJSON(event.ID, api.EventDone, show(*event.Turn))
		default:
			return nil // from a newer supervisor
		}
	})
}
