package protocol

import "strconv"

// DefaultPrefix starts every subject unless a deployment sets its own.
const DefaultPrefix = "troupe"

// Subjects builds the subjects of one deployment. Its value is the prefix. Conversations are
// named by correlation id, and "*" may stand for any argument when subscribing.
type Subjects string

// Agent is where tasks go, to be taken by one copy.
func (s Subjects) Agent(name string) string { return string(s) + ".agent." + name }

// Copy is where tasks go for one particular copy of an agent.
func (s Subjects) Copy(name, id string) string { return s.Agent(name) + "." + id }

// Abandon tells an agent's copies to stop work on a request.
func (s Subjects) Abandon(name, requestID string) string {
	return string(s) + ".abandon." + name + "." + requestID
}

// Journal matches every record.
func (s Subjects) Journal() string { return string(s) + ".journal.>" }

// Inputs holds what people send: messages, cancellations and decisions. The key is the hash of
// an idempotency key, or "-".
func (s Subjects) Inputs(conversation, team, key string) string {
	return string(s) + ".journal.in." + conversation + "." + team + "." + key
}

// Log holds what supervisors record.
func (s Subjects) Log(conversation string) string { return string(s) + ".journal.log." + conversation }

// Live carries the Updates of a conversation's running turn.
func (s Subjects) Live(conversation string) string { return string(s) + ".live." + conversation }

// Replay asks whichever supervisor runs a turn to publish its Updates again.
func (s Subjects) Replay(turnID string) string { return string(s) + ".turn.replay." + turnID }

// Cancel tells whichever supervisor runs a turn that the journal holds a cancellation.
func (s Subjects) Cancel(turnID string) string { return string(s) + ".turn.cancel." + turnID }

// Inspect asks a supervisor that has this version of a team for an Inspection.
func (s Subjects) Inspect(team string, version int) string {
	return string(s) + ".team." + team + "." + strconv.Itoa(version)
}
