package graph

import (
	"errors"
	"fmt"
	"iter"
)

// engine schedules a run's flows, one at a time. All but the outermost are coroutines.
type engine struct {
	runnable []*Flow
	stops    map[*Flow]func()
	pending  map[string]func(output []byte, err error) // by task path
	step     int

	tasks   []Task
	signals []Signal
	done    bool
	err     error
}

// closed is the panic that unwinds a suspended flow when its run is closed.
type closed struct{}

func (e *engine) spawn(f *Flow, body func()) {
	f.resume, e.stops[f] = iter.Pull(func(yield func(struct{}) bool) {
		f.yield = yield
		defer e.contain()
		body()
	})
	e.runnable = append(e.runnable, f)
}

// contain, deferred, turns a panic in a graph's own functions into the end of the run.
func (e *engine) contain() {
	if r := recover(); r != nil && r != (closed{}) {
		e.finish(fmt.Errorf("panic in the graph: %v", r))
	}
}

func (e *engine) issue(task Task, done func([]byte, error)) {
	task.Step = e.step
	e.pending[task.Path] = done
	e.tasks = append(e.tasks, task)
}

func (e *engine) resolve(path string, output []byte, err error) bool {
	done := e.pending[path]
	if done == nil || e.done {
		return false
	}
	delete(e.pending, path)
	func() {
		defer e.contain()
		done(output, err)
	}()
	e.advance()
	return true
}

// advance runs flows until each has ended or waits for a task.
func (e *engine) advance() {
	for i := 0; i < len(e.runnable) && !e.done; i++ {
		f := e.runnable[i]
		if _, alive := f.resume(); !alive {
			delete(e.stops, f)
		}
	}
	e.runnable = e.runnable[:0]
	if len(e.pending) == 0 {
		e.finish(errDeadlock)
	}
	if e.done {
		e.tasks = nil
		e.close()
	}
}

var errDeadlock = errors.New("the graph's flows all wait for each other")

// finish ends the run, unless it has ended already.
func (e *engine) finish(err error) {
	if !e.done {
		e.done, e.err = true, err
	}
}

func (e *engine) close() {
	for f, stop := range e.stops {
		stop()
		delete(e.stops, f)
	}
}
