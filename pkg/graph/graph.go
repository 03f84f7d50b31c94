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
)

// End is the target that finishes a branch. A run ends when all its branches have.
const End = "end"

const defaultStepLimit = 100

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
	return &Graph[S]{name: name, version: version, stepLimit: defaultStepLimit}
}

// Start names the nodes of the first step.
func (g *Graph[S]) Start(nodes ...string) { g.start = append(g.start, nodes...) }

// StepLimit sets the most steps that one run may take. The default is 100.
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
