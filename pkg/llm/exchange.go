package llm

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
	"go.opentelemetry.io/otel/propagation"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	maxBodyBytes  = 64 << 20
	maxErrorBytes = 64 << 10
	// lingerTime is the wait for a finished stream's end, which lets its connection be used again.
	lingerTime = 50 * time.Millisecond
	// usageWait is the wait for the usage, which follows the end of the answer.
	usageWait = 2 * time.Second
)

// httpClient is shared by all models. The standard one keeps two idle connections to a host.
var httpClient = &http.Client{Transport: &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	DialContext:         (&net.Dialer{KeepAlive: 30 * time.Second}).DialContext,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 2048,
	IdleConnTimeout:     90 * time.Second,
	// Without pings, every stream would keep joining a dead HTTP/2 connection.
	HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
}}

// exchange is one HTTP request. It sits beneath go-openai, to send what that cannot say and to see
// what it would drop.
type exchange struct {
	model    *Model
	fields   map[string]any // are set in the request's body
	began    time.Time
	patience time.Duration
	watchdog *time.Timer
	events   events
}

// exchange runs ask under the breaker and the silence timeout. The error is a *fault, unless ctx ended.
func (m *Model) exchange(ctx context.Context, patience time.Duration, ask func(context.Context, *exchange) error) error {
	began := time.Now()
	if reason, open := m.breaker.refuses(began); open {
		return &fault{message: "it is left alone for a moment, after: " + reason}
	}
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	x := &exchange{model: m, began: began, patience: patience, watchdog: time.AfterFunc(patience, cancel)}
	defer x.watchdog.Stop()

	err := ask(watched, x)
	var f *fault
	var transport *url.Error
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return protocol.AsError(ctx.Err())
	case watched.Err() != nil:
		f = &fault{message: "it was silent for " + patience.String(), silent: true}
	case errors.As(err, &f):
		f = new(*f)
	case errors.As(err, &transport): // whose own text quotes the URL, and any secret in it
		f = &fault{message: transport.Err.Error(), transient: true}
	default:
		f = &fault{message: err.Error()}
	}
	m.breaker.record(began, time.Now(), f)
	if f == nil {
		return nil
	}
	return f
}

func (x *exchange) client() *openai.Client {
	cfg := openai.DefaultConfig(x.model.cfg.APIKey)
	cfg.BaseURL, cfg.HTTPClient = x.model.cfg.BaseURL, x
	return openai.NewClientWithConfig(cfg)
}

// Do sends go-openai's request.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	if x.fields != nil {
		var err error
		if req, err = withFields(req, x.fields); err != nil {
			return nil, err
		}
	}
	propagation.TraceContext{}.Inject(req.Context(), propagation.HeaderCarrier(req.Header))
	res, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	if res.StatusCode >= http.StatusMultipleChoices {
		defer res.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(res.Body, maxErrorBytes))
		return nil, faultOf(res.StatusCode, res.Header, body)
	}
	res.Body = http.MaxBytesReader(nil, res.Body, maxBodyBytes)
	x.events = events{source: bufio.NewReader(res.Body), whole: strings.HasPrefix(res.Header.Get("Content-Type"), "application/json")}
	return res, nil
}

func withFields(req *http.Request, fields map[string]any) (*http.Request, error) {
	var given map[string]json.RawMessage // raw, since the order of a schema's keys matters
	if err := json.NewDecoder(req.Body).Decode(&given); err != nil {
		return nil, err
	}
	for name, value := range given {
		if _, set := fields[name]; !set {
			fields[name] = value
		}
	}
	body, err := codec.Marshal(fields)
	if err != nil {
		return nil, err
	}
	changed, err := http.NewRequestWithContext(req.Context(), req.Method, req.URL.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	changed.Header = req.Header
	return changed, nil
}
