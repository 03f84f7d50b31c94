// Package prompts keeps the system texts that services give to models. Each service embeds its own;
// an operator can add versions, split traffic between them and roll back, without a restart.
//
// A prompt is fixed text, not a template. Users' and documents' text goes in a later message, as
// llm.Data, which also lets providers cache the prompt.
package prompts

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/troupe/troupe/pkg/protocol"
)

// Builtin is the version that stands for the text that a service ships with.
const Builtin = "builtin"

// Prompt is a system text under a stable name, usually that of its agent.
type Prompt struct {
	Name string
	Text string
}

// Split gives each version its weight: its share of conversations.
type Split map[string]int

// pick returns the same version for a conversation in every process.
func (s Split) pick(name, conversation string) string {
	total := 0
	for _, weight := range s {
		total += weight
	}
	sum := sha256.Sum256([]byte(name + "\x00" + conversation))
	// A fraction, not a remainder, so that raising a weight moves only the conversations that it must.
	point := int(uint64(binary.BigEndian.Uint32(sum[:])) * uint64(total) >> 32)
	for _, version := range slices.Sorted(maps.Keys(s)) {
		if point -= s[version]; point < 0 {
			return version
		}
	}
	return Builtin
}

// PinKey is the key in a task's metadata that gives a prompt one version, whatever the split.
// A version that does not exist gives the built-in text, and the task's note says so.
func PinKey(name string) string { return "prompt." + name }

// Text returns the text in force for the context's conversation, and notes "name@version" on its
// Meter. A built-in text is noted with a hash, which changes when a release edits it.
// A nil Library has only the built-in texts.
func (l *Library) Text(ctx context.Context, prompt Prompt) string {
	version, overridden := l.override(ctx, prompt.Name)
	if !overridden {
		sum := sha256.Sum256([]byte(prompt.Text))
		version = Version{ID: fmt.Sprintf("%s-%x", Builtin, sum[:4]), Text: prompt.Text}
	}
	protocol.MeterFrom(ctx).Note(protocol.NotePrompt, prompt.Name+"@"+version.ID)
	return version.Text
}
