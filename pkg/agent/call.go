package agent

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nats-io/nuid"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// defaultPatience rides out an agent's restart, yet keeps the cost of an absent one under 3 s.
	defaultPatience = 2 * time.Second
	// maxAttempts bounds how many copies one task can bring down.
	maxAttempts = 3
	firstPause  = 2 * time.Millisecond
	lastPause   = 200 * time.Millisecond
)

// CallOption adjusts one call. Callbacks run one at a time, on other goroutines than the caller's.
type CallOption func(*call)

// OnText receives the agent's streamed output, in order, before the call ends.
func OnText(receive func(text string)) CallOption { return func(c *call) { c.onText = receive } }

// OnRetry is called before the task is sent again, which voids any text streamed so far.
// An error from it ends the call.
func OnRetry(check func() error) CallOption { return func(c *call) { c.onRetry = check } }

// Patience is how long to wait for an agent that has no copy running. The default is 2 s.
// No agent is given up on within 15 s of a reconnection to NATS.
func Patience(d time.Duration) CallOption { return func(c *call) { c.patience = d } }

// Accepted says when the work that the call belongs to came in. If that was before this process
// connected, the agent too may be starting, and gets 15 s from then to appear.
func Accepted(at time.Time) CallOption { return func(c *call) { c.accepted = at } }

// Call sends one task and waits for its reply. A busy, absent or silent agent is tried again,
// within the context's deadline. Errors are *protocol.Error. What the agent spent is added to the
// context's Meter.
func Call[Req, Res any](ctx context.Context, bus *Bus, a protocol.Agent[Req, Res], req Req, options ...CallOption) (Res, error) {
	var res Res
	content, err := codec.Marshal(req)
	if err != nil {
		return res, protocol.Errorf(protocol.Invalid, "encode the request to %s: %w", a.Name, err)
	}
	meter := protocol.MeterFrom(ctx)
	reply, err := bus.Request(ctx, protocol.AgentMessage{
		To: a.Name, Conversation: Conversation(ctx), Task: nuid.Next(), Content: content, Allowance: meter.Left(),
	}, options...)
	meter.Spend(reply.Usage)
	if err != nil {
		return res, err
	}
	if err := codec.Unmarshal(reply.Content, &res); err != nil {
		return res, protocol.Errorf(protocol.Internal, "decode the reply of %s: %w", a.Name, err)
	}
	return res, nil
}

// Request is Call without types: it sends a request to the agent that its To names. The response
// carries the usage of all attempts, even with an error.
func (b *Bus) Request(ctx context.Context, request protocol.AgentMessage, options ...CallOption) (response protocol.AgentMessage, err error) {
	ended := make(chan struct{})
	b.Send(ctx, request, func(r protocol.AgentMessage, e error) { response, err = r, e; close(ended) }, options...)
	<-ended
	return response, err
}

// Send is Request without the wait. It calls done once, on another goroutine, and holds none until then.
func (b *Bus) Send(ctx context.Context, request protocol.AgentMessage, done func(protocol.AgentMessage, error), options ...CallOption) {
	if err := protocol.CheckName(request.To); err != nil {
		go done(protocol.AgentMessage{}, err)
		return
	}
	c := &call{bus: b, ctx: ctx, request: request, done: done, subject: b.subjects.Agent(request.To), patience: defaultPatience, pause: firstPause}
	for _, option := range options {
		option(c)
	}
	c.request.Type = protocol.Request
	c.request.Deadline, _ = ctx.Deadline()
	if len(request.Content) > inlineLimit {
		go c.attempt() // which first stores the content
	} else {
		c.attempt()
	}
}

// call is one task, over as many attempts as it takes.
type call struct {
	bus      *Bus
	ctx      context.Context
	request  protocol.AgentMessage
	done     func(protocol.AgentMessage, error)
	subject  string
	patience time.Duration
	accepted time.Time
	onText   func(string)
	onRetry  func() error

	attempts int
	pause    time.Duration
	spent    protocol.Usage
}

// conclude takes an attempt's outcome, and ends the call or makes the next attempt.
func (c *call) conclude(response protocol.AgentMessage, failure *protocol.Error) {
	c.spent = c.spent.Plus(response.Usage)
	response.Usage = c.spent
	if failure == nil {
		c.done(response, nil)
	} else if err := c.prepareRetry(failure); err != nil {
		c.done(response, protocol.AsError(fmt.Errorf("%s: %w", c.request.To, err)))
	} else {
		c.attempt()
	}
}

// prepareRetry waits and picks the next attempt's subject, or returns why there is none.
func (c *call) prepareRetry(failure *protocol.Error) error {
	c.subject = c.bus.subjects.Agent(c.request.To)
	if failure == errSilent {
		failure = c.explainSilence()
	}
	switch {
	case !failure.Retryable:
		return failure
	case failure == errDisconnected, failure.Code == protocol.Busy:
	case failure == errAbsent:
		if c.missedTooLong(0) {
			return failure
		}
	default:
		if c.attempts++; c.attempts >= maxAttempts {
			return failure
		}
		if failure == errDied && c.missedTooLong(silenceLimit) {
			return failure
		}
	}
	select {
	case <-time.After(c.pause/2 + rand.N(c.pause/2)):
		c.pause = min(2*c.pause, lastPause)
	case <-c.ctx.Done():
		return c.ctx.Err()
	}
	if c.onRetry != nil {
		return callBack(c.onRetry)
	}
	return nil
}

func (c *call) missedTooLong(atLeast time.Duration) bool {
	return c.bus.absence.note(c.request.To, atLeast) >= c.patience && !c.bus.outage.recent(c.accepted)
}

// callBack turns a panic into an error, since callbacks run where their owner cannot recover one.
func callBack(callback func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = protocol.Errorf(protocol.Internal, "panic in a callback: %v", r)
		}
	}()
	return callback()
}
