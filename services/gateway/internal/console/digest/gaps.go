package digest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// mostGaps is how many of each kind are listed.
const mostGaps = 100

// Gap is something that shoppers asked for and the shop did not have.
type Gap struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
	// TurnID and At are those of the latest turn that asked.
	TurnID string    `json:"turn_id"`
	At     time.Time `json:"at"`
}

// Gaps are the commonest of each kind, commonest first.
type Gaps struct {
	Missed     []Gap `json:"missed"`
	Unanswered []Gap `json:"unanswered"`
}

// Gaps returns the searches that found nothing, and the questions left open, since a time.
func (d *Digest) Gaps(since time.Time) Gaps {
	missed, unanswered := tally{}, tally{}
	d.eachTurn(since, func(c *conversation, number int, t turn) {
		if t.gaps != nil {
			id, at := protocol.TurnID(c.id, number), time.UnixMilli(t.at)
			missed.add(t.gaps.Missed, id, at)
			unanswered.add(t.gaps.Unanswered, id, at)
		}
	})
	return Gaps{missed.top(), unanswered.top()}
}

// tally counts texts together if they differ only in case, spacing or closing punctuation.
type tally map[string]Gap

func (t tally) add(text, turnID string, at time.Time) {
	key := strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(text)), " "), "?!. ")
	if key == "" {
		return
	}
	gap := t[key]
	gap.Count++
	if at.After(gap.At) {
		gap.Text, gap.TurnID, gap.At = text, turnID, at
	}
	t[key] = gap
}

func (t tally) top() []Gap {
	all := make([]Gap, 0, len(t))
	for _, gap := range t {
		all = append(all, gap)
	}
	slices.SortFunc(all, func(a, b Gap) int {
		if a.Count != b.Count {
			return b.Count - a.Count
		}
		return cmp.Or(b.At.Compare(a.At), strings.Compare(a.Text, b.Text))
	})
	return all[:min(len(all), mostGaps)]
}
