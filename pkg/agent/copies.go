package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/nats-io/nats.go/micro"
)

// Keys of a micro service's metadata that mark it as an agent of a deployment.
const (
	metadataPrefix = "troupe.prefix"
	metadataAgent  = "troupe.agent"
)

// Load is what a copy reports of its work since it started.
type Load struct {
	InFlight int   `json:"in_flight"`
	Capacity int   `json:"capacity"`
	Tasks    int64 `json:"tasks"`
	Errors   int64 `json:"errors"`
	// Busy is the time spent on all tasks together.
	Busy time.Duration `json:"busy_ns"`
}

// Copy is one running copy of an agent.
type Copy struct {
	Agent   string    `json:"agent"`
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	Load
}

// Copies lists the deployment's running copies that answer within the given time, by agent.
func (b *Bus) Copies(ctx context.Context, within time.Duration) ([]Copy, error) {
	replies, err := b.conn.SubscribeSync(b.conn.NewInbox())
	if err != nil {
		return nil, err
	}
	defer func() { _ = replies.Unsubscribe() }()
	if err := b.conn.PublishRequest(micro.APIPrefix+"."+micro.StatsVerb.String(), replies.Subject, nil); err != nil {
		return nil, err
	}
	window, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	var copies []Copy
	for {
		msg, err := replies.NextMsgWithContext(window)
		if err != nil { // the window has closed, or there is no service at all
			slices.SortFunc(copies, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.ID, b.ID)) })
			return copies, ctx.Err()
		}
		var s micro.Stats
		if json.Unmarshal(msg.Data, &s) != nil || s.Metadata[metadataPrefix] != string(b.subjects) || len(s.Endpoints) == 0 {
			continue
		}
		c := Copy{Agent: s.Metadata[metadataAgent], ID: s.ID, Started: s.Started}
		_ = json.Unmarshal(s.Endpoints[0].Data, &c.Load) // a copy without figures is still alive
		copies = append(copies, c)
	}
}
