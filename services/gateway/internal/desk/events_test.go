package desk

import (
	"context"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/client"
)

// ticking gives an event every second until its end.
type ticking struct{ end time.Time }

func (f ticking) Next(ctx context.Context) (client.Event, error) {
	if time.Now().After(f.end) {
		return client.Event{}, io.EOF
	}
	select {
	case <-time.After(time.Second):
		return client.Event{}, nil
	case <-ctx.Done():
		return client.Event{}, ctx.Err()
	}
}

func TestEventsThatADoorLeavesOutDoNotLetItsConnectionGoIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keepAlives := func(send func(*EventWriter) error) int {
			recorder := httptest.NewRecorder()
			events := NewEventWriter(recorder)
			feed := ticking{end: time.Now().Add(4*keepAliveEvery + keepAliveEvery/2)}
			require.NoError(t, events.Relay(t.Context(), feed, func(client.Event) error { return send(events) }))
			return strings.Count(recorder.Body.String(), ": waiting")
		}
		require.Equal(t, 4, keepAlives(func(*EventWriter) error { return nil }))
		require.Zero(t, keepAlives(func(events *EventWriter) error { return events.Send("", "", []byte("news")) }))
	})
}
