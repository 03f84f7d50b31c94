package agent

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	heartbeatEvery = 500 * time.Millisecond
	// requestsHeader lists the requests that a heartbeat stands for, if they are several.
	requestsHeader = "Troupe-Requests"
	// maxShared keeps that header under 64 KiB.
	maxShared = 500
)

// caller is the same for tasks that may share a heartbeat: those whose reply subjects differ only
// in ending with their request's id.
func (t *task) caller() string { return strings.TrimSuffix(t.replyTo, "."+t.request.ID) }

// beat sends heartbeats until work ends.
func (s *server) beat(work context.Context) {
	ticker := time.NewTicker(heartbeatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-work.Done():
			return
		}
		for _, tasks := range s.dueByCaller() {
			for shared := range slices.Chunk(tasks, maxShared) {
				s.heartbeat(work, shared)
			}
		}
	}
}

func (s *server) dueByCaller() map[string][]*task {
	cutoff, due := time.Now().Add(-heartbeatEvery/2), map[string][]*task{}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tasks {
		if t.began.Before(cutoff) {
			caller := t.caller()
			due[caller] = append(due[caller], t)
		}
	}
	return due
}

// heartbeat has a task's abandon subject as its reply subject, so that NATS's "no responders"
// notice stops the tasks of a caller that has died.
func (s *server) heartbeat(ctx context.Context, tasks []*task) {
	first := tasks[0]
	msg := &nats.Msg{Subject: first.replyTo, Reply: s.bus.subjects.Abandon(s.name, first.request.ID)}
	if len(tasks) > 1 {
		ids := make([]string, len(tasks))
		for i, t := range tasks {
			ids[i] = t.request.ID
		}
		msg.Header = nats.Header{requestsHeader: {strings.Join(ids, " ")}}
	}
	var err error
	if msg.Data, err = s.bus.Encode(ctx, first.answer(protocol.Notification, protocol.KindHeartbeat)); err == nil {
		_ = s.bus.conn.PublishMsg(msg) // a caller that hears nothing tries again
	}
}

// abandon stops the tasks that a message on a request's abandon subject is about.
func (s *server) abandon(requestID string, msg *nats.Msg) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids := strings.Fields(string(msg.Data))
	if len(ids) == 0 {
		ids = []string{requestID}
	}
	if orphan := s.tasks[requestID]; orphan != nil && noResponders(msg) {
		caller := orphan.caller()
		for id, t := range s.tasks {
			if t.caller() == caller {
				ids = append(ids, id)
			}
		}
	}
	for _, id := range ids {
		if t := s.tasks[id]; t != nil {
			t.cancel(errAbandoned)
		}
	}
}
