package agent_test

import (
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

// callLateAgent calls, with no patience, an agent that appears only after the third attempt.
func callLateAgent(t *testing.T, bus *agent.Bus, options ...agent.CallOption) error {
	t.Helper()
	retries := 0
	_, err := agent.Call(t.Context(), bus, echo, "x", append(options, agent.Patience(0), agent.OnRetry(func() error {
		if retries++; retries == 3 {
			agenttest.Serve(t, bus, echo, repeat)
		}
		return nil
	}))...)
	return err
}

func TestAnAgentThatRejoinsNATSAfterItsCallerIsWaitedFor(t *testing.T) {
	t.Parallel()
	config, stop := natsdtest.Example()
	t.Cleanup(stop)
	back := make(chan struct{})
	config.Options = append(config.Options, nats.ReconnectHandler(func(*nats.Conn) { close(back) }))
	bus, err := agent.Connect(config)
	require.NoError(t, err)
	t.Cleanup(bus.Close)
	require.Equal(t, protocol.Unavailable, protocol.CodeOf(callLateAgent(t, bus)))

	require.NoError(t, bus.Conn().ForceReconnect())
	<-back
	require.NoError(t, callLateAgent(t, bus))
}

func TestOnlyWorkOlderThanTheProcessWaitsForAnAgentThatStartsWithIt(t *testing.T) {
	t.Parallel()
	before := time.Now()
	bus := agenttest.Bus(t)
	require.Equal(t, protocol.Unavailable, protocol.CodeOf(callLateAgent(t, bus, agent.Accepted(time.Now()))))
	require.NoError(t, callLateAgent(t, bus, agent.Accepted(before)))
}
