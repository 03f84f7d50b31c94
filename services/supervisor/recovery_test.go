package supervisor_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

func TestATurnAcceptedWithNoSupervisorIsFinishedLater(t *testing.T) {
	r := newRig(t)
	feed := r.start(client.Request{Text: "a b"})
	require.Equal(t, []protocol.Status{protocol.StatusQueued}, statuses(r.turns(feed.ConversationID)))
	r.supervise(newTeam(t, 1, eachWord))
	turn := r.wait(feed)
	require.Equal(t, []any{protocol.StatusCompleted, "<a><b>", 200}, []any{turn.Status, turn.Reply, turn.Usage.Tokens()})
}

func TestATurnThatOutlivedAnOutageWaitsForAnOptionalAgentThatIsBackLast(t *testing.T) {
	r := newRig(t)
	late := agent.Define[string, string]("late")
	feed := r.start(client.Request{Text: "a"})
	r.supervise(newTeam(t, 1, func(f *graph.Flow, in protocol.Input) (string, error) {
		return graph.Invoke(f, late, in.Text, graph.Options{Optional: true})
	}))
	<-time.After(3 * time.Second) // the agent's lateness is the subject
	agenttest.Serve(t, r.bus, late, r.work)
	require.Equal(t, "<a>", r.wait(feed).Reply)
}

func TestATakeoverRepeatsOnlyTheUnrecordedTaskAndResetsTheText(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, eachWord)
	kill := r.supervise(team)
	feed := r.start(client.Request{Text: "a hold z"})
	shown, _ := r.read(feed, "", "<a><hold")
	kill()
	r.supervise(team)
	<-r.held
	<-r.held
	close(r.release)

	shown, resets := r.read(feed, shown, "")
	require.Equal(t, "<a><hold><z>", shown)
	require.Positive(t, resets)
	require.Len(t, r.callsOf("a"), 1)
	attempts := r.callsOf("hold")
	require.Equal(t, []string{attempts[0], attempts[0]}, attempts)
}

func TestATaskThatLastsFiveHoldPeriodsStartsOnce(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, eachWord)
	r.supervise(team)
	r.supervise(team)
	time.AfterFunc(15*time.Second, func() { close(r.release) }) // the task's length is the subject
	require.Equal(t, "<hold>", r.say("", "hold").Reply)
	require.Len(t, r.callsOf("hold"), 1)
}

func TestAResumedTurnKeepsItsVersionWhileAnySupervisorHasIt(t *testing.T) {
	r := newRig(t)
	old := newTeam(t, 1, eachWord)
	renewed := newTeam(t, 2, func(*graph.Flow, protocol.Input) (string, error) { return "version 2", nil })
	kill := r.supervise(old)
	feed := r.start(client.Request{Text: "a hold"})
	<-r.held
	r.supervise(renewed)
	r.supervise(old, renewed)
	kill()
	<-r.held
	close(r.release)
	require.Equal(t, "<a><hold>", r.wait(feed).Reply)
	require.Equal(t, "version 2", r.say(feed.ConversationID, "next").Reply)
}

func TestATurnWhoseVersionIsGoneSaysSo(t *testing.T) {
	r := newRig(t)
	kill := r.supervise(newTeam(t, 1, eachWord))
	feed := r.start(client.Request{Text: "hold"})
	<-r.held
	kill()
	r.supervise(newTeam(t, 2, eachWord))
	turn := r.wait(feed)
	require.Equal(t, protocol.StatusFailed, turn.Status)
	require.Contains(t, turn.Notices[0], "team was changed")
}

func TestATurnThatKeepsKillingItsSupervisorFailsAndBlocksNothing(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, eachWord)
	poison := r.start(client.Request{Text: "hold"})
	next := r.start(client.Request{ConversationID: poison.ConversationID, Text: "a"})
	for range 5 {
		kill := r.supervise(team)
		<-r.held
		kill()
	}
	r.supervise(team)
	require.Equal(t, protocol.StatusFailed, r.wait(poison).Status)
	require.Equal(t, "<a>", r.wait(next).Reply)
	require.Len(t, r.callsOf("hold"), 5)
}

func TestAFailureShowsNoErrorText(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, func(f *graph.Flow, in protocol.Input) (string, error) {
		if in.Text == "panic" {
			panic("secret detail")
		}
		return eachWord(f, in)
	}))
	for text, want := range map[string]protocol.Status{"fail": protocol.StatusFailed, "panic": protocol.StatusFailed, "a fail": protocol.StatusCompleted} {
		feed := r.start(client.Request{Text: text})
		shown, _ := r.read(feed, "", "")
		turn := feed.Turn()
		require.Equal(t, want, turn.Status, text)
		require.Equal(t, turn.Reply, shown, "what a failed task streamed is taken back")
		require.Len(t, turn.Notices, 1)
		require.NotContains(t, turn.Reply+turn.Notices[0], "secret")
	}
}

func TestASupervisorThatWasReplacedUnawaresRetriesNoTask(t *testing.T) {
	r := newRig(t)
	flaky, attempts := agent.Define[string, string]("flaky"), make(chan int, 8)
	agenttest.Serve(t, r.bus, flaky, func(context.Context, string) (string, error) {
		attempts <- 1
		<-r.release
		return "", protocol.Errorf(protocol.Unavailable, "try again")
	})
	r.supervise(newTeam(t, 1, func(f *graph.Flow, _ protocol.Input) (string, error) {
		return graph.Invoke(f, flaky, "", graph.Options{Tokens: 10})
	}))
	feed := r.start(client.Request{Text: "a"})
	<-attempts

	// The test plays the supervisor that takes over and ends the turn.
	j, err := journal.Open(t.Context(), r.bus)
	require.NoError(t, err)
	head, err := j.LastLog(t.Context(), protocol.Correlate(feed.ConversationID))
	require.NoError(t, err)
	ended := protocol.Event{Kind: protocol.TurnEnded, Turn: 1, Result: &protocol.Result{Status: protocol.StatusCompleted}}
	_, err = j.AppendLog(t.Context(), head.Conversation, head.Epoch+1,
		protocol.Record{Prev: head.Seq, Turn: 1, Status: protocol.StatusCompleted, Run: head.Run, Events: []protocol.Event{ended}})
	require.NoError(t, err)
	time.AfterFunc(time.Second, func() { close(r.release) }) // only a task this old can have been taken over

	r.wait(feed)
	require.Empty(t, attempts)
}
