package graph

import (
	"fmt"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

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
