package supervisor

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// live publishes an epoch's updates, and keeps them for followers that join late or miss one.
type live struct {
	bus   *agent.Bus
	hold  *hold
	about journal.Entry // names the conversation, turn and epoch

	mu      sync.Mutex
	updates []protocol.Update
	shown   []byte
	// speaker is the one task whose text is passed on; its text begins at shown[from].
	speaker string
	from    int
	// muted are tasks that began while another spoke, so that their text would start in the middle.
	muted []string
	ended bool
}

func (l *live) send(update protocol.Update) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.publish(update)
}

func (l *live) publish(update protocol.Update) {
	if l.ended || l.hold.check() != nil {
		return
	}
	update.Index = len(l.updates) + 1
	l.updates = append(l.updates, update)
	publish(l.hold.ctx, l.bus, l.about, l.updates[len(l.updates)-1:])
}

func (l *live) replay() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.updates) > 0 && l.hold.check() == nil {
		publish(l.hold.ctx, l.bus, l.about, l.updates)
	}
}

func (l *live) signal(signals []graph.Signal) {
	for _, s := range signals {
		if s.Name != "" {
			l.send(protocol.Update{Kind: protocol.UpdateShow, Name: s.Name, Data: s.Data})
		} else {
			l.send(protocol.Update{Kind: protocol.UpdateProgress, Text: s.Progress})
		}
	}
}

func (l *live) text(task, text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.Contains(l.muted, task) {
		return
	}
	if l.speaker == "" {
		l.speaker, l.from = task, len(l.shown)
	}
	if l.speaker != task {
		l.muted = append(l.muted, task)
		return
	}
	l.shown = append(l.shown, text...)
	l.publish(protocol.Update{Kind: protocol.UpdateText, Text: text})
}

// retract takes back what a task has streamed, because it failed or is starting again.
func (l *live) retract(task string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.speaker != task || l.ended {
		return
	}
	l.speaker, l.shown = "", l.shown[:l.from]
	l.publish(protocol.Update{Kind: protocol.UpdateReset})
	if len(l.shown) > 0 {
		l.publish(protocol.Update{Kind: protocol.UpdateText, Text: string(l.shown)})
	}
}

// release lets another task speak.
func (l *live) release(task string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.speaker == task {
		l.speaker = ""
	}
}

// end stops all further updates and returns the text that followers have seen.
func (l *live) end() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
	return strings.ToValidUTF8(string(l.shown), "")
}

// announce tells followers of a result that the journal now holds.
func announce(ctx context.Context, bus *agent.Bus, about journal.Entry, event protocol.Event) {
	result := *event.Result
	result.History, result.Memory, result.Path, result.Error = nil, nil, nil, nil
	publish(ctx, bus, about, []protocol.Update{{Kind: protocol.UpdateSettled, Result: &result, At: event.At}})
}

// publish may fail unnoticed: followers ask again on a gap, and read the journal in the end.
func publish(ctx context.Context, bus *agent.Bus, about journal.Entry, updates []protocol.Update) {
	_ = bus.Publish(ctx, bus.Subjects().Live(about.Conversation), protocol.AgentMessage{
		Type: protocol.Notification, Kind: protocol.KindUpdates,
		Conversation: about.Conversation, Turn: protocol.TurnID(about.Conversation, about.Turn), Epoch: about.Epoch,
	}, updates)
}
