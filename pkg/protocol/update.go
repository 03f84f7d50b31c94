package protocol

import (
	"encoding/json"
	"time"
)

// Kinds of notification on a conversation's live subject. Their content is an Update.
// KindText is one as well.
const (
	KindRunning  = "running"  // a new epoch has begun
	KindProgress = "progress" // Text is a short line about the work
	KindShow     = "show"     // Name and Data are something to display ahead of the reply
	KindReset    = "reset"    // the text so far is void
	KindSettled  = "settled"  // the journal now holds Result
)

// Update is news of a running turn. It may be lost or repeated; only the journal is certain.
type Update struct {
	// Index counts an epoch's updates from 1, so that a follower can notice a gap.
	Index  int             `json:"index,omitempty"`
	Text   string          `json:"text,omitempty"`
	Name   string          `json:"name,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
	Result *Result         `json:"result,omitempty"`
	At     time.Time       `json:"at,omitzero"`
}
