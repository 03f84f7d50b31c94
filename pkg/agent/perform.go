package agent

import (
	"cmp"
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/nats-io/nats.go"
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

// perform runs the handler on one request and returns the response.
func (s *server) perform(ctx context.Context, t *task, data []byte, header nats.Header) protocol.AgentMessage {
	var err error
	t.request, err = s.bus.Decode(ctx, data)
	response := t.answer(protocol.Response, "")
	if err == nil && protocol.CheckName(t.request.ID) != nil {
		err = protocol.Errorf(protocol.Invalid, `the request needs an "id" of letters, digits, _ and -`)
	}
	if err != nil {
		response.Error = protocol.AsError(err)
		return response
	}

	ctx, t.cancel = context.WithCancelCause(ctx)
	defer t.cancel(nil)
	s.mu.Lock()
	s.tasks[t.request.ID] = t
	s.mu.Unlock()
	if deadline := t.request.Deadline; !deadline.IsZero() {
		var stop context.CancelFunc
		ctx, stop = context.WithDeadline(ctx, deadline)
		defer stop()
	}
	ctx = tracing.WithConversation(context.WithValue(ctx, taskKey{}, t), t.request.Conversation)
	ctx, meter := protocol.WithMeter(ctx, t.request.Allowance)
	meter.Guard(t.confirm)
	ctx, span := s.stats.tracer.Start(tracing.FromHeader(ctx, header), "invoke_agent "+s.name, trace.WithSpanKind(trace.SpanKindServer))
	defer span.End()
	if span.IsRecording() {
		span.SetAttributes(append(tracing.Invocation(s.name, t.request.Conversation), attribute.String("troupe.task.id", t.request.Task))...)
	}

	response.Content, err = s.contain(ctx, t.request.Content)
	// A handler that was interrupted may have fallen back to a poorer answer than a retry would give.
	if cause := context.Cause(ctx); interrupted(cause) {
		response.Content, err = nil, cause
	}
	response.Usage, response.Metadata = meter.Report()
	response.Error = protocol.AsError(err)
	if err != nil {
		span.SetStatus(codes.Error, string(response.Error.Code))
		span.SetAttributes(semconv.ErrorTypeKey.String(string(response.Error.Code)))
	}
	s.stats.record(ctx, time.Since(t.began), protocol.CodeOf(err))
	return response
}

func (s *server) contain(ctx context.Context, request []byte) (reply []byte, err error) {
	defer func() {
		if r := recover(); r != nil {
			slog.ErrorContext(ctx, "agent panicked", "agent", s.name, "panic", r, "stack", string(debug.Stack()))
			err = protocol.Errorf(protocol.Internal, "panic: %v", r)
		}
	}()
	if err := cmp.Or(ctx.Err(), protocol.MeterFrom(ctx).Confirm(ctx)); err != nil {
		return nil, err
	}
	return s.handle(ctx, request)
}

func (s *server) respond(ctx context.Context, t *task, response protocol.AgentMessage) {
	err := s.bus.Publish(context.WithoutCancel(ctx), t.replyTo, response, nil)
	if err != nil && response.Error == nil {
		response.Content, response.Error = nil, protocol.AsError(err)
		_ = s.bus.Publish(ctx, t.replyTo, response, nil) // if this fails too, the caller retries on silence
	}
}
