package protocol

import (
	"encoding/json"
	"time"
)

// KindUpdates is the kind of the notifications on a conversation's live subject. Their content is
// a list of Update.
const KindUpdates = "updates"

// UpdateKind names a piece of news about a running turn.
type UpdateKind string

// The kinds of update.
const (
	UpdateRunning  UpdateKind = "running"  // a supervisor has taken the turn, under a new epoch
	UpdateText     UpdateKind = "text"     // Text is the next piece of the reply
	UpdateReset    UpdateKind = "reset"    // the text so far is void
	UpdateProgress UpdateKind = "progress" // Text is a short line about the work
	UpdateShow     UpdateKind = "show"     // Name and Data are something to display ahead of the reply
	UpdateSettled  UpdateKind = "settled"  // the journal now holds Result, written At
)

// Update is news of a running turn. It may be lost or repeated; only the journal is certain.
type Update struct {
	Kind UpdateKind `json:"kind"`
	// Index counts an epoch's updates from 1, so that a follower can notice a gap.
	Index  int             `json:"index,omitempty"`
	Text   string          `json:"text,omitempty"`
	Name   string          `json:"name,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
	Result *Result         `json:"result,omitempty"`
	At     time.Time       `json:"at,omitzero"`
}
