package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/tmaxmax/go-sse"
)

const (
	maxEventBytes = 16 << 20
	maxReconnects = 30
)

// Event is one server-sent event of a turn.
type Event struct {
	Name string
	Data []byte
}

// Stream sends a message and hands each event of its turn to receive. If the connection drops, it
// resumes where it was. With an error, the turn is as far as it is known.
func (c Client) Stream(ctx context.Context, chat Chat, receive func(Event)) (Turn, error) {
	body, err := json.Marshal(chat)
	if err != nil {
		return Turn{}, err
	}
	s := turnStream{receive: receive}
	err = s.read(c.send(ctx, http.MethodPost, "/v1/chat", bytes.NewReader(body), http.Header{
		"Content-Type": {"application/json"}, "Accept": {"text/event-stream"},
	}))
	for range maxReconnects {
		var refusal *Problem
		if err == nil || s.turn.TurnID == "" || (errors.As(err, &refusal) && refusal.Status < http.StatusInternalServerError) {
			break
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return s.turn, ctx.Err()
		}
		path := ConversationPath(s.turn.ConversationID) + "/events"
		err = s.read(c.send(ctx, http.MethodGet, path, nil, http.Header{"Last-Event-Id": {s.lastID}}))
	}
	return s.turn, err
}

type turnStream struct {
	receive func(Event)
	turn    Turn
	lastID  string
}

func (s *turnStream) read(response *http.Response, err error) error {
	if err != nil {
		return err
	}
	defer response.Body.Close()
	for event, err := range sse.Read(response.Body, &sse.ReadConfig{MaxEventSize: maxEventBytes}) {
		if err == nil && (event.Type == EventAccepted || event.Type == EventDone) {
			err = json.Unmarshal([]byte(event.Data), &s.turn)
		}
		if err != nil {
			return fmt.Errorf("read the reply: %w", err)
		}
		s.lastID = event.LastEventID
		s.receive(Event{Name: event.Type, Data: []byte(event.Data)})
		if event.Type == EventDone {
			return nil
		}
	}
	return fmt.Errorf("read the reply: %w", io.ErrUnexpectedEOF)
}
