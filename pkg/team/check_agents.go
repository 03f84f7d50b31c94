package team

import (
	"regexp"
	"slices"
	"strings"
)

func (c *checker) agent(at path, name string, a Agent) {
	c.name(at, name)
	kinds := slices.DeleteFunc([]int{len(a.Handoffs), len(a.Members), len(a.Routes), len(a.Tasks), len(a.Team)}, func(n int) bool { return n == 0 })
	switch {
	case len(kinds) > 1:
		c.add(at, "keep only one of handoffs, members, routes, tasks and team")
	case !a.thinks() && (a.Prompt != "" || a.Model != "" || len(a.Tools) > 0 || a.Asks || a.Steps != 0):
		c.add(at, "an agent with routes, tasks or team calls no model; move prompt, model, tools, asks and steps to the agents that do")
	case a.thinks() && a.Instructions() == "":
		c.add(at, "give it a role, a goal or a prompt")
	case a.Rounds != 0 && len(a.Members) == 0:
		c.add(at.at("rounds"), "only a supervisor has rounds; add members, or use steps")
	}
	if a.Model != "" && !slices.Contains(c.models, a.Model) {
		c.add(at.at("model"), "there is no model %.100q; use default, fast or a name under models, as in models: {strong: {name: %.100[1]q}}", a.Model)
	}
	c.within(at.at("steps"), float64(a.Steps), 1, 100_000)
	c.within(at.at("rounds"), float64(a.Rounds), 1, 100_000)
	c.tools(at, a)
	c.list(at.at("handoffs"), "other agent", a.Handoffs, c.others(name))
	c.list(at.at("members"), "other agent", a.Members, c.others(name))
	c.routes(at.at("routes"), a.Routes)
	c.tasks(at.at("tasks"), a.Tasks)
	if nested, ok := c.team.used(a.Team); ok {
		c.nestedLimits(at.at("team"), nested)
	} else if a.Team != "" {
		c.add(at.at("team"), "there is no team %.100q; add it to Uses", a.Team)
	}
}

// nestedLimits refuses to let a team pass its own limits by being nested: a turn has one budget, the outermost team's.
func (c *checker) nestedLimits(at path, nested Team) {
	inner, outer := nested.Limits, c.team.Limits
	for _, limit := range []struct {
		name         string
		inner, outer float64
	}{
		{"tasks", float64(inner.Tasks), float64(outer.Tasks)},
		{"tokens", float64(inner.Tokens), float64(outer.Tokens)},
		{"time", float64(inner.Time), float64(outer.Time)},
		{"cost", inner.Cost, outer.Cost},
		{"daily_tokens", float64(inner.DailyTokens), float64(outer.DailyTokens)},
	} {
		if limit.inner > 0 && (limit.outer == 0 || limit.outer > limit.inner) {
			c.add(at, "%s sets limits.%s, but here it would run under this team's limits; set that limit here too, no higher, or remove it from %[1]s", nested.Name, limit.name)
		}
	}
}

func (c *checker) others(name string) []string {
	return slices.DeleteFunc(slices.Clone(c.agents), func(other string) bool { return other == name })
}

func (c *checker) list(at path, what string, names, known []string) {
	for i, name := range names {
		if c.among(at.at(i), what, name, known) && slices.Index(names, name) < i {
			c.add(at.at(i), "%s is listed twice; remove one", name)
		}
	}
}

func (c *checker) tools(at path, a Agent) {
	c.list(at.at("tools"), "tool", a.Tools, a.Tools)
	for i, tool := range a.Tools {
		if tool == askUser || tool == handOff {
			c.add(at.at("tools", i), "%s is not listed as a tool; use asks: true, or handoffs", tool)
		}
	}
	for _, tool := range sortedKeys(a.Approve) {
		c.among(at.at("approve", tool), "tool of this agent named", tool, a.Tools)
		c.among(at.at("approve", tool), "approver", string(a.Approve[tool]), parties)
	}
}

func (c *checker) routes(at path, routes []Route) {
	for i, route := range routes {
		c.among(at.at(i, "to"), "agent", route.To, c.agents)
		switch _, err := regexp.Compile(route.Match); {
		case err != nil:
			c.add(at.at(i, "match"), `%s; put \ before a sign that is meant as itself`, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		case route.Match == "" && i < len(routes)-1:
			c.add(at.at(i), "a route without match takes every message; move it to the end")
		case route.Match != "" && i == len(routes)-1:
			c.add(at.at(i), "a message that matches no route would be lost; end with a route that has only to")
		}
	}
}

func (c *checker) tasks(at path, tasks []Task) {
	if len(tasks) > maxParts {
		c.add(at, "a list may have at most %d tasks; use each or items for work that repeats", maxParts)
		return
	}
	var earlier []string
	for i, task := range tasks {
		here := at.at(i)
		c.name(here.at("name"), task.Name)
		if slices.Contains(earlier, task.Name) {
			c.add(here.at("name"), "an earlier task is named %s too; rename one", task.Name)
		}
		c.among(here.at("agent"), "agent", task.Agent, c.agents)
		c.list(here.at("needs"), "earlier task", task.Needs, earlier)
		if task.Each != "" && c.among(here.at("each"), "earlier task", task.Each, earlier) {
			if source := tasks[slices.Index(earlier, task.Each)]; !c.team.Agents[source.Agent].works() || source.Each != "" || len(source.Items) > 0 {
				c.add(here.at("each"), "%s cannot give a list; name a task that one plain agent does once", task.Each)
			}
		}
		if len(task.Items) > maxItems || (task.Each != "" && len(task.Items) > 0) {
			c.add(here.at("items"), "give either each, or up to %d items", maxItems)
		}
		if task.Approve != "" {
			c.among(here.at("approve"), "approver", string(task.Approve), parties)
		}
		c.critic(here, task)
		earlier = append(earlier, task.Name)
	}
}

func (c *checker) critic(at path, task Task) {
	switch {
	case task.Critic == "" && task.Revisions != nil:
		c.add(at.at("revisions"), "revisions need a critic; name one")
	case task.Critic == "" || !c.among(at.at("critic"), "agent", task.Critic, c.agents):
	case task.Critic == task.Agent || !c.team.Agents[task.Critic].works():
		c.add(at.at("critic"), "name another agent than the writer, and one without members, routes, tasks or team")
	case task.Revisions != nil:
		c.within(at.at("revisions"), float64(*task.Revisions), 0, 100)
	}
}

// links finds agents that would wait for themselves, and those that nothing leads to.
func (c *checker) links() {
	next := func(name string) []string {
		return slices.Concat(c.team.Agents[name].reports(), c.team.Agents[name].Handoffs)
	}
	used := reach(append(Agent{Tasks: c.team.Tasks}.reports(), c.team.Start), next)
	for _, name := range c.agents {
		if !used[name] {
			c.add(path{"agents", name}, "nothing gives %s any work; name it in start, members, handoffs, routes or a task, or remove it", name)
		} else if reach(c.team.Agents[name].reports(), next)[name] {
			c.add(path{"agents", name}, "%s gives work to an agent that leads back to it; remove that link, since results return to it by themselves", name)
		}
	}
}
