package graph

import (
	"fmt"
	"slices"
)

// Within runs the graph as part of another graph's node, and returns its final state. With an
// error, the state holds every update made before it.
func (c *Compiled[S]) Within(f *Flow, state S) (S, error) {
	err := c.walk(f, &state, func([]string) {})
	return state, err
}

// walk takes the graph's steps, and tells visit the nodes of each as it begins.
func (c *Compiled[S]) walk(f *Flow, state *S, visit func(nodes []string)) error {
	active := c.inOrder(slices.Clone(c.start))
	for steps := 0; len(active) > 0; steps++ {
		if steps == c.stepLimit {
			return fmt.Errorf("graph %s: %w after %d steps, with %s next", c.name, ErrStepLimit, steps, c.nodes[active[0]].name)
		}
		now, held := c.splitJoins(active)
		commands, err := c.step(f, now, state, visit)
		if err != nil {
			return err
		}
		active = held
		for k, i := range now {
			if active, err = c.follow(active, &c.nodes[i], commands[k], *state); err != nil {
				return err
			}
		}
		active = c.inOrder(active)
	}
	return nil
}

// step runs nodes side by side and folds their updates. One failure leaves the others' updates standing.
func (c *Compiled[S]) step(f *Flow, nodes []int, state *S, visit func([]string)) ([]Command[S], error) {
	runs := make([]bool, len(nodes))
	names := make([]string, 0, len(nodes))
	for k, i := range nodes {
		n := &c.nodes[i]
		if runs[k] = n.when == nil || n.when(*state); runs[k] {
			names = append(names, n.name)
		}
	}
	if len(names) > 0 {
		visit(names)
	}
	futures := make([]*Future[Command[S]], len(nodes))
	for k, i := range nodes {
		if runs[k] {
			futures[k] = c.nodes[i].begin(f, *state)
		}
	}
	commands := make([]Command[S], len(nodes))
	var failure error
	for k, future := range futures {
		if future == nil {
			continue
		}
		var err error
		if commands[k], err = future.Wait(f); err != nil && failure == nil {
			failure = fmt.Errorf("node %s: %w", c.nodes[nodes[k]].name, err)
		}
	}
	for _, command := range commands {
		if command.Update != nil {
			command.Update(state)
		}
	}
	return commands, failure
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
