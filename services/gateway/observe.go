package gateway

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	semconv "go.opentelemetry.io/otel/semconv/v1.41.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// observe routes, traces and times requests. It records routes and never paths, as ready-made
// middleware does, because a path may hold a conversation's secret id.
func observe(mux *http.ServeMux) http.Handler {
	tracer := otel.Tracer(tracing.Scope)
	// An instrument is usable even when its creation reports an error.
	duration, _ := otel.Meter(tracing.Scope).Float64Histogram("http.server.request.duration",
		metric.WithUnit("s"), metric.WithExplicitBucketBoundaries(tracing.SecondsBuckets...))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler, pattern := mux.Handler(r)
		_, route, _ := strings.Cut(pattern, " ")
		route = cmp.Or(route, pattern)
		switch {
		case pattern == "":
			refuseUnrouted(w, r, handler)
			return
		case !strings.HasPrefix(route, "/v1/") && route != "/mcp":
			mux.ServeHTTP(w, r)
			return
		}
		began, recorder := time.Now(), &statusRecorder{ResponseWriter: w, status: http.StatusOK}
		ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
		ctx, span := tracer.Start(ctx, pattern, trace.WithSpanKind(trace.SpanKindServer))
		defer span.End()
		mux.ServeHTTP(recorder, r.WithContext(ctx))

		status := semconv.HTTPResponseStatusCode(recorder.status)
		span.SetAttributes(semconv.HTTPRequestMethodKey.String(r.Method), semconv.HTTPRoute(route), status)
		if recorder.status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		duration.Record(ctx, time.Since(began).Seconds(), metric.WithAttributes(semconv.HTTPRoute(pattern), status))
	})
}

// refuseUnrouted gives the mux's own 404 or 405 as a problem document.
func refuseUnrouted(w http.ResponseWriter, r *http.Request, muxAnswer http.Handler) {
	muxAnswer.ServeHTTP(headersOnly{w.Header()}, r)
	if allowed := w.Header().Get("Allow"); allowed != "" {
		desk.WriteProblem(w, r, desk.Refuse(http.StatusMethodNotAllowed, "this route takes %s", allowed))
	} else {
		desk.WriteProblem(w, r, desk.Refuse(http.StatusNotFound, "there is no such route; /openapi.json lists them"))
	}
}

type headersOnly struct{ header http.Header }

func (h headersOnly) Header() http.Header       { return h.header }
func (headersOnly) WriteHeader(int)             {}
func (headersOnly) Write(p []byte) (int, error) { return len(p), nil }

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (s *statusRecorder) WriteHeader(status int) {
	s.status = status
	s.ResponseWriter.WriteHeader(status)
}

func (s *statusRecorder) Unwrap() http.ResponseWriter { return s.ResponseWriter }
