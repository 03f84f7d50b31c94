package agent

import (
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
)

// inbox sorts the replies to all of a bus's requests, which share one subscription that it never blocks.
type inbox struct {
	prefix   string
	abandons string // starts every abandon subject

	mu   sync.Mutex
	open map[string]*attempt // by request id
}

func openInbox(conn *nats.Conn, abandons string) (*inbox, error) {
	in := &inbox{prefix: conn.NewInbox() + ".", abandons: abandons, open: map[string]*attempt{}}
	_, err := conn.Subscribe(in.prefix+"*", in.sort)
	return in, err
}

func (in *inbox) sort(msg *nats.Msg) {
	if ids := msg.Header.Get(requestsHeader); ids != "" {
		if unwanted := in.hear(ids); len(unwanted) > 0 {
			in.answer(msg, strings.Join(unwanted, " "))
		}
	} else if !in.deliver(msg) {
		in.answer(msg, "") // which stops a heartbeat's task
	} else if msg.Header.Get(confirmHeader) != "" {
		in.answer(msg, wanted)
	}
}

// answer keeps to these reply subjects, so that an agent cannot have its caller publish where it
// may not. _R_ is NATS's stand-in for any of them across accounts.
func (in *inbox) answer(msg *nats.Msg, body string) {
	if to := msg.Reply; strings.HasPrefix(to, in.abandons) || strings.HasPrefix(to, nats.InboxPrefix) || strings.HasPrefix(to, "_R_.") {
		_ = msg.Respond([]byte(body)) // the next heartbeat asks again
	}
}

// hear takes a heartbeat for several requests, and returns those that nobody waits for.
func (in *inbox) hear(ids string) (unwanted []string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for id := range strings.FieldsSeq(ids) {
		if a := in.open[id]; a != nil {
			a.hear()
		} else {
			unwanted = append(unwanted, id)
		}
	}
	return unwanted
}

func (in *inbox) deliver(msg *nats.Msg) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	a := in.open[msg.Subject[len(in.prefix):]]
	if a == nil {
		return false
	}
	a.replies = append(a.replies, msg)
	a.hear()
	a.wake()
	return true
}

// expect returns the subject at which replies reach the attempt.
func (in *inbox) expect(requestID string, a *attempt) string {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.open[requestID] = a
	return in.prefix + requestID
}

func (in *inbox) take(a *attempt) []*nats.Msg {
	in.mu.Lock()
	defer in.mu.Unlock()
	replies := a.replies
	a.replies = nil
	return replies
}

func (in *inbox) forget(requestID string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	delete(in.open, requestID)
}
