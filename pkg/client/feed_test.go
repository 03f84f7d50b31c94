package client_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
)

// The test plays the supervisors.
func TestAFeedDropsRepeatsAndReplacedEpochsAndAsksForWhatItMissed(t *testing.T) {
	bus := agenttest.Bus(t)
	c, err := client.Open(t.Context(), bus, protocol.TeamInfo{Name: "team"})
	require.NoError(t, err)
	defer c.Close()
	feed, err := c.Start(t.Context(), client.Request{Team: "team", Text: "hello"})
	require.NoError(t, err)
	defer feed.Close()
	replays, err := bus.Conn().SubscribeSync(bus.Subjects().Replay(feed.Turn().ID))
	require.NoError(t, err)

	publish := func(epoch int, updates ...protocol.Update) {
		about := protocol.AgentMessage{Turn: feed.Turn().ID, Epoch: epoch}
		require.NoError(t, bus.Publish(t.Context(), bus.Subjects().Live(protocol.Correlate(feed.ConversationID)), about, updates))
	}
	text := func(index int, text string) protocol.Update {
		return protocol.Update{Kind: protocol.UpdateText, Index: index, Text: text}
	}
	publish(1, text(1, "old "))
	publish(2, text(1, "a"))
	publish(1, text(2, "zombie"))
	publish(2, text(3, "c"))
	publish(2, text(1, "a"), text(2, "b"), text(3, "c"))
	publish(2, protocol.Update{Kind: protocol.UpdateSettled, Result: &protocol.Result{Status: protocol.StatusCompleted, Reply: "abcd"}})

	for _, want := range []string{"text old ", "reset ", "text a", "text b", "text c", "text d", "settled "} {
		event, err := feed.Next(t.Context())
		require.NoError(t, err)
		require.Equal(t, want, string(event.Kind)+" "+event.Text)
	}
	_, err = replays.NextMsgWithContext(t.Context())
	require.NoError(t, err)
}
