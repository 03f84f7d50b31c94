//go:build unix && integration

package containers

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
)

const blended = "waterproof boots under $120, and can I return them?"

// requireWholeAnswer asks a question that needs every part of the demo shop.
func requireWholeAnswer(t *testing.T, gateway api.Client, conversationID string) api.Turn {
	t.Helper()
	turn, err := gateway.Stream(limited(t), api.Chat{Message: blended, ConversationID: conversationID}, func(api.Event) {})
	require.NoError(t, err)
	requireWhole(t, turn)
	return turn
}

func requireWhole(t *testing.T, turn api.Turn) {
	t.Helper()
	require.Equal(t, protocol.StatusCompleted, turn.Status)
	require.Empty(t, turn.Notices)
	require.NotEmpty(t, turn.Products)
	require.NotEmpty(t, turn.Citations)
}

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, patience, 100*time.Millisecond)
}

// awaitTurns waits until the conversation can be read and has that many turns, the last one ended.
func awaitTurns(t *testing.T, gateway api.Client, conversationID string, count int) []api.Turn {
	t.Helper()
	var conversation struct{ Turns []api.Turn }
	eventually(t, func(c *assert.CollectT) {
		require.NoError(c, gateway.Do(t.Context(), "GET", "/v1/conversations/"+conversationID, nil, &conversation))
		require.Len(c, conversation.Turns, count)
		require.True(c, conversation.Turns[count-1].Status.Ended())
	})
	return conversation.Turns
}
