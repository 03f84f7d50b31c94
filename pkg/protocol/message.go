// Package protocol defines what travels between Troupe's services: the AgentMessage envelope,
// its subjects, the journal's events and the error codes. It does no I/O.
package protocol

import (
	"encoding/json"
	"time"
)

// Version is the format of every message and journal record that this build writes.
const Version = 1

// Type says what an AgentMessage asks of its receiver.
type Type string

// The three types of AgentMessage.
const (
	Request      Type = "request"
	Response     Type = "response"
	Notification Type = "notification"
)

// Kinds of notification that an agent sends while it works on a task.
const (
	KindHeartbeat = "heartbeat" // no content
	KindText      = "text"      // content is a JSON string: the next piece of streamed output
)

// AgentMessage is the envelope of every message on the bus and every record in the journal.
// W3C trace context travels beside it, in NATS headers.
type AgentMessage struct {
	Version int    `json:"v"`
	ID      string `json:"id"`
	Type    Type   `json:"type"`
	// Kind names the content of a notification.
	Kind string `json:"kind,omitempty"`
	// Conversation is the correlation id (see Correlate), never the user's secret id.
	Conversation string `json:"conversation,omitempty"`
	Turn         string `json:"turn,omitempty"`
	// Task is the same on every attempt, so it can serve as an idempotency key.
	Task string `json:"task,omitempty"`
	// Epoch rises each time a supervisor takes the turn.
	Epoch   int             `json:"epoch,omitempty"`
	From    string          `json:"from,omitempty"`
	To      string          `json:"to,omitempty"`
	Content json.RawMessage `json:"content,omitempty"`
	// ContentRef names the object that holds content too large for one message.
	ContentRef string            `json:"content_ref,omitempty"`
	Metadata   map[string]string `json:"metadata,omitempty"`
	Deadline   time.Time         `json:"deadline,omitzero"`
	// Sent, on a request, is when this attempt left its caller.
	Sent time.Time `json:"sent,omitzero"`
	// Allowance caps what a request may spend on models. Nil means no cap.
	Allowance *Allowance `json:"allowance,omitempty"`
	Usage     Usage      `json:"usage,omitzero"`
	Error     *Error     `json:"error,omitempty"`
}

// Agent describes an agent to both its callers and its servers: a name on the bus, a request
// type and a reply type.
type Agent[Req, Res any] struct {
	Name string
}
