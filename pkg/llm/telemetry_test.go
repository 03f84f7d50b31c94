package llm_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func TestCallsAreTracedAndCountedWithoutTheirText(t *testing.T) {
	spans, reader := tracetest.NewInMemoryExporter(), sdkmetric.NewManualReader()
	otel.SetTracerProvider(sdktrace.NewTracerProvider(sdktrace.WithSyncer(spans)))
	otel.SetMeterProvider(sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader)))
	model, server := scripted(t, llm.Config{APIKey: "PRIVATE"},
		llmtest.Reply{Text: "PRIVATE", InputTokens: 7}, llmtest.Reply{Status: 400, Text: "cannot read PRIVATE text"})
	_, err := model.Chat(t.Context(), ask("PRIVATE"))
	require.NoError(t, err)
	_, err = model.Embed(t.Context(), []string{"PRIVATE"})
	require.Error(t, err)

	got := spans.GetSpans()
	require.Len(t, got, 2)
	require.Equal(t, "chat scripted", got[0].Name)
	require.Contains(t, got[0].Attributes, attribute.Int("gen_ai.usage.input_tokens", 7))
	require.Contains(t, server.Wait(nil).Header.Get("traceparent"), got[0].SpanContext.SpanID().String())
	require.Equal(t, "embeddings scripted", got[1].Name)
	require.Equal(t, codes.Error, got[1].Status.Code)
	require.NotContains(t, fmt.Sprintf("%+v", got), "PRIVATE")

	var metrics metricdata.ResourceMetrics
	require.NoError(t, reader.Collect(t.Context(), &metrics))
	var names []string
	for _, metric := range metrics.ScopeMetrics[0].Metrics {
		names = append(names, metric.Name)
	}
	require.ElementsMatch(t, []string{"gen_ai.client.operation.duration", "gen_ai.client.token.usage"}, names)
}
