package protocol

import (
	"encoding/json"
)

// InspectRequest asks for the inside of a turn.
type InspectRequest struct {
	// Record is the stream sequence of the turn's last log record.
	Record uint64 `json:"record"`
	// Step, if set, asks for the state as that step began rather than the latest.
	Step int `json:"step,omitempty"`
}

// Inspection is the inside of a turn, for operators.
type Inspection struct {
	Turn    Turn       `json:"turn"`
	Version int        `json:"version"`
	Path    [][]string `json:"path"`
	// Events are the run's log, oldest first.
	Events []Event `json:"events"`
	// Pending are the tasks that have no result yet.
	Pending []Task `json:"pending,omitempty"`
	// State, Mermaid and the tasks' inputs are missing if no supervisor has the version any more.
	State   json.RawMessage `json:"state,omitempty"`
	Mermaid string          `json:"mermaid,omitempty"`
}
