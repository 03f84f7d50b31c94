//go:build unix

package main

import (
	"slices"
	"sync"
	"time"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

// The model is slow enough for every fault to catch turns at each step.
const (
	firstToken = 80 * time.Millisecond
	nextToken  = 4 * time.Millisecond
)

// call is one line of the model server's log.
type call struct {
	rig.Prompt
	at time.Time
	// trace says which turn the call was for, and name is what this call alone puts in its reply.
	trace, name string
}

type model struct {
	mu    sync.Mutex
	calls []call
}

func (m *model) reply(req llmtest.Request) llmtest.Reply {
	c := call{at: time.Now(), Prompt: rig.ReadPrompt(req), trace: tracing.TraceID(req.Header.Get("Traceparent"))}
	m.mu.Lock()
	c.name = rig.Name(len(m.calls))
	m.calls = append(m.calls, c)
	m.mu.Unlock()
	reply := c.Reply(c.name)
	reply.Delay, reply.TokenDelay = firstToken, nextToken
	return reply
}

func (m *model) log() []call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.calls)
}
