package shop

import "github.com/troupe/troupe/pkg/protocol"

// Policy answers from the shop's documents, and from nothing else.
var Policy = protocol.Agent[Question, Answer]{Name: "policy"}

// Passage is one section of a document, or a part of a long one.
type Passage struct {
	// Source is the file's name, such as "returns.md".
	Source string `json:"source"`
	// Document is the document's title, which may name the product that it is about.
	Document string `json:"document,omitempty"`
	// Section is the path of headings below the title, joined by " > ".
	Section string `json:"section"`
	Text    string `json:"text"`
	// Product is the one product that the passage is about, as the policy agent found it. It is
	// empty for a passage that holds for the whole shop.
	Product string `json:"product,omitempty"`
}

// Citation is a passage that a reply rests on.
type Citation = Passage

// Question asks about the shop's policies and manuals.
type Question struct {
	Text string `json:"text"`
	// About names the products that the question refers to, by title or by kind.
	About []string `json:"about,omitempty"`
	// Slips maps words of Text, in lower case, to what they may have been meant as. A word that the
	// documents have is no slip.
	Slips map[string]string `json:"slips,omitempty"`
	// Write asks for a written answer, streamed. Without it, only passages come back.
	Write bool `json:"write,omitempty"`
}

// Answer is what the documents say. With no passages, they are silent.
type Answer struct {
	Passages []Passage `json:"passages"`
	Text     string    `json:"text,omitempty"`
	// Mended is the question as it was read, if any of its Slips was one.
	Mended string `json:"mended,omitempty"`
	// Support is how to reach a person, if the documents say.
	Support  string   `json:"support,omitempty"`
	Fallback Fallback `json:"fallback,omitempty"`
}
