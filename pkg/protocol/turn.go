package protocol

import (
	"encoding/json"
	"time"
)

// Status is where a turn stands.
type Status string

// The statuses of a turn.
const (
	StatusQueued    Status = "queued"
	StatusRunning   Status = "running"
	StatusWaiting   Status = "waiting"
	StatusCompleted Status = "completed"
	StatusCancelled Status = "cancelled"
	StatusFailed    Status = "failed"
)

// Ended reports whether the status is final.
func (s Status) Ended() bool {
	return s == StatusCompleted || s == StatusCancelled || s == StatusFailed
}

// Settled reports whether the turn has ended or waits for a person.
func (s Status) Settled() bool { return s.Ended() || s == StatusWaiting }

// File refers to a photo in the object store.
type File struct {
	Name      string `json:"name"`
	MediaType string `json:"media_type"`
}

// Exchange is one past message and its reply.
type Exchange struct {
	Message string `json:"message"`
	Reply   string `json:"reply"`
}

// Input is what a team's graph starts from.
type Input struct {
	Text   string `json:"text"`
	Images []File `json:"images,omitempty"`
	// History is the recent past, oldest first and bounded. A client may have supplied it, so it
	// is context and never evidence.
	History []Exchange `json:"history,omitempty"`
	// Memory is what the team's last Outcome asked to keep.
	Memory json.RawMessage `json:"memory,omitempty"`
}

// Outcome is what a team's graph ends with.
type Outcome struct {
	Reply string `json:"reply"`
	// Notices tell the user, in plain words, what is missing from the reply.
	Notices []string `json:"notices,omitempty"`
	// Data is the team's own result, such as product cards: a JSON object.
	Data json.RawMessage `json:"data,omitempty"`
	// Memory goes to the next turn. Keep it small. Nil keeps what was there.
	Memory json.RawMessage `json:"memory,omitempty"`
}

// Party is whom a turn waits for.
type Party string

// The parties that a turn can wait for.
const (
	User     Party = "user"
	Operator Party = "operator"
)

// Approval is something that a turn waits for a person to decide or to answer.
type Approval struct {
	ID   string `json:"id"`
	To   Party  `json:"to"`
	Text string `json:"text"`
	// Open marks a question that takes any text for its answer, rather than a yes or a no.
	Open bool `json:"open,omitempty"`
	// Action and Arguments are what would be done. The operator may edit the arguments.
	Action    string          `json:"action,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// Decision is a person's answer to an Approval.
type Decision struct {
	Approval string `json:"approval"`
	Approved bool   `json:"approved"`
	By       Party  `json:"by"`
	// Text is the answer to an open question, or the reason for a refusal.
	Text string `json:"text,omitempty"`
	// Arguments, if set, replace those of the Approval.
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// Turn is one user message and what came of it, as read from the journal.
type Turn struct {
	ID string `json:"turn_id"`
	// Number counts a conversation's turns from 1.
	Number  int    `json:"number"`
	Team    string `json:"team"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	Images  []File `json:"images,omitempty"`
	Reply   string `json:"reply"`
	// CutShort marks a reply that was cancelled while it streamed.
	CutShort  bool            `json:"cut_short,omitempty"`
	Notices   []string        `json:"notices,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
	Approvals []Approval      `json:"approvals,omitempty"`
	Usage     Usage           `json:"usage"`
	TraceID   string          `json:"trace_id"`
	CreatedAt time.Time       `json:"created_at"`
	EndedAt   time.Time       `json:"ended_at,omitzero"`
}

// TeamInfo is what supervisors announce of a team.
type TeamInfo struct {
	Name        string `json:"name"`
	Version     int    `json:"version"`
	Description string `json:"description,omitempty"`
	// Public teams talk to anyone; others need a chat key or the operator's token.
	Public bool `json:"public,omitempty"`
	// Mermaid draws the team's graph.
	Mermaid string `json:"mermaid,omitempty"`
}
