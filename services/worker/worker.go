// Package worker serves the agents of teams that package team describes. Each agent is a service
// of its own on the bus, named TEAM-AGENT, and each of its tasks is one model call or one tool call.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

// versionPatience is how long a task waits for a version that its supervisor took up first.
const versionPatience = 5 * time.Second

// Config sets up a worker.
type Config struct {
	Teams  []team.Team
	Models team.Models
	// Tools are those that agents may name, beside their teams' MCP tools.
	Tools []team.Tool
	// Withheld names tools that exist but are not set up here. They are not offered to models.
	Withheld []string
	// Agents, if set, limits the worker to these, each a TEAM or a TEAM-AGENT.
	Agents []string
	// Getenv reads the variables that teams name. The default is os.Getenv.
	Getenv func(name string) string
	// Follow, if set, runs beside the worker and may add teams while it runs. Earlier versions stay,
	// for the turns that began under them. An error from it stops the worker.
	Follow func(ctx context.Context, add func(team.Team) error) error
	// Ready, if set, is called once the agents of Teams can be reached.
	Ready func()
}

type worker struct {
	cfg     Config
	bus     *agent.Bus
	prompts *prompts.Library
	servers *servers
	tools   map[string]tool
	group   *errgroup.Group

	mu       sync.Mutex
	services map[string]chan struct{} // closed once the service can be reached
	members  map[memberKey]*member
	added    chan struct{} // closed and replaced whenever members grows
}

type memberKey struct {
	service string
	version int
}

// Run serves the agents until ctx ends, and then lets their tasks finish.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) (err error) {
	if cfg.Getenv == nil {
		cfg.Getenv = os.Getenv
	}
	w := &worker{cfg: cfg, bus: bus, servers: newServers(cfg.Getenv), tools: map[string]tool{},
		services: map[string]chan struct{}{}, members: map[memberKey]*member{}, added: make(chan struct{})}
	defer w.servers.close()
	for _, given := range cfg.Tools {
		if w.tools[given.Name], err = newTool(given); err != nil {
			return fmt.Errorf("worker: %w", err)
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if w.prompts, err = prompts.Open(ctx, bus); err != nil {
		return fmt.Errorf("worker: %w", err)
	}
	w.group, ctx = errgroup.WithContext(ctx)
	w.group.Go(func() error { return w.start(ctx) })
	if err := w.group.Wait(); err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("worker: %w", err)
	}
	return nil
}

func (w *worker) start(ctx context.Context) error {
	add := func(t team.Team) error {
		if err := t.Check(); err != nil {
			return err
		}
		return w.add(ctx, t)
	}
	for _, t := range w.cfg.Teams {
		if err := add(t); err != nil {
			return err
		}
	}
	if w.cfg.Ready != nil {
		w.cfg.Ready()
	}
	if w.cfg.Follow != nil {
		if err := w.cfg.Follow(ctx, add); err != nil {
			return err
		}
	}
	<-ctx.Done()
	return nil
}

// add serves a team's agents and those of the teams that it uses, and waits until they can be reached.
func (w *worker) add(ctx context.Context, t team.Team) error {
	for _, nested := range t.Uses {
		if err := w.add(ctx, nested); err != nil {
			return err
		}
	}
	version := t.Version()
	for _, name := range t.Served() {
		if !w.wants(t.Name, name) {
			continue
		}
		m, err := w.newMember(t, name)
		if err != nil {
			return err
		}
		select {
		case <-w.serve(ctx, version, m):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// wants reports whether Config.Agents admits one of a team's agents.
func (w *worker) wants(team, agent string) bool {
	only := w.cfg.Agents
	return len(only) == 0 || slices.Contains(only, team) || slices.Contains(only, teamtask.Agent(team, agent).Name)
}

func (w *worker) serve(ctx context.Context, version int, m *member) (reachable <-chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	name := m.service.Name
	if key := (memberKey{name, version}); w.members[key] == nil {
		w.members[key] = m
		close(w.added)
		w.added = make(chan struct{})
	}
	if w.services[name] == nil {
		ready := make(chan struct{})
		w.services[name] = ready
		w.group.Go(func() error {
			return agent.Serve(ctx, w.bus, m.service, w.handler(name), agent.OnReady(func() { close(ready) }))
		})
	}
	return w.services[name]
}

func (w *worker) handler(service string) func(context.Context, teamtask.Request) (teamtask.Reply, error) {
	return func(ctx context.Context, request teamtask.Request) (teamtask.Reply, error) {
		m, err := w.find(ctx, memberKey{service, request.Version})
		switch {
		case err != nil:
			return teamtask.Reply{}, err
		case request.Think != nil:
			return m.think(ctx, *request.Think)
		case request.Act != nil:
			return m.act(ctx, *request.Act)
		default:
			return teamtask.Reply{}, protocol.Errorf(protocol.Invalid, "a task must think or act")
		}
	}
}

func (w *worker) find(ctx context.Context, key memberKey) (*member, error) {
	for patience := time.After(versionPatience); ; {
		w.mu.Lock()
		m, added := w.members[key], w.added
		w.mu.Unlock()
		if m != nil {
			return m, nil
		}
		select {
		case <-added:
		case <-patience:
			return nil, protocol.Errorf(protocol.Unavailable, "this worker does not have version %d of the team", key.version)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
