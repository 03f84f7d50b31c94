package llm

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	defaultMaxTokens = 4096
	reasoningRoom    = 4096
	minOutputTokens  = 16 // the least that the Responses API accepts
)

// Chat asks the model once. The Response has text, tool calls or both.
func (m *Model) Chat(ctx context.Context, req Request) (Response, error) {
	if err := m.usable(); err != nil {
		return Response{}, err
	}
	if err := req.check(); err != nil {
		return Response{}, err
	}
	call := chatCall{model: m, req: req}
	res, err := call.run(ctx)
	if err == nil || call.spoke || !m.fallsBack(err) {
		return res, err
	}
	second, fallbackErr := m.cfg.Fallback.Chat(ctx, req)
	second.Usage = second.Usage.Plus(res.Usage)
	return second, afterFallback(err, fallbackErr)
}

func (m *Model) fallsBack(err error) bool {
	return m.cfg.Fallback != nil && protocol.CodeOf(err) == protocol.ModelFailed
}

func afterFallback(first, second error) error {
	if second == nil {
		return nil
	}
	return protocol.Errorf(protocol.CodeOf(second), "%v; then %w", first, second)
}

// chatCall is one request to one model, over as many attempts as it takes.
type chatCall struct {
	model *Model
	req   Request

	trying  dialect // changes that the server asked for
	spoke   bool    // text has reached OnText
	clamped bool    // the budget lowered the last attempt's output cap
	res     Response
}

func (c *chatCall) run(ctx context.Context) (Response, error) {
	m := c.model
	c.req.Messages = mendToolCalls(c.req.Messages)
	ctx, end := m.telemetry.start(ctx, "chat")
	err := m.retry(ctx, c.patience(), c.attempt)
	end(c.res.Usage, err)
	c.res.Model = m.cfg.Model
	return c.res, err
}

func (c *chatCall) patience() time.Duration { return max(c.model.cfg.Timeout, c.req.Timeout) }

func (c *chatCall) attempt(ctx context.Context) error {
	m, meter := c.model, protocol.MeterFrom(ctx)
	sent := m.dialect() | c.trying
	req := c.req
	req.MaxTokens = cmp.Or(req.MaxTokens, defaultMaxTokens)
	if sent.has(reasons) {
		req.MaxTokens += reasoningRoom
	}
	input := req.EstimateTokens()
	room, err := m.cfg.Price.outputRoom(meter.Left(), input, req.MaxTokens)
	if err != nil {
		return err
	}
	if err := meter.Confirm(ctx); err != nil {
		return protocol.Errorf(protocol.Cancelled, "%s", err)
	}
	c.clamped, req.MaxTokens = room < req.MaxTokens, room
	defer meter.Hold(m.cfg.Price.usage(input, room))()

	got := newAnswer(req)
	err = m.exchange(ctx, c.patience(), func(ctx context.Context, x *exchange) error {
		if sent.has(useResponses) {
			return x.askResponses(ctx, req, sent, got)
		}
		return x.askCompletions(ctx, req, sent, got)
	})
	if err == nil {
		c.res.Message, c.res.Truncated = got.message(), got.truncated
	}
	c.spoke = got.spoke
	if got.begun {
		usage := m.cfg.Price.usage(cmp.Or(got.inputTokens, input), cmp.Or(got.outputTokens, min(room, tokensIn(got.size))))
		c.res.Usage = c.res.Usage.Plus(usage)
		meter.Spend(usage)
		meter.Note(protocol.NoteModel, m.cfg.Model)
	}
	if err != nil {
		return c.judgeFailure(sent, err)
	}
	// A change is kept only once it has worked, since a refusal may merely quote the user.
	// A server that refused one schema may take the next.
	m.learn(c.trying &^ noSchema)
	return c.judgeAnswer(sent, got)
}

func (c *chatCall) judgeFailure(sent dialect, err error) error {
	var f *fault
	if !errors.As(err, &f) {
		return err
	}
	f.transient = f.transient && !c.spoke
	if c.model.cfg.API == ChatCompletions {
		sent |= useResponses // the operator ruled it out
	}
	if change := f.wanted(sent); change != 0 {
		c.trying |= change
		return errReworded
	}
	return f
}

func (c *chatCall) judgeAnswer(sent dialect, got *answer) error {
	empty := c.res.Text == "" && len(c.res.ToolCalls) == 0
	reasoned := got.reasoned || got.truncated && got.size == 0
	if reasoned {
		c.model.learn(reasons)
	}
	switch {
	case got.refused:
		return &fault{message: "it refused to answer"}
	case got.truncated && c.clamped && (empty || len(c.req.Schema) > 0):
		return protocol.Errorf(protocol.LimitReached, "the budget ran out before the model finished its answer")
	case got.truncated && reasoned && !sent.has(reasons) && !c.spoke && !c.clamped:
		return errReworded
	case got.truncated && empty:
		return &fault{message: "it reached the output cap before it had an answer"}
	case empty:
		return &fault{message: "its answer was empty"}
	}
	return nil
}
