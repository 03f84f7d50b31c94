//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// promise names a way in which the product's word can be broken.
type promise string

const (
	lost       promise = "lost"
	twice      promise = "answered twice"
	outOfOrder promise = "out of order"
	crossed    promise = "crossed"
	ranAgain   promise = "recorded task run again"
	inexact    promise = "streamed text inexact"
	unfenced   promise = "written past the fence"
)

var promises = []promise{lost, twice, outOfOrder, crossed, ranAgain, inexact, unfenced}

// echoTime is how long after a freeze or a cut a task that it held up may still reach the model.
const echoTime = 2 * time.Second

// history is what the journal and the model server say of one turn.
type history struct {
	*turn
	id       string
	accepted []event
	log      []event
	calls    []call
}

type event struct {
	protocol.Event
	seq    uint64
	stored time.Time
}

func (h *history) events(kind protocol.EventKind) []event {
	return slices.DeleteFunc(slices.Clone(h.log), func(e event) bool { return e.Kind != kind })
}

type verdict struct {
	violations map[promise][]string
	histories  []*history
	// simpler are the turns that ended with a notice. echoes counts the calls that a fault held up
	// until another attempt had been recorded.
	simpler []string
	echoes  int
}

func (v *verdict) broke(p promise, where, format string, args ...any) {
	v.violations[p] = append(v.violations[p], where+": "+fmt.Sprintf(format, args...))
}

func check(e evidence) *verdict {
	v := &verdict{violations: map[promise][]string{}}
	byTrace, byMessage := map[string]*history{}, map[string]*history{}
	for _, t := range slices.Concat(e.conversations...) {
		h := &history{turn: t, id: "message " + t.Message.Key}
		v.histories, byTrace[t.trace], byMessage[t.Message.Message] = append(v.histories, h), h, h
	}
	v.checkChains(e.records)
	v.sortRecords(e.records, byMessage)
	for _, c := range e.calls {
		if h := byTrace[c.trace]; h != nil {
			h.calls = append(h.calls, c)
		} else {
			v.broke(crossed, "trace "+c.trace, "the model was called for no known turn")
		}
	}
	for _, turns := range e.conversations {
		var before []*history
		for _, t := range turns {
			h := byTrace[t.trace]
			v.checkAnswer(h)
			v.checkOrder(h, before)
			v.checkPrompts(h, before)
			v.checkTasks(h, e.faults)
			before = append(before, h)
		}
	}
	return v
}

// checkChains looks for a record that was written without knowing of the one before it.
func (v *verdict) checkChains(records []rig.Record) {
	type chain struct {
		conversation string
		input        bool
	}
	heads := map[chain]rig.Record{}
	for _, r := range records {
		c := chain{r.Conversation, r.Input}
		if head := heads[c]; r.Prev != head.Seq || r.Epoch < head.Epoch {
			v.broke(unfenced, protocol.TurnID(r.Conversation, r.Turn), "record %d of epoch %d follows %d, but the last was %d of epoch %d", r.Seq, r.Epoch, r.Prev, head.Seq, head.Epoch)
		}
		heads[c] = r
	}
}

// sortRecords gives each event to the turn whose message was accepted under its number.
func (v *verdict) sortRecords(records []rig.Record, byMessage map[string]*history) {
	byID := map[string]*history{}
	for _, r := range records {
		for _, e := range r.Events {
			id := protocol.TurnID(r.Conversation, e.Turn)
			if e.Kind == protocol.TurnAccepted {
				byID[id] = byMessage[e.Message.Text]
			}
			switch h := byID[id]; {
			case h == nil:
				v.broke(crossed, id, "record %d belongs to no message that was sent", r.Seq)
			case r.Input:
				h.id, h.accepted = id, append(h.accepted, event{e, r.Seq, r.Stored})
			default:
				h.log = append(h.log, event{e, r.Seq, r.Stored})
			}
		}
	}
}

func (v *verdict) checkAnswer(h *history) {
	ends := h.events(protocol.TurnEnded)
	switch {
	case len(h.accepted) > 1 || len(ends) > 1:
		v.broke(twice, h.id, "accepted %d times and ended %d times", len(h.accepted), len(ends))
	case len(ends) == 0 || !h.Done:
		v.broke(lost, h.id, "accepted %d times and ended %d times; its shopper's last error: %v", len(h.accepted), len(ends), h.err)
	case ends[0].Result.Status != protocol.StatusCompleted:
		v.broke(lost, h.id, "it ended as %s: %v", ends[0].Result.Status, ends[0].Result.Error)
	case h.Turn.TurnID != h.id || h.Turn.Message != h.Message.Message || h.Turn.Reply != ends[0].Result.Reply:
		v.broke(crossed, h.id, "its shopper got %q of turn %s, and the journal has %q", h.Turn.Reply, h.Turn.TurnID, ends[0].Result.Reply)
	case h.Text != h.Turn.Reply:
		v.broke(inexact, h.id, "the stream gave %q for %q", h.Text, h.Turn.Reply)
	case len(h.Turn.Notices) > 0:
		v.simpler = append(v.simpler, fmt.Sprintf("%s: at %s, %s", h.id, ends[0].stored.Format(clock), h.failures()))
	case !slices.ContainsFunc(h.calls, func(c call) bool { return strings.HasPrefix(h.Turn.Reply, rig.Greeting(c.name)) }):
		v.broke(crossed, h.id, "none of its model calls wrote %q", h.Turn.Reply)
	}
}

func (h *history) failures() string {
	reasons := slices.Clone(h.Turn.Notices)
	for _, e := range h.events(protocol.TaskEnded) {
		if e.Task.Error != nil {
			reasons = append(reasons, fmt.Sprintf("[%s after %.1f s]", e.Task.Error.Message, e.Task.Took.Seconds()))
		}
	}
	return strings.Join(reasons, " ")
}

// checkOrder holds a turn to its place among its conversation's messages, and after the end of the last.
func (v *verdict) checkOrder(h *history, before []*history) {
	if len(h.accepted) > 0 && h.accepted[0].Turn != len(before)+1 {
		v.broke(outOfOrder, h.id, "it was message %d of its conversation", len(before)+1)
	}
	if len(before) == 0 || len(h.log) == 0 {
		return
	}
	last := before[len(before)-1]
	if conversation, _ := protocol.ParseTurnID(h.id); !strings.HasPrefix(last.id, conversation) {
		v.broke(crossed, h.id, "it was sent to the conversation of %s", last.id)
	}
	if ends := last.events(protocol.TurnEnded); len(ends) == 0 || last.log[len(last.log)-1].seq > h.log[0].seq {
		v.broke(outOfOrder, h.id, "it began before %s was over", last.id)
	}
}

// checkPrompts holds each model call to its own turn's message and to the exchange just before it.
func (v *verdict) checkPrompts(h *history, before []*history) {
	for _, c := range h.calls {
		if c.Agent != shop.Vision.Name && c.Message != h.Message.Message {
			v.broke(crossed, h.id, "%s asked the model about %q", c.Agent, c.Message)
		}
		if c.Agent != shop.Synth.Name {
			continue
		}
		var want, got protocol.Exchange
		if len(before) > 0 {
			last := before[len(before)-1]
			want = protocol.Exchange{Message: last.Message.Message, Reply: last.Turn.Reply}
		}
		if len(c.History) > 0 {
			got = c.History[len(c.History)-1]
		}
		if got.Message != want.Message || !strings.HasPrefix(want.Reply, strings.TrimSuffix(got.Reply, "…")) {
			v.broke(crossed, h.id, "the model was told that the last exchange was %q, not %q", got, want)
		}
	}
}

func (v *verdict) checkTasks(h *history, faults []fault) {
	recorded := map[string]bool{}
	for _, e := range h.log {
		if e.Task == nil {
			continue
		}
		if recorded[e.Task.Path] {
			v.broke(ranAgain, h.id, "record %d has %s for %s", e.seq, e.Kind, e.Task.Path)
		}
		if e.Kind != protocol.TaskEnded {
			continue
		}
		recorded[e.Task.Path] = true
		for _, c := range h.calls {
			switch {
			case c.Agent != e.Task.Agent || c.at.Before(e.stored):
			case slices.ContainsFunc(faults, func(f fault) bool { return f.heldUp(e.stored, c.at) }):
				v.echoes++
			default:
				v.broke(ranAgain, h.id, "%s was recorded at %s and called the model at %s", e.Task.Path, e.stored.Format(clock), c.at.Format(clock))
			}
		}
	}
}

// heldUp reports whether a call can be that of a task which was sent before its result was
// recorded, and lay in a frozen process or a cut link until then.
func (f fault) heldUp(recorded, called time.Time) bool {
	return f.harm != kill && f.began.Before(recorded) && called.After(f.ended) && called.Before(f.ended.Add(echoTime))
}
