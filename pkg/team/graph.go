package team

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/graph"
)

// maxHandoffs is how often a request may change hands. Whoever then has it must answer.
const maxHandoffs = 6

type command = graph.Command[State]

// performer has an agent, of whatever kind, do a piece of work. With an error, the work holds what there is.
type performer func(f *graph.Flow, b brief) (work, error)

// builder makes the graphs of one team.
type builder struct {
	team       Team
	version    int
	models     Models
	performers map[string]performer
	err        error
}

// Graph checks a team and returns its graph, which Begin and Finish go with. The models' prices
// decide how much money each call reserves.
func Graph(t Team, models Models) (*graph.Graph[State], error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	return build(t, models)
}

func build(t Team, models Models) (*graph.Graph[State], error) {
	b := &builder{team: t, version: t.Version(), models: models, performers: map[string]performer{}}
	g := graph.New[State](t.Name, b.version)
	if t.Start != "" {
		b.addAgent(g, t.Start)
	} else {
		b.addTasks(g, t.Tasks)
	}
	return g, b.err
}

func (b *builder) member(name string) member {
	a := b.team.Agents[name]
	return member{Agent: a, capacity: b.models.capacity(b.team, a.Model), name: name, version: b.version, service: teamtask.Agent(b.team.Name, name)}
}

func (b *builder) members(names []string) (members []member) {
	for _, name := range names {
		m := b.member(name)
		if nested, ok := b.team.used(m.Team); ok {
			m.Goal = cmp.Or(m.Goal, nested.Description)
		}
		members = append(members, m)
	}
	return members
}

// addAgent fills a graph with the way in which an agent does its work.
func (b *builder) addAgent(g *graph.Graph[State], name string) {
	switch a := b.team.Agents[name]; {
	case len(a.Members) > 0:
		b.addSupervisor(g, b.member(name))
	case len(a.Routes) > 0:
		b.addRoutes(g, name, a.Routes)
	case len(a.Tasks) > 0:
		b.addTasks(g, a.Tasks)
	default:
		b.addHandoffs(g, name)
	}
}

func (b *builder) performer(name string) performer {
	if b.performers[name] != nil {
		return b.performers[name]
	}
	m, g := b.member(name), graph.New[State](name, b.version)
	if m.works() && len(m.Handoffs) == 0 {
		return func(f *graph.Flow, given brief) (work, error) {
			w, _, err := m.work(f, given, nil)
			return w, err
		}
	}
	var err error
	if nested, ok := b.team.used(m.Team); ok {
		g, err = build(nested, b.models)
	} else {
		b.addAgent(g, name)
	}
	compiled, compileErr := g.Compile()
	b.err = cmp.Or(b.err, err, compileErr)
	b.performers[name] = func(f *graph.Flow, given brief) (work, error) {
		s, err := compiled.Within(f, State{Brief: given})
		return s.result(), err
	}
	return b.performers[name]
}

// addLast adds a node in which an agent does the rest of the work.
func (b *builder) addLast(g *graph.Graph[State], name string) {
	perform := b.performer(name)
	graph.Do(g, name, func(f *graph.Flow, s State) (command, error) {
		f.Progress(title(name) + " is at work")
		w, err := perform(f, s.Brief)
		w.Name = name
		return command{Update: func(s *State) { s.settle(w) }}, err
	}).Then(graph.End)
}

func (b *builder) addRoutes(g *graph.Graph[State], name string, routes []Route) {
	patterns, targets := make([]*regexp.Regexp, len(routes)), []string{}
	for i, route := range routes {
		patterns[i] = regexp.MustCompile("(?i)" + route.Match) // Check has compiled it
		targets = union(targets, []string{route.To})
	}
	g.Start(name)
	graph.Do(g, name, func(_ *graph.Flow, s State) (command, error) {
		i := slices.IndexFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(s.Brief.Request) })
		next := decision{Next: routes[i].To, Reason: fmt.Sprintf("route %d matched", i+1)}
		return command{Update: func(s *State) { s.Next = next }, Goto: []string{next.Next}}, nil
	}).MayGoto(targets...)
	for _, target := range targets {
		b.addLast(g, target)
	}
}

// addHandoffs adds an agent and all to whom the request can pass from it.
func (b *builder) addHandoffs(g *graph.Graph[State], first string) {
	g.Start(first)
	for queue, i := []string{first}, 0; i < len(queue); i++ {
		m := b.member(queue[i])
		if !m.works() {
			b.addLast(g, m.name)
			continue
		}
		queue = union(queue, m.Handoffs)
		graph.Do(g, m.name, m.workOrHandOff(b.members(m.Handoffs))).MayGoto(append(slices.Clone(m.Handoffs), graph.End)...)
	}
}

func (m member) workOrHandOff(peers []member) func(*graph.Flow, State) (command, error) {
	return func(f *graph.Flow, s State) (command, error) {
		offered := peers
		if s.Round >= maxHandoffs {
			offered = nil
		}
		f.Progress(title(m.name) + " is at work")
		w, passed, err := m.work(f, s.Brief, offered)
		w.Name = m.name
		return command{Goto: []string{cmp.Or(passed.To, graph.End)}, Update: func(s *State) {
			s.settle(w)
			if passed.To != "" {
				s.Round++
				s.Brief.Work = slices.Concat(s.Brief.Work, []input{{From: m.name, Result: passed.Note}})
			}
		}}, err
	}
}

func roster(members []member) string {
	var b strings.Builder
	for _, m := range members {
		fmt.Fprintf(&b, "- %s: %s\n", m.name, strings.Join(strings.Fields(m.Role+" "+m.Goal), " "))
	}
	return b.String()
}

func names(members []member) (names []any) {
	for _, m := range members {
		names = append(names, m.name)
	}
	return names
}
