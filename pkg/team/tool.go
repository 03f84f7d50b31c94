package team

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// Tool is something that an agent's model may call.
type Tool struct {
	// Name has at most 64 letters, digits, hyphens and underscores.
	Name        string
	Description string
	// Schema is the JSON Schema of the arguments. Run never sees arguments that do not fit it.
	Schema json.RawMessage
	// ReadOnly promises that the tool changes nothing outside.
	ReadOnly bool
	// Run does the work. A call may reach it more than once, always under one agent.TaskID: give
	// that to whatever must act only once. The model is shown an error's text, and may try again.
	Run func(ctx context.Context, arguments json.RawMessage) (Result, error)
}

// Result is what a tool found or did.
type Result struct {
	// Text is for the model. It is capped before it enters a prompt.
	Text string `json:"text"`
	// Sources are where the text came from, to be cited beside the answer.
	Sources []Source `json:"sources,omitempty"`
	// Products are shown as cards beside an answer that names them.
	Products []shop.Card `json:"products,omitempty"`
}

// Source is a document or a page that an answer may cite.
type Source struct {
	// Source is a file's name or a page's address.
	Source  string `json:"source"`
	Section string `json:"section,omitempty"`
	Text    string `json:"text,omitempty"`
}

// NewTool makes a tool whose schema is inferred from the struct Args. A field is required unless
// it is tagged omitempty or omitzero, and a `jsonschema:"..."` tag describes it. The tool is taken
// to change something until ReadOnly is set. NewTool panics if Args has no JSON form.
func NewTool[Args any](name, description string, run func(context.Context, Args) (Result, error)) Tool {
	inferred, err := jsonschema.For[Args](nil)
	if err != nil {
		panic(fmt.Sprintf("team: arguments of tool %s: %v", name, err))
	}
	schema, err := json.Marshal(inferred)
	if err != nil {
		panic(fmt.Sprintf("team: arguments of tool %s: %v", name, err))
	}
	return Tool{Name: name, Description: description, Schema: schema,
		Run: func(ctx context.Context, arguments json.RawMessage) (Result, error) {
			var args Args
			if err := json.Unmarshal(arguments, &args); err != nil {
				return Result{}, protocol.Errorf(protocol.Invalid, "read the arguments: %w", err)
			}
			return run(ctx, args)
		}}
}

// MCPServer is how a team names an MCP server: by Command or by URL. It holds the names of the
// variables that hold secrets, never the secrets.
type MCPServer struct {
	// Command and Args start a server that speaks over its standard input and output.
	Command string   `json:"command,omitempty" jsonschema:"The program of a server that speaks over standard input and output."`
	Args    []string `json:"args,omitempty" jsonschema:"The program's arguments."`
	// Env names the worker's variables that the command is given.
	Env []string `json:"env,omitempty" jsonschema:"Names of the worker's variables that the program is given."`
	// URL is the address of a server that speaks streamable HTTP.
	URL string `json:"url,omitempty" jsonschema:"The address of a server that speaks streamable HTTP."`
	// TokenEnv names the variable that holds the bearer token for URL.
	TokenEnv string `json:"token_env,omitempty" jsonschema:"Name of the variable that holds the bearer token."`
	// Tools are the tools expected of the server. Only these reach an agent.
	Tools []string `json:"tools" jsonschema:"The tools expected of the server. Only these reach an agent."`
}

// ServerOf names the MCP server that lists a tool.
func (t Team) ServerOf(tool string) (server string, ok bool) {
	for _, name := range sortedKeys(t.MCP) {
		if slices.Contains(t.MCP[name].Tools, tool) {
			return name, true
		}
	}
	return "", false
}
