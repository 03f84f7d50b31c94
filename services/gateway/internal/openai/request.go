package openai

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/troupe/troupe/internal/history"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// request holds the fields that mean something to a team. The rest are ignored.
type request struct {
	Model         string    `json:"model"`
	Messages      []message `json:"messages"`
	Stream        bool      `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	User             string `json:"user"`
	SafetyIdentifier string `json:"safety_identifier"`
	// ConversationID is Troupe's addition.
	ConversationID string `json:"conversation_id"`
}

type message struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
}

// content is a list of parts, for which a plain string may stand.
type content []part

type part struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	ImageURL struct {
		URL string `json:"url"`
	} `json:"image_url"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	err := json.Unmarshal(data, (*[]part)(c))
	// The outer decoder does not say where an Unmarshaler's error arose.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		mismatch.Field = strings.TrimSuffix("messages.content."+mismatch.Field, ".")
	}
	return err
}

// exchange is what the user said and, unless it is the latest, the reply as the client has it.
type exchange struct {
	text, reply string
	images      []string
}

// dialogue is the message to answer, and the exchanges before it, oldest first.
type dialogue struct {
	exchange
	past []exchange
}

// readMessages keeps what the user and the assistant said. System, developer and tool messages are
// dropped: a team takes its instructions from its operator alone.
func readMessages(messages []message) (dialogue, error) {
	var said dialogue
	var texts, replies []string
	var unread string
	for _, m := range messages {
		if m.Role == "user" && replies != nil {
			said.text, said.reply = paragraphs(texts), paragraphs(replies)
			said.past = append(said.past, said.exchange)
			said.exchange, texts, replies, unread = exchange{}, nil, nil, ""
		}
		switch text, images, other := m.Content.read(); m.Role {
		case "user":
			texts, said.images = append(texts, text), append(said.images, images...)
			if other != "" {
				unread = other
			}
		case "assistant":
			replies = append(replies, text)
		}
	}
	switch {
	case texts == nil || replies != nil:
		return said, desk.Refuse(http.StatusBadRequest, "messages: they must end with the user's message")
	case unread != "":
		return said, desk.Refuse(http.StatusBadRequest, "messages: a part of type %.50q cannot be read; send text and image_url", unread)
	}
	said.text = paragraphs(texts)
	return said, nil
}

// read also returns the type of a part that is neither text nor an image.
func (c content) read() (text string, images []string, other string) {
	var texts []string
	for _, p := range c {
		switch p.Type {
		case "text", "":
			texts = append(texts, p.Text)
		case "image_url":
			images = append(images, p.ImageURL.URL)
		default:
			other = p.Type
		}
	}
	return paragraphs(texts), images, other
}

func paragraphs(texts []string) string { return strings.TrimSpace(strings.Join(texts, "\n\n")) }

// history is bounded as a conversation's own is, and has no void text or references.
func (d dialogue) history() (kept []protocol.Exchange) {
	for _, past := range d.past[max(0, len(d.past)-history.MaxExchanges):] {
		kept = history.Extend(kept, protocol.Exchange{Message: past.text, Reply: reference.ReplaceAllString(standing(past.reply), "")})
	}
	return kept
}
