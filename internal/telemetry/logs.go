package telemetry

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
)

// NewLogger returns a logger whose lines carry their context's conversation and trace ids.
// The format is "text" or "json".
func NewLogger(out io.Writer, format, level string) (*slog.Logger, error) {
	var threshold slog.Level
	if err := threshold.UnmarshalText([]byte(level)); err != nil {
		return nil, fmt.Errorf("log level %q: use debug, info, warn or error", level)
	}
	options := &slog.HandlerOptions{Level: threshold}
	switch format {
	case "text":
		return slog.New(correlated{slog.NewTextHandler(out, options)}), nil
	case "json":
		return slog.New(correlated{slog.NewJSONHandler(out, options)}), nil
	default:
		return nil, fmt.Errorf("log format %q: use text or json", format)
	}
}

type correlated struct{ slog.Handler }

func (h correlated) Handle(ctx context.Context, record slog.Record) error {
	if conversation := tracing.Conversation(ctx); conversation != "" {
		record.AddAttrs(slog.String("conversation", conversation))
	}
	if span := trace.SpanContextFromContext(ctx); span.HasTraceID() {
		record.AddAttrs(slog.String("trace_id", span.TraceID().String()))
	}
	return h.Handler.Handle(ctx, record)
}

func (h correlated) WithAttrs(attrs []slog.Attr) slog.Handler {
	return correlated{h.Handler.WithAttrs(attrs)}
}

func (h correlated) WithGroup(name string) slog.Handler { return correlated{h.Handler.WithGroup(name)} }
