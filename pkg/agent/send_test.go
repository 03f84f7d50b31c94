package agent_test

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestSendDoesNotWaitWhileALargeRequestIsStored(t *testing.T) {
	t.Parallel()
	// The test takes JetStream's place, and never answers.
	plain, err := server.NewServer(&server.Options{DontListen: true, NoSigs: true})
	require.NoError(t, err)
	plain.Start()
	defer plain.Shutdown()
	bus, err := agent.Connect(agent.Config{Options: []nats.Option{nats.InProcessServer(plain)}})
	require.NoError(t, err)
	defer bus.Close()
	store, err := bus.Conn().SubscribeSync("$JS.API.>")
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	ended := make(chan error, 1)
	large := []byte(strconv.Quote(strings.Repeat("x", 1<<20)))
	bus.Send(ctx, protocol.AgentMessage{To: echo.Name, Content: large}, func(_ protocol.AgentMessage, err error) { ended <- err })
	_, err = store.NextMsgWithContext(t.Context())
	cancel()
	require.NoError(t, err)
	require.Equal(t, protocol.Cancelled, protocol.CodeOf(<-ended))
}

func TestACallWhoseContextHasEndedReachesNoAgent(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	requests, err := bus.Conn().SubscribeSync(bus.Subjects().Agent(echo.Name))
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = agent.Call(ctx, bus, echo, "x")
	require.Equal(t, protocol.Cancelled, protocol.CodeOf(err))

	require.NoError(t, bus.Conn().Publish(requests.Subject, []byte("first")))
	msg, err := requests.NextMsgWithContext(t.Context())
	require.NoError(t, err)
	require.Equal(t, "first", string(msg.Data))
}

func TestAPanicInACallbackFailsItsTaskAndSparesTheProcess(t *testing.T) {
	t.Parallel()
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, echo, func(ctx context.Context, text string) (string, error) {
		if agent.Stream(ctx, text); text == "retry" {
			return "", protocol.Errorf(protocol.Unavailable, "try again")
		}
		return text, nil
	})
	for text, option := range map[string]agent.CallOption{
		"text":  agent.OnText(func(string) { panic("boom") }),
		"retry": agent.OnRetry(func() error { panic("boom") }),
	} {
		_, err := agent.Call(t.Context(), bus, echo, text, option)
		require.Equal(t, protocol.Internal, protocol.CodeOf(err), text)
		require.ErrorContains(t, err, "boom", text)
	}
}
