// Package referee has a chat model judge the sentences that the check is unsure of. A weak model
// would judge worse than the check alone, so a model must first pass an exam.
package referee

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// maxFailures in a row set a referee aside, until it passes the exam again.
const maxFailures = 3

// The wait before each exam but the first doubles between these bounds.
var shortestRest, longestRest = time.Minute, time.Hour

// Referee is a model that is asked only once it has passed the exam. A nil one is never ready.
type Referee struct {
	model    *llm.Model
	summons  chan struct{}
	ready    atomic.Bool
	failures atomic.Int32
}

// New returns a Referee that works until ctx ends, or nil if there is no model. It makes no request.
func New(ctx context.Context, model *llm.Model) *Referee {
	if model == nil {
		return nil
	}
	r := &Referee{model: model, summons: make(chan struct{}, 1)}
	go r.attend(ctx)
	return r
}

// Ready reports whether the model may be asked.
func (r *Referee) Ready() bool { return r != nil && r.ready.Load() }

// Summon has the model take the exam in the background, if one is due.
func (r *Referee) Summon() {
	if r == nil || r.Ready() {
		return
	}
	select {
	case r.summons <- struct{}{}:
	default:
	}
}

// attend holds an exam when summoned. A model that fails one is never examined again.
func (r *Referee) attend(ctx context.Context) {
	for rest := time.Duration(0); ; rest = min(max(2*rest, shortestRest), longestRest) {
		select {
		case <-ctx.Done():
			return
		case <-r.summons:
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		if r.Ready() { // it was summoned during the last exam
			continue
		}
		score, err := Examine(ctx, r.model)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			slog.WarnContext(ctx, "the check model is not used until it can take its exam", "error", err)
		case !score.Passed():
			slog.WarnContext(ctx, "the check model failed its exam, and is not used", "model", r.model.Name(), "score", score.String())
			return
		default:
			slog.InfoContext(ctx, "the check model passed its exam", "model", r.model.Name(), "score", score.String())
			r.failures.Store(0)
			r.ready.Store(true)
		}
	}
}

// Supports is Ask within a task, whose record goes on naming the model that wrote the reply.
func (r *Referee) Supports(ctx context.Context, c Case) (bool, error) {
	meter := protocol.MeterFrom(ctx)
	_, notes := meter.Report()
	defer meter.Note(protocol.NoteModel, notes[protocol.NoteModel])
	answer, err := Ask(ctx, r.model, c)
	switch code := protocol.CodeOf(err); {
	case err == nil:
		r.failures.Store(0)
	case ctx.Err() != nil, code == protocol.Cancelled, code == protocol.LimitReached: // the turn is over, or has spent its budget
	case r.failures.Add(1) == maxFailures:
		r.ready.Store(false)
	}
	return answer, err
}
