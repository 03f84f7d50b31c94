package supervisor

import (
	"context"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

type metrics struct {
	tracer   trace.Tracer
	duration metric.Float64Histogram
}

func newMetrics() metrics {
	// An instrument is usable even when its creation reports an error.
	duration, _ := otel.Meter(tracing.Scope).Float64Histogram("troupe.turn.duration", metric.WithUnit("s"),
		metric.WithDescription("Time from a turn's acceptance, or its last decision, until it settled."),
		metric.WithExplicitBucketBoundaries(tracing.SecondsBuckets...))
	return metrics{tracer: otel.Tracer(tracing.Scope), duration: duration}
}

func (m metrics) startTurn(ctx context.Context, r *run) (context.Context, trace.Span) {
	ctx, span := m.tracer.Start(ctx, "invoke_agent "+r.in.team, trace.WithSpanKind(trace.SpanKindConsumer))
	if span.IsRecording() {
		span.SetAttributes(append(tracing.Invocation(r.in.team, r.in.conversation),
			attribute.String("troupe.turn.id", r.turnID), attribute.Int("troupe.epoch", r.log.head.Epoch))...)
	}
	return ctx, span
}

func (m metrics) endTurn(ctx context.Context, team string, result *protocol.Result, took time.Duration) {
	status := attribute.String("status", string(result.Status))
	m.duration.Record(ctx, took.Seconds(), metric.WithAttributes(attribute.String("team", team), status))
	span := trace.SpanFromContext(ctx)
	span.SetAttributes(attribute.String("troupe.turn.status", string(result.Status)))
	if result.Error != nil {
		span.SetStatus(codes.Error, string(result.Error.Code))
	}
}
