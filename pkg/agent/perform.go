package agent

import (
	"cmp"
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

var (
	errBusy       = protocol.Errorf(protocol.Busy, "the copy has no room")
	errHandedBack = protocol.Errorf(protocol.Busy, "the copy is shutting down")
	// errAbandoned is retryable for the sake of a caller that was only cut off for a moment.
	errAbandoned = protocol.Errorf(protocol.Lost, "the task's caller seemed to be gone")
)

// perform runs the handler on one request and responds. The work before and after is kept in other
// functions, so that a handler which waits holds a small stack.
func (s *server) perform(ctx context.Context, t *task) {
	defer s.working.Done()
	if err := t.read(ctx); err != nil {
		s.respond(ctx, t, nil, err)
		return
	}
	ctx, t.cancel = context.WithCancelCause(ctx)
	defer t.cancel(nil)
	if deadline := t.request.Deadline; !deadline.IsZero() {
		var stop context.CancelFunc
		ctx, stop = context.WithDeadline(ctx, deadline)
		defer stop()
	}
	ctx = s.begin(ctx, t)
	reply, err := s.contain(ctx, t)
	// A handler that was interrupted may have fallen back to a poorer answer than a retry would give.
	if cause := context.Cause(ctx); interrupted(cause) {
		reply, err = nil, cause
	}
	s.account(ctx, t, protocol.CodeOf(err))
	s.respond(ctx, t, reply, err)
}

func (t *task) read(ctx context.Context) (err error) {
	t.request, err = t.bus.Decode(ctx, t.data)
	t.data, t.request.Content = t.request.Content, nil
	if err == nil && protocol.CheckName(t.request.ID) != nil {
		err = protocol.Errorf(protocol.Invalid, `the request needs an "id" of letters, digits, _ and -`)
	}
	return err
}

// begin lists the task, and returns the handler's context, with its meter and its span.
func (s *server) begin(ctx context.Context, t *task) context.Context {
	s.mu.Lock()
	s.tasks[t.request.ID] = t
	s.mu.Unlock()
	ctx = tracing.WithConversation(context.WithValue(ctx, taskKey{}, t), t.request.Conversation)
	ctx, t.meter = protocol.WithMeter(ctx, t.request.Allowance)
	t.meter.Guard(t.confirm)
	ctx, span := s.stats.tracer.Start(tracing.FromHeader(ctx, t.header), "invoke_agent "+s.name, trace.WithSpanKind(trace.SpanKindServer))
	if t.header = nil; span.IsRecording() {
		span.SetAttributes(append(tracing.Invocation(s.name, t.request.Conversation), attribute.String("troupe.task.id", t.request.Task))...)
	}
	return ctx
}

func (s *server) contain(ctx context.Context, t *task) (reply []byte, err error) {
	defer func() {
		if r := recover(); r != nil {
			slog.ErrorContext(ctx, "agent panicked", "agent", s.name, "panic", r, "stack", string(debug.Stack()))
			err = protocol.Errorf(protocol.Internal, "panic: %v", r)
		}
	}()
	if err := cmp.Or(ctx.Err(), t.meter.Confirm(ctx)); err != nil {
		return nil, err
	}
	content := t.data
	t.data = nil
	return s.handle(ctx, content)
}

// account ends the task's span and counts it.
func (s *server) account(ctx context.Context, t *task, code protocol.Code) {
	span := trace.SpanFromContext(ctx)
	if code != "" {
		span.SetStatus(codes.Error, string(code))
		span.SetAttributes(semconv.ErrorTypeKey.String(string(code)))
	}
	s.stats.record(ctx, time.Since(t.began), code)
	span.End()
}

// respond frees the task's place first, so that its caller's next task finds room.
func (s *server) respond(ctx context.Context, t *task, reply []byte, failure error) {
	s.mu.Lock()
	s.admitted--
	delete(s.tasks, t.request.ID)
	s.mu.Unlock()
	ctx = context.WithoutCancel(ctx)
	response := t.answer(protocol.Response, "")
	response.Content, response.Error = reply, protocol.AsError(failure)
	if t.meter != nil {
		response.Usage, response.Metadata = t.meter.Report()
	}
	err := s.bus.Publish(ctx, t.replyTo, response, nil)
	if err != nil && response.Error == nil {
		response.Content, response.Error = nil, protocol.AsError(err)
		_ = s.bus.Publish(ctx, t.replyTo, response, nil) // if this fails too, the caller retries on silence
	}
}
