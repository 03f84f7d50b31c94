//go:build unix

package process

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

func TestAcceptedTurnSurvivesTheDeathOfEveryProcess(t *testing.T) {
	t.Parallel()
	resume := make(chan struct{})
	d := deploy(t, pauseMidReply(resume))
	s := d.submit(d.gateway(0), tent(1))

	for _, p := range d.Processes() {
		p.Kill()
	}
	close(resume)
	// The supervisor comes last, or it might answer without an agent that is still starting.
	supervisor := d.Copies("supervisor")[0]
	require.NoError(t, rig.Start(d.ctx, slices.DeleteFunc(d.Processes(), func(p *rig.Process) bool { return p == supervisor })...))
	require.NoError(t, rig.Start(d.ctx, supervisor))

	d.finish(d.gateway(0), s)
	require.Len(t, d.turns(d.gateway(0), s.Turn.ConversationID), 1)
}

func TestAcceptedTurnSurvivesTheDeathOfServe(t *testing.T) {
	t.Parallel()
	resume := make(chan struct{})
	d := layOut(t, pauseMidReply(resume), rig.Config{})
	serve, err := d.Serve()
	require.NoError(t, err)
	require.NoError(t, rig.Start(d.ctx, serve))
	s := d.submit(serve, tent(1))

	serve.Kill()
	close(resume)
	require.NoError(t, rig.Start(d.ctx, serve))

	d.finish(serve, s)
	require.Len(t, d.turns(serve, s.Turn.ConversationID), 1)
}

// One death catches five turns, each held at another step.
func TestSupervisorKilledAtEveryStepRunsNoRecordedTaskAgain(t *testing.T) {
	t.Parallel()
	const inPlan, inVision, inPolicy, beforeReply, inReply = 0, 1, 2, 3, 4
	held, resume := make(chan struct{}, 100), make(chan struct{})
	d := deploy(t, func(p rig.Prompt, reply *llmtest.Reply) {
		if n := numberOf(p.Message); p.Agent == "vision" || (p.Agent == "plan" && n == inPlan) || (p.Agent == "synth" && n >= beforeReply) {
			if reply.Hold = resume; n == inReply {
				reply.HoldAfter = midReply
			}
			held <- struct{}{}
		}
	})
	d.replacePolicy(held, resume)
	photo, question := tent(inVision), tent(inPolicy)
	photo.Images, question.Message = []string{rig.Photo(64, 48)}, question.Message+", and how do returns work?"
	screens := []*rig.Screen{d.beginReply(d.gateway(0), tent(inReply))}
	for _, m := range []rig.Message{tent(beforeReply), photo, question, tent(inPlan)} {
		screens = append(screens, d.submit(d.gateway(0), m))
	}
	for range screens {
		d.await(held)
	}

	d.Copies("supervisor")[0].Kill()
	before, plans := d.records(), len(d.calls("plan"))
	close(resume)
	d.start("supervisor")
	for _, s := range screens {
		d.finish(d.gateway(0), s)
	}

	require.Equal(t, 1, screens[0].Resets, "the reply that had begun starts again")
	recorded := endedTasks(before)
	for _, s := range screens[:2] {
		require.Subset(t, recorded, []string{s.Turn.TurnID + " plan", s.Turn.TurnID + " search"})
	}
	all := endedTasks(d.records())
	require.Equal(t, slices.Compact(slices.Clone(all)), all, "no task has two results")
	for _, req := range d.calls("plan")[plans:] {
		i := slices.IndexFunc(screens, func(s *rig.Screen) bool { return s.Turn.Message == rig.ReadPrompt(req).Message })
		require.NotContains(t, recorded, screens[i].Turn.TurnID+" plan")
	}
}

// replacePolicy serves policy from the test, since the real one cannot be held in mid-task.
func (d *deployment) replacePolicy(held chan<- struct{}, resume <-chan struct{}) {
	require.NoError(d.t, d.Copies("policy")[0].Stop(d.ctx))
	bus, err := d.Connect()
	require.NoError(d.t, err)
	ready := make(chan struct{})
	answer := func(ctx context.Context, _ shop.Question) (shop.Answer, error) {
		held <- struct{}{}
		select {
		case <-resume:
		case <-ctx.Done():
		}
		return shop.Answer{}, nil
	}
	var serving errgroup.Group
	serving.Go(func() error {
		return agent.Serve(d.ctx, bus, shop.Policy, answer, agent.OnReady(func() { close(ready) }))
	})
	d.t.Cleanup(func() {
		defer bus.Close()
		require.NoError(d.t, serving.Wait())
	})
	d.await(ready)
}

// endedTasks returns the turn id and the agent of each recorded result, sorted.
func endedTasks(records []rig.Record) (tasks []string) {
	for _, record := range records {
		for _, event := range record.Events {
			if event.Kind == protocol.TaskEnded {
				tasks = append(tasks, protocol.TurnID(record.Conversation, event.Turn)+" "+event.Task.Agent)
			}
		}
	}
	slices.Sort(tasks)
	return tasks
}

func TestThawedSupervisorIsNeitherStoredNorHeard(t *testing.T) {
	t.Parallel()
	const stale = "stale"
	var replies atomic.Int32
	resumeFirst, resumeSecond := make(chan struct{}), make(chan struct{})
	d := deploy(t, func(p rig.Prompt, reply *llmtest.Reply) {
		if p.Agent == "synth" && replies.Add(1) == 1 {
			*reply = p.Reply(stale)
			pauseMidReply(resumeFirst)(p, reply)
		} else {
			pauseMidReply(resumeSecond)(p, reply)
		}
	})
	s, owner := d.beginReply(d.gateway(0), tent(1)), d.Copies("supervisor")[0]
	require.Contains(t, s.Text, stale)

	// The owner wakes to a whole reply, which it would store and send on if nothing stopped it.
	owner.Freeze()
	close(resumeFirst)
	d.start("supervisor")
	require.NoError(t, s.Watch(d.ctx, d.gateway(0), func() bool { return s.Resets > 0 && s.Text != "" }))
	owner.Thaw()
	require.NoError(t, owner.Stop(d.ctx)) // which waits until it has dealt with all it held
	close(resumeSecond)
	d.finish(d.gateway(0), s)

	require.Equal(t, 1, s.Resets)
	require.NotContains(t, s.Text, stale)
	records := slices.DeleteFunc(d.records(), func(r rig.Record) bool { return r.Input })
	require.True(t, slices.IsSortedFunc(records, func(a, b rig.Record) int { return a.Epoch - b.Epoch }), "an old epoch wrote after a new one")
	ends := slices.DeleteFunc(records, func(r rig.Record) bool { return !r.Status.Ended() })
	require.Len(t, ends, 1)
	require.Equal(t, s.Text, ends[0].Last().Result.Reply)
}

func TestThreeCopiesShareThreeHundredTasksAndOutliveOne(t *testing.T) {
	t.Parallel()
	const tasks = 300
	writing, resume := make(chan struct{}, 10*tasks), make(chan struct{})
	d := deploy(t, holdReplies(writing, resume))
	// The model tells the copies apart by their keys.
	victim := d.start("synth", "OPENAI_API_KEY=victim")
	d.start("synth", "OPENAI_API_KEY=third")
	var screens []*rig.Screen
	for n := range tasks {
		screens = append(screens, d.submit(d.gateway(0), tent(n)))
		d.await(writing)
	}

	victim.Kill()
	close(resume)
	for _, s := range screens {
		d.finish(d.gateway(0), s)
	}

	shares := map[string]int{}
	for _, req := range d.calls("synth") {
		shares[req.Header.Get("Authorization")]++
	}
	require.Len(t, shares, 3)
	for key, share := range shares {
		require.Greater(t, share, tasks/6, key)
	}
	require.GreaterOrEqual(t, len(d.calls("synth")), tasks+shares["Bearer victim"])
}

func TestRollingRestartFailsNoTurn(t *testing.T) {
	t.Parallel()
	const shoppers = 4
	d := deploy(t, func(_ rig.Prompt, reply *llmtest.Reply) { reply.Delay = 30 * time.Millisecond }, "gateway")
	gateways := d.Copies("gateway")

	// A shopper whose gateway has gone tries the other, as a load balancer would.
	var mu sync.Mutex
	var screens []*rig.Screen
	var restarted atomic.Bool
	var crowd sync.WaitGroup
	for range shoppers {
		crowd.Go(func() {
			for !restarted.Load() && d.ctx.Err() == nil {
				mu.Lock()
				n := len(screens)
				s := &rig.Screen{Message: tent(n)}
				s.Message.Key, screens = s.Message.Message, append(screens, s)
				mu.Unlock()
				if s.Watch(d.ctx, gateways[0], nil) != nil {
					_ = s.Watch(d.ctx, gateways[1], nil) // a failure shows as a turn with no answer
				}
			}
		})
	}
	for _, role := range rig.Roles() {
		if role != "gateway" {
			d.start(role)
		}
		require.NoError(t, d.Copies(role)[0].Stop(d.ctx))
	}
	restarted.Store(true)
	crowd.Wait()

	require.Greater(t, len(screens), shoppers)
	for _, s := range screens {
		requireAnswer(t, s.Message, s.Turn)
		require.Empty(t, s.Turn.Notices)
		require.Equal(t, s.Turn.Reply, s.Text)
		require.Zero(t, s.Resets)
	}
	require.Len(t, d.calls("synth"), len(screens), "no work was done twice")
}
