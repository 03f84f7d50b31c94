package agent

import (
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
)

// inbox sorts the replies to all of a bus's requests, which share one subscription.
type inbox struct {
	prefix string
	mu     sync.Mutex
	open   map[string]*mailbox
}

// mailbox queues the replies to one request. It never blocks the shared subscription.
type mailbox struct {
	queue []*nats.Msg // guarded by inbox.mu
	wake  chan struct{}
}

func openInbox(conn *nats.Conn, abandons string) (*inbox, error) {
	in := &inbox{prefix: conn.NewInbox() + ".", open: map[string]*mailbox{}}
	_, err := conn.Subscribe(in.prefix+"*", func(msg *nats.Msg) {
		// Only these reply subjects are answered, so that an agent cannot have its caller publish where
		// it may not. _R_ is NATS's stand-in for any of them across accounts.
		awaited := in.deliver(msg)
		switch to := msg.Reply; {
		case !strings.HasPrefix(to, abandons) && !strings.HasPrefix(to, nats.InboxPrefix) && !strings.HasPrefix(to, "_R_."):
		case !awaited:
			_ = msg.Respond(nil) // which stops the heartbeat's task
		case msg.Header.Get(confirmHeader) != "":
			_ = msg.Respond([]byte(wanted))
		}
	})
	return in, err
}

func (in *inbox) deliver(msg *nats.Msg) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	box := in.open[msg.Subject[len(in.prefix):]]
	if box == nil {
		return false
	}
	box.queue = append(box.queue, msg)
	select {
	case box.wake <- struct{}{}:
	default:
	}
	return true
}

func (in *inbox) expect(requestID string) *mailbox {
	box := &mailbox{wake: make(chan struct{}, 1)}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.open[requestID] = box
	return box
}

func (in *inbox) take(box *mailbox) []*nats.Msg {
	in.mu.Lock()
	defer in.mu.Unlock()
	queue := box.queue
	box.queue = nil
	return queue
}

func (in *inbox) forget(requestID string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	delete(in.open, requestID)
}
