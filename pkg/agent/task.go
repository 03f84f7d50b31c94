package agent

import (
	"context"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/protocol"
)

// task is a request that a copy is working on.
type task struct {
	bus   *Bus
	agent string
	// data is the message and then its content. Like header, it is let go once it has been read.
	data    []byte
	header  nats.Header
	request protocol.AgentMessage
	meter   *protocol.Meter
	replyTo string
	began   time.Time
	cancel  context.CancelCauseFunc
	// streaming keeps the order of text that a handler streams from several goroutines.
	streaming sync.Mutex
}

type taskKey struct{}

func taskFrom(ctx context.Context) *task {
	t, _ := ctx.Value(taskKey{}).(*task)
	return t
}

// answer returns an envelope addressed to the task's caller.
func (t *task) answer(typ protocol.Type, kind string) protocol.AgentMessage {
	return protocol.AgentMessage{
		Type: typ, Kind: kind, From: t.agent, To: t.request.From,
		Conversation: t.request.Conversation, Turn: t.request.Turn, Task: t.request.Task, Epoch: t.request.Epoch,
	}
}

// Stream sends the next piece of a handler's output ahead of its reply. Pieces can be lost, so the
// reply must hold the whole. Outside a handler it does nothing.
func Stream(ctx context.Context, text string) {
	t := taskFrom(ctx)
	if t == nil || text == "" {
		return
	}
	t.streaming.Lock()
	defer t.streaming.Unlock()
	_ = t.bus.Publish(ctx, t.replyTo, t.answer(protocol.Notification, protocol.KindText), text)
}

// TaskID returns the id of the task that a handler is serving. It is the same on every attempt:
// give it to anything outside that must act only once.
func TaskID(ctx context.Context) string {
	if t := taskFrom(ctx); t != nil {
		return t.request.Task
	}
	return ""
}

// Metadata returns a value that the turn's caller attached to all its tasks.
func Metadata(ctx context.Context, key string) string {
	if t := taskFrom(ctx); t != nil {
		return t.request.Metadata[key]
	}
	return ""
}

// Conversation returns the correlation id of the conversation that a handler is serving.
func Conversation(ctx context.Context) string { return tracing.Conversation(ctx) }
