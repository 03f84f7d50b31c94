package supervisor_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// gated asks about each word of the message at once, and acts on those that are approved.
func gated(to protocol.Party) body {
	return func(f *graph.Flow, in protocol.Input) (reply string, err error) {
		var parts []*graph.Future[string]
		for word := range strings.FieldsSeq(in.Text) {
			parts = append(parts, graph.Go(f, word, func(f *graph.Flow) (string, error) {
				decision, err := f.Ask(protocol.Approval{To: to, Text: word + "?", Open: word == "which"})
				if word == "which" || err != nil || !decision.Approved {
					return "(" + decision.Text + ")", err
				}
				if len(decision.Arguments) > 0 {
					word = string(decision.Arguments)
				}
				return graph.Invoke(f, work, word, graph.Options{Effect: true})
			}))
		}
		for _, part := range parts {
			text, err := part.Wait(f)
			if reply += text; err != nil {
				return reply, err
			}
		}
		return reply, nil
	}
}

func (r *rig) decide(conversationID string, d protocol.Decision) error {
	_, err := r.client.Conversation(conversationID).Decide(r.Context(), d)
	return err
}

func (r *rig) settled(conversationID string) protocol.Turn {
	feed, err := r.client.Conversation(conversationID).Follow(r.Context(), "", "")
	require.NoError(r, err)
	defer feed.Close()
	return r.wait(feed)
}

func TestThreeApprovalsOutOfOrderAcrossARestartActOnceEach(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, gated(protocol.Operator))
	kill := r.supervise(team)
	asked := r.say("", "a b c")
	id, approvals := asked.ConversationID, asked.Approvals
	require.Equal(t, protocol.StatusWaiting, asked.Status)
	require.Len(t, approvals, 3)

	approve := func(i int) protocol.Decision {
		return protocol.Decision{Approval: approvals[i].ID, Approved: true, By: protocol.Operator}
	}
	require.NoError(t, r.decide(id, approve(2)))
	require.Len(t, r.settled(id).Approvals, 2)
	kill()
	require.Equal(t, protocol.Conflict, protocol.CodeOf(r.decide(id, approve(2))))
	require.NoError(t, r.decide(id, protocol.Decision{Approval: approvals[1].ID, By: protocol.Operator, Text: "no"}))
	require.Equal(t, protocol.Conflict, protocol.CodeOf(r.decide(id, approve(1))))
	edited := approve(0)
	edited.Arguments = json.RawMessage("7")
	require.NoError(t, r.decide(id, edited))
	r.supervise(team)

	require.Equal(t, "<7>(no)<c>", r.settled(id).Reply)
	require.Equal(t, []int{1, 0, 1}, []int{len(r.callsOf("7")), len(r.callsOf("b")), len(r.callsOf("c"))})
}

func TestAUserNeitherDecidesForTheOperatorNorEdits(t *testing.T) {
	for _, to := range []protocol.Party{protocol.User, protocol.Operator} {
		t.Run(string(to), func(t *testing.T) {
			r := newRig(t)
			r.supervise(newTeam(t, 1, gated(to)))
			asked := r.say("", "a")
			decision := protocol.Decision{Approval: asked.Approvals[0].ID, Approved: true, By: protocol.User}
			if to == protocol.User {
				decision.Arguments = json.RawMessage("1")
			}
			require.ErrorIs(t, r.decide(asked.ConversationID, decision), client.ErrOperatorOnly)
		})
	}
}

func TestTheNextMessageAnswersOrWithdrawsAWaitingTurn(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, gated(protocol.User)))
	for _, tc := range []struct {
		first, second, reply string
		want                 []protocol.Status
	}{
		{"a", "Yes, please!", "<a>", []protocol.Status{protocol.StatusCompleted, protocol.StatusCompleted}},
		{"b", "no", "(no)", []protocol.Status{protocol.StatusCompleted, protocol.StatusCompleted}},
		{"c", "yes-but", "yes-but?", []protocol.Status{protocol.StatusCancelled, protocol.StatusWaiting}},
		{"which", "the blue", "(the blue)", []protocol.Status{protocol.StatusCompleted, protocol.StatusCompleted}},
	} {
		asked := r.say("", tc.first)
		require.Equal(t, tc.first+"?", asked.Reply)
		require.Equal(t, tc.reply, r.say(asked.ConversationID, tc.second).Reply)
		require.Equal(t, tc.want, statuses(r.turns(asked.ConversationID)))
		late := protocol.Decision{Approval: asked.Approvals[0].ID, Approved: true, By: protocol.User}
		require.Equal(t, protocol.Conflict, protocol.CodeOf(r.decide(asked.ConversationID, late)))
	}
	require.Empty(t, append(r.callsOf("b"), r.callsOf("c")...))
}

func TestAYesSentBeforeTheQuestionApprovesNothing(t *testing.T) {
	r := newRig(t)
	id := r.start(client.Request{Text: "a"}).ConversationID
	early := r.start(client.Request{ConversationID: id, Text: "yes"})
	r.supervise(newTeam(t, 1, gated(protocol.User)))
	require.Equal(t, "yes?", r.wait(early).Reply)
	require.Empty(t, r.callsOf("a"))
}

func TestCancelEndsAWaitingTurn(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, gated(protocol.Operator)))
	id := r.say("", "a").ConversationID
	require.NoError(t, r.client.Conversation(id).Cancel(t.Context()))
	turn := r.settled(id)
	require.Equal(t, protocol.StatusCancelled, turn.Status)
	require.Empty(t, turn.Approvals)
}

func TestCancelNeverHidesAnAction(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, func(f *graph.Flow, in protocol.Input) (string, error) {
		reply, err := graph.Invoke(f, work, "hold", graph.Options{Effect: true})
		if in.Text == "and go on" {
			return graph.Invoke(f, work, "next", graph.Options{})
		}
		return reply, err
	}))
	last, middle := r.start(client.Request{Text: "and end"}), r.start(client.Request{Text: "and go on"})
	<-r.held
	<-r.held
	for _, feed := range []*client.Feed{last, middle} {
		require.NoError(t, r.client.Conversation(feed.ConversationID).Cancel(t.Context()))
	}
	close(r.release)
	require.Equal(t, "<hold>", r.wait(last).Reply)
	turn := r.wait(middle)
	require.Equal(t, protocol.StatusCancelled, turn.Status)
	require.Contains(t, turn.Notices[0], "may have gone through")
}
