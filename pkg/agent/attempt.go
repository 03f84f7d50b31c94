package agent

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"
	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	heartbeatEvery = 500 * time.Millisecond
	// silenceLimit is how long a caller goes without a heartbeat before it gives a copy up for dead.
	silenceLimit = 2 * time.Second
	pingTimeout  = 400 * time.Millisecond
)

var (
	errAbsent       = protocol.Errorf(protocol.Unavailable, "no copy is running")
	errSilent       = protocol.Errorf(protocol.Lost, "the copy that had the task fell silent")
	errDied         = protocol.Errorf(protocol.Lost, "the last copy died with the task")
	errDisconnected = protocol.Errorf(protocol.Unavailable, "the connection to NATS was lost")
)

// attempt sends the request once and follows it to its response.
func (c *call) attempt(ctx context.Context) (protocol.AgentMessage, *protocol.Error) {
	var none protocol.AgentMessage
	bus := c.bus
	c.request.ID, c.request.Sent = nuid.Next(), time.Now()
	data, err := bus.Encode(ctx, c.request)
	if err != nil {
		return none, protocol.AsError(err)
	}
	box := bus.inbox.expect(c.request.ID)
	defer bus.inbox.forget(c.request.ID)
	reconnects := bus.conn.Stats().Reconnects
	err = bus.conn.PublishMsg(&nats.Msg{Subject: c.subject, Reply: bus.inbox.prefix + c.request.ID, Header: tracing.Header(ctx), Data: data})
	if err != nil && bus.conn.IsReconnecting() {
		return none, errDisconnected
	} else if err != nil {
		return none, protocol.Errorf(protocol.Internal, "send the task: %w", err)
	}
	silence := time.NewTimer(silenceLimit)
	defer silence.Stop()
	for {
		select {
		case <-box.wake:
			for _, msg := range bus.inbox.take(box) {
				if response, failure, final := c.receive(ctx, msg); final {
					return response, failure
				}
			}
			silence.Reset(silenceLimit)
		case <-silence.C:
			c.abandon()
			if !bus.conn.IsConnected() || bus.conn.Stats().Reconnects != reconnects {
				return none, errDisconnected
			}
			return none, errSilent
		case <-ctx.Done():
			c.abandon()
			return none, protocol.AsError(ctx.Err())
		}
	}
}

func (c *call) receive(ctx context.Context, msg *nats.Msg) (response protocol.AgentMessage, failure *protocol.Error, final bool) {
	if len(msg.Data) == 0 && msg.Header.Get("Status") == "503" {
		return response, errAbsent, true
	}
	c.bus.absence.clear(c.request.To)
	response, err := c.bus.Decode(ctx, msg.Data)
	if err != nil {
		c.abandon()
		return response, protocol.AsError(err), true
	}
	if response.Type == protocol.Response {
		return response, response.Error, true
	}
	var text string
	if response.Kind == protocol.KindText && c.onText != nil && codec.Unmarshal(response.Content, &text) == nil {
		c.onText(text)
	}
	return response, nil, false
}

// abandon stops the copy that has the request. If this is lost, the copy's next heartbeat does it.
func (c *call) abandon() {
	_ = c.bus.conn.Publish(c.bus.subjects.Abandon(c.request.To, c.request.ID), nil)
}

// explainSilence pings the agent's copies. It addresses the next attempt to one that answers, since
// the queue group would go on choosing a frozen one. Only "no responders" shows that all are gone:
// a copy that does not answer may be short of CPU, or behind a broken path that NATS will mend.
func (c *call) explainSilence(ctx context.Context) *protocol.Error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	conn := c.bus.conn
	subject, _ := micro.ControlSubject(micro.PingVerb, c.bus.Name(c.request.To), "") // the verb is valid
	reply, err := conn.RequestWithContext(ctx, subject, nil)
	var ping micro.Ping
	switch {
	case err == nil && codec.Unmarshal(reply.Data, &ping) == nil && protocol.CheckName(ping.ID) == nil:
		c.subject = c.bus.subjects.Copy(c.request.To, ping.ID)
	case errors.Is(err, nats.ErrNoResponders):
		return errDied
	case err != nil && (conn.ConnectedClusterName() != "" || conn.FlushTimeout(pingTimeout) != nil):
		return errDisconnected
	}
	return errSilent
}
