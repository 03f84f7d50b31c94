//go:build unix

package main

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/protocol"
)

var conversation = protocol.Correlate("secret")

func second(n int) time.Time { return time.Unix(int64(n), 0) }

// add appends a record of one event to its chain. Record n is stored at second n.
func (e *evidence) add(event protocol.Event) {
	seq := len(e.records) + 1
	record := rig.Record{Input: event.Message != nil, Stored: second(seq),
		Seq: uint64(seq), Conversation: conversation, Turn: event.Turn, Events: []protocol.Event{event}}
	for _, earlier := range e.records {
		if earlier.Input == record.Input {
			record.Prev = earlier.Seq
		}
	}
	e.records = append(e.records, record)
}

// sound is two turns that went well. Each has four records: accepted, started, synth's result, ended.
func sound() *evidence {
	e := &evidence{conversations: [][]*turn{nil}}
	var history []protocol.Exchange
	for i, message := range []string{"first", "second"} {
		n, reply := i+1, rig.Greeting(message)
		t := &turn{trace: message, Message: rig.Message{Chat: api.Chat{Message: message}}, Text: reply, Done: true}
		t.Turn = api.Turn{TurnID: protocol.TurnID(conversation, n), Message: message, Reply: reply}
		e.conversations[0] = append(e.conversations[0], t)
		e.add(protocol.Event{Kind: protocol.TurnAccepted, Turn: n, Message: &protocol.Message{Text: message}})
		e.add(protocol.Event{Kind: protocol.TurnStarted, Turn: n})
		e.calls = append(e.calls, call{Agent: "synth", Message: message, History: history, at: second(len(e.records)), trace: message, name: message})
		e.add(protocol.Event{Kind: protocol.TaskEnded, Turn: n, Task: &protocol.Task{Path: "3/synth", Agent: "synth"}})
		e.add(protocol.Event{Kind: protocol.TurnEnded, Turn: n, Result: &protocol.Result{Status: protocol.StatusCompleted, Reply: reply}})
		history = append(history, protocol.Exchange{Message: message, Reply: reply})
	}
	return e
}

// callAgain repeats the first turn's model call, whose result was recorded at second 3.
func (e *evidence) callAgain(at int, during ...fault) {
	again := e.calls[0]
	again.at = second(at)
	e.calls, e.faults = append(e.calls, again), during
}

func TestCheckerNamesEachBrokenPromise(t *testing.T) {
	frozen := fault{kind: kind{freeze, anAgent}, began: second(2), ended: second(5)}
	for name, c := range map[string]struct {
		spoil func(*evidence)
		want  []promise
	}{
		"nothing amiss":                 {func(*evidence) {}, nil},
		"never ended":                   {func(e *evidence) { e.records = e.records[:7] }, []promise{lost}},
		"failed":                        {func(e *evidence) { e.records[7].Last().Result.Status = protocol.StatusFailed }, []promise{lost}},
		"never shown":                   {func(e *evidence) { e.conversations[0][1].Done = false }, []promise{lost}},
		"ended twice":                   {func(e *evidence) { e.add(e.records[7].Last()) }, []promise{twice}},
		"accepted twice":                {func(e *evidence) { e.add(e.records[4].Last()) }, []promise{twice}},
		"going on after the next began": {func(e *evidence) { e.add(e.records[1].Last()) }, []promise{outOfOrder}},
		"another's reply":               {func(e *evidence) { e.conversations[0][1].Turn.Reply = rig.Greeting("first") }, []promise{crossed}},
		"written by another's call":     {func(e *evidence) { e.calls[1].name = "third" }, []promise{crossed}},
		"another's message in a prompt": {func(e *evidence) { e.calls[1].Message = "first" }, []promise{crossed}},
		"history missing":               {func(e *evidence) { e.calls[1].History = nil }, []promise{crossed}},
		"two results":                   {func(e *evidence) { e.add(e.records[6].Last()) }, []promise{ranAgain}},
		"called after its result":       {func(e *evidence) { e.callAgain(6) }, []promise{ranAgain}},
		"held up by a freeze":           {func(e *evidence) { e.callAgain(6, frozen) }, nil},
		"called long after a freeze":    {func(e *evidence) { e.callAgain(8, frozen) }, []promise{ranAgain}},
		"text repeated":                 {func(e *evidence) { e.conversations[0][0].Text += "Here" }, []promise{inexact}},
		"forked chain":                  {func(e *evidence) { e.records[3].Prev = 2 }, []promise{unfenced}},
		"old epoch":                     {func(e *evidence) { e.records[2].Epoch = 2 }, []promise{unfenced}},
	} {
		t.Run(name, func(t *testing.T) {
			e := sound()
			c.spoil(e)
			require.Equal(t, c.want, slices.Sorted(maps.Keys(check(*e).violations)))
		})
	}
}

func TestTakeoverRunsFromTheFaultToTheNextEpoch(t *testing.T) {
	e := sound()
	e.add(protocol.Event{Kind: protocol.TurnStarted, Turn: 2})
	histories := check(*e).histories
	killed := fault{kind: kind{kill, aSupervisor}, began: second(7), over: second(20)}

	took, caught := histories[1].takeover(killed)
	require.True(t, caught)
	require.Equal(t, 2*time.Second, took)
	_, caught = histories[0].takeover(killed)
	require.False(t, caught)
}
