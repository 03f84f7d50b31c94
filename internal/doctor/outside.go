package doctor

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"net"
	"net/url"
	"time"

	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/index/qdrant"
	"github.com/troupe/troupe/internal/telemetry"
	"github.com/troupe/troupe/pkg/llm"
)

const (
	mendModel   = "Check the model's name, OPENAI_BASE_URL and OPENAI_API_KEY. For a slow local model, raise TROUPE_MODEL_TIMEOUT."
	dialTimeout = 5 * time.Second
)

func checkModels(ctx context.Context, p Patient) (findings []finding) {
	models := p.Models.Clients()
	chat := func(subject string, model *llm.Model, mend string, images ...llm.Image) {
		_, err := model.Chat(ctx, llm.Request{Messages: []llm.Message{llm.User("Answer with the one word OK.", images...)}, MaxTokens: 32})
		findings = append(findings, judge(subject, err, model.Name()+" answers", mend))
	}
	if models.Chat == nil {
		findings = append(findings, finding{off, "Model", "none is set, so answers come from rules and quotation", "Set TROUPE_MODEL to use one."})
	} else {
		chat("Model", models.Chat, mendModel)
	}
	if models.Fast != models.Chat {
		chat("Fast model", models.Fast, mendModel)
	}
	if models.Check != nil {
		findings = append(findings, examine(ctx, models.Check, p.Models.Check != ""))
	}
	if models.Vision != nil {
		var picture bytes.Buffer
		_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))) // a buffer takes any write
		chat("Vision model", models.Vision, "Set TROUPE_VISION_MODEL to a model that takes images. Until then, photos get a notice.",
			llm.Image{MediaType: "image/png", Data: picture.Bytes()})
	}
	if models.Embedding == nil {
		return append(findings, finding{off, "Embedding model", "none is set, so search goes by words alone", "Set TROUPE_EMBEDDING_MODEL to search by meaning too."})
	}
	_, err := models.Embedding.Embed(ctx, []string{"tent"})
	return append(findings, judge("Embedding model", err, models.Embedding.Name()+" answers", mendModel))
}

// examine gives a model the referee's exam. Failing it is a fault only in one that was chosen for the job.
func examine(ctx context.Context, model *llm.Model, chosen bool) finding {
	const subject, mend = "Check model", "Set TROUPE_CHECK_MODEL to a stronger model that answers within 5 s, or to off."
	failure := off
	if chosen {
		failure = bad
	}
	switch score, err := referee.Examine(ctx, model); {
	case err != nil:
		return finding{failure, subject, "it could not take its exam, so it is not used: " + err.Error(), mend}
	case !score.Passed():
		return finding{failure, subject, model.Name() + " got " + score.String() + " in its exam, so it is not used", mend}
	default:
		return finding{good, subject, model.Name() + " got " + score.String() + " in its exam", ""}
	}
}

func checkQdrant(ctx context.Context, p Patient) []finding {
	if p.QdrantURL == "" {
		return []finding{{off, "Qdrant", "QDRANT_URL is not set, so search uses the embedded index", ""}}
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	client, err := qdrant.Connect(p.QdrantURL, p.QdrantAPIKey, p.NATS.Prefix)
	if err == nil {
		defer client.Close()
		err = client.Check(ctx)
	}
	return []finding{judge("Qdrant", err, "it answers", "Check QDRANT_URL, whose gRPC port is usually 6334, and QDRANT_API_KEY.")}
}

func checkTraces(ctx context.Context, _ Patient) []finding {
	if telemetry.Endpoint() == "" {
		return []finding{{off, "Traces", "OTEL_EXPORTER_OTLP_ENDPOINT is not set, so none are exported", ""}}
	}
	const mend = "Start the collector, or correct OTEL_EXPORTER_OTLP_ENDPOINT, as in http://localhost:4318."
	endpoint, err := url.Parse(telemetry.Endpoint())
	if err != nil || endpoint.Host == "" {
		return []finding{{bad, "Traces", "the endpoint is not a URL", mend}}
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(endpoint.Hostname(), cmp.Or(endpoint.Port(), endpoint.Scheme)))
	if err == nil {
		err = conn.Close()
	}
	return []finding{judge("Traces", err, endpoint.Host+" accepts connections", mend)}
}
