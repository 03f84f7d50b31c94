// Package tracing carries trace context and the correlation id through contexts and NATS headers.
package tracing

import (
	"context"
	"strings"

	"github.com/nats-io/nats.go"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"
)

// Scope names Troupe's tracers and meters.
const Scope = "github.com/troupe/troupe"

// SecondsBuckets suit anything from a bus hop to a long model call.
var SecondsBuckets = []float64{.001, .005, .025, .1, .25, .5, 1, 2.5, 5, 10, 30, 120}

// The global propagator does nothing unless a program sets it, and a trace must not depend on that.
var w3c propagation.TraceContext

// headers keeps keys in lower case: NATS headers are case-sensitive, unlike HTTP's.
type headers nats.Header

func (h headers) Get(key string) string { return nats.Header(h).Get(key) }
func (h headers) Set(key, value string) { h[key] = []string{value} }
func (h headers) Keys() []string        { return nil }

// Header returns NATS headers that hold the context's span, or nil if it has none.
func Header(ctx context.Context) nats.Header {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return nil
	}
	h := headers{}
	w3c.Inject(ctx, h)
	return nats.Header(h)
}

// FromHeader continues the trace in a message's headers.
func FromHeader(ctx context.Context, h nats.Header) context.Context {
	return w3c.Extract(ctx, headers(h))
}

// Parent returns the context's span as a traceparent value.
func Parent(ctx context.Context) string { return Header(ctx).Get("traceparent") }

// FromParent continues the trace that a traceparent value names.
func FromParent(ctx context.Context, traceparent string) context.Context {
	return FromHeader(ctx, nats.Header{"traceparent": {traceparent}})
}

// TraceID returns the trace id within a traceparent value.
func TraceID(traceparent string) string {
	_, rest, _ := strings.Cut(traceparent, "-")
	id, _, _ := strings.Cut(rest, "-")
	return id
}

// Invocation returns the GenAI attributes of a span in which an agent or a team does its work.
func Invocation(name, conversation string) []attribute.KeyValue {
	return []attribute.KeyValue{
		semconv.GenAIOperationNameInvokeAgent,
		semconv.GenAIAgentName(name),
		semconv.GenAIConversationID(conversation),
		semconv.MessagingSystemKey.String("nats"),
	}
}

type conversationKey struct{}

// WithConversation marks a context with a correlation id, for log lines and spans.
func WithConversation(ctx context.Context, conversation string) context.Context {
	return context.WithValue(ctx, conversationKey{}, conversation)
}

// Conversation returns the context's correlation id, or "".
func Conversation(ctx context.Context) string {
	conversation, _ := ctx.Value(conversationKey{}).(string)
	return conversation
}
