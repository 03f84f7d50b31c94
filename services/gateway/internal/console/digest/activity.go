package digest

import (
	"slices"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// Period is the turns that were accepted within some time.
type Period struct {
	Start      time.Time `json:"start"`
	Turns      int       `json:"turns"`
	Failed     int       `json:"failed"`
	Tokens     int64     `json:"tokens"`
	CostMicros int64     `json:"cost_micros"`
	// P50 and P95 are times from a message to its whole reply, or to its first wait for a person.
	P50 time.Duration `json:"p50_ns"`
	P95 time.Duration `json:"p95_ns"`

	times []time.Duration
}

// Activity is a span of time, whole and in parts.
type Activity struct {
	Total   Period   `json:"total"`
	Periods []Period `json:"periods"`
}

// Activity divides the time from start on into count periods of the given length.
func (d *Digest) Activity(start time.Time, length time.Duration, count int) Activity {
	a := Activity{Total: Period{Start: start}, Periods: make([]Period, count)}
	d.eachTurn(start, func(_ *conversation, _ int, t turn) {
		if i := int(time.UnixMilli(t.at).Sub(start) / length); i < count {
			a.Total.add(t)
			a.Periods[i].add(t)
		}
	})
	a.Total.rank()
	for i := range a.Periods {
		a.Periods[i].Start = start.Add(time.Duration(i) * length)
		a.Periods[i].rank()
	}
	return a
}

func (p *Period) add(t turn) {
	p.Turns++
	p.Tokens += t.tokens
	p.CostMicros += t.cost
	if t.status.Value() == protocol.StatusFailed {
		p.Failed++
	}
	if t.took > 0 {
		p.times = append(p.times, t.took)
	}
}

// rank takes percentiles by the nearest rank.
func (p *Period) rank() {
	if n := len(p.times); n > 0 {
		slices.Sort(p.times)
		p.P50, p.P95, p.times = p.times[(n*50-1)/100], p.times[(n*95-1)/100], nil
	}
}
