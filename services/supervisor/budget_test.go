package supervisor_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

func tenAtOnce(f *graph.Flow, in protocol.Input) (string, error) {
	var parts []*graph.Future[string]
	for i := range 10 {
		parts = append(parts, graph.Go(f, "part", func(f *graph.Flow) (string, error) {
			return graph.Invoke(f, work, fmt.Sprint(in.Text, i), graph.Options{Tokens: 100})
		}))
	}
	done := 0
	for _, part := range parts {
		if _, err := part.Wait(f); err == nil {
			done++
		}
	}
	return fmt.Sprint(done, " done"), nil
}

func TestParallelTasksShareABudgetThatARequestCanOnlyLower(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, tenAtOnce)
	team.Limits.Tokens = 550
	r.supervise(team)
	for asked, want := range map[int]int{0: 550, 250: 250, 5000: 550} {
		turn := r.wait(r.start(client.Request{Text: "t", Limits: protocol.Limits{Tokens: asked}}))
		require.Equal(t, []any{protocol.StatusCompleted, want}, []any{turn.Status, turn.Usage.Tokens()})
		require.Contains(t, turn.Notices[0], "limit")
	}
}

func TestWhatADeadSupervisorReservedCountsAsSpent(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, tenAtOnce)
	team.Limits.Tokens = 300
	kill := r.supervise(team)
	feed := r.start(client.Request{Text: "hold"})
	for range 3 {
		<-r.held
	}
	kill()
	r.supervise(team)
	require.Equal(t, "0 done", r.wait(feed).Reply)
	require.Empty(t, r.held)
}

func TestLimitsOnTasksAndTimeEndATurnWithWhatItHas(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	for text, limits := range map[string]protocol.Limits{"a b c": {Tasks: 1}, "a hold": {Time: 2 * time.Second}} {
		turn := r.wait(r.start(client.Request{Text: text, Limits: limits}))
		require.Equal(t, []any{protocol.StatusCompleted, "<a>"}, []any{turn.Status, turn.Reply})
		require.Contains(t, turn.Notices[0], "limit")
	}
}

func TestAGraphThatIgnoresRefusalsIsStopped(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, func(f *graph.Flow, _ protocol.Input) (string, error) {
		for {
			_, _ = graph.Invoke(f, work, "a", graph.Options{})
		}
	}))
	require.Equal(t, protocol.StatusFailed, r.wait(r.start(client.Request{Text: "a", Limits: protocol.Limits{Tasks: 2}})).Status)
	require.Len(t, r.callsOf("a"), 2)
}

func TestPastTheDailyCeilingTasksGetNoTokens(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, tenAtOnce)
	team.DailyTokens = 1000
	r.supervise(team)
	require.Equal(t, "10 done", r.say("", "t").Reply)
	require.Equal(t, "0 done", r.say("", "t").Reply)
}

func TestCancelledTasksCountTowardsTheDailyCeiling(t *testing.T) {
	r := newRig(t)
	team := newTeam(t, 1, eachWord)
	team.DailyTokens = 100
	r.supervise(team)
	feed := r.start(client.Request{Text: "hold"})
	<-r.held
	require.NoError(t, r.client.Conversation(feed.ConversationID).Cancel(t.Context()))
	r.wait(feed)
	require.Equal(t, protocol.StatusFailed, r.say("", "a").Status)
}
