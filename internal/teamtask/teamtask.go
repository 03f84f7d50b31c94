// Package teamtask is what a team's graph asks of its agents, and what workers answer.
package teamtask

import (
	"encoding/json"
	"strings"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// Agent describes the bus service of one of a team's agents. Its prompt has the same name.
func Agent(team, agent string) protocol.Agent[Request, Reply] {
	return protocol.Agent[Request, Reply]{Name: team + "-" + agent}
}

// Request is one model call or one tool call. It does not describe the agent, so a
// task cannot make a worker reach a server or run a program that no team file names.
type Request struct {
	Version int    `json:"version"`
	Think   *Think `json:"think,omitempty"`
	Act     *Act   `json:"act,omitempty"`
}

// Think is a call of the agent's model.
type Think struct {
	// Directions follow the agent's prompt. They come from the team, never from users or models.
	Directions string        `json:"directions,omitempty"`
	Messages   []llm.Message `json:"messages"`
	MaxTokens  int           `json:"max_tokens"`
	// Schema asks for Reply.Object.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Tools offers the agent's tools, and beside them Moves, which the graph carries out itself.
	Tools bool       `json:"tools,omitempty"`
	Moves []llm.Tool `json:"moves,omitempty"`
	// Fallback goes straight to the fallback model.
	Fallback bool `json:"fallback,omitempty"`
	// Stream sends the text ahead, unless a tool was offered: it might then not be the answer.
	Stream bool `json:"stream,omitempty"`
}

// Act is a call of one of the agent's tools.
type Act struct {
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
}

// Reply answers a Request.
type Reply struct {
	Text      string          `json:"text,omitempty"`
	Truncated bool            `json:"truncated,omitempty"`
	Calls     []Call          `json:"calls,omitempty"`
	Object    json.RawMessage `json:"object,omitempty"`
	// Overhead is the tokens that the prompt and the tools' schemas took.
	Overhead int `json:"overhead,omitempty"`
	// ToolsMissing says that an MCP server did not answer, so its tools were not offered.
	ToolsMissing bool `json:"tools_missing,omitempty"`
	// Mistake is why an Act was not run.
	Mistake string        `json:"mistake,omitempty"`
	Found   shop.Findings `json:"found,omitzero"`
}

// Call is a tool call as the worker judged it. The journal keeps the judgement, so a rebuilt run
// asks the same people whatever the tools say by then.
type Call struct {
	llm.ToolCall
	// Mistake is why the call cannot be run.
	Mistake string `json:"mistake,omitempty"`
	Effect  bool   `json:"effect,omitempty"`
	// Approver, if set, must agree first.
	Approver protocol.Party `json:"approver,omitempty"`
}

const cutMark = "\n[… cut …]\n"

// Clip cuts a text to at most limit bytes. It keeps the end too, where errors and conclusions are.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	keep := limit - len(cutMark)
	if keep < 0 {
		return ""
	}
	return strings.ToValidUTF8(text[:keep-keep/4]+cutMark+text[len(text)-keep/4:], "")
}
