package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/micro"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// Keys of a micro service's metadata that mark it as an agent of a deployment.
const (
	metadataPrefix = "troupe.prefix"
	metadataAgent  = "troupe.agent"
)

// Load is what a copy reports of its work since it started.
type Load struct {
	InFlight int   `json:"in_flight"`
	Capacity int   `json:"capacity"`
	Tasks    int64 `json:"tasks"`
	Errors   int64 `json:"errors"`
	// Busy is the time spent on all tasks together.
	Busy time.Duration `json:"busy_ns"`
}

// Copy is one running copy of an agent.
type Copy struct {
	Agent   string    `json:"agent"`
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	Load
}

// Copies lists the deployment's running copies that answer within the given time, by agent.
func (b *Bus) Copies(ctx context.Context, within time.Duration) ([]Copy, error) {
	replies, err := b.conn.SubscribeSync(b.conn.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = replies.Unsubscribe() }()
	if err := b.conn.PublishRequest(micro.APIPrefix+"."+micro.StatsVerb.String(), replies.Subject, nil); err != nil {
		return nil, err
	}
	window, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	var copies []Copy
	for {
		msg, err := replies.NextMsgWithContext(window)
		if err != nil { // the window has closed, or there is no service at all
			slices.SortFunc(copies, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.ID, b.ID)) })
			return copies, ctx.Err()
		}
		var s micro.Stats
		if json.Unmarshal(msg.Data, &s) != nil || s.Metadata[metadataPrefix] != string(b.subjects) || len(s.Endpoints) == 0 {
			continue
		}
		c := Copy{Agent: s.Metadata[metadataAgent], ID: s.ID, Started: s.Started}
		_ = json.Unmarshal(s.Endpoints[0].Data, &c.Load) // a copy without figures is still alive
		copies = append(copies, c)
	}
}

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
