package agent_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestSharedHeartbeatsKeepManyTasksAlivePastTheSilenceLimit(t *testing.T) {
	t.Parallel()
	const tasks, beatsPastTheLimit = 600, 6
	bus := agenttest.Bus(t)
	release := make(chan struct{})
	agenttest.Serve(t, bus, echo, func(_ context.Context, text string) (string, error) {
		<-release
		return text, nil
	})
	overheard, err := bus.Conn().SubscribeSync("_INBOX.>")
	require.NoError(t, err)
	var calls sync.WaitGroup
	failures := make(chan error, tasks)
	for range tasks {
		calls.Add(1)
		bus.Send(t.Context(), protocol.AgentMessage{To: echo.Name, Content: []byte(`"x"`)}, func(_ protocol.AgentMessage, err error) {
			failures <- err
			calls.Done()
		}, agent.OnRetry(func() error { return errors.New("it was given up for dead") }))
	}
	messages := 0
	for beats := 0; beats < tasks*beatsPastTheLimit; messages++ {
		msg, err := overheard.NextMsgWithContext(t.Context())
		require.NoError(t, err)
		beats += len(strings.Fields(msg.Header.Get("Troupe-Requests")))
	}
	close(release)
	calls.Wait()
	for range tasks {
		require.NoError(t, <-failures)
	}
	require.Less(t, messages, tasks/10)
}

// The test plays a caller that has forgotten one of two tasks.
func TestTheAnswerToASharedHeartbeatStopsOnlyTheTasksThatItNames(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	handler, _, stopped := blocked()
	agenttest.Serve(t, bus, echo, handler)
	inbox := nats.NewInbox()
	replies, err := bus.Conn().SubscribeSync(inbox + ".*")
	require.NoError(t, err)
	for _, id := range []string{"first", "second"} {
		request, err := bus.Encode(t.Context(), protocol.AgentMessage{ID: id, Task: id, Content: []byte(`"x"`)})
		require.NoError(t, err)
		require.NoError(t, bus.Conn().PublishRequest(bus.Subjects().Agent("echo"), inbox+"."+id, request))
	}
	var beat *nats.Msg
	var ids []string
	for len(ids) < 2 {
		beat, err = replies.NextMsgWithContext(t.Context())
		require.NoError(t, err)
		ids = strings.Fields(beat.Header.Get("Troupe-Requests"))
	}
	require.NoError(t, beat.Respond([]byte(ids[1])))
	require.Equal(t, ids[1], <-stopped)
	for beat.Reply == "" || beat.Header.Get("Troupe-Requests") != "" {
		beat, err = replies.NextMsgWithContext(t.Context())
		require.NoError(t, err)
	}
	require.Equal(t, inbox+"."+ids[0], beat.Subject, "the other task still beats")
	require.NoError(t, beat.Respond(nil))
	require.Equal(t, ids[0], <-stopped)
}

func TestACallerNamesTheTasksOfASharedHeartbeatThatItDoesNotAwait(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	requests, err := bus.Conn().SubscribeSync(bus.Subjects().Agent("echo"))
	require.NoError(t, err)
	callAsync(t.Context(), bus)
	msg, err := requests.NextMsgWithContext(t.Context())
	require.NoError(t, err)
	request, err := bus.Decode(t.Context(), msg.Data)
	require.NoError(t, err)
	answer, err := bus.Conn().RequestMsgWithContext(t.Context(), &nats.Msg{Subject: msg.Reply, Header: nats.Header{"Troupe-Requests": {"gone " + request.ID + " lost"}}})
	require.NoError(t, err)
	require.Equal(t, "gone lost", string(answer.Data))
}
