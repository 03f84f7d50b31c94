package team

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// maxItems bounds a fan-out.
const maxItems = 1000

// answerNode ends a graph of tasks. No task can have its name.
const answerNode = "(answer)"

// step is a task with those who do it.
type step struct {
	Task
	perform performer
	// last marks the one task whose result is the whole answer.
	last bool
}

func (b *builder) addTasks(g *graph.Graph[State], tasks []Task) {
	neededBy, listed := map[string][]string{}, map[string]bool{}
	var first []string
	for _, task := range tasks {
		for _, need := range task.needs() {
			neededBy[need] = append(neededBy[need], task.Name)
		}
		listed[task.Each] = true
		if len(task.needs()) == 0 {
			first = append(first, task.Name)
		}
	}
	g.Start(first...)
	g.StepLimit(len(tasks) + 1)
	for _, task := range tasks {
		s := step{Task: task, perform: b.performer(task.Agent), last: neededBy[task.Name] == nil && len(neededBy) == len(tasks)-1}
		if listed[task.Name] {
			s.perform = b.member(task.Agent).list
		}
		if task.Critic != "" {
			s.perform = criticised(task, s.perform, b.member(task.Critic))
		}
		node := graph.Do(g, task.Name, s.run).Then(neededBy[task.Name]...)
		if neededBy[task.Name] == nil {
			node.Then(answerNode)
		}
		if len(task.needs()) > 1 {
			node.Join()
		}
	}
	graph.Do(g, answerNode, conclude).Join().Then(graph.End)
}

// conclude fails a turn in which no task had a result, unless a person wanted it so.
func conclude(_ *graph.Flow, s State) (command, error) {
	switch {
	case len(s.Standing) > 0:
		return command{}, nil
	case slices.ContainsFunc(s.Work, func(w work) bool { return w.Refused }):
		return command{Update: func(s *State) { s.settle(work{Name: answerNode, Text: "Nothing was done, since it was not approved."}) }}, nil
	default:
		return command{}, protocol.Errorf(s.failureCode(), "no task had a result")
	}
}

func (t step) run(f *graph.Flow, s State) (command, error) {
	w, err := t.attempt(f, s)
	w.Name = t.Name
	w, err = w.survive(err)
	return command{Update: func(s *State) { s.record(w, t.needs()) }}, err
}

// attempt does the task, unless it needs one that was refused, or has nothing to go on.
func (t step) attempt(f *graph.Flow, s State) (work, error) {
	var inputs []input
	var sources work
	items, ready := t.Items, len(t.needs()) == 0
	for _, name := range t.needs() {
		need := s.Work[s.index[name]]
		if need.Refused || (name == t.Each && len(need.Items) == 0) {
			return work{Refused: need.Refused}, nil
		}
		sources.gather(need.Found)
		ready = ready || need.Text != ""
		if name == t.Each {
			items = need.Items
		} else {
			inputs = append(inputs, need.input())
		}
	}
	if !ready {
		return work{}, nil
	}
	do, approved, err := permit(f, t.Task, inputs)
	if !approved {
		return work{Refused: true, Notices: []string{title(t.Name) + " was not approved, so it was not done."}}, err
	}
	f.Progress("Working on " + t.Name)
	given := s.Brief.with(do, inputs...)
	var w work
	if len(items) > 0 {
		w, err = t.fanOut(f, given, items)
	} else {
		given.final = t.last && s.Brief.final
		w, err = t.perform(f, given)
	}
	w.gather(sources.Found)
	return w, err
}

func (t step) fanOut(f *graph.Flow, given brief, items []string) (all work, stopped error) {
	running := make([]*graph.Future[work], len(items))
	for i, item := range items {
		own := given
		own.Item = item
		running[i] = graph.Go(f, fmt.Sprint(i+1), func(f *graph.Flow) (work, error) { return t.perform(f, own) })
	}
	var parts []string
	for i, item := range items {
		w, err := running[i].Wait(f)
		all.absorb(w)
		if w.Text != "" {
			parts = append(parts, "## "+item+"\n\n"+w.Text)
		}
		if protocol.CodeOf(err) == protocol.LimitReached {
			stopped = cmp.Or(stopped, err)
		}
	}
	all.Text = strings.Join(parts, "\n\n")
	if len(parts) < len(items) {
		all.notice(fmt.Sprintf("%s was done for %d of %d items.", title(t.Name), len(parts), len(items)))
	}
	return all, stopped
}

type list struct {
	Items []string `json:"items"`
}

var listSchema = llm.Schema[list](func(s *jsonschema.Schema) { s.Properties["items"].MaxItems = new(maxItems) })

// list does a task whose result another task fans out over.
func (m member) list(f *graph.Flow, given brief) (work, error) {
	found, w, err := judge[list](f, m, given, "Give your result as a list. Each item goes to a colleague alone, so make it complete by itself.",
		listSchema, "Find what the list should hold.")
	if err != nil {
		return w, err
	}
	w.Items = union(nil, slices.DeleteFunc(found.Items, func(item string) bool { return strings.TrimSpace(item) == "" }))
	w.Text = "- " + cmp.Or(strings.Join(w.Items, "\n- "), "(Nothing was found to work on.)")
	return w, nil
}
