package app

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// runAll starts the supervisor only once the agents are ready, so that turns left over from before
// a restart find them. It stops the roles in the order in which turns pass through them.
func (p *process) runAll(ctx context.Context, onReady func()) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	agents := slices.DeleteFunc(Roles(), func(name string) bool { return name == Gateway || name == Supervisor })
	front, back := p.startStage(ctx, fail, Gateway), p.startStage(ctx, fail, agents...)
	defer back.stop()
	if back.await(ctx) {
		middle := p.startStage(ctx, fail, Supervisor)
		defer middle.stop()
		if middle.await(ctx) && front.await(ctx) {
			onReady()
		}
	}
	defer front.stop()
	<-ctx.Done()
	if failure := new(stageFailure); errors.As(context.Cause(ctx), failure) {
		return failure.error
	}
	return nil
}

// stageFailure tells a role's failure from the signal that ends a healthy process.
type stageFailure struct{ error }

// stage is roles that start and stop together.
type stage struct {
	ready   []chan struct{}
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (p *process) startStage(ctx context.Context, fail context.CancelCauseFunc, names ...string) *stage {
	s := &stage{}
	ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	for _, name := range names {
		ready := make(chan struct{})
		s.ready = append(s.ready, ready)
		s.running.Go(func() {
			if err := p.keep(ctx, name, sync.OnceFunc(func() { close(ready) })); err != nil {
				fail(stageFailure{err})
			}
		})
	}
	return s
}

// await reports whether all the stage's roles became ready before ctx ended.
func (s *stage) await(ctx context.Context) bool {
	for _, ready := range s.ready {
		select {
		case <-ready:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

func (s *stage) stop() {
	s.cancel()
	s.running.Wait()
}
