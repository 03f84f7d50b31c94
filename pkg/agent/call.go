package agent

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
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

// CallOption adjusts one call.
type CallOption func(*call)

// OnText receives the agent's streamed output, in order, on the caller's goroutine.
func OnText(receive func(text string)) CallOption { return func(c *call) { c.onText = receive } }

// OnRetry is called before the task is sent again, which voids any text streamed so far.
// An error from it ends the call.
func OnRetry(check func() error) CallOption { return func(c *call) { c.onRetry = check } }

// Patience is how long to wait for an agent that has no copy running. The default is 2 s.
func Patience(d time.Duration) CallOption { return func(c *call) { c.patience = d } }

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
func (b *Bus) Request(ctx context.Context, request protocol.AgentMessage, options ...CallOption) (protocol.AgentMessage, error) {
	if err := protocol.CheckName(request.To); err != nil {
		return protocol.AgentMessage{}, err
	}
	c := call{bus: b, request: request, subject: b.subjects.Agent(request.To), patience: defaultPatience}
	for _, option := range options {
		option(&c)
	}
	c.request.Type = protocol.Request
	c.request.Deadline, _ = ctx.Deadline()
	var spent protocol.Usage
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		response, failure := c.attempt(ctx)
		spent = spent.Plus(response.Usage)
		response.Usage = spent
		if failure == nil {
			return response, nil
		}
		err := c.prepareRetry(ctx, failure, pause)
		if err != nil {
			return response, protocol.AsError(fmt.Errorf("%s: %w", request.To, err))
		}
	}
}

type call struct {
	bus      *Bus
	request  protocol.AgentMessage
	subject  string
	patience time.Duration
	onText   func(string)
	onRetry  func() error
	attempts int
}

// prepareRetry waits and picks the next attempt's subject, or returns why there is none.
func (c *call) prepareRetry(ctx context.Context, failure *protocol.Error, pause time.Duration) error {
	c.subject = c.bus.subjects.Agent(c.request.To)
	if failure == errSilent {
		failure = c.explainSilence(ctx)
	}
	switch {
	case !failure.Retryable:
		return failure
	case failure == errDisconnected, failure.Code == protocol.Busy:
	case failure == errAbsent:
		if c.bus.absence.note(c.request.To, 0) >= c.patience {
			return failure
		}
	default:
		if c.attempts++; c.attempts >= maxAttempts {
			return failure
		}
		if failure == errDied && c.bus.absence.note(c.request.To, silenceLimit) >= c.patience {
			return failure
		}
	}
	select {
	case <-time.After(pause/2 + rand.N(pause/2)):
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.onRetry != nil {
		return c.onRetry()
	}
	return nil
}

// absence remembers since when an agent has been missing, so that only the first tasks to miss
// it spend their patience.
type absence struct {
	agents sync.Map // name to gap
}

type gap struct{ since, last time.Time }

// staleAbsence is how long a sighting of an agent's absence says something about the present.
const staleAbsence = 3 * time.Second

// note records that the agent has been missing for at least the given time, and returns for how long in all.
func (a *absence) note(name string, atLeast time.Duration) time.Duration {
	now := time.Now()
	g := gap{since: now.Add(-atLeast), last: now}
	if known, ok := a.agents.Load(name); ok && now.Sub(known.(gap).last) < staleAbsence && known.(gap).since.Before(g.since) {
		g.since = known.(gap).since
	}
	a.agents.Store(name, g)
	return now.Sub(g.since)
}

func (a *absence) clear(name string) { a.agents.Delete(name) }
