// Package api holds the bodies of the gateway's HTTP interface, and the client that the commands use.
package api

import (
	"encoding/json"
	"time"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// Chat is the body of POST /v1/chat.
type Chat struct {
	Message        string `json:"message"`
	ConversationID string `json:"conversation_id,omitempty"`
	Team           string `json:"team,omitempty"`
	// Images are data URLs.
	Images   []string `json:"images,omitempty"`
	Budget   *Budget  `json:"budget,omitempty"`
	WhenBusy string   `json:"when_busy,omitempty"`
	// Metadata goes with every task of the turn. Only the operator may set it.
	Metadata map[string]string `json:"metadata,omitempty"`
}

// Budget lowers a team's limits for one turn.
type Budget struct {
	Tokens *int `json:"tokens,omitempty"`
}

// Turn is a turn as its user sees it.
type Turn struct {
	ConversationID string              `json:"conversation_id"`
	TurnID         string              `json:"turn_id"`
	Team           string              `json:"team"`
	Status         protocol.Status     `json:"status"`
	Message        string              `json:"message"`
	Photos         int                 `json:"photos,omitempty"`
	Reply          string              `json:"reply"`
	CutShort       bool                `json:"cut_short,omitempty"`
	Products       []shop.Card         `json:"products"`
	Citations      []shop.Citation     `json:"citations"`
	Notices        []string            `json:"notices"`
	Approvals      []protocol.Approval `json:"approvals,omitempty"`
	Usage          protocol.Usage      `json:"usage"`
	TraceID        string              `json:"trace_id"`
	CreatedAt      time.Time           `json:"created_at"`
	EndedAt        time.Time           `json:"ended_at,omitzero"`
}

// NewTurn shows a turn to its user. Approvals that are the operator's are only shown to the operator.
func NewTurn(conversationID string, t protocol.Turn, operator bool) Turn {
	var found shop.Findings
	if len(t.Data) > 0 && codec.Unmarshal(t.Data, &found) != nil {
		found = shop.Findings{} // a team's data need not have this shape
	}
	turn := Turn{
		ConversationID: conversationID, TurnID: t.ID, Team: t.Team, Status: t.Status,
		Message: t.Message, Photos: len(t.Images), Reply: t.Reply, CutShort: t.CutShort,
		Products: List(found.Products), Citations: List(found.Citations), Notices: List(t.Notices),
		Usage: t.Usage, TraceID: t.TraceID, CreatedAt: t.CreatedAt, EndedAt: t.EndedAt,
	}
	if !operator {
		turn.Usage.CostMicros = 0
	}
	for _, approval := range t.Approvals {
		if operator || approval.To == protocol.User {
			turn.Approvals = append(turn.Approvals, approval)
		}
	}
	return turn
}

// List makes a nil slice encode as [] rather than null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// Conversation is the answer to GET /v1/conversations/{id}.
type Conversation struct {
	Turns []Turn `json:"turns"`
}

// Products is the answer to GET /v1/products.
type Products struct {
	Products []shop.Card `json:"products"`
	Notices  []string    `json:"notices,omitempty"`
}

// Decision is the body that answers an approval.
type Decision struct {
	Approved  *bool           `json:"approved"`
	Text      string          `json:"text,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// Names of server-sent events, beside those that a team shows, such as "products".
const (
	EventAccepted = "accepted" // a Turn
	EventText     = "text"     // a Text
	EventProgress = "progress" // a Text
	EventReset    = "reset"    // {}
	EventDone     = "done"     // a Turn
)

// Text is the data of a text or progress event.
type Text struct {
	Text string `json:"text"`
}

// Shop is the answer to GET /v1/shop: what is in service.
type Shop struct {
	Version  uint64    `json:"version"`
	Demo     bool      `json:"demo"`
	Products int       `json:"products"`
	Passages int       `json:"passages"`
	Teams    int       `json:"teams"`
	LoadedAt time.Time `json:"loaded_at,omitzero"`
}

// Loaded is the answer to PUT /v1/shop.
type Loaded struct {
	shopdata.Summary
	// Version is that of the release in service, and Copies is how many services have switched to it.
	// Both are zero in a preview.
	Version uint64 `json:"version"`
	Copies  int    `json:"copies"`
	// Sample is the first few products and passages, as they were read.
	Sample Sample `json:"sample"`
}

// Sample shows how files were read.
type Sample struct {
	Products []shop.Product `json:"products"`
	Passages []shop.Passage `json:"passages"`
}

// Prompts is the answer to GET /v1/prompts.
type Prompts struct {
	Prompts []Prompt `json:"prompts"`
}

// Prompt is a prompt's built-in text with the operator's versions of it.
type Prompt struct {
	prompts.Overrides
	Builtin string `json:"builtin"`
}

// Split is the body that sets a prompt's split, and the answer to that and to a rollback.
type Split struct {
	Split prompts.Split `json:"split"`
}

// Problem is an RFC 9457 problem document.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// RetryAfter goes out as a header.
	RetryAfter time.Duration `json:"-"`
}

func (p *Problem) Error() string { return p.Detail }
