package prompts

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

// Version is one of the operator's texts for a prompt. It never changes.
type Version struct {
	// ID is v1, v2 and so on.
	ID      string    `json:"id"`
	Text    string    `json:"text"`
	Created time.Time `json:"created"`
}

// Overrides are the operator's versions of one prompt, oldest first, and the split in force.
type Overrides struct {
	Name     string    `json:"name"`
	Versions []Version `json:"versions"`
	Split    Split     `json:"split"`
}

// record is a value in the bucket: one version of a prompt, or all its splits with the one in force last.
type record struct {
	Format  int      `json:"v"`
	Name    string   `json:"name"`
	Version *Version `json:"version,omitempty"`
	Splits  []Split  `json:"splits,omitempty"`
}

const splitsKey = "splits"

func key(name, part string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(name)) + "." + part
}

// copied is what a Library knows of one prompt.
type copied struct {
	versions map[string]Version
	split    Split
	revision uint64 // of the split
}

// Library holds a current copy of the overrides, so that Text never waits.
type Library struct {
	bucket jetstream.KeyValue

	mu      sync.RWMutex
	prompts map[string]*copied
}

// Open loads the overrides, and follows changes to them until ctx ends.
func Open(ctx context.Context, bus *agent.Bus) (*Library, error) {
	bucket, err := bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "prompts"})
	if err != nil {
		return nil, fmt.Errorf("open the prompts: %w", err)
	}
	watcher, err := bucket.WatchAll(ctx, jetstream.IgnoreDeletes())
	if err != nil {
		return nil, fmt.Errorf("watch the prompts: %w", err)
	}
	l := &Library{bucket: bucket, prompts: map[string]*copied{}}
	if !l.follow(ctx, watcher) {
		return nil, protocol.Errorf(protocol.Unavailable, "load the prompts: the watch ended")
	}
	go l.follow(ctx, watcher)
	return l, nil
}

// follow applies changes. It returns true when the stored ones are done, which happens once, and
// false when the watch ends.
func (l *Library) follow(ctx context.Context, watcher jetstream.KeyWatcher) bool {
	for entry := range watcher.Updates() {
		if entry == nil {
			return true
		}
		if r, err := decode(entry); err != nil {
			slog.WarnContext(ctx, "a prompt override is ignored", "error", err)
		} else {
			l.apply(r, entry.Revision())
		}
	}
	return false
}

func decode(entry jetstream.KeyValueEntry) (record, error) {
	var r record
	if err := json.Unmarshal(entry.Value(), &r); err != nil {
		return r, fmt.Errorf("read %s: %w", entry.Key(), err)
	}
	if r.Format != protocol.Version {
		return r, fmt.Errorf("read %s: its format is %d, and this build reads %d", entry.Key(), r.Format, protocol.Version)
	}
	return r, nil
}

func (l *Library) apply(r record, revision uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	known := l.prompts[r.Name]
	if known == nil {
		known = &copied{versions: map[string]Version{}, split: inForce(nil)}
		l.prompts[r.Name] = known
	}
	if r.Version != nil {
		known.versions[r.Version.ID] = *r.Version
	} else if revision > known.revision {
		known.split, known.revision = inForce(r.Splits), revision
	}
}

func inForce(splits []Split) Split {
	if len(splits) == 0 {
		return Split{Builtin: 1}
	}
	return maps.Clone(splits[len(splits)-1])
}

func (l *Library) override(ctx context.Context, name string) (Version, bool) {
	if l == nil {
		return Version{}, false
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	known := l.prompts[name]
	if known == nil {
		return Version{}, false
	}
	id := agent.Metadata(ctx, PinKey(name))
	if id == "" {
		id = known.split.pick(name, agent.Conversation(ctx))
	}
	version, found := known.versions[id]
	return version, found
}

// List returns the prompts that have overrides, by name.
func (l *Library) List() []Overrides {
	l.mu.RLock()
	defer l.mu.RUnlock()
	list := []Overrides{}
	for name, known := range l.prompts {
		versions := slices.SortedFunc(maps.Values(known.versions), func(a, b Version) int { return compareIDs(a.ID, b.ID) })
		list = append(list, Overrides{Name: name, Versions: versions, Split: maps.Clone(known.split)})
	}
	slices.SortFunc(list, func(a, b Overrides) int { return strings.Compare(a.Name, b.Name) })
	return list
}

// compareIDs puts v2 before v10.
func compareIDs(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}
