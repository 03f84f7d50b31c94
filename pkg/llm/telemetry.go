package llm

import (
	"context"
	"slices"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/pkg/protocol"
)

const scope = "github.com/troupe/troupe/pkg/llm"

// telemetry reports calls by the GenAI conventions. It records no text, not even an error's,
// since servers quote prompts in those.
type telemetry struct {
	model      string
	attributes []attribute.KeyValue
	duration   metric.Float64Histogram
	tokens     metric.Int64Histogram
}

func newTelemetry(host, model string) telemetry {
	meter := otel.Meter(scope)
	// These fail only for a malformed name, and return a working instrument even then.
	duration, _ := meter.Float64Histogram("gen_ai.client.operation.duration",
		metric.WithUnit("s"), metric.WithDescription("Time that a model call took, with its retries."),
		metric.WithExplicitBucketBoundaries(0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92))
	tokens, _ := meter.Int64Histogram("gen_ai.client.token.usage",
		metric.WithUnit("{token}"), metric.WithDescription("Tokens that a model call used."),
		metric.WithExplicitBucketBoundaries(1, 4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576))
	// The conventions name the provider by the protocol spoken; the address tells servers apart.
	attributes := []attribute.KeyValue{semconv.GenAIProviderNameOpenAI, semconv.GenAIRequestModel(model), semconv.ServerAddress(host)}
	return telemetry{model: model, attributes: attributes, duration: duration, tokens: tokens}
}

// start opens a call's span and returns the function that ends it.
func (t telemetry) start(ctx context.Context, operation string) (context.Context, func(protocol.Usage, error)) {
	began := time.Now()
	attributes := append(slices.Clip(t.attributes), semconv.GenAIOperationNameKey.String(operation))
	ctx, span := otel.Tracer(scope).Start(ctx, operation+" "+t.model,
		trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(attributes...))
	return ctx, func(usage protocol.Usage, err error) {
		defer span.End()
		span.SetAttributes(semconv.GenAIUsageInputTokens(usage.InputTokens), semconv.GenAIUsageOutputTokens(usage.OutputTokens))
		for kind, count := range map[string]int{"input": usage.InputTokens, "output": usage.OutputTokens} {
			if count > 0 {
				t.tokens.Record(ctx, int64(count), metric.WithAttributes(append(slices.Clip(attributes), semconv.GenAITokenTypeKey.String(kind))...))
			}
		}
		if code := string(protocol.CodeOf(err)); code != "" {
			span.SetStatus(codes.Error, code)
			span.SetAttributes(semconv.ErrorTypeKey.String(code))
			attributes = append(attributes, semconv.ErrorTypeKey.String(code))
		}
		t.duration.Record(ctx, time.Since(began).Seconds(), metric.WithAttributes(attributes...))
	}
}
