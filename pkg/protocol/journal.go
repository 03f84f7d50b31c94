package protocol

import (
	"encoding/json"
	"time"
)

// KindRecord is the kind of the notifications that the journal stores. Their content is a Record.
const KindRecord = "record"

// Record is the events of one conversation that were written together. A conversation has two
// chains of records: its inputs, and the log that supervisors write.
type Record struct {
	// Prev is the stream sequence of the record before this one in its chain, or zero.
	Prev uint64 `json:"prev,omitempty"`
	// Turn is the number of the latest turn that the chain has reached.
	Turn int `json:"turn"`
	// Seen, on a cancellation or a decision, is the sequence of the last log record that its writer had read.
	Seen uint64 `json:"seen,omitempty"`
	// Status, in the log, is where that turn stands after these events.
	Status Status `json:"status,omitempty"`
	// Run, in the log, says which run of the graph the record belongs to.
	Run    Run     `json:"run,omitzero"`
	Events []Event `json:"events"`
}

// Run identifies one run of a graph and who holds it. A run spans several turns when its user's
// next message answers what it was waiting for.
type Run struct {
	// Turn is the number of the turn that began the run, and Message the sequence of its input.
	Turn    int    `json:"turn"`
	Message uint64 `json:"message"`
	// Base is the sequence of the log record that ended the run before, or zero.
	Base    uint64 `json:"base,omitempty"`
	Version int    `json:"version"`
	// Wake is the sequence of the input whose holder drives the run, and Delivery counts how often
	// that input had been delivered. Only a later delivery of it may take the run over.
	Wake     uint64 `json:"wake"`
	Delivery uint64 `json:"delivery"`
}

// EventKind names what happened.
type EventKind string

// The kinds of event. The first three are inputs; supervisors write the rest.
const (
	TurnAccepted    EventKind = "turn.accepted"    // with Message
	CancelRequested EventKind = "turn.cancel"      // with nothing
	ApprovalDecided EventKind = "approval.decided" // with Decision
	TurnStarted     EventKind = "turn.started"     // with nothing; once an epoch
	TaskStarted     EventKind = "task.started"     // with Task; only for tasks that spend or act
	TaskEnded       EventKind = "task.ended"       // with Task
	TurnWaiting     EventKind = "turn.waiting"     // with Result
	TurnEnded       EventKind = "turn.ended"       // with Result
	Erased          EventKind = "conversation.erased"
)

// Event is one thing that happened in a turn.
type Event struct {
	Kind     EventKind `json:"kind"`
	Turn     int       `json:"turn"`
	At       time.Time `json:"at"`
	Message  *Message  `json:"message,omitempty"`
	Decision *Decision `json:"decision,omitempty"`
	Task     *Task     `json:"task,omitempty"`
	Result   *Result   `json:"result,omitempty"`
}

// Message is a user's message as it was accepted.
type Message struct {
	Team string `json:"team"`
	// Input holds History and Memory only where the caller supplied them.
	Input
	Limits Limits `json:"limits,omitzero"`
	// Metadata goes with every task of the turn.
	Metadata map[string]string `json:"metadata,omitempty"`
	// Fingerprint tells a repeat of an idempotent request from another request under its key.
	Fingerprint string `json:"fingerprint,omitempty"`
	Traceparent string `json:"traceparent,omitempty"`
	Fork        *Fork  `json:"fork,omitempty"`
}

// Fork starts a run from part of another.
type Fork struct {
	// From is the id of the turn that was forked.
	From    string `json:"from"`
	Version int    `json:"version"`
	// Tasks are the results that are taken over rather than run again.
	Tasks []Task `json:"tasks,omitempty"`
}

// Task is the journal's account of one call of an agent, or of one question to a person.
type Task struct {
	// Path is the task's place in its run. The task's id is the run's first turn id, "/" and Path.
	Path string `json:"path"`
	Node string `json:"node"`
	// Step is the step of the team's graph, from 1, in which the task was issued.
	Step int `json:"step"`
	// Agent is empty for a question to a person.
	Agent     string          `json:"agent,omitempty"`
	Effect    bool            `json:"effect,omitempty"`
	Allowance *Allowance      `json:"allowance,omitempty"`
	Output    json.RawMessage `json:"output,omitempty"`
	Error     *Error          `json:"error,omitempty"`
	Usage     Usage           `json:"usage,omitzero"`
	// Notes are what the agent's Meter noted.
	Notes map[string]string `json:"notes,omitempty"`
	Took  time.Duration     `json:"took_ns,omitempty"`
	// Input is not stored, since the graph can make it again. An Inspection fills it in.
	Input json.RawMessage `json:"input,omitempty"`
}

// Result is how a turn settled.
type Result struct {
	Status Status `json:"status"`
	Outcome
	CutShort  bool       `json:"cut_short,omitempty"`
	Approvals []Approval `json:"approvals,omitempty"`
	Usage     Usage      `json:"usage,omitzero"`
	// Path is the nodes visited, a list for each step.
	Path [][]string `json:"path,omitempty"`
	// Error is why the run stopped early. It is for operators.
	Error *Error `json:"error,omitempty"`
	// History is what the next turn is given, so that it need not read the whole journal.
	History []Exchange `json:"history,omitempty"`
}

// Settle applies a Result to the turn.
func (t *Turn) Settle(r *Result, at time.Time) {
	t.Status, t.Reply, t.CutShort, t.Notices = r.Status, r.Reply, r.CutShort, r.Notices
	t.Data, t.Approvals, t.Usage = r.Data, r.Approvals, r.Usage
	if r.Status.Ended() {
		t.EndedAt = at
	}
}
