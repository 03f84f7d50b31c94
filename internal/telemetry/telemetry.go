// Package telemetry sets up a process's traces, metrics and logs.
package telemetry

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"os"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"
)

// Telemetry is a process's providers, which Start installs as OpenTelemetry's global ones.
type Telemetry struct {
	// Diagnostics serves /metrics in Prometheus's format, and Go's profiles under /debug/pprof/.
	Diagnostics http.Handler
	traces      *trace.TracerProvider
}

// Start reads the OTEL_* variables. Spans are exported only if one names an OTLP endpoint.
func Start(ctx context.Context, service, version string) (*Telemetry, error) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { slog.Warn("telemetry", "error", err) }))
	about, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", service), attribute.String("service.version", version)),
		resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	export, err := exportOption(ctx)
	if err != nil {
		return nil, fmt.Errorf("set up the OTLP exporter: %w", err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	reader, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, fmt.Errorf("set up metrics: %w", err)
	}
	t := &Telemetry{Diagnostics: diagnostics(registry), traces: trace.NewTracerProvider(trace.WithResource(about), export)}
	otel.SetTracerProvider(t.traces)
	otel.SetMeterProvider(metric.NewMeterProvider(metric.WithResource(about), metric.WithReader(reader)))
	otel.SetTextMapPropagator(propagation.TraceContext{})
	return t, nil
}

func diagnostics(registry *prometheus.Registry) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	return mux
}

// Endpoint returns where spans are exported to, or "".
func Endpoint() string {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return ""
	}
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT"))
}

func exportOption(ctx context.Context) (trace.TracerProviderOption, error) {
	if Endpoint() == "" {
		// Spans still get ids, which turns and log lines carry.
		return trace.WithSampler(trace.ParentBased(trace.NeverSample())), nil
	}
	var exporter trace.SpanExporter
	var err error
	if cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"), os.Getenv("OTEL_EXPORTER_OTLP_PROTOCOL")) == "grpc" {
		exporter, err = otlptracegrpc.New(ctx)
	} else {
		exporter, err = otlptracehttp.New(ctx)
	}
	return trace.WithBatcher(exporter), err
}

// Stop sends the spans that are left.
func (t *Telemetry) Stop() {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if err := t.traces.Shutdown(ctx); err != nil {
		slog.Warn("telemetry", "error", err)
	}
}
