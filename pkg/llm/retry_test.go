package llm_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestRetryWaitsAsLongAsItIsTold(t *testing.T) {
	t.Parallel()
	eachAPI(t, func(t *testing.T, api llm.API) {
		const wait = 300 * time.Millisecond
		model, _ := scripted(t, llm.Config{API: api}, llmtest.Reply{Status: 429, RetryAfter: wait}, llmtest.Text("hi"))
		began := time.Now()
		_, shown, err := streamed(t.Context(), model)
		require.NoError(t, err)
		require.Equal(t, "hi", shown)
		require.GreaterOrEqual(t, time.Since(began), wait)
	})
}

func TestLongRetryAfterFailsAtOnceAndHoldsLaterCalls(t *testing.T) {
	model, server := scripted(t, llm.Config{}, llmtest.Reply{Status: 429, RetryAfter: time.Minute})
	for range 3 {
		_, err := model.Chat(t.Context(), ask("hello"))
		require.ErrorContains(t, err, "429")
	}
	require.Len(t, server.Requests(), 1)
}

func TestCutStreamIsRetriedOnlyIfNoTextWentOut(t *testing.T) {
	t.Parallel()
	eachAPI(t, func(t *testing.T, api llm.API) {
		cut := llmtest.Reply{Text: "half an ", Cut: true}
		fallback, spare := scripted(t, llm.Config{}, llmtest.Text("spare"))
		model, server := scripted(t, llm.Config{API: api, Fallback: fallback}, cut, cut, llmtest.Text("whole"))
		res, shown, err := streamed(t.Context(), model)
		requireCode(t, protocol.ModelFailed, err)
		require.Equal(t, "half an ", shown)
		require.Positive(t, res.Usage.OutputTokens, "what was written is paid for")
		require.Len(t, server.Requests(), 1)

		res, err = model.Chat(t.Context(), ask("hello"))
		require.NoError(t, err)
		require.Equal(t, "whole", res.Text)
		require.Empty(t, spare.Requests())
	})
}

func TestFallbackAnswersWhenTheModelFails(t *testing.T) {
	t.Parallel()
	spare := llmtest.Start(t, llmtest.Sequence(llmtest.Text("spare")))
	model, server := scripted(t, llm.Config{Fallback: llm.New(llm.Config{BaseURL: spare.URL, Model: "second"})}, llmtest.Fail(503))
	ctx, meter := protocol.WithMeter(t.Context(), nil)
	res, shown, err := streamed(ctx, model)
	require.NoError(t, err)
	require.Equal(t, "spare", shown)
	require.Equal(t, "second", res.Model)
	_, notes := meter.Report()
	require.Equal(t, "second", notes[protocol.NoteModel])
	require.Len(t, server.Requests(), 3)
}

func TestSilenceEndsTheCall(t *testing.T) {
	t.Parallel()
	eachAPI(t, func(t *testing.T, api llm.API) {
		for _, tokens := range []int{0, 2} {
			reply := llmtest.Reply{Text: "one two three", Hold: make(chan struct{}), HoldAfter: tokens}
			model, server := scripted(t, llm.Config{API: api, Timeout: 100 * time.Millisecond}, reply)
			_, err := model.Chat(t.Context(), ask("hello"))
			requireCode(t, protocol.ModelFailed, err)
			require.ErrorContains(t, err, "silent")
			require.LessOrEqual(t, len(server.Requests()), 1)
		}
	})
}

func TestEmptyEventsAreStillSilence(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for range time.Tick(time.Millisecond) {
			fmt.Fprintf(w, ": waiting\n\n%s\n\n", content(""))
			if http.NewResponseController(w).Flush() != nil {
				return
			}
		}
	}))
	defer server.Close()
	_, err := llm.New(llm.Config{BaseURL: server.URL, Model: "m", Timeout: 100 * time.Millisecond}).Chat(t.Context(), ask("hello"))
	require.ErrorContains(t, err, "silent")
}

func TestSlowSteadyAnswerOutlastsTheTimeout(t *testing.T) {
	t.Parallel()
	reply := llmtest.Reply{Text: strings.Repeat("word ", 50), TokenDelay: 50 * time.Millisecond}
	model, _ := scripted(t, llm.Config{Timeout: 2 * time.Second}, reply)
	res, err := model.Chat(t.Context(), ask("hello"))
	require.NoError(t, err)
	require.Equal(t, reply.Text, res.Text)
}

func TestRequestMayBeMorePatient(t *testing.T) {
	model, _ := scripted(t, llm.Config{Timeout: time.Millisecond}, llmtest.Reply{Text: "hi", Delay: 30 * time.Millisecond})
	req := ask("hello")
	req.Timeout = time.Minute
	_, err := model.Chat(t.Context(), req)
	require.NoError(t, err)
}

func TestCancellingClosesTheConnection(t *testing.T) {
	eachAPI(t, func(t *testing.T, api llm.API) {
		model, server := scripted(t, llm.Config{API: api}, llmtest.Reply{Text: "one two", Hold: make(chan struct{}), HoldAfter: 1})
		ctx, cancel := context.WithCancel(t.Context())
		req := ask("hello")
		req.OnText = func(string) { cancel() }
		_, err := model.Chat(ctx, req)
		requireCode(t, protocol.Cancelled, err)
		server.WaitClosed(server.Wait(nil))
	})
}

func TestServerThatIsDownIsNotHammered(t *testing.T) {
	t.Parallel()
	model, server := scripted(t, llm.Config{}, llmtest.Fail(500))
	for range 200 {
		_, err := model.Chat(t.Context(), ask("hello"))
		require.ErrorContains(t, err, "HTTP 500")
	}
	require.Less(t, len(server.Requests()), 20)
}

func TestKeyIsInNoError(t *testing.T) {
	t.Parallel()
	const key = "sk-0123456789"
	for _, reply := range []llmtest.Reply{
		{Status: 401, Text: "Incorrect API key: sk-0123***89"},
		{Status: 400, Text: strings.Repeat("x", 380) + key},
	} {
		model, _ := scripted(t, llm.Config{APIKey: key}, reply)
		_, chatErr := model.Chat(t.Context(), ask("hello"))
		_, embedErr := model.Embed(t.Context(), []string{"hello"})
		require.NotContains(t, fmt.Sprintf("%+v %+v %+v", chatErr, embedErr, model), "sk-01")
	}
	dropping := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dropping.Close()
	_, err := llm.New(llm.Config{BaseURL: dropping.URL + "/sk-01/v1", Model: "m"}).Chat(t.Context(), ask("hello"))
	requireCode(t, protocol.ModelFailed, err)
	require.NotContains(t, err.Error(), "sk-01")
}

func TestThousandStreamsRunAtOnceAndKeepTheirConnections(t *testing.T) {
	const streams = 1000
	var all sync.WaitGroup
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(llmtest.Script(func(req llmtest.Request) llmtest.Reply {
		all.Done()
		all.Wait()
		return llmtest.Text(req.Last().Text)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	model := llm.New(llm.Config{BaseURL: server.URL, Model: "m", Timeout: time.Minute})
	for range 2 {
		all.Add(streams)
		var group errgroup.Group
		for i := range streams {
			group.Go(func() error {
				res, err := model.Chat(t.Context(), ask(fmt.Sprint("stream ", i)))
				if err == nil && res.Text != fmt.Sprint("stream ", i) {
					return fmt.Errorf("stream %d got %q", i, res.Text)
				}
				return err
			})
		}
		require.NoError(t, group.Wait())
	}
	require.Less(t, int(connections.Load()), 2*streams-100)
}

func BenchmarkChat(b *testing.B) {
	server := httptest.NewServer(llmtest.Sequence(llmtest.Text(strings.Repeat("word ", 50))))
	defer server.Close()
	model := llm.New(llm.Config{BaseURL: server.URL, Model: "m"})
	req := ask(strings.Repeat("A sentence of the prompt. ", 80))
	for b.Loop() {
		_, err := model.Chat(b.Context(), req)
		require.NoError(b, err)
	}
}
