package prompts

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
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

// Library holds a current copy of the overrides, so that Text never waits.
type Library struct {
	conversation func(context.Context) string

	mu      sync.RWMutex
	prompts map[string]*Overrides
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
	id, pinned := ctx.Value(pinKey{name}).(string)
	if !pinned {
		id = known.Split.pick(name, l.conversation(ctx))
	}
	i := slices.IndexFunc(known.Versions, func(v Version) bool { return v.ID == id })
	if i < 0 {
		return Version{}, false
	}
	return known.Versions[i], true
}

// List returns the prompts that have overrides, by name.
func (l *Library) List() []Overrides {
	l.mu.RLock()
	defer l.mu.RUnlock()
	list := []Overrides{}
	for _, known := range l.prompts {
		list = append(list, Overrides{Name: known.Name, Versions: slices.Clone(known.Versions), Split: maps.Clone(known.Split)})
	}
	slices.SortFunc(list, func(a, b Overrides) int { return strings.Compare(a.Name, b.Name) })
	return list
}
