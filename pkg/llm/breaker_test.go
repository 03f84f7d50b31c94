package llm

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOpenBreakerLetsOneRequestTryAndClosesOnSuccess(t *testing.T) {
	var b breaker
	now := time.Now()
	refuses := func() bool { _, open := b.refuses(now); return open }
	for range breakerFailures {
		require.False(t, refuses())
		b.record(now, now, &fault{transient: true})
	}
	require.True(t, refuses())
	now = now.Add(breakerRest)
	require.False(t, refuses())
	require.True(t, refuses())
	b.record(now, now, nil)
	require.False(t, refuses())
}

func TestOneSilenceOpensTheBreakerUnlessOthersWereAnswered(t *testing.T) {
	began := time.Now()
	for _, othersAnswered := range []bool{false, true} {
		var b breaker
		if othersAnswered {
			b.hear(began.Add(time.Second))
		}
		b.record(began, began.Add(DefaultTimeout), &fault{silent: true})
		_, open := b.refuses(began.Add(DefaultTimeout))
		require.Equal(t, !othersAnswered, open)
	}
}

func TestRetryAfterIsReadInEachForm(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "0.5": time.Second / 2, "-3": 0, "soon": 0, "1e30": maxRetryAfter,
		time.Now().Add(time.Hour).UTC().Format(http.TimeFormat): maxRetryAfter,
	} {
		require.Equal(t, want, retryAfter(http.Header{"Retry-After": {value}}), value)
	}
}

func TestOldOutageDoesNotHoldBackCallsMadeTogether(t *testing.T) {
	var b breaker
	now := time.Now()
	b.record(now, now, &fault{silent: true})
	for range 2 {
		_, open := b.refuses(now.Add(time.Minute))
		require.False(t, open)
	}
}
