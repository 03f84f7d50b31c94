// Package digest is what the console knows of all conversations at once: a small summary of each,
// held in memory and made from the journal alone.
package digest

import (
	"container/list"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// The bytes of a text that are shown in lists, and of a message that can be searched.
const (
	shownBytes    = 160
	searchedBytes = 1000
)

// Digest is safe for concurrent use.
type Digest struct {
	mu     sync.RWMutex
	byID   map[string]*list.Element
	recent list.List // of *conversation, by their latest message, newest first
}

type conversation struct {
	id    string
	team  unique.Handle[string]
	title string
	// words are all its messages, in lower case.
	words []byte
	// seq is the journal's sequence of its latest message.
	seq     uint64
	fork    bool
	turns   []turn
	waiting []Waiting
}

type turn struct {
	at     int64 // Unix milliseconds
	status unique.Handle[protocol.Status]
	// took lasts until the turn first settled, which leaves out any wait for a person.
	took         time.Duration
	tokens, cost int64
	gaps         *gaps
}

// gaps are the fields of shop.Findings that tell what the shop lacks.
type gaps struct {
	Missed     string `json:"missed"`
	Unanswered string `json:"unanswered"`
}

// New returns an empty digest.
func New() *Digest { return &Digest{byID: map[string]*list.Element{}} }

// Apply takes in the journal's next record. It copies what it keeps, since a record's strings share one buffer.
func (d *Digest) Apply(entry journal.Entry) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, event := range entry.Events {
		element := d.byID[entry.Conversation]
		if element == nil && event.Message != nil && event.Turn == 1 {
			element = d.recent.PushFront(begin(entry.Conversation, event.Message))
			d.byID[element.Value.(*conversation).id] = element
		}
		if element == nil {
			continue // what is left of one that is being erased
		}
		switch c := element.Value.(*conversation); {
		case event.Kind == protocol.Erased:
			d.recent.Remove(element)
			delete(d.byID, c.id)
		case event.Message != nil && event.Turn == len(c.turns)+1:
			c.accept(entry.Seq, event)
			d.recent.MoveToFront(element)
		case event.Turn >= 1 && event.Turn <= len(c.turns):
			c.advance(event)
		}
	}
}

func begin(id string, first *protocol.Message) *conversation {
	return &conversation{id: strings.Clone(id), team: unique.Make(first.Team), title: clip(first.Text, shownBytes), fork: first.Fork != nil}
}

func (c *conversation) accept(seq uint64, event protocol.Event) {
	c.seq = seq
	c.words = append(c.words, strings.ToLower(clip(event.Message.Text, searchedBytes))+"\n"...)
	c.turns = append(c.turns, turn{at: event.At.UnixMilli(), status: unique.Make(protocol.StatusQueued)})
}

func (c *conversation) advance(event protocol.Event) {
	switch t := &c.turns[event.Turn-1]; {
	case event.Result != nil:
		c.settle(t, event)
	case event.Kind == protocol.TurnStarted:
		t.status = unique.Make(protocol.StatusRunning)
	case event.Decision != nil:
		c.waiting = slices.DeleteFunc(c.waiting, func(w Waiting) bool { return w.ID == event.Decision.Approval })
	case event.Kind == protocol.CancelRequested:
		c.waiting = slices.DeleteFunc(c.waiting, func(w Waiting) bool { return w.TurnID == protocol.TurnID(c.id, event.Turn) })
	}
}

func (c *conversation) settle(t *turn, event protocol.Event) {
	result := event.Result
	t.status, t.tokens, t.cost = unique.Make(result.Status), int64(result.Usage.Tokens()), result.Usage.CostMicros
	if t.took == 0 {
		t.took = max(event.At.Sub(time.UnixMilli(t.at)), 1) // the two times come from different clocks
	}
	// A team's data need not have this shape, and a fork only repeats what a shopper asked.
	if found := (gaps{}); codec.Unmarshal(result.Data, &found) == nil && found != (gaps{}) && (!c.fork || event.Turn > 1) {
		t.gaps = &gaps{clip(found.Missed, shownBytes), clip(found.Unanswered, shownBytes)}
	}
	c.waiting = nil
	for _, approval := range result.Approvals {
		approval.ID, approval.Text, approval.Action = strings.Clone(approval.ID), strings.Clone(approval.Text), strings.Clone(approval.Action)
		approval.To, approval.Arguments = unique.Make(approval.To).Value(), slices.Clone(approval.Arguments)
		c.waiting = append(c.waiting, Waiting{
			Approval: approval, Conversation: c.id, TurnID: protocol.TurnID(c.id, event.Turn), Team: c.team.Value(), Title: c.title, Since: event.At,
		})
	}
}

// clip returns a copy, so that the rest of a long text can be freed.
func clip(text string, size int) string {
	if len(text) <= size {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}

// each visits the conversations, newest first. The caller holds the lock.
func (d *Digest) each(visit func(*conversation) bool) {
	for e := d.recent.Front(); e != nil && visit(e.Value.(*conversation)); {
		e = e.Next()
	}
}

// eachTurn visits the turns accepted at or after a time.
func (d *Digest) eachTurn(since time.Time, visit func(c *conversation, number int, t turn)) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	from := since.UnixMilli()
	for c := range d.each {
		for i := len(c.turns) - 1; i >= 0 && c.turns[i].at >= from; i-- {
			visit(c, i+1, c.turns[i])
		}
	}
}
