package graph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/troupe/troupe/pkg/protocol"
)

// Compiled is a checked graph. It is safe to start any number of runs from it at once.
type Compiled[S any] struct {
	name      string
	version   int
	stepLimit int
	nodes     []Node[S]
	index     map[string]int // End is at len(nodes)
	start     []int
	// leadsTo holds, for each Join node, which nodes have a way to it.
	leadsTo map[int][]bool
}

// Compile checks the graph and reports all its faults together.
func (g *Graph[S]) Compile() (*Compiled[S], error) {
	c := &Compiled[S]{
		name: g.name, version: g.version, stepLimit: g.stepLimit,
		index: map[string]int{End: len(g.nodes)}, leadsTo: map[int][]bool{},
	}
	faults := []error{protocol.CheckName(g.name)}
	for i, n := range g.nodes {
		if _, taken := c.index[n.name]; taken || n.name == "" {
			faults = append(faults, fmt.Errorf("%w: %q is empty, reserved or used twice", ErrBadName, n.name))
		} else {
			c.index[n.name] = i
		}
		c.nodes = append(c.nodes, *n)
	}
	resolve := func(from string, targets []string) (known []int) {
		for _, target := range targets {
			if i, ok := c.index[target]; ok {
				known = append(known, i)
			} else {
				faults = append(faults, fmt.Errorf("%w: %s leads to %q, which is no node", ErrUnknownRoute, from, target))
			}
		}
		return known
	}
	c.start = resolve("the start", g.start)
	if len(g.start) == 0 {
		faults = append(faults, fmt.Errorf("%w: the graph has no start", ErrNoWayOut))
	}
	forward, backward := make([][]int, len(c.nodes)+1), make([][]int, len(c.nodes)+1)
	for i, n := range c.nodes {
		forward[i] = resolve("node "+n.name, slices.Concat(n.then, n.targets))
		for _, j := range forward[i] {
			backward[j] = append(backward[j], i)
		}
	}
	if err := errors.Join(append(faults, c.checkPaths(forward, backward)...)...); err != nil {
		return nil, fmt.Errorf("graph %s: %w", g.name, err)
	}
	for i, n := range c.nodes {
		if n.join {
			c.leadsTo[i] = reach(backward, []int{i})
		}
	}
	return c, nil
}

func (c *Compiled[S]) checkPaths(forward, backward [][]int) (faults []error) {
	// A node whose only fault is a misspelt target has been reported already.
	exits := []int{c.index[End]}
	for i, n := range c.nodes {
		if len(forward[i]) < len(n.then)+len(n.targets) {
			exits = append(exits, i)
		}
	}
	reached, ends := reach(forward, c.start), reach(backward, exits)
	for i, n := range c.nodes {
		if !reached[i] {
			faults = append(faults, fmt.Errorf("%w: nothing leads from the start to %s", ErrUnreachable, n.name))
		}
		if !ends[i] {
			faults = append(faults, fmt.Errorf("%w: nothing leads from %s to the end", ErrNoWayOut, n.name))
		}
	}
	return faults
}

func reach(edges [][]int, from []int) []bool {
	seen := make([]bool, len(edges))
	for stack := slices.Clone(from); len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[i] {
			seen[i] = true
			stack = append(stack, edges[i]...)
		}
	}
	return seen
}

// Name returns the graph's name.
func (c *Compiled[S]) Name() string { return c.name }

// Version returns the graph's version.
func (c *Compiled[S]) Version() int { return c.version }
