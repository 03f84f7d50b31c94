package agent

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestACopyTurnsDownWhatPiledUpWhileItWasFrozen(t *testing.T) {
	var p pulse
	now := time.Now()
	for _, step := range []struct {
		gap  time.Duration
		want bool
	}{{0, false}, {heartbeatEvery, false}, {silenceLimit, true}, {time.Millisecond, true}, {settleAfterPause, false}} {
		now = now.Add(step.gap)
		require.Equal(t, step.want, p.feel(now), step.gap)
	}
}
