package team

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// maxParts bounds a team's agents, models and MCP servers, and each list of tasks.
const maxParts = 2000

var (
	usableName   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,47}$`)
	variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	reserved     = []string{"end", finish, writeAnswer, askUser, handOff}
	parties      = []string{string(protocol.User), string(protocol.Operator), string(Nobody)}
)

// Check reports all that is wrong with a team and with those that it uses. Which tools there are
// is for Parse and the worker to say.
func (t Team) Check() error {
	var faults []error
	for _, p := range t.problems() {
		faults = append(faults, fmt.Errorf("team %s: %w", t.Name, p))
	}
	for _, nested := range t.Uses {
		faults = append(faults, nested.Check())
	}
	return errors.Join(faults...)
}

type checker struct {
	problems
	team           Team
	agents, models []string
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (t Team) problems() problems {
	if max(len(t.Agents), len(t.Models), len(t.MCP)) > maxParts {
		return problems{{nil, fmt.Sprintf("a team may have at most %d agents, models and MCP servers each; use fewer", maxParts)}}
	}
	c := checker{team: t, agents: sortedKeys(t.Agents), models: union([]string{DefaultModel, FastModel}, sortedKeys(t.Models))}
	c.name(path{"name"}, t.Name)
	c.limits(t.Limits)
	for _, name := range sortedKeys(t.Models) {
		c.model(path{"models", name}, name, t.Models[name])
	}
	for _, name := range sortedKeys(t.MCP) {
		c.server(path{"mcp", name}, name, t.MCP[name])
	}
	for _, name := range c.agents {
		c.agent(path{"agents", name}, name, t.Agents[name])
	}
	switch {
	case (t.Start == "") == (len(t.Tasks) == 0):
		c.add(path{"start"}, "give either start, the agent that gets the user's message, or tasks")
	case t.Start != "":
		c.among(path{"start"}, "agent", t.Start, c.agents)
	}
	c.tasks(path{"tasks"}, t.Tasks)
	if len(c.problems) == 0 {
		c.links()
	}
	return c.problems
}

func (c *checker) name(at path, name string) {
	if !usableName.MatchString(name) {
		c.add(at, "%.100q is not a usable name; start with a letter, and use up to 48 letters, digits, _ and -", name)
	} else if slices.Contains(reserved, name) {
		c.add(at, "the name %s is reserved; choose another", name)
	}
}

func (c *checker) within(at path, value, least, most float64) {
	if value != 0 && (value < least || value > most || math.IsNaN(value)) {
		c.add(at, "give a number from %s to %s", strconv.FormatFloat(least, 'f', -1, 64), strconv.FormatFloat(most, 'f', -1, 64))
	}
}

func (c *checker) limits(l Limits) {
	const most = 1e12
	c.within(path{"limits", "tasks"}, float64(l.Tasks), 1, most)
	c.within(path{"limits", "tokens"}, float64(l.Tokens), 1, most)
	c.within(path{"limits", "daily_tokens"}, float64(l.DailyTokens), 1, most)
	c.within(path{"limits", "cost"}, l.Cost, 1e-6, most)
	if l.Time < 0 {
		c.add(path{"limits", "time"}, "give a time such as 90s or 10m")
	}
}

// variable never quotes what it was given, which may be a secret pasted by mistake.
func (c *checker) variable(at path, name string) {
	if !variableName.MatchString(name) {
		c.add(at, "give the name of a variable in capitals, such as MY_API_KEY, and never the secret itself")
	}
}

func (c *checker) address(at path, address string) {
	if u, err := url.Parse(address); err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.User != nil {
		c.add(at, "give an address that starts with https:// or http://, with no password in it")
	}
}

func (c *checker) model(at path, name string, m Model) {
	if m.KeyEnv != "" {
		c.variable(at.at("key_env"), m.KeyEnv)
	}
	if m.BaseURL != "" {
		c.address(at.at("base_url"), m.BaseURL)
	}
	if m.Name == "" && m.BaseURL != "" {
		c.add(at, "a model on its own server needs a name")
	}
	if m.API != "" {
		c.among(at.at("api"), "API", string(m.API), []string{string(llm.ChatCompletions), string(llm.Responses)})
	}
	c.within(at.at("window"), float64(m.Window), leastWindow, 1e7)
	c.within(at.at("max_tokens"), float64(m.MaxTokens), 16, float64(cmp.Or(m.Window, defaultWindow)/2))
	if m.Temperature != nil {
		c.within(at.at("temperature"), *m.Temperature, 0, 2)
	}
	if m.Price != nil {
		c.within(at.at("price", "input"), m.Price.Input, 0, 1e9)
		c.within(at.at("price", "output"), m.Price.Output, 0, 1e9)
	}
	if m.Fallback != "" && c.among(at.at("fallback"), "model", m.Fallback, c.models) &&
		reach([]string{m.Fallback}, func(name string) []string { return []string{c.team.Models[name].Fallback} })[name] {
		c.add(at.at("fallback"), "the fallbacks lead back to %s; remove one", name)
	}
}

func (c *checker) server(at path, name string, s MCPServer) {
	switch {
	case (s.Command == "") == (s.URL == ""):
		c.add(at, "give either command or url")
	case s.URL != "" && len(s.Args)+len(s.Env) > 0:
		c.add(at, "args and env go with command; with url, use token_env")
	case s.URL != "":
		c.address(at.at("url"), s.URL)
	case s.TokenEnv != "":
		c.add(at.at("token_env"), "this goes with url; with command, use env")
	}
	for i, variable := range s.Env {
		c.variable(at.at("env", i), variable)
	}
	if s.TokenEnv != "" {
		c.variable(at.at("token_env"), s.TokenEnv)
	}
	if len(s.Tools) == 0 {
		c.add(at, "list the tools that agents are to use under tools")
	}
	for i, tool := range s.Tools {
		if first, _ := c.team.ServerOf(tool); first != name {
			c.add(at.at("tools", i), "%s lists %s too; keep it under one server", first, tool)
		}
	}
}

// reach returns the names given and all that they lead to.
func reach(from []string, next func(string) []string) map[string]bool {
	seen := map[string]bool{}
	for stack := slices.Clone(from); len(stack) > 0; {
		name := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[name] {
			seen[name] = true
			stack = append(stack, next(name)...)
		}
	}
	return seen
}
