package client

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
)

func TestQuietFeedsShareTheirPollsAndThoseThatCloseLeaveNoDebt(t *testing.T) {
	c, err := Open(t.Context(), agenttest.Bus(t))
	require.NoError(t, err)
	defer c.Close()
	quiet := func() *Feed {
		f, err := c.Conversation("id").listen()
		require.NoError(t, err)
		f.heard = time.Now().Add(-quietFor)
		return f
	}
	crowd, polls := make([]*Feed, 20*pollsPerSecond), 0
	for i := range crowd {
		crowd[i] = quiet()
	}
	for _, f := range crowd {
		if f.pollIsDue() {
			polls++
		}
	}
	require.InDelta(t, pollsPerSecond, polls, 0.75*pollsPerSecond)
	for _, f := range crowd {
		f.Close()
		f.Close()
	}
	require.Zero(t, c.feeds.Load())
	last := quiet()
	defer last.Close()
	require.True(t, last.pollIsDue())
}
