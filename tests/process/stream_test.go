//go:build unix

package process

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestSecondMessageToAnotherGatewayIsAnsweredAfterTheFirst(t *testing.T) {
	t.Parallel()
	resume := make(chan struct{})
	d := deploy(t, pauseMidReply(resume), "gateway", "supervisor")
	first, next := d.beginReply(d.gateway(0), tent(1)), tent(2)
	next.ConversationID = first.Turn.ConversationID

	second := d.submit(d.gateway(1), next)
	require.Equal(t, protocol.StatusQueued, d.turns(d.gateway(0), next.ConversationID)[1].Status)
	close(resume)
	d.finish(d.gateway(1), second)
	d.finish(d.gateway(0), first)

	require.Equal(t, []api.Turn{first.Turn, second.Turn}, d.turns(d.gateway(0), next.ConversationID))
	history := rig.ReadPrompt(d.calls("synth")[1]).History
	require.Equal(t, []protocol.Exchange{{Message: first.Turn.Message, Reply: first.Turn.Reply}}, history)
}

func TestStreamResumesAtEveryEventOnAnotherGateway(t *testing.T) {
	t.Parallel()
	resume := make(chan struct{})
	d := deploy(t, func(p rig.Prompt, reply *llmtest.Reply) {
		pauseMidReply(resume)(p, reply)
		reply.TokenDelay = 5 * time.Millisecond
	}, "gateway")

	// The model goes on only once text has come, so at least that part is resumed live.
	s, connections := &rig.Screen{Message: blended()}, 0
	for ; !s.Done; connections++ {
		shown := s.Text
		require.NoError(t, s.Watch(d.ctx, d.gateway(connections), func() bool { return true }))
		if shown == "" && s.Text != "" {
			close(resume)
		}
	}

	requireAnswer(t, s.Message, s.Turn)
	require.Equal(t, s.Turn.Reply, s.Text)
	require.Zero(t, s.Resets)
	require.Greater(t, connections, 5)
}

func TestCancelClosesTheModelsConnectionAndKeepsTheShownText(t *testing.T) {
	t.Parallel()
	d := deploy(t, pauseMidReply(make(chan struct{})), "gateway", "supervisor")
	s := d.beginReply(d.gateway(0), tent(1))
	shown := s.Text

	require.NoError(t, d.gateway(1).Client().Do(d.ctx, "POST", "/v1/conversations/"+s.Turn.ConversationID+"/cancel", nil, nil))

	d.model.WaitClosed(d.calls("synth")[0])
	require.NoError(t, s.Watch(d.ctx, d.gateway(0), nil))
	kept := d.turns(d.gateway(1), s.Turn.ConversationID)[0]
	require.Equal(t, protocol.StatusCancelled, kept.Status)
	require.True(t, kept.CutShort)
	require.Contains(t, kept.Reply, shown)
	require.Equal(t, kept.Reply, s.Text)
	require.Zero(t, s.Resets)
}
