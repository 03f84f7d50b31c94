package supervisor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// recall replies with the messages of the history that it was given.
func recall(f *graph.Flow, in protocol.Input) (string, error) {
	var before []string
	for _, exchange := range in.History {
		before = append(before, exchange.Message)
	}
	_, err := graph.Invoke(f, work, in.Text, graph.Options{})
	return strings.Join(before, " "), err
}

func TestMessagesSentAtOnceRunInOrderAcrossSupervisors(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, recall)
	r.supervise(team)
	r.supervise(team)
	id := r.start(client.Request{Text: "hold"}).ConversationID
	var group errgroup.Group
	for i := range 8 {
		group.Go(func() error {
			_, err := r.client.Ask(t.Context(), client.Request{ConversationID: id, Text: fmt.Sprint("m", i)})
			return err
		})
	}
	<-r.held
	close(r.release)
	require.NoError(t, group.Wait())

	var before []string
	for _, turn := range r.turns(id) {
		require.Equal(t, strings.Join(before, " "), turn.Reply)
		require.Len(t, r.callsOf(turn.Message), 1)
		before = append(before, turn.Message)
	}
	require.Len(t, before, 9)
}

func TestConversationsDoNotCross(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, recall))
	var group errgroup.Group
	for i := range 200 {
		group.Go(func() error {
			first, err := r.client.Ask(t.Context(), client.Request{Team: "team", Text: fmt.Sprint("c", i)})
			if err != nil {
				return err
			}
			second, err := r.client.Ask(t.Context(), client.Request{ConversationID: first.ConversationID, Text: "again"})
			if err == nil && second.Reply != first.Message {
				return fmt.Errorf("%s recalled %q", first.Message, second.Reply)
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func TestHistoryStaysBounded(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, recall))
	answer := r.say("", "m0")
	for i := range 12 {
		answer = r.say(answer.ConversationID, fmt.Sprint("m", i+1))
	}
	require.Equal(t, "m2 m3 m4 m5 m6 m7 m8 m9 m10 m11", answer.Reply)
	for range 6 {
		answer = r.say(answer.ConversationID, strings.Repeat("é", 50_000))
	}
	require.Less(t, len(answer.Reply), 13<<10)
}

func TestAMessageInMidTurnMayBeRefusedOrInterrupt(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	running := r.start(client.Request{Text: "hold"})
	id := running.ConversationID
	r.read(running, "", "<hold")
	r.start(client.Request{ConversationID: id, Text: "queued"})

	_, err := r.client.Start(t.Context(), client.Request{ConversationID: id, Text: "no", WhenBusy: client.Refuse})
	require.Equal(t, protocol.Conflict, protocol.CodeOf(err))
	require.Equal(t, "<now>", r.wait(r.start(client.Request{ConversationID: id, Text: "now", WhenBusy: client.Interrupt})).Reply)

	turns := r.turns(id)
	require.Equal(t, []protocol.Status{protocol.StatusCancelled, protocol.StatusCancelled, protocol.StatusCompleted}, statuses(turns))
	require.Equal(t, []any{"<hold", true}, []any{turns[0].Reply, turns[0].CutShort})
	require.Empty(t, r.callsOf("queued"))
}

func TestAConversationQueuesOnlySoManyMessages(t *testing.T) {
	r := newRig(t)
	id := ""
	for range client.MaxQueued {
		id = r.start(client.Request{ConversationID: id, Text: "a"}).ConversationID
	}
	_, err := r.client.Start(t.Context(), client.Request{ConversationID: id, Text: "a"})
	require.Equal(t, protocol.Busy, protocol.CodeOf(err))
}

func TestAFeedResumesExactlyFromEveryEvent(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	conversation := r.client.Conversation(r.start(client.Request{Text: "a hold z"}).ConversationID)
	shown, ids := "", []string{""}
	for {
		feed, err := conversation.Follow(t.Context(), "", ids[len(ids)-1])
		require.NoError(t, err)
		event, err := feed.Next(t.Context())
		feed.Close()
		require.NoError(t, err)
		require.NotContains(t, ids, event.ID)
		if ids, shown = append(ids, event.ID), shown+event.Text; event.Turn != nil {
			break
		} else if shown == "<a><hold" {
			close(r.release)
		}
	}
	require.Equal(t, "<a><hold><z>", shown)
}
