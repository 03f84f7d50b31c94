package protocol

import (
	"context"
	"maps"
	"sync"
)

// Metadata keys that a Meter reports with a task's result.
const (
	NoteModel  = "model"
	NotePrompt = "prompt" // the prompt's name and version
	NoteReason = "reason" // why the task routed as it did
)

// Meter counts what one task spends and notes how it was done. Package agent puts one in each
// handler's context and package llm feeds it. A nil Meter allows everything and keeps nothing.
type Meter struct {
	mu         sync.Mutex
	allowance  *Allowance
	used, held Usage
	notes      map[string]string
	guard      func(context.Context) error
}

type meterKey struct{}

// WithMeter returns a context that carries a new Meter. A nil allowance sets no cap.
func WithMeter(ctx context.Context, allowance *Allowance) (context.Context, *Meter) {
	m := &Meter{allowance: allowance}
	return context.WithValue(ctx, meterKey{}, m), m
}

// MeterFrom returns the context's Meter, or nil.
func MeterFrom(ctx context.Context) *Meter {
	m, _ := ctx.Value(meterKey{}).(*Meter)
	return m
}

// Left returns what may still be spent, or nil if there is no cap.
func (m *Meter) Left() *Allowance {
	if m == nil || m.allowance == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	taken := m.used.Plus(m.held)
	left := Allowance{Tokens: max(0, m.allowance.Tokens-taken.Tokens())}
	if limit := m.allowance.CostMicros; limit != nil {
		left.CostMicros = new(max(0, *limit-taken.CostMicros))
	}
	return &left
}

// Hold sets aside the most that a call under way may spend, so that a call made meanwhile cannot spend it too.
func (m *Meter) Hold(most Usage) (release func()) {
	if m == nil {
		return func() {}
	}
	change := func(by Usage) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.held = m.held.Plus(by)
	}
	change(most)
	return func() {
		change(Usage{InputTokens: -most.InputTokens, OutputTokens: -most.OutputTokens, CostMicros: -most.CostMicros})
	}
}

// Guard sets what Confirm asks. Call it before the Meter is shared.
func (m *Meter) Guard(check func(context.Context) error) { m.guard = check }

// Confirm fails if the task's caller no longer waits for it. Call it just before spending or acting.
func (m *Meter) Confirm(ctx context.Context) error {
	if m == nil || m.guard == nil {
		return nil
	}
	return m.guard(ctx)
}

// Spend adds to the task's usage.
func (m *Meter) Spend(u Usage) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.used = m.used.Plus(u)
}

// Note records a fact about the task, such as NoteModel, in the journal.
func (m *Meter) Note(key, value string) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.notes == nil {
		m.notes = map[string]string{}
	}
	m.notes[key] = value
}

// Report returns the usage and notes so far.
func (m *Meter) Report() (Usage, map[string]string) {
	if m == nil {
		return Usage{}, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used, maps.Clone(m.notes)
}
