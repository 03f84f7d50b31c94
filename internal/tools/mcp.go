package tools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/team"
)

// idempotencyKey is the key in a call's _meta whose value is the same on every attempt of a task.
const idempotencyKey = "troupe/idempotency-key"

const (
	longestToolName  = 64
	descriptionBytes = 4 << 10
	mostListedTools  = 10_000
)

// MCP is an open MCP server. It is safe for concurrent use.
type MCP struct {
	// Tools are the expected tools, in the order in which they were named.
	Tools []team.Tool
	link  *link
}

// MissingToolsError says that a server lacks tools that a team expects of it.
type MissingToolsError struct{ Missing, Offered []string }

// Error names what is missing and what is offered.
func (e *MissingToolsError) Error() string {
	offered := cmp.Or(clip(strings.Join(e.Offered, ", "), snippetBytes), "none")
	return fmt.Sprintf("the MCP server has no tool named %s (it offers: %s)", strings.Join(e.Missing, " or "), offered)
}

// OpenMCP starts or reaches a server and finds the tools that are expected of it. ctx bounds only
// the opening. getenv gives the variables that the server's description names.
func OpenMCP(ctx context.Context, server team.MCPServer, getenv func(string) string) (*MCP, error) {
	l, err := newLink(server, getenv)
	if err != nil {
		return nil, err
	}
	m := &MCP{link: l}
	if err := m.find(ctx, server.Tools); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close ends the connection, and the server too if it was started here.
func (m *MCP) Close() { m.link.close() }

func (m *MCP) find(ctx context.Context, expected []string) error {
	ctx, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	session, err := m.link.open(ctx)
	if err != nil {
		return err
	}
	offered, listed := map[string]*mcp.Tool{}, 0
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return fmt.Errorf("list the MCP server's tools: %w", err)
		}
		if listed++; listed > mostListedTools {
			return fmt.Errorf("the MCP server lists more than %d tools", mostListedTools)
		}
		offered[tool.Name] = tool
	}
	var missing []string
	for _, name := range expected {
		tool := offered[name]
		switch {
		case tool == nil:
			missing = append(missing, name)
		case slices.ContainsFunc(m.Tools, func(t team.Tool) bool { return t.Name == toolName(name) }):
			return invalid("two of the expected tools would both be called %s", toolName(name))
		default:
			m.Tools = append(m.Tools, m.adapt(tool))
		}
	}
	if len(missing) > 0 {
		return &MissingToolsError{Missing: missing, Offered: slices.Sorted(maps.Keys(offered))}
	}
	return nil
}

var unfitInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// toolName is what a model calls an MCP tool. MCP allows dots and 128 characters; OpenAI does not.
func toolName(name string) string {
	fit := unfitInName.ReplaceAllString(name, "_")
	if len(fit) <= longestToolName {
		return fit
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s_%x", fit[:longestToolName-9], sum[:4])
}

func (m *MCP) adapt(tool *mcp.Tool) team.Tool {
	schema, _ := tool.InputSchema.(map[string]any)
	whole := map[string]any{"type": "object", "properties": map[string]any{}} // OpenAI needs both
	maps.Copy(whole, schema)
	encoded, _ := json.Marshal(whole) // it came from JSON
	readOnly := tool.Annotations != nil && tool.Annotations.ReadOnlyHint
	return capped(team.Tool{
		Name: toolName(tool.Name), Description: clip(tool.Description, descriptionBytes), Schema: encoded, ReadOnly: readOnly,
		Run: func(ctx context.Context, arguments json.RawMessage) (team.Result, error) {
			return m.call(ctx, tool.Name, arguments, readOnly)
		},
	})
}

// call tries once more on a new connection, but only where that cannot repeat an effect.
func (m *MCP) call(ctx context.Context, name string, arguments json.RawMessage, readOnly bool) (team.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	for again := false; ; again = true {
		session, err := m.link.open(ctx)
		if err != nil {
			return team.Result{}, err
		}
		params := &mcp.CallToolParams{Name: name, Arguments: arguments}
		if id := agent.TaskID(ctx); id != "" {
			params.Meta = mcp.Meta{idempotencyKey: id}
		}
		result, err := session.CallTool(ctx, params)
		if err == nil {
			return readResult(result)
		}
		if refused(err) {
			return team.Result{}, invalid("%w", err)
		}
		if ctx.Err() == nil {
			m.link.drop(session)
		}
		if !readOnly && !errors.Is(err, mcp.ErrSessionMissing) {
			return team.Result{}, fmt.Errorf("the MCP server gave no result, and it is not known whether %s took effect: %w", name, withoutURL(err))
		}
		if again || ctx.Err() != nil {
			return team.Result{}, fmt.Errorf("call %s: %w", name, withoutURL(err))
		}
	}
}

// refused reports whether the server turned a call down without running it.
func refused(err error) bool {
	wire, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && (wire.Code == jsonrpc.CodeInvalidParams || wire.Code == jsonrpc.CodeMethodNotFound)
}

func readResult(result *mcp.CallToolResult) (team.Result, error) {
	var parts []string
	for _, content := range result.Content {
		part := "[content that is not text is left out]"
		switch c := content.(type) {
		case *mcp.TextContent:
			part = c.Text
		case *mcp.ResourceLink:
			part = c.Name + ": " + c.URI
		case *mcp.EmbeddedResource:
			if c.Resource != nil && c.Resource.Text != "" {
				part = c.Resource.URI + "\n" + c.Resource.Text
			}
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 && result.StructuredContent != nil {
		encoded, _ := json.Marshal(result.StructuredContent) // it came from JSON
		parts = append(parts, string(encoded))
	}
	text := strings.Join(parts, "\n")
	if result.IsError {
		return team.Result{}, errors.New(cmp.Or(text, "the tool failed, and gave no reason"))
	}
	return team.Result{Text: cmp.Or(text, "The tool gave no output.")}, nil
}
