package graph

import "errors"

// Run is one run of a graph. It is not safe for concurrent use.
type Run[S any] struct {
	engine engine
	state  S
	path   [][]string
}

// Start begins a run and advances it to its first tasks. Close a run that is left unfinished.
func (c *Compiled[S]) Start(state S) *Run[S] {
	r := &Run[S]{state: state}
	e := &r.engine
	e.stops, e.pending = map[*Flow]func(){}, map[string]func([]byte, error){}
	root := &Flow{engine: e}
	w := c.newWalk(root, &r.state, func(nodes []string) {
		r.path = append(r.path, nodes)
		e.step = len(r.path)
	})
	root.resume = func() (_ struct{}, alive bool) {
		defer e.contain()
		ended, err := w.advance()
		if ended {
			e.finish(err)
		}
		return struct{}{}, !ended
	}
	e.runnable = append(e.runnable, root)
	e.advance()
	return r
}

// Next returns the tasks and signals that have arisen since it was last called.
func (r *Run[S]) Next() ([]Task, []Signal) {
	tasks, signals := r.engine.tasks, r.engine.signals
	r.engine.tasks, r.engine.signals = nil, nil
	return tasks, signals
}

// Resolve gives a task its result, as JSON or as an error, and advances the run. It reports false,
// and changes nothing, if the run is not waiting for that task.
func (r *Run[S]) Resolve(path string, output []byte, err error) bool {
	return r.engine.resolve(path, output, err)
}

// Done reports whether the run has ended.
func (r *Run[S]) Done() bool { return r.engine.done }

// Err is why the run ended early, or nil.
func (r *Run[S]) Err() error { return r.engine.err }

// State is the state after the last whole step.
func (r *Run[S]) State() S { return r.state }

// Path is the nodes visited so far, a list for each step.
func (r *Run[S]) Path() [][]string { return r.path }

// Close ends an unfinished run and frees its flows.
func (r *Run[S]) Close() {
	r.engine.finish(errClosed)
	r.engine.close()
}

var errClosed = errors.New("the run was closed")
