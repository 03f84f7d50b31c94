package agent

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"
	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/internal/warm"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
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

// attempt is one sending of a call's request. It has a goroutine only while it has news to act on,
// since a supervisor waits for tens of thousands at once.
type attempt struct {
	*call
	reconnects uint64
	silence    *time.Timer
	silent     atomic.Bool
	unwatch    func() bool
	replies    []*nats.Msg // guarded by inbox.mu
	// news counts the wakes not yet acted on. Whoever raises it from zero starts the goroutine.
	news atomic.Int32
}

// attempt sends the request once. Its outcome goes to conclude, on another goroutine.
func (c *call) attempt() {
	c.request.ID, c.request.Sent = nuid.Next(), time.Now()
	data, err := c.bus.Encode(c.ctx, c.request)
	if err := cmp.Or(c.ctx.Err(), err); err != nil {
		warm.Go(func() { c.conclude(protocol.AgentMessage{}, protocol.AsError(err)) })
		return
	}
	conn := c.bus.conn
	a := &attempt{call: c, reconnects: conn.Stats().Reconnects}
	a.news.Store(1) // until it is set up
	a.silence = time.AfterFunc(silenceLimit, func() { a.silent.Store(true); a.wake() })
	a.unwatch = context.AfterFunc(c.ctx, a.wake)
	replyTo := c.bus.inbox.expect(c.request.ID, a)
	if err := conn.PublishMsg(&nats.Msg{Subject: c.subject, Reply: replyTo, Header: tracing.Header(c.ctx), Data: data}); err != nil {
		failure := protocol.Errorf(protocol.Internal, "send the task: %w", err)
		if conn.IsReconnecting() {
			failure = errDisconnected
		}
		warm.Go(func() { a.end(protocol.AgentMessage{}, failure) })
	} else if a.news.Add(-1) > 0 {
		warm.Go(a.follow)
	}
}

// hear notes a sign of life from the copy.
func (a *attempt) hear() {
	a.silent.Store(false)
	a.silence.Reset(silenceLimit)
}

func (a *attempt) wake() {
	if a.news.Add(1) == 1 {
		warm.Go(a.follow)
	}
}

// follow acts on news until there is none. An attempt that has ended keeps its count, and so is
// never woken again.
func (a *attempt) follow() {
	for seen := a.news.Load(); seen > 0; seen = a.news.Add(-seen) {
		for _, msg := range a.bus.inbox.take(a) {
			if response, failure, final := a.receive(msg); final {
				a.end(response, failure)
				return
			}
		}
		if failure := a.giveUp(); failure != nil {
			a.abandon()
			a.end(protocol.AgentMessage{}, failure)
			return
		}
	}
}

// giveUp returns the reason to wait no longer, if there is one.
func (a *attempt) giveUp() *protocol.Error {
	switch conn := a.bus.conn; {
	case a.ctx.Err() != nil:
		return protocol.AsError(a.ctx.Err())
	case !a.silent.Load():
		return nil
	case !conn.IsConnected() || conn.Stats().Reconnects != a.reconnects:
		return errDisconnected
	default:
		return errSilent
	}
}

func (a *attempt) end(response protocol.AgentMessage, failure *protocol.Error) {
	a.bus.inbox.forget(a.request.ID)
	a.silence.Stop()
	a.unwatch()
	a.conclude(response, failure)
}

func (c *call) receive(msg *nats.Msg) (response protocol.AgentMessage, failure *protocol.Error, final bool) {
	if noResponders(msg) {
		return response, errAbsent, true
	}
	c.bus.absence.clear(c.request.To)
	response, err := c.bus.Decode(c.ctx, msg.Data)
	if err != nil {
		c.abandon()
		return response, protocol.AsError(err), true
	}
	if response.Type == protocol.Response {
		return response, response.Error, true
	}
	var text string
	if response.Kind == protocol.KindText && c.onText != nil && codec.Unmarshal(response.Content, &text) == nil {
		if err := callBack(func() error { c.onText(text); return nil }); err != nil {
			c.abandon()
			return response, protocol.AsError(err), true
		}
	}
	return response, nil, false
}

func noResponders(msg *nats.Msg) bool { return len(msg.Data) == 0 && msg.Header.Get("Status") == "503" }

// abandon stops the copy that has the request. If this is lost, the copy's next heartbeat does it.
func (c *call) abandon() {
	_ = c.bus.conn.Publish(c.bus.subjects.Abandon(c.request.To, c.request.ID), nil)
}

// explainSilence pings the agent's copies. It addresses the next attempt to one that answers, since
// the queue group would go on choosing a frozen one. Only "no responders" shows that all are gone:
// a copy that does not answer may be short of CPU, or behind a broken path that NATS will mend.
func (c *call) explainSilence() *protocol.Error {
	ctx, cancel := context.WithTimeout(c.ctx, pingTimeout)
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
