package desk

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/troupe/troupe/internal/codec"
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
	written time.Time
}

// NewEventWriter sets the response's headers. They go out with the first event.
func NewEventWriter(w http.ResponseWriter) *EventWriter {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	return &EventWriter{w: w, control: http.NewResponseController(w), written: time.Now()}
}

// Send writes one event. The id and the name may be empty.
func (e *EventWriter) Send(id, name string, data []byte) (err error) {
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

// SendJSON writes one event whose data is a value.
func (e *EventWriter) SendJSON(id, name string, value any) error {
	data, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	return e.Send(id, name, data)
}

func (e *EventWriter) flush(message *sse.Message) error {
	e.written = time.Now()
	_ = e.control.SetWriteDeadline(e.written.Add(writeTimeout))
	if _, err := message.WriteTo(e.w); err != nil {
		return err
	}
	return e.control.Flush()
}

// KeepAlive writes a comment.
func (e *EventWriter) KeepAlive() error {
	var message sse.Message
	message.AppendComment("waiting")
	return e.flush(&message)
}

// Feed is the part of a *client.Feed that Relay reads.
type Feed interface {
	Next(context.Context) (client.Event, error)
}

// Relay hands a feed's events to send until the turn settles. It keeps the connection alive meanwhile,
// also through events for which send writes nothing.
func (e *EventWriter) Relay(ctx context.Context, feed Feed, send func(client.Event) error) error {
	for {
		wait, cancel := context.WithDeadline(ctx, e.written.Add(keepAliveEvery))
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
