// Package warm runs short jobs on goroutines that have run one before. A new goroutine grows its
// stack several times to encode a message, which was an eighth of a turn's CPU.
package warm

import "sync/atomic"

// maxIdle bounds the goroutines that wait for a job. The collector shrinks their stacks in time.
const maxIdle = 512

var (
	jobs = make(chan func())
	idle atomic.Int32
)

// Go runs a job as the go statement would. It never waits for a free goroutine.
func Go(job func()) {
	select {
	case jobs <- job:
	default:
		go work(job)
	}
}

func work(job func()) {
	for {
		job()
		if idle.Add(1) > maxIdle {
			idle.Add(-1)
			return
		}
		job = <-jobs
		idle.Add(-1)
	}
}
