package agent

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/pkg/protocol"
)

// A heartbeat with confirmHeader asks the caller to answer with wanted if it still waits for the task.
const (
	confirmHeader = "Troupe-Confirm"
	wanted        = "wanted"
	// certainFor is how long after sending a task its caller cannot have given it to another copy.
	certainFor = silenceLimit / 2
)

var errUnconfirmed = protocol.Errorf(protocol.Busy, "the caller did not confirm a task that had been held up")

// confirm stops a task that lay in a frozen process or a broken link, and that another copy may
// have finished since. A clock that is ahead of the caller's costs only the round trip.
func (t *task) confirm(ctx context.Context) error {
	if sent := t.request.Sent; sent.IsZero() || max(time.Since(sent), time.Since(t.began)) < certainFor {
		return nil
	}
	data, err := t.bus.Encode(ctx, t.answer(protocol.Notification, protocol.KindHeartbeat))
	if err != nil {
		return err
	}
	wait, cancel := context.WithTimeout(ctx, silenceLimit)
	defer cancel()
	reply, err := t.bus.conn.RequestMsgWithContext(wait, &nats.Msg{Subject: t.replyTo, Header: nats.Header{confirmHeader: {"1"}}, Data: data})
	if err != nil || string(reply.Data) != wanted {
		t.cancel(errUnconfirmed)
	}
	return context.Cause(ctx)
}

func interrupted(cause error) bool {
	return errors.Is(cause, errAbandoned) || errors.Is(cause, errHandedBack) || errors.Is(cause, errUnconfirmed)
}
