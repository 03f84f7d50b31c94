package shop

import "github.com/troupe/troupe/pkg/protocol"

// Plan reads what a shopper wants.
var Plan = protocol.Agent[Message, Intent]{Name: "plan"}

// Message is what a shopper wrote, with what came before it.
type Message struct {
	Text string `json:"text"`
	// Photo says that the message came with one, so "this" may mean what it shows.
	Photo   bool                `json:"photo,omitempty"`
	History []protocol.Exchange `json:"history,omitempty"`
	Memory  Memory              `json:"memory,omitzero"`
	// Names are words of Text, in lower case, that name products or brands, and so are no slips.
	// The plan agent fills them in from the catalog.
	Names []string `json:"names,omitempty"`
	// Titled are the products whose titles Text gives. The plan agent fills them in too.
	Titled []Card `json:"titled,omitempty"`
}

// Memory is what the shop's team keeps from one turn for the next.
type Memory struct {
	// Query is the last search of the whole catalog, and Shown is what it found, in order.
	Query *Query `json:"query,omitempty"`
	Shown []Card `json:"shown,omitempty"`
	// Focus is the part of Shown that the shopper last spoke of.
	Focus []Card `json:"focus,omitempty"`
	// Question is set if the last turn was about the policies alone.
	Question string `json:"question,omitempty"`
}

// Want is the kind of help that a message asks for.
type Want string

// What a shopper can want.
const (
	WantProducts Want = "products"
	WantPolicy   Want = "policy"
	WantBoth     Want = "both"
	// WantSupport is what only a person can do: a particular order, an account, a complaint.
	WantSupport  Want = "support"
	WantGreeting Want = "greeting"
	WantThanks   Want = "thanks"
	WantOffTopic Want = "off_topic"
	WantUnclear  Want = "unclear"
)

// Intent is what to do about a message.
type Intent struct {
	Want Want `json:"want"`
	// Query and Question are nil where no search, or no document, is wanted.
	Query    *Query    `json:"query,omitempty"`
	Question *Question `json:"question,omitempty"`
	// Named, if set, has the IDs of the products that the message names. The search is for them alone.
	Named []string `json:"named,omitempty"`
	// Compare, if set, has the words for each of the products to compare. Each takes the place of
	// Query.Words in a search of its own.
	Compare []string `json:"compare,omitempty"`
	// Several, if set, has a search for each thing asked for on terms of its own, as in "the cheapest
	// tent and a stove under $50". Query then has only their words.
	Several []Query `json:"several,omitempty"`
	// Than, if set, has the words for the product that others must beat, as in "lighter than the
	// Lark". Query.Words is their kind, or else the same as Than, for others of its kind.
	Than string `json:"than,omitempty"`
	// Tentative marks a Query whose words may name no product at all. If it finds nothing, the
	// reply does not claim that the shop lacks such a thing.
	Tentative bool `json:"tentative,omitempty"`
	// Support asks for a pointer to support beside whatever else is wanted.
	Support  bool     `json:"support,omitempty"`
	Fallback Fallback `json:"fallback,omitempty"`
}
