// Package team describes a team of model-driven agents, in Go or in a YAML file, and turns it
// into a graph. teams.Compile readies one for a supervisor, and package worker serves its agents.
//
// Each model call and each tool call is a task in the journal, so a turn that is taken up again
// after a crash repeats neither.
package team

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
)

// What applies where a team says nothing.
const (
	defaultSteps     = 10
	defaultRounds    = 20
	defaultRevisions = 3
)

// Nobody is the approver of a tool that may run although it would otherwise wait for the operator.
const Nobody protocol.Party = "nobody"

// Team is all that a team file says. Each field's tag describes it.
type Team struct {
	Name        string               `json:"name,omitempty" jsonschema:"The team's name. The default is the file's."`
	Description string               `json:"description,omitempty" jsonschema:"What the team does, in a line."`
	Public      bool                 `json:"public,omitempty" jsonschema:"Lets anyone talk to the team. Otherwise it takes a chat key or the operator's token."`
	Limits      Limits               `json:"limits,omitzero" jsonschema:"Bounds on each turn, shared by parallel branches and nested teams."`
	Models      map[string]Model     `json:"models,omitempty" jsonschema:"Models by the names that agents use. Without an entry, default and fast are the deployment's."`
	MCP         map[string]MCPServer `json:"mcp,omitempty" jsonschema:"MCP servers whose tools agents may name."`
	Agents      map[string]Agent     `json:"agents" jsonschema:"The agents, by name."`
	Start       string               `json:"start,omitempty" jsonschema:"The agent that gets the user's message. Give this or tasks."`
	Tasks       []Task               `json:"tasks,omitempty" jsonschema:"The work of each turn. Give this or start."`
	// Uses holds the teams that agents name in their Team field. Parse finds them among the files.
	Uses []Team `json:"uses,omitempty"`
}

// Agent is a member of a team. With Members it is a supervisor. With Routes, Tasks or Team it has
// no model of its own and passes the work on. Otherwise it works in a loop of model and tool calls.
type Agent struct {
	Role   string `json:"role,omitempty" jsonschema:"Who the agent is, such as: a careful researcher."`
	Goal   string `json:"goal,omitempty" jsonschema:"What it is to achieve. Supervisors choose by role and goal."`
	Prompt string `json:"prompt,omitempty" jsonschema:"Further instructions. It is fixed text, not a template."`
	Model  string `json:"model,omitempty" jsonschema:"default, fast or a name under models."`

	Tools   []string                  `json:"tools,omitempty" jsonschema:"Built-in tools, and tools listed under mcp."`
	Approve map[string]protocol.Party `json:"approve,omitempty" jsonschema:"Who must agree to each call of a tool. MCP tools that are not read-only wait for the operator unless this says otherwise."`
	Asks    bool                      `json:"asks,omitempty" jsonschema:"Lets the agent ask the user a question."`
	Steps   int                       `json:"steps,omitempty" jsonschema:"The most model calls in one piece of work. The default is 10."`

	Handoffs []string `json:"handoffs,omitempty" jsonschema:"Agents to which it may hand the whole request."`
	Members  []string `json:"members,omitempty" jsonschema:"Makes it a supervisor of these agents."`
	Rounds   int      `json:"rounds,omitempty" jsonschema:"The most pieces of work that a supervisor gives out. The default is 20."`
	Routes   []Route  `json:"routes,omitempty" jsonschema:"Passes the request on by the first rule that matches."`
	Tasks    []Task   `json:"tasks,omitempty" jsonschema:"Does its work by these tasks."`
	Team     string   `json:"team,omitempty" jsonschema:"Has another team do its work."`
}

// Route is a rule that passes a request on.
type Route struct {
	Match string `json:"match,omitempty" jsonschema:"A regular expression, tried on the user's message in any letter case. The last route has none."`
	To    string `json:"to" jsonschema:"The agent that gets the request."`
}

// Task is a step of a team's work. Its agent's model and tool calls are each a task in the journal.
// The results that no other task needs make up the answer.
type Task struct {
	Name  string   `json:"name" jsonschema:"The name by which later tasks need it."`
	Agent string   `json:"agent" jsonschema:"Who does it."`
	Do    string   `json:"do,omitempty" jsonschema:"What to do. The agent also sees the user's message."`
	Needs []string `json:"needs,omitempty" jsonschema:"Earlier tasks whose results it is given. Without any, it starts at once."`

	Each  string   `json:"each,omitempty" jsonschema:"An earlier task, which is asked for a list. This one runs for each item, in parallel."`
	Items []string `json:"items,omitempty" jsonschema:"A fixed list to run for, in parallel."`

	Critic    string         `json:"critic,omitempty" jsonschema:"An agent that approves the result or sends it back."`
	Revisions *int           `json:"revisions,omitempty" jsonschema:"How often the critic may send it back. The default is 3."`
	Approve   protocol.Party `json:"approve,omitempty" jsonschema:"Who must agree before it starts."`
}

// Limits bound each turn. A zero field takes the deployment's default.
type Limits struct {
	Tasks       int      `json:"tasks,omitempty" jsonschema:"Model and tool calls together."`
	Tokens      int      `json:"tokens,omitempty" jsonschema:"Input and output tokens together."`
	Time        Duration `json:"time,omitempty" jsonschema:"Running time, such as 90s or 10m. Waiting for a person does not count."`
	Cost        float64  `json:"cost,omitempty" jsonschema:"Money, in the currency of the prices. Every model then needs a price."`
	DailyTokens int      `json:"daily_tokens,omitempty" jsonschema:"Tokens of all the team's turns in a UTC day."`
}

// Duration is a time.Duration that a file writes as 90s or 10m.
type Duration time.Duration

// MarshalText writes the duration as a file would.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText reads a duration such as 90s.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// format is part of every version. Raise it with any change to which tasks a team's graph issues.
const format = 1

// Version is a hash of what the team says, the teams that it uses included. Comments and layout
// do not change it.
func (t Team) Version() int {
	said, _ := json.Marshal(t) // only a number that Check refuses can fail
	sum := sha256.Sum256(append(said, format))
	return max(1, int(binary.BigEndian.Uint32(sum[:])>>1))
}

// Served lists, in order, the agents that call a model. Each is a service of its own on the bus.
func (t Team) Served() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.Agents)), func(name string) bool { return !t.Agents[name].thinks() })
}

// Instructions is the agent's role, goal and prompt as one text: the one that an operator can override.
func (a Agent) Instructions() string {
	var b strings.Builder
	for _, line := range [][2]string{{"Your role: ", a.Role}, {"Your goal: ", a.Goal}, {"", a.Prompt}} {
		if text := strings.TrimSpace(line[1]); text != "" {
			fmt.Fprintf(&b, "%s%s\n", line[0], text)
		}
	}
	return strings.TrimSpace(b.String())
}

func (a Agent) thinks() bool { return len(a.Routes) == 0 && len(a.Tasks) == 0 && a.Team == "" }

// works reports whether the agent does its work itself, in a tool loop.
func (a Agent) works() bool { return a.thinks() && len(a.Members) == 0 }

// reports lists the agents whose work this one waits for.
func (a Agent) reports() []string {
	names := slices.Clone(a.Members)
	for _, route := range a.Routes {
		names = append(names, route.To)
	}
	for _, task := range a.Tasks {
		names = append(names, task.Agent)
		if task.Critic != "" {
			names = append(names, task.Critic)
		}
	}
	return names
}

func (t Task) needs() []string {
	if t.Each == "" || slices.Contains(t.Needs, t.Each) {
		return t.Needs
	}
	return append(slices.Clone(t.Needs), t.Each)
}

func (t Team) used(name string) (Team, bool) {
	i := slices.IndexFunc(t.Uses, func(u Team) bool { return u.Name == name })
	if i < 0 {
		return Team{}, false
	}
	return t.Uses[i], true
}
