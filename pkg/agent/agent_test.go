package agent_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

var echo = agent.Define[string, string]("echo")

func repeat(_ context.Context, text string) (string, error) { return text, nil }

// blocked returns a handler that reports each task's id and holds it until its context ends.
func blocked() (handler func(context.Context, string) (string, error), started, stopped chan string) {
	started, stopped = make(chan string, 8), make(chan string, 8)
	return func(ctx context.Context, _ string) (string, error) {
		started <- agent.TaskID(ctx)
		<-ctx.Done()
		stopped <- agent.TaskID(ctx)
		return "", ctx.Err()
	}, started, stopped
}

func callAsync(ctx context.Context, bus *agent.Bus) <-chan error {
	result := make(chan error, 1)
	go func() {
		_, err := agent.Call(ctx, bus, echo, "x")
		result <- err
	}()
	return result
}

func TestStreamedTextAndUsageArriveWithTheReply(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, func(ctx context.Context, text string) (string, error) {
		for _, word := range strings.SplitAfter(text, " ") {
			agent.Stream(ctx, word)
		}
		protocol.MeterFrom(ctx).Spend(protocol.Usage{InputTokens: protocol.MeterFrom(ctx).Left().Tokens})
		return text, nil
	})
	var pieces []string
	ctx, meter := protocol.WithMeter(t.Context(), &protocol.Allowance{Tokens: 7})
	reply, err := agent.Call(ctx, bus, echo, "one two three", agent.OnText(func(s string) { pieces = append(pieces, s) }))
	require.NoError(t, err)
	require.Equal(t, "one two three", reply)
	require.Equal(t, []string{"one ", "two ", "three"}, pieces)
	require.Zero(t, meter.Left().Tokens)
}

func TestOnlyRetryableErrorsAreRetriedAndNotForEver(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	var calls atomic.Int32
	agenttest.Serve(t, bus, echo, func(_ context.Context, kind string) (string, error) {
		calls.Add(1)
		switch kind {
		case "panic":
			panic("boom")
		case "plain":
			return "", errors.New("plain")
		}
		return "", protocol.Errorf(protocol.Code(kind), "coded")
	})
	for kind, want := range map[string][]any{
		"panic": {protocol.Internal, 1}, "plain": {protocol.Internal, 1}, "invalid": {protocol.Invalid, 1}, "unavailable": {protocol.Unavailable, 3},
	} {
		_, err := agent.Call(t.Context(), bus, echo, kind)
		require.Equal(t, want, []any{protocol.CodeOf(err), int(calls.Swap(0))}, kind)
	}
	_, err := agent.Call(t.Context(), bus, agent.Define[int, string]("echo"), 1)
	require.Equal(t, protocol.Invalid, protocol.CodeOf(err), "a request of the wrong type")
}

func TestAFullCopyMakesTasksWait(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	var working, most atomic.Int32
	full := make(chan struct{})
	agenttest.Serve(t, bus, echo, func(_ context.Context, text string) (string, error) {
		n := working.Add(1)
		defer working.Add(-1)
		if n > most.Load() && most.Swap(n) < 2 && n == 2 {
			close(full)
		}
		<-full
		return text, nil
	}, agent.Concurrency(2))
	var group errgroup.Group
	for range 30 {
		group.Go(func() error { return <-callAsync(t.Context(), bus) })
	}
	require.NoError(t, group.Wait())
	require.LessOrEqual(t, most.Load(), int32(2))
}

func TestCancellationAndDeadlinesReachTheHandler(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	handler, started, stopped := blocked()
	agenttest.Serve(t, bus, echo, handler)
	ctx, cancel := context.WithCancel(t.Context())
	result := callAsync(ctx, bus)
	id := <-started
	cancel()
	require.Equal(t, id, <-stopped)
	require.Equal(t, protocol.Cancelled, protocol.CodeOf(<-result))

	ctx, cancel = context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	require.Equal(t, protocol.Timeout, protocol.CodeOf(<-callAsync(ctx, bus)))
}

func TestTasksStopWhenTheirCallerDies(t *testing.T) {
	t.Parallel()
	server := agenttest.NewServer(t)
	handler, started, stopped := blocked()
	agenttest.Serve(t, server.Connect(), echo, handler)
	caller := server.Connect()
	callAsync(t.Context(), caller)
	callAsync(t.Context(), caller)
	ids := []string{<-started, <-started}
	other := callAsync(t.Context(), server.Connect())
	<-started
	caller.Close()
	require.ElementsMatch(t, ids, []string{<-stopped, <-stopped})
	require.Empty(t, other, "another caller's task goes on")
}

func TestAnotherCopyGetsADeadCopysTaskUnderTheSameID(t *testing.T) {
	t.Parallel()
	server := agenttest.NewServer(t)
	handler, started, _ := blocked()
	doomed, bus := server.Connect(), server.Connect()
	agenttest.Serve(t, doomed, echo, handler)
	result := callAsync(t.Context(), bus)
	first := <-started
	agenttest.Serve(t, bus, echo, func(ctx context.Context, _ string) (string, error) {
		started <- agent.TaskID(ctx)
		return "", nil
	})
	doomed.Close()
	require.NoError(t, <-result)
	require.Equal(t, first, <-started)
}

func TestACopyThatIsOnlyUnresponsiveIsTriedAgain(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	var unread []*nats.Subscription
	for _, subject := range []string{bus.Subjects().Agent("echo"), "$SRV.PING.troupe-echo"} {
		sub, err := bus.Conn().SubscribeSync(subject)
		require.NoError(t, err)
		unread = append(unread, sub)
	}
	reply, err := agent.Call(t.Context(), bus, echo, "x", agent.OnRetry(func() error {
		agenttest.Serve(t, bus, echo, repeat)
		return unread[0].Unsubscribe()
	}))
	require.NoError(t, err)
	require.Equal(t, "x", reply)
}

func TestAnAbsentAgentIsUnavailableAndALateOneIsFound(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	_, err := agent.Call(t.Context(), bus, echo, "x", agent.Patience(10*time.Millisecond))
	require.Equal(t, protocol.Unavailable, protocol.CodeOf(err))

	served := false
	reply, err := agent.Call(t.Context(), bus, echo, "x", agent.Patience(time.Minute), agent.OnRetry(func() error {
		if !served {
			served = true
			agenttest.Serve(t, bus, echo, repeat)
		}
		return nil
	}))
	require.NoError(t, err)
	require.Equal(t, "x", reply)
}

func TestADrainingCopyFinishesItsTasks(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	started, release := make(chan struct{}), make(chan struct{})
	stop := agenttest.Serve(t, bus, echo, func(ctx context.Context, text string) (string, error) {
		close(started)
		<-release
		return text, ctx.Err()
	})
	result := callAsync(t.Context(), bus)
	<-started
	go stop()
	require.Eventually(t, func() bool {
		copies, err := bus.Copies(t.Context(), 50*time.Millisecond)
		return err == nil && len(copies) == 0
	}, time.Minute, time.Millisecond)
	close(release)
	require.NoError(t, <-result)
}

func TestValuesPastTheBusLimitGoByReference(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, repeat)
	large := strings.Repeat("x", 2<<20)
	reply, err := agent.Call(t.Context(), bus, echo, large)
	require.NoError(t, err)
	require.Len(t, reply, len(large))
}

func TestCopiesReportTheirLoad(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, repeat, agent.Concurrency(5))
	require.NoError(t, <-callAsync(t.Context(), bus))
	copies, err := bus.Copies(t.Context(), time.Second)
	require.NoError(t, err)
	require.Len(t, copies, 1)
	require.Equal(t, []any{"echo", 5, int64(1)}, []any{copies[0].Agent, copies[0].Capacity, copies[0].Tasks})
}

func TestANameCannotWidenASubject(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	for _, name := range []string{"", "a.b", "*", ">", "a b"} {
		require.Equal(t, protocol.Invalid, protocol.CodeOf(agent.Serve(t.Context(), bus, agent.Define[string, string](name), repeat)))
		_, err := agent.Call(t.Context(), bus, agent.Define[string, string](name), "x")
		require.Equal(t, protocol.Invalid, protocol.CodeOf(err))
	}
}

func TestABadAddressDoesNotRevealItsPassword(t *testing.T) {
	_, err := agent.Connect(agent.Config{URL: "nats://me:hunter%zz@127.0.0.1:1"})
	require.ErrorContains(t, err, "not a URL")
	require.NotContains(t, err.Error(), "hunter")
}

// The test plays a caller whose requests were held up on their way.
func TestAHeldUpTaskBeginsOnlyIfItsCallerStillWantsIt(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, repeat)
	for answer, want := range map[string]string{"wanted": `"x"`, "": ""} {
		replies, err := bus.Conn().SubscribeSync(nats.NewInbox())
		require.NoError(t, err)
		request, err := bus.Encode(t.Context(), protocol.AgentMessage{Sent: time.Now().Add(-time.Minute), Content: []byte(`"x"`)})
		require.NoError(t, err)
		require.NoError(t, bus.Conn().PublishRequest(bus.Subjects().Agent("echo"), replies.Subject, request))
		var response protocol.AgentMessage
		for response.Type != protocol.Response {
			msg, err := replies.NextMsgWithContext(t.Context())
			require.NoError(t, err)
			if msg.Header.Get("Troupe-Confirm") != "" {
				require.NoError(t, msg.Respond([]byte(answer)))
			}
			response, err = bus.Decode(t.Context(), msg.Data)
			require.NoError(t, err)
		}
		require.Equal(t, want, string(response.Content))
	}
}

func TestALongTaskIsConfirmedByItsWaitingCaller(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, func(ctx context.Context, text string) (string, error) {
		<-time.After(1100 * time.Millisecond) // the task's age is the subject
		return text, protocol.MeterFrom(ctx).Confirm(ctx)
	})
	_, err := agent.Call(t.Context(), bus, echo, "x", agent.OnRetry(func() error { return errors.New("it was not confirmed") }))
	require.NoError(t, err)
}
