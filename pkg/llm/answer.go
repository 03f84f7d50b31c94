package llm

import (
	"cmp"
	"crypto/rand"
	"strings"
	"unicode"
)

// maxBytesPerToken is far above what real text averages. Past it, the server is ignoring the cap.
const maxBytesPerToken = 16

// answer gathers one attempt's output, from either API.
type answer struct {
	onText  func(string)
	maxSize int

	text     strings.Builder
	held     string // may be the start of a tag
	thinking bool
	calls    []ToolCall
	size     int // bytes of output, reasoning included

	begun, spoke, reasoned       bool
	finished, truncated, refused bool
	inputTokens, outputTokens    int
}

func newAnswer(req Request) *answer {
	return &answer{onText: req.OnText, maxSize: req.MaxTokens * maxBytesPerToken}
}

const thinkOpen, thinkClose = "<think>", "</think>"

// addText takes the next piece of text, leaving out reasoning that is written inline between tags.
func (a *answer) addText(piece string) {
	a.size += len(piece)
	rest := a.held + piece
	for {
		tag := thinkOpen
		if a.thinking {
			tag = thinkClose
		}
		before, after, found := strings.Cut(rest, tag)
		if !found {
			end := len(rest)
			if i := strings.LastIndexByte(rest, '<'); i >= 0 && strings.HasPrefix(tag, rest[i:]) {
				end = i
			}
			a.say(rest[:end])
			a.held = rest[end:]
			return
		}
		a.say(before)
		a.thinking, a.reasoned, rest = !a.thinking, true, after
	}
}

func (a *answer) addReasoning(piece string) {
	a.size += len(piece)
	a.reasoned = a.reasoned || piece != ""
}

func (a *answer) say(piece string) {
	if a.text.Len() == 0 {
		piece = strings.TrimLeftFunc(piece, unicode.IsSpace)
	}
	if a.thinking || piece == "" {
		return
	}
	a.text.WriteString(piece)
	if a.onText != nil {
		a.spoke = true
		a.onText(piece)
	}
}

// message ends the answer. Tool calls are dropped if the cap may have cut them.
func (a *answer) message() Message {
	a.say(a.held)
	message := Assistant(a.text.String())
	// Some chat templates open the tag in the prompt, so that only its end is seen.
	if _, after, found := strings.Cut(message.Text, "\n"+thinkClose); found && !a.spoke {
		message.Text = strings.TrimSpace(after)
	}
	if a.truncated {
		return message
	}
	seen := map[string]bool{"": true}
	for _, call := range a.calls {
		if seen[call.ID] {
			call.ID = "call_" + rand.Text()
		}
		seen[call.ID] = true
		call.Arguments = cmp.Or(call.Arguments, "{}")
		message.ToolCalls = append(message.ToolCalls, call)
	}
	return message
}
