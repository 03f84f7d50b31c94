// Package roster keeps the list of a deployment's teams. It outlives the supervisors that write
// it, so that turns can be accepted while none is running.
package roster

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

// Roster is the stored list, with a copy in memory that follows it.
type Roster struct {
	kv      jetstream.KeyValue
	watcher jetstream.KeyWatcher
	mu      sync.RWMutex
	teams   map[string]protocol.TeamInfo
}

// Open loads the roster and follows it until Close.
func Open(ctx context.Context, bus *agent.Bus) (*Roster, error) {
	kv, err := bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "teams"})
	if err != nil {
		return nil, err
	}
	watcher, err := kv.WatchAll(context.WithoutCancel(ctx))
	if err != nil {
		return nil, fmt.Errorf("watch the teams: %w", err)
	}
	r := &Roster{kv: kv, watcher: watcher, teams: map[string]protocol.TeamInfo{}}
	loaded := make(chan struct{})
	go r.follow(sync.OnceFunc(func() { close(loaded) }))
	select {
	case <-loaded:
		return r, nil
	case <-ctx.Done():
		r.Close()
		return nil, fmt.Errorf("load the teams: %w", ctx.Err())
	}
}

func (r *Roster) follow(loaded func()) {
	for entry := range r.watcher.Updates() {
		if entry == nil {
			loaded()
			continue
		}
		var info protocol.TeamInfo
		r.mu.Lock()
		if json.Unmarshal(entry.Value(), &info) == nil {
			r.teams[entry.Key()] = info
		} else { // a deletion has no value
			delete(r.teams, entry.Key())
		}
		r.mu.Unlock()
	}
}

// Close stops following.
func (r *Roster) Close() { _ = r.watcher.Stop() }

// Announce adds or replaces a team.
func (r *Roster) Announce(ctx context.Context, info protocol.TeamInfo) error {
	if known, ok := r.cached(info.Name); ok && known == info {
		return nil
	}
	value, err := json.Marshal(info)
	if err == nil {
		_, err = r.kv.Put(ctx, info.Name, value)
	}
	return err
}

// Withdraw removes a team.
func (r *Roster) Withdraw(ctx context.Context, name string) error { return r.kv.Delete(ctx, name) }

// Find returns a team, even one announced a moment ago.
func (r *Roster) Find(ctx context.Context, name string) (protocol.TeamInfo, bool) {
	info, ok := r.cached(name)
	if ok || protocol.CheckName(name) != nil {
		return info, ok
	}
	entry, err := r.kv.Get(ctx, name)
	ok = err == nil && json.Unmarshal(entry.Value(), &info) == nil
	return info, ok
}

func (r *Roster) cached(name string) (protocol.TeamInfo, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	info, ok := r.teams[name]
	return info, ok
}

// All returns the teams by name.
func (r *Roster) All() []protocol.TeamInfo {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.SortedFunc(maps.Values(r.teams), func(a, b protocol.TeamInfo) int { return strings.Compare(a.Name, b.Name) })
}
