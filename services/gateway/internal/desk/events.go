package desk

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/troupe/troupe/pkg/client"
)

const (
	// writeTimeout drops a reader that takes nothing for this long. It can resume.
	writeTimeout = 30 * time.Second
	// keepAliveEvery is shorter than the idle timeout of common proxies.
	keepAliveEvery = 15 * time.Second
)

// EventWriter writes server-sent events.
type EventWriter struct {
	w       http.ResponseWriter
	control *http.ResponseController
}

// NewEventWriter sets the response's headers. They go out with the first event.
func NewEventWriter(w http.ResponseWriter) EventWriter {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	return EventWriter{w, http.NewResponseController(w)}
}

// Send writes one event. The id and the name may be empty.
func (e EventWriter) Send(id, name string, data []byte) (err error) {
	var message sse.Message
	message.AppendData(string(data))
	if id != "" {
		message.ID, err = sse.NewID(id)
	}
	if name != "" && err == nil {
		message.Type, err = sse.NewType(name)
	}
	if err != nil {
		return err
	}
	return e.flush(&message)
}

func (e EventWriter) flush(message *sse.Message) error {
	_ = e.control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := message.WriteTo(e.w); err != nil {
		return err
	}
	return e.control.Flush()
}

// KeepAlive writes a comment.
func (e EventWriter) KeepAlive() error {
	var message sse.Message
	message.AppendComment("waiting")
	return e.flush(&message)
}

// Relay hands a feed's events to send until the turn settles, and keeps the connection alive meanwhile.
func (e EventWriter) Relay(ctx context.Context, feed *client.Feed, send func(client.Event) error) error {
	for {
		wait, cancel := context.WithTimeout(ctx, keepAliveEvery)
		event, err := feed.Next(wait)
		idle := wait.Err() != nil && ctx.Err() == nil
		cancel()
		switch {
		case err == nil:
			err = send(event)
		case errors.Is(err, io.EOF):
			return nil
		case idle:
			err = e.KeepAlive()
		}
		if err != nil {
			return err
		}
	}
}
