//go:build unix

package rig

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/troupe/troupe/internal/api"
)

// Message is a request to POST /v1/chat.
type Message struct {
	api.Chat
	// Key is the Idempotency-Key. It and Traceparent may be empty.
	Key, Traceparent string
}

// Ask sends a message to a gateway and waits for its turn. A refusal is an *api.Problem.
func (p *Process) Ask(ctx context.Context, m Message) (api.Turn, error) {
	return decodeTurn(p.post(ctx, m, "Accept", "application/json"))
}

// Submit returns as soon as a gateway has accepted the message.
func (p *Process) Submit(ctx context.Context, m Message) (api.Turn, error) {
	return decodeTurn(p.post(ctx, m, "Prefer", "respond-async"))
}

func decodeTurn(body io.ReadCloser, err error) (turn api.Turn, _ error) {
	if err != nil {
		return turn, err
	}
	defer body.Close()
	err = json.NewDecoder(body).Decode(&turn)
	return turn, err
}

func (p *Process) post(ctx context.Context, m Message, name, value string) (io.ReadCloser, error) {
	body, err := json.Marshal(m.Chat)
	if err != nil {
		return nil, err
	}
	return p.send(ctx, http.MethodPost, "/v1/chat", body, map[string]string{
		"Content-Type": "application/json", "Idempotency-Key": m.Key, "Traceparent": m.Traceparent, name: value,
	})
}

func (p *Process) send(ctx context.Context, method, path string, body []byte, header map[string]string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, p.URL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+AdminToken)
	for name, value := range header {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusBadRequest {
		return response.Body, nil
	}
	defer response.Body.Close()
	problem := &api.Problem{Status: response.StatusCode, Detail: response.Status}
	_ = json.NewDecoder(response.Body).Decode(problem) // the status says enough
	problem.RetryAfter, _ = time.ParseDuration(response.Header.Get("Retry-After") + "s")
	return nil, problem
}

// Screen is what a shopper sees of one streamed turn, over any number of connections.
type Screen struct {
	// Message is sent unless Turn is known already.
	Message Message
	Turn    api.Turn
	// Text is all text since the last reset.
	Text   string
	Resets int
	Done   bool

	lastID string
}

// Watch reads events from a gateway, from where it left off, until the turn is done or, after
// some event, enough says so. It may be nil.
func (s *Screen) Watch(ctx context.Context, gateway *Process, enough func() bool) error {
	body, err := s.connect(ctx, gateway)
	if err != nil {
		return err
	}
	defer body.Close()
	for event, err := range sse.Read(body, nil) {
		if err == nil {
			err = s.show(event)
		}
		if err != nil || s.Done || (enough != nil && enough()) {
			return err
		}
	}
	return io.ErrUnexpectedEOF
}

func (s *Screen) connect(ctx context.Context, gateway *Process) (io.ReadCloser, error) {
	if s.Turn.TurnID == "" {
		return gateway.post(ctx, s.Message, "Accept", "text/event-stream")
	}
	path := "/v1/conversations/" + s.Turn.ConversationID + "/events?turn_id=" + s.Turn.TurnID
	return gateway.send(ctx, http.MethodGet, path, nil, map[string]string{"Last-Event-ID": s.lastID})
}

func (s *Screen) show(event sse.Event) (err error) {
	switch event.Type {
	case api.EventAccepted, api.EventDone:
		s.Turn, s.Done = api.Turn{}, event.Type == api.EventDone
		err = json.Unmarshal([]byte(event.Data), &s.Turn)
	case api.EventText:
		var piece api.Text
		err = json.Unmarshal([]byte(event.Data), &piece)
		s.Text += piece.Text
	case api.EventReset:
		s.Text = ""
		s.Resets++
	}
	s.lastID = event.LastEventID
	return err
}

// Photo returns a JPEG of noise as a data URL. It takes about a byte a pixel.
func Photo(width, height int) string {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95}) // memory takes any write
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}
