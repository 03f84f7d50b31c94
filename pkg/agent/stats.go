package agent

import (
	"context"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// stats counts one copy's tasks, for metrics and for its Load.
type stats struct {
	agent               string
	tracer              trace.Tracer
	duration            metric.Float64Histogram
	succeeded           []metric.RecordOption
	tasks, errors, busy atomic.Int64
}

func newStats(agent string) *stats {
	s := &stats{agent: agent, tracer: otel.Tracer(tracing.Scope)}
	// An instrument is usable even when its creation reports an error.
	s.duration, _ = otel.Meter(tracing.Scope).Float64Histogram("troupe.task.duration", metric.WithUnit("s"),
		metric.WithDescription("Time that an agent spent on a task."), metric.WithExplicitBucketBoundaries(tracing.SecondsBuckets...))
	s.succeeded = s.labels("ok")
	return s
}

func (s *stats) labels(code protocol.Code) []metric.RecordOption {
	return []metric.RecordOption{metric.WithAttributes(attribute.String("agent", s.agent), attribute.String("code", string(code)))}
}

func (s *stats) record(ctx context.Context, took time.Duration, code protocol.Code) {
	s.tasks.Add(1)
	s.busy.Add(int64(took))
	labels := s.succeeded
	if code != "" {
		s.errors.Add(1)
		labels = s.labels(code)
	}
	s.duration.Record(ctx, took.Seconds(), labels...)
}

func (s *server) load() Load {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Load{
		InFlight: s.admitted, Capacity: s.capacity,
		Tasks: s.stats.tasks.Load(), Errors: s.stats.errors.Load(), Busy: time.Duration(s.stats.busy.Load()),
	}
}
