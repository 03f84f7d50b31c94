package shop

import "github.com/troupe/troupe/pkg/protocol"

// Synth writes one reply from the facts that the other agents found, and streams it.
var Synth = protocol.Agent[Facts, Reply]{Name: "synth"}

// Facts are all that a reply may state.
type Facts struct {
	Message string              `json:"message"`
	History []protocol.Exchange `json:"history,omitempty"`
	// Query is nil if no search was wanted. Hits is nil as well if the search failed.
	Query *Query `json:"query,omitempty"`
	Hits  *Hits  `json:"hits,omitempty"`
	// Than has the IDs of those among the Hits that the rest were asked to beat, and do.
	Than []string `json:"than,omitempty"`
	// Question is empty if no policy was asked about. Answer is nil as well if policy failed.
	Question string  `json:"question,omitempty"`
	Answer   *Answer `json:"answer,omitempty"`
}

// Reply is the text that was streamed, whole.
type Reply struct {
	Text     string   `json:"text"`
	Fallback Fallback `json:"fallback,omitempty"`
}
