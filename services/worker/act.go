package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
)

// Caps on what a tool hands back, beside tools.MaxOutput.
const (
	mistakeBytes = 1 << 10
	sourceBytes  = 2 << 10
	maxFound     = 20
)

var toolName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// tool is a tool that is ready to have its arguments checked.
type tool struct {
	team.Tool
	schema   *jsonschema.Resolved
	approver protocol.Party
}

func newTool(t team.Tool) (tool, error) {
	if !toolName.MatchString(t.Name) {
		return tool{}, fmt.Errorf("tool %q: a name has 1 to 64 letters, digits, _ and -", t.Name)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(cmp.Or(string(t.Schema), "{}")), &schema); err != nil {
		return tool{}, fmt.Errorf("the schema of tool %s: %w", t.Name, err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return tool{}, fmt.Errorf("the schema of tool %s: %w", t.Name, err)
	}
	return tool{Tool: t, schema: resolved}, nil
}

// check writes arguments in one way, so that what a person approves is what the tool reads even if
// a key is given twice. If they do not fit, it returns them as they were, and why.
func (t tool) check(arguments string) (checked, mistake string) {
	given := cmp.Or(strings.TrimSpace(arguments), "{}")
	var value, exact map[string]any
	decoder := json.NewDecoder(strings.NewReader(given))
	decoder.UseNumber()
	if json.Unmarshal([]byte(given), &value) != nil || decoder.Decode(&exact) != nil || value == nil {
		return arguments, "the arguments are not a JSON object."
	}
	if err := t.schema.Validate(value); err != nil {
		return arguments, "the arguments do not fit the tool's schema: " + teamtask.Clip(err.Error(), mistakeBytes)
	}
	return llm.Data(exact).Text, ""
}

func pick(offered []tool, name string) (found tool, mistake string) {
	var names []string
	for _, t := range offered {
		if t.Name == name {
			return t, ""
		}
		names = append(names, t.Name)
	}
	return tool{}, "there is no such tool. You have: " + cmp.Or(strings.Join(names, ", "), "none") + "."
}

// available returns the agent's tools that can be run now, and whether an MCP server let it down.
func (m *member) available(ctx context.Context) (ready []tool, missing bool) {
	for _, name := range m.agent.Tools {
		t, found := m.tools[name]
		approver := m.agent.Approve[name]
		if server, listed := m.team.ServerOf(name); listed {
			var err error
			t, err = m.servers.tool(ctx, m.team.MCP[server], name)
			found = err == nil
			if !found {
				slog.WarnContext(ctx, "an MCP tool is not offered", "agent", m.service.Name, "server", server, "tool", name, "error", err)
				missing = true
			} else if !t.ReadOnly {
				approver = cmp.Or(approver, protocol.Operator)
			}
		}
		if approver != team.Nobody {
			t.approver = approver
		}
		if found {
			ready = append(ready, t)
		}
	}
	return ready, missing
}

// act checks the arguments again, since an operator may have edited them.
func (m *member) act(ctx context.Context, act teamtask.Act) (reply teamtask.Reply, err error) {
	ready, _ := m.available(ctx)
	t, mistake := pick(ready, act.Tool)
	if mistake != "" {
		return teamtask.Reply{Text: "Not run: the tool cannot be reached now.", ToolsMissing: true}, nil
	}
	arguments, mistake := t.check(string(act.Arguments))
	if mistake != "" {
		return teamtask.Reply{Mistake: mistake}, nil
	}
	result, err := t.Run(ctx, json.RawMessage(arguments))
	if err != nil && (ctx.Err() != nil || protocol.AsError(err).Retryable) {
		return reply, err
	}
	if err != nil {
		result = team.Result{Text: "The tool failed: " + err.Error()}
	}
	reply.Text = teamtask.Clip(result.Text, tools.MaxOutput)
	reply.Found.Products = result.Products[:min(len(result.Products), maxFound)]
	for _, s := range result.Sources[:min(len(result.Sources), maxFound)] {
		reply.Found.Citations = append(reply.Found.Citations, shop.Citation{
			Source: teamtask.Clip(s.Source, sourceBytes), Section: teamtask.Clip(s.Section, sourceBytes), Text: teamtask.Clip(s.Text, sourceBytes),
		})
	}
	return reply, nil
}
