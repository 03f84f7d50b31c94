// Package teamstore says which teams a deployment runs: those that ship, those of its release, and
// every version that it ever ran, since a turn can wait for days and through restarts.
package teamstore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/teams"
)

// maxStored keeps a version within one NATS message, so that a load is refused before it takes effect.
const maxStored = 900 << 10

var shipped = sync.OnceValues(func() ([]team.Team, error) {
	return team.Parse(teams.Files(), team.Known{Tools: tools.Names()})
})

// Own returns the teams of an operator's files, which may nest those that ship.
func Own(files map[string][]byte) ([]team.Team, error) {
	builtin, err := shipped()
	if err != nil {
		return nil, err
	}
	own, err := team.Parse(files, team.Known{Tools: tools.Names(), Teams: builtin})
	if has(own, shop.Team) {
		return nil, fmt.Errorf("the name %s belongs to the shop assistant; give your team another", shop.Team)
	}
	for _, t := range own {
		if stored, _ := json.Marshal(t); len(stored) > maxStored { // it was read from JSON
			return nil, fmt.Errorf("team %s, with the teams that it uses, is past the limit of %d KB; shorten its prompts and lists", t.Name, maxStored>>10)
		}
	}
	return own, err
}

// Parse returns the teams of an operator's files, and those that ship unless a file takes their name.
func Parse(files map[string][]byte) ([]team.Team, error) {
	all, err := Own(files)
	if err != nil {
		return nil, err
	}
	builtin, _ := shipped()
	for _, t := range builtin {
		if !has(all, t.Name) {
			all = append(all, t)
		}
	}
	slices.SortFunc(all, func(a, b team.Team) int { return strings.Compare(a.Name, b.Name) })
	return all, nil
}

func has(teams []team.Team, name string) bool {
	return slices.ContainsFunc(teams, func(t team.Team) bool { return t.Name == name })
}

// Store is a deployment's teams in NATS.
type Store struct {
	releases *shopdata.Store
	versions jetstream.KeyValue
}

// Open finds the buckets, and makes them on first use.
func Open(ctx context.Context, bus *agent.Bus) (s *Store, err error) {
	s = &Store{}
	if s.releases, err = shopdata.Open(ctx, bus); err != nil {
		return nil, err
	}
	if s.versions, err = bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "team_versions"}); err != nil {
		return nil, fmt.Errorf("open the teams' versions: %w", err)
	}
	return s, nil
}

// Current returns the teams that new turns use.
func (s *Store) Current(ctx context.Context) ([]team.Team, error) {
	release, err := s.releases.Current(ctx)
	if err != nil {
		return nil, err
	}
	return s.of(ctx, release)
}

func (s *Store) of(ctx context.Context, release shopdata.Release) ([]team.Team, error) {
	files, err := s.releases.Teams(ctx, release)
	if err != nil {
		return nil, err
	}
	return Parse(files)
}

// Follower is a service that runs teams. Its methods are called one at a time.
type Follower struct {
	Role string
	// Keep gets every version that any copy has run. Those stored so far come before Use is first called.
	Keep func(team.Team) error
	// Use gets the teams that new turns use, whenever they change.
	Use func(context.Context, []team.Team) error
	// Ready is called after the first release, even if its team files cannot be used: the shop must not wait for them.
	Ready func()
}

// Follow keeps a service in step until ctx ends.
func (s *Store) Follow(ctx context.Context, f Follower) error {
	ctx, stop := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop(nil)
	watcher, err := s.versions.WatchAll(ctx, jetstream.IgnoreDeletes())
	if err != nil {
		return fmt.Errorf("watch the teams' versions: %w", err)
	}
	var turn sync.Mutex
	keepStored(ctx, watcher, &turn, f.Keep)
	watching.Go(func() {
		keepStored(ctx, watcher, &turn, f.Keep)
		stop(errWatchEnded)
	})
	ready := sync.OnceFunc(f.Ready)
	err = s.releases.Follow(ctx, f.Role, func(ctx context.Context, release shopdata.Release) error {
		defer ready()
		current, err := s.of(ctx, release)
		if err == nil {
			err = s.store(ctx, current)
		}
		if err != nil {
			return err
		}
		turn.Lock()
		defer turn.Unlock()
		return f.Use(ctx, current)
	})
	if errors.Is(context.Cause(ctx), errWatchEnded) {
		return errWatchEnded
	}
	return err
}

var errWatchEnded = errors.New("the watch on the teams' versions ended")

// keepStored returns when the versions stored so far are done, which happens once, or when the watch ends.
func keepStored(ctx context.Context, watcher jetstream.KeyWatcher, turn *sync.Mutex, keep func(team.Team) error) {
	for entry := range watcher.Updates() {
		if entry == nil {
			return
		}
		var t team.Team
		err := json.Unmarshal(entry.Value(), &t)
		if err == nil {
			turn.Lock()
			err = keep(t)
			turn.Unlock()
		}
		if err != nil && ctx.Err() == nil {
			slog.WarnContext(ctx, "an earlier version of a team cannot be run", "version", entry.Key(), "error", err)
		}
	}
}

func (s *Store) store(ctx context.Context, current []team.Team) error {
	for _, t := range current {
		key := fmt.Sprintf("%s.%d", t.Name, t.Version())
		if _, err := s.versions.Get(ctx, key); err == nil {
			continue
		}
		value, err := json.Marshal(t)
		if err == nil {
			_, err = s.versions.Put(ctx, key, value)
		}
		if err != nil {
			return fmt.Errorf("store team %s: %w", t.Name, err)
		}
	}
	return nil
}
