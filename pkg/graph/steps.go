package graph

import (
	"fmt"
	"slices"
)

// Within runs the graph as part of another graph's node, and returns its final state. With an
// error, the state holds every update made before it.
func (c *Compiled[S]) Within(f *Flow, state S) (S, error) {
	for w := c.newWalk(f, &state, func([]string) {}); ; f.suspend() {
		if ended, err := w.advance(); ended {
			return state, err
		}
	}
}

// walk takes a graph's steps. It keeps its place in its fields, so a run whose nodes are plain
// calls needs no coroutine.
type walk[S any] struct {
	*Compiled[S]
	flow  *Flow
	state *S
	visit func(nodes []string) // is told the nodes of each step as it begins

	steps int
	// now are the nodes of this step, and next those known to come after it.
	now, next []int
	futures   []*Future[Command[S]] // one for each of now; nil if its condition ruled it out
	settled   int
}

func (c *Compiled[S]) newWalk(f *Flow, state *S, visit func([]string)) *walk[S] {
	return &walk[S]{Compiled: c, flow: f, state: state, visit: visit, next: slices.Clone(c.start)}
}

// advance goes on until the graph ends, or until it must wait for a node, which then resumes the flow.
func (w *walk[S]) advance() (ended bool, err error) {
	for {
		for ; w.settled < len(w.futures); w.settled++ {
			if future := w.futures[w.settled]; future != nil && !future.ready(w.flow) {
				return false, nil
			}
		}
		if err := w.endStep(); err != nil || len(w.next) == 0 {
			return true, err
		}
		if w.steps == w.stepLimit {
			return true, fmt.Errorf("graph %s: %w after %d steps, with %s next", w.name, ErrStepLimit, w.steps, w.nodes[w.next[0]].name)
		}
		w.beginStep()
	}
}

// beginStep starts nodes side by side.
func (w *walk[S]) beginStep() {
	w.steps++
	w.now, w.next = w.splitJoins(w.next)
	runs := make([]bool, len(w.now))
	names := make([]string, 0, len(w.now))
	for k, i := range w.now {
		n := &w.nodes[i]
		if runs[k] = n.when == nil || n.when(*w.state); runs[k] {
			names = append(names, n.name)
		}
	}
	if len(names) > 0 {
		w.visit(names)
	}
	w.futures, w.settled = make([]*Future[Command[S]], len(w.now)), 0
	for k, i := range w.now {
		if runs[k] {
			w.futures[k] = w.nodes[i].begin(w.flow, *w.state)
		}
	}
}

// endStep folds the nodes' updates and follows their edges. One failure leaves the others' updates standing.
func (w *walk[S]) endStep() (err error) {
	commands := make([]Command[S], len(w.now))
	for k, future := range w.futures {
		if future == nil {
			continue
		}
		if commands[k] = future.value; commands[k].Update != nil {
			commands[k].Update(w.state)
		}
		if future.err != nil && err == nil {
			err = fmt.Errorf("node %s: %w", w.nodes[w.now[k]].name, future.err)
		}
	}
	for k := 0; k < len(w.now) && err == nil; k++ {
		w.next, err = w.follow(w.next, &w.nodes[w.now[k]], commands[k], *w.state)
	}
	w.next = w.inOrder(w.next)
	return err
}

// follow appends the nodes that n leads to.
func (c *Compiled[S]) follow(next []int, n *Node[S], command Command[S], state S) ([]int, error) {
	plain, chosen := n.then, command.Goto
	if len(chosen) > 0 {
		plain = nil
	} else if n.route != nil {
		chosen = []string{n.route(state)}
	}
	if len(plain)+len(chosen) == 0 {
		return nil, fmt.Errorf("node %s: %w: it has no edge and named no target", n.name, ErrNoWayOut)
	}
	for _, target := range chosen {
		if !slices.Contains(n.targets, target) {
			return nil, fmt.Errorf("node %s: %w: %q is not among %q", n.name, ErrUnknownRoute, target, n.targets)
		}
		next = append(next, c.index[target])
	}
	for _, target := range plain {
		next = append(next, c.index[target])
	}
	return next, nil
}

// inOrder sorts nodes as they were declared, and drops repeats and End.
func (c *Compiled[S]) inOrder(nodes []int) []int {
	slices.Sort(nodes)
	return slices.DeleteFunc(slices.Compact(nodes), func(i int) bool { return i == len(c.nodes) })
}

// splitJoins parts the active nodes into those that run now and the joins that must still wait.
func (c *Compiled[S]) splitJoins(active []int) (now, held []int) {
	if len(c.leadsTo) == 0 {
		return active, nil
	}
	for _, i := range active {
		leads := c.leadsTo[i]
		if leads != nil && slices.ContainsFunc(active, func(j int) bool { return j != i && leads[j] }) {
			held = append(held, i)
		} else {
			now = append(now, i)
		}
	}
	if len(now) == 0 { // joins on a cycle wait only for each other
		return held, nil
	}
	return now, held
}
