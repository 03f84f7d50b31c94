package graph

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

// Options say how a task is to be run.
type Options struct {
	// Timeout bounds the task, retries included. Zero leaves only the turn's time limit.
	Timeout time.Duration
	// Optional tasks give up on an absent agent after 2 s. Others wait 30 s for it.
	Optional bool
	// Stream passes the agent's streamed text on to the user. Without it, none gets through.
	Stream bool
	// Progress is a short line that the user sees when the task starts.
	Progress string
	// Tokens is the most that the task may spend on models. It is reserved from the turn's budget
	// beforehand, so that parallel tasks cannot overspend. Set it on every task that calls a model.
	Tokens int
	// CostMicros is the same for money. If the turn has a limit on money and this is zero, a task
	// with Tokens reserves all that is left.
	CostMicros int64
	// Effect marks a task that changes something outside. All that led to it is on disk before it
	// starts, and a fork does not run it without the operator's approval.
	Effect bool
}

// Task is something that a run needs done: a call of an agent, or a question to a person.
type Task struct {
	// Path is the task's place in its run, and the same however often the run is rebuilt.
	Path string
	// Node is the node that issued the task. Nested names are joined by "/".
	Node string
	// Step is the step of the outermost graph, counted from 1.
	Step  int
	Agent string
	Input json.RawMessage
	// Approval is set, instead of Agent, on a question. Its result is a protocol.Decision.
	Approval *protocol.Approval
	Options
}

// Signal is something for the user to see while a run goes on: a line of progress, or named data.
type Signal struct {
	Progress string
	Name     string
	Data     json.RawMessage
}

// Flow is one line of work within a node. Its calls look blocking, but only one Flow of a run
// executes at a time. Use a Flow only inside the function that received it.
type Flow struct {
	engine *engine
	path   string
	node   string
	issued int
	resume func() (struct{}, bool)
	yield  func(struct{}) bool
}

func (f *Flow) nextPath() string {
	f.issued++
	return f.path + strconv.Itoa(f.issued)
}

func (f *Flow) label(node string) string {
	if f.node == "" || node == "" {
		return f.node + node
	}
	return f.node + "/" + node
}

func (f *Flow) suspend() {
	if !f.yield(struct{}{}) {
		panic(closed{})
	}
}

// Future is the result of work that goes on beside its caller.
type Future[T any] struct {
	value   T
	err     error
	done    bool
	waiters []*Flow
}

func (u *Future[T]) settle(e *engine, value T, err error) {
	u.value, u.err, u.done = value, err, true
	e.runnable = append(e.runnable, u.waiters...)
	u.waiters = nil
}

// Wait suspends f until the result is there. Any number of flows may wait for one Future.
func (u *Future[T]) Wait(f *Flow) (T, error) {
	if !u.ready(f) {
		f.suspend()
	}
	return u.value, u.err
}

// ready reports whether the result is there. If it is not, f is resumed once it is.
func (u *Future[T]) ready(f *Flow) bool {
	if !u.done {
		u.waiters = append(u.waiters, f)
	}
	return u.done
}

// Go starts a parallel line of work, whose tasks are labelled with name. Parallel flows must share
// nothing that changes, or the order of results would show in the state: pass values through Futures.
func Go[T any](f *Flow, name string, work func(*Flow) (T, error)) *Future[T] {
	future := &Future[T]{}
	child := &Flow{engine: f.engine, path: f.nextPath() + ".", node: f.label(name)}
	f.engine.spawn(child, func() {
		value, err := work(child)
		future.settle(f.engine, value, err)
	})
	return future
}

// Invoke calls an agent and waits for its reply.
func Invoke[Req, Res any](f *Flow, a protocol.Agent[Req, Res], req Req, options Options) (Res, error) {
	future := &Future[Res]{}
	issue(f, "", a, req, options, func(res Res, err error) { future.settle(f.engine, res, err) })
	return future.Wait(f)
}

// Ask waits for a person, for as long as it takes and holding no worker. The approval's ID is set here.
func (f *Flow) Ask(approval protocol.Approval) (protocol.Decision, error) {
	future := &Future[protocol.Decision]{}
	approval.ID = f.nextPath()
	if approval.To == "" {
		approval.To = protocol.User
	}
	f.engine.issue(Task{Path: approval.ID, Node: f.node, Approval: &approval}, func(output []byte, err error) {
		var decision protocol.Decision
		if err == nil {
			err = codec.Unmarshal(output, &decision)
		}
		future.settle(f.engine, decision, err)
	})
	return future.Wait(f)
}

// Progress shows the user a short line about the work.
func (f *Flow) Progress(text string) {
	f.engine.signals = append(f.engine.signals, Signal{Progress: text})
}

// Show sends the user named data ahead of the reply. Data that cannot be JSON ends the run.
func (f *Flow) Show(name string, data any) {
	encoded, err := codec.Marshal(data)
	if err != nil {
		f.engine.finish(err)
		return
	}
	f.engine.signals = append(f.engine.signals, Signal{Name: name, Data: encoded})
}
