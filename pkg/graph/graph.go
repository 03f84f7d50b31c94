// Package graph is Troupe's graph engine. It is pure: a Run says which tasks it needs and is told
// their results, and the same results in any order always give the same state. That is what lets
// a supervisor rebuild a run from the journal.
//
// A graph advances in steps. All the nodes of a step start together from the same state. When all
// have finished, their updates are applied in the order in which the nodes were declared, and
// their edges choose the next step's nodes.
//
// The functions given to a graph run again whenever a run is rebuilt. They must do no I/O, read no
// clock, start no goroutine, and change state only through their updates.
package graph

import (
	"errors"
	"fmt"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

// End is the target that finishes a branch. A run ends when all its branches have.
const End = "end"

// DefaultStepLimit bounds a run unless the graph sets its own limit.
const DefaultStepLimit = 100

// Errors of compiling or running a graph. Match them with errors.Is.
var (
	ErrUnknownRoute = errors.New("unknown route")
	ErrNoWayOut     = errors.New("no way out")
	ErrStepLimit    = errors.New("step limit spent")
	ErrUnreachable  = errors.New("unreachable node")
	ErrBadName      = errors.New("unusable node name")
)

// Graph is a graph under construction, over the state type S.
type Graph[S any] struct {
	name      string
	version   int
	stepLimit int
	start     []string
	nodes     []*Node[S]
}

// New begins a graph. Raise the version with any change to which tasks it issues: a run goes on
// only under the version that it began with.
func New[S any](name string, version int) *Graph[S] {
	return &Graph[S]{name: name, version: version, stepLimit: DefaultStepLimit}
}

// Start names the nodes of the first step.
func (g *Graph[S]) Start(nodes ...string) { g.start = append(g.start, nodes...) }

// StepLimit sets the most steps that one run may take.
func (g *Graph[S]) StepLimit(steps int) { g.stepLimit = steps }

// Command is what a node decides: an update to the state, and where to go. Both may be empty.
type Command[S any] struct {
	Update func(*S)
	// Goto, if set, replaces the node's edges. Each target must have been declared with MayGoto.
	Goto []string
}

// Node is one node of a graph. Its methods return it, so that they chain.
type Node[S any] struct {
	name  string
	begin func(*Flow, S) *Future[Command[S]]
	when  func(S) bool
	join  bool

	then    []string
	route   func(S) string
	targets []string // of route and Goto
}

func (g *Graph[S]) add(n *Node[S]) *Node[S] {
	g.nodes = append(g.nodes, n)
	return n
}

// Do adds a node written as a function. Through its Flow it can call agents in sequence or in
// parallel, wait for a person, or run another graph. An error ends the run once the step is over.
func Do[S any](g *Graph[S], name string, do func(*Flow, S) (Command[S], error)) *Node[S] {
	return g.add(&Node[S]{name: name, begin: func(f *Flow, state S) *Future[Command[S]] {
		return Go(f, name, func(f *Flow) (Command[S], error) { return do(f, state) })
	}})
}

// Then adds plain edges: the targets run in the next step, in parallel.
func (n *Node[S]) Then(targets ...string) *Node[S] {
	n.then = append(n.then, targets...)
	return n
}

// Route adds a conditional edge: choose sees the state after the step and returns one of the targets.
func (n *Node[S]) Route(choose func(S) string, targets ...string) *Node[S] {
	n.route = choose
	return n.MayGoto(targets...)
}

// MayGoto declares the targets that the node's Command may name.
func (n *Node[S]) MayGoto(targets ...string) *Node[S] {
	n.targets = append(n.targets, targets...)
	return n
}

// When skips the node unless the condition holds. A skipped node's edges are still followed.
func (n *Node[S]) When(condition func(S) bool) *Node[S] {
	n.when = condition
	return n
}

// Join holds the node back while any other active node can still lead to it, so that it runs once
// after branches of unequal length.
func (n *Node[S]) Join() *Node[S] {
	n.join = true
	return n
}

// CallNode is a node that calls one agent. Use its own methods first in a chain.
type CallNode[S, Res any] struct {
	*Node[S]
	options Options
	onError func(*S, error)
	show    func(*Flow, Res)
}

// Call adds a node, named after the agent, that builds a request from the state and folds the
// reply back in. If the task fails, so does the run, unless OnError is set.
func Call[S, Req, Res any](g *Graph[S], a protocol.Agent[Req, Res], request func(S) Req, fold func(*S, Res)) *CallNode[S, Res] {
	n := &CallNode[S, Res]{Node: g.add(&Node[S]{name: a.Name})}
	n.begin = func(f *Flow, state S) *Future[Command[S]] {
		future := &Future[Command[S]]{}
		options := n.options
		options.Optional = options.Optional || n.onError != nil
		issue(f, n.name, a, request(state), options, func(res Res, err error) {
			switch {
			case err == nil:
				if n.show != nil {
					n.show(f, res)
				}
				future.settle(f.engine, Command[S]{Update: func(s *S) { fold(s, res) }}, nil)
			case n.onError != nil:
				future.settle(f.engine, Command[S]{Update: func(s *S) { n.onError(s, err) }}, nil)
			default:
				future.settle(f.engine, Command[S]{}, err)
			}
		})
		return future
	}
	return n
}

// Named gives the node another name than its agent's, so that an agent can serve several nodes.
func (n *CallNode[S, Res]) Named(name string) *CallNode[S, Res] {
	n.name = name
	return n
}

// With sets the options of the node's task.
func (n *CallNode[S, Res]) With(options Options) *CallNode[S, Res] {
	n.options = options
	return n
}

// OnError folds a failure into the state instead of ending the run. It makes the task Optional.
func (n *CallNode[S, Res]) OnError(fold func(*S, error)) *CallNode[S, Res] {
	n.onError = fold
	return n
}

// Show sends part of the reply to the user as soon as it arrives, without waiting for the rest of
// the step. If pick returns nil, nothing is sent.
func (n *CallNode[S, Res]) Show(name string, pick func(Res) any) *CallNode[S, Res] {
	n.show = func(f *Flow, res Res) {
		if data := pick(res); data != nil {
			f.Show(name, data)
		}
	}
	return n
}

// issue is the one adapter between typed agents and the JSON of tasks.
func issue[Req, Res any](f *Flow, node string, a protocol.Agent[Req, Res], req Req, options Options, done func(Res, error)) {
	var res Res
	path := f.nextPath()
	input, err := codec.Marshal(req)
	if err != nil {
		done(res, fmt.Errorf("encode the request to %s: %w", a.Name, err))
		return
	}
	task := Task{Path: path, Node: f.label(node), Agent: a.Name, Input: input, Options: options}
	f.engine.issue(task, func(output []byte, err error) {
		if err == nil && len(output) > 0 {
			if err = codec.Unmarshal(output, &res); err != nil {
				err = fmt.Errorf("decode the reply of %s: %w", a.Name, err)
			}
		}
		done(res, err)
	})
}
