package digest

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// pageSize is the most conversations on a page.
const pageSize = 50

// Filter chooses conversations. Its zero value chooses all.
type Filter struct {
	// Text is words that must all occur in the messages, or the id of a conversation or a turn.
	Text string
	Team string
	// Status must be that of at least one turn.
	Status protocol.Status
	// Before is the Next of the page before. Unlike an offset, it holds while conversations arrive.
	Before uint64
}

// Summary is a conversation in a list.
type Summary struct {
	// ID is the correlation id.
	ID    string `json:"id"`
	Team  string `json:"team"`
	Title string `json:"title"`
	Fork  bool   `json:"fork,omitempty"`
	Turns int    `json:"turns"`
	// Status and At are those of the latest turn.
	Status protocol.Status `json:"status"`
	At     time.Time       `json:"at"`
	Tokens int64           `json:"tokens"`
}

// Page is some of the conversations that a filter chose, newest first.
type Page struct {
	Conversations []Summary `json:"conversations"`
	Total         int       `json:"total"`
	// Next is zero on the last page.
	Next uint64 `json:"next,omitempty"`
}

// Conversations returns a page of the conversations that match.
func (d *Digest) Conversations(f Filter) Page {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if named := d.named(strings.TrimSpace(f.Text)); named != nil {
		return Page{Conversations: []Summary{named.summary()}, Total: 1}
	}
	page := Page{Conversations: []Summary{}}
	words := bytes.Fields([]byte(strings.ToLower(f.Text)))
	var last uint64
	for c := range d.each {
		if !c.matches(f, words) {
			continue
		}
		page.Total++
		switch {
		case f.Before != 0 && c.seq >= f.Before:
		case len(page.Conversations) < pageSize:
			page.Conversations, last = append(page.Conversations, c.summary()), c.seq
		default:
			page.Next = last
		}
	}
	return page
}

// named finds a conversation by its correlation id, a turn's id or the id that its user holds.
func (d *Digest) named(text string) *conversation {
	ofTurn, _ := protocol.ParseTurnID(text)
	for _, id := range []string{text, ofTurn, protocol.Correlate(text)} {
		if element := d.byID[id]; element != nil {
			return element.Value.(*conversation)
		}
	}
	return nil
}

func (c *conversation) matches(f Filter, words [][]byte) bool {
	return (f.Team == "" || c.team.Value() == f.Team) &&
		(f.Status == "" || slices.ContainsFunc(c.turns, func(t turn) bool { return t.status.Value() == f.Status })) &&
		!slices.ContainsFunc(words, func(word []byte) bool { return !bytes.Contains(c.words, word) })
}

func (c *conversation) summary() Summary {
	last := c.turns[len(c.turns)-1]
	s := Summary{ID: c.id, Team: c.team.Value(), Title: c.title, Fork: c.fork, Turns: len(c.turns), Status: last.status.Value(), At: time.UnixMilli(last.at)}
	for _, t := range c.turns {
		s.Tokens += t.tokens
	}
	return s
}

// Waiting is an approval that nobody has decided yet.
type Waiting struct {
	protocol.Approval
	Conversation string    `json:"conversation"`
	TurnID       string    `json:"turn_id"`
	Team         string    `json:"team"`
	Title        string    `json:"title"`
	Since        time.Time `json:"since"`
}

// Queue is what waits for one party.
type Queue struct {
	// Approvals are the first pageSize, longest waiting first.
	Approvals []Waiting `json:"approvals"`
	Total     int       `json:"total"`
}

// Approvals returns what waits for a party.
func (d *Digest) Approvals(to protocol.Party) Queue {
	d.mu.RLock()
	defer d.mu.RUnlock()
	all := []Waiting{}
	for c := range d.each {
		for _, w := range c.waiting {
			if w.To == to {
				all = append(all, w)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Waiting) int { return a.Since.Compare(b.Since) })
	return Queue{Approvals: all[:min(len(all), pageSize)], Total: len(all)}
}
