package supervisor_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

func (r *rig) stored(stream string) uint64 {
	s, err := r.bus.JetStream().Stream(r.Context(), stream)
	require.NoError(r, err)
	return s.CachedInfo().State.Bytes
}

func (r *rig) onDisk(text string) (found bool) {
	require.NoError(r, filepath.WalkDir(r.server.Dir(), func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path) // folders, and files that have just gone, hold nothing
		found = found || bytes.Contains(data, []byte(text))
		return nil
	}))
	return found
}

func TestStorageGrowsLinearlyHoldsAPhotoOnceAndErasingFreesIt(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	other := r.say("", "bystander")
	photo := client.Image{MediaType: "image/jpeg", Data: bytes.Repeat([]byte("PIXELS"), 50_000)}
	id, sizes := "", []uint64{}
	for turn := 1; turn <= 200; turn++ {
		feed := r.start(client.Request{ConversationID: id, Text: "private", Images: []client.Image{photo}})
		r.wait(feed)
		if id = feed.ConversationID; turn%100 == 0 {
			sizes = append(sizes, r.stored("troupe-journal"))
		}
	}
	require.InDelta(t, 2, float64(sizes[1])/float64(sizes[0]), 0.1)
	require.Less(t, r.stored("OBJ_troupe-files"), uint64(len(photo.Data)+2000))
	require.True(t, r.onDisk("private") && r.onDisk("PIXELS"))

	require.NoError(t, r.client.Conversation(id).Erase(t.Context()))
	require.Less(t, r.stored("troupe-journal")+r.stored("OBJ_troupe-files"), uint64(6000))
	require.False(t, r.onDisk("private"))
	require.False(t, r.onDisk("PIXELS"))
	require.Len(t, r.turns(other.ConversationID), 1)
	_, err := r.client.Start(t.Context(), client.Request{ConversationID: id, Text: "a"})
	require.Equal(t, protocol.NotFound, protocol.CodeOf(err))
	require.Equal(t, protocol.NotFound, protocol.CodeOf(r.client.Conversation(id).Erase(t.Context())))
}

func TestErasingARunningTurnLeavesNothingBehind(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	feed := r.start(client.Request{Text: "holdprivate"})
	<-r.held
	require.NoError(t, r.client.Conversation(feed.ConversationID).Erase(t.Context()))
	close(r.release)
	_, err := feed.Wait(t.Context())
	require.Equal(t, protocol.NotFound, protocol.CodeOf(err))
	require.False(t, r.onDisk("holdprivate"))
}

func TestARefusedMessageLeavesNoPhotoBehind(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	photo := func(pixels string) client.Image {
		return client.Image{MediaType: "image/jpeg", Data: bytes.Repeat([]byte(pixels), 1000)}
	}
	first := r.start(client.Request{Text: "a", Images: []client.Image{photo("SHARED")}})
	r.wait(first)

	// Of rivals for one place, all but the winner may be refused after their photos were stored.
	const rivals = 8
	errs := make([]error, rivals)
	var senders sync.WaitGroup
	for i := range errs {
		senders.Go(func() {
			images := []client.Image{photo("SHARED"), photo("RIVAL" + strconv.Itoa(i))}
			feed, err := r.client.Start(t.Context(), client.Request{ConversationID: first.ConversationID, Text: "hold", Images: images, WhenBusy: client.Refuse})
			if errs[i] = err; err == nil {
				feed.Close()
			}
		})
	}
	senders.Wait()
	for i, err := range errs {
		require.Equal(t, err == nil, r.onDisk("RIVAL"+strconv.Itoa(i)), "%v", err)
	}
	require.True(t, r.onDisk("SHARED"))
	close(r.release)
}

func TestExpireErasesOnlyIdleConversations(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	idle, revived, running := r.say("", "a"), r.say("", "b"), r.start(client.Request{Text: "hold"})
	<-r.held
	cutoff := time.Now()
	r.say(revived.ConversationID, "c")
	erased, err := r.client.Expire(t.Context(), cutoff)
	require.NoError(t, err)
	require.Equal(t, 1, erased)
	_, err = r.client.Conversation(idle.ConversationID).Turns(t.Context())
	require.Equal(t, protocol.NotFound, protocol.CodeOf(err))
	require.Len(t, r.turns(revived.ConversationID), 2)
	close(r.release)
	require.Equal(t, "<hold>", r.wait(running).Reply)
}

func TestAResultPastTheBusLimitIsRecorded(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, func(f *graph.Flow, _ protocol.Input) (string, error) {
		return graph.Invoke(f, work, strings.Repeat("x", 1200<<10), graph.Options{})
	}))
	answer := r.say("", "a")
	require.Len(t, answer.Reply, 1200<<10+2)
	require.True(t, answer.Reply == r.turns(answer.ConversationID)[0].Reply)
	require.Zero(t, r.stored("OBJ_troupe-files"), "agents may read that bucket")
	require.NoError(t, r.client.Conversation(answer.ConversationID).Erase(t.Context()))
	require.Less(t, r.stored("OBJ_troupe-records"), uint64(2000))
}

func TestASubscriberCatchesUpAfterDowntime(t *testing.T) {
	r := newRig(t)
	r.supervise(newTeam(t, 1, eachWord))
	// until reads up to the end of a turn, and returns the kinds of its events.
	until := func(turn protocol.Turn) (kinds []protocol.EventKind) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		require.NoError(t, r.client.Subscribe(ctx, "analytics", func(_ context.Context, n client.Notification) error {
			if protocol.TurnID(n.Conversation, n.Turn) == turn.ID {
				if kinds = append(kinds, n.Kind); n.Kind == protocol.TurnEnded {
					stop()
				}
			}
			return nil
		}))
		return kinds
	}
	want := []protocol.EventKind{protocol.TurnAccepted, protocol.TurnStarted, protocol.TaskStarted, protocol.TaskEnded, protocol.TurnEnded}
	require.Equal(t, want, until(r.say("", "a").Turn))
	missed := r.say("", "b").Turn
	down := errors.New("down")
	require.ErrorIs(t, r.client.Subscribe(t.Context(), "analytics", func(context.Context, client.Notification) error { return down }), down)
	require.Equal(t, want, until(missed))
}

func TestAPastStepCanBeReadAndForkedWithoutRepeatingAnEffect(t *testing.T) {
	r := newRig(t)
	g := graph.New[state]("team", 1)
	g.Start("think")
	add := func(s *state, text string) { s.Reply += text }
	graph.Call(g, work, func(state) string { return "think" }, add).Named("think").Then("pay")
	graph.Call(g, work, func(state) string { return "pay" }, add).Named("pay").With(graph.Options{Effect: true}).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(protocol.Input) state { return state{} }, func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.Reply} })
	require.NoError(t, err)
	r.supervise(team)
	first := r.say("", "go")
	r.say(first.ConversationID, "a later turn")
	conversation := r.client.Conversation(first.ConversationID)

	inside, err := conversation.Inspect(t.Context(), first.ID, 2)
	require.NoError(t, err)
	require.JSONEq(t, `{"text":"","Reply":"<think>"}`, string(inside.State))
	require.JSONEq(t, `"pay"`, string(inside.Pending[0].Input))

	fork, err := conversation.Fork(t.Context(), first.ID, 2)
	require.NoError(t, err)
	defer fork.Close()
	waiting := r.wait(fork)
	require.Equal(t, protocol.StatusWaiting, waiting.Status)
	require.Len(t, r.callsOf("pay"), 2)
	require.NoError(t, r.decide(fork.ConversationID, protocol.Decision{Approval: waiting.Approvals[0].ID, Approved: true, By: protocol.Operator}))
	require.Equal(t, "<think><pay>", r.settled(fork.ConversationID).Reply)
	require.Equal(t, []int{2, 3}, []int{len(r.callsOf("think")), len(r.callsOf("pay"))})
}
