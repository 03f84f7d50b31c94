package prompts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	maxNameBytes = 200
	maxTextBytes = 128 << 10
	maxWeight    = 10_000
	keptSplits   = 100
)

// Put stores a new version of a prompt. It gets no traffic until a Split names it.
func (l *Library) Put(ctx context.Context, name, text string) (Version, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	switch {
	case name == "" || len(name) > maxNameBytes || !utf8.ValidString(name):
		return Version{}, protocol.Errorf(protocol.Invalid, "a prompt's name must be text of 1 to %d bytes", maxNameBytes)
	case len(text) > maxTextBytes:
		return Version{}, protocol.Errorf(protocol.TooLarge, "a prompt's text must be at most %d KB", maxTextBytes>>10)
	case strings.TrimSpace(text) == "" || !utf8.ValidString(text):
		return Version{}, protocol.Errorf(protocol.Invalid, "a prompt's text must be UTF-8, and not empty")
	}
	for number := l.countVersions(name) + 1; ; number++ {
		version := Version{ID: fmt.Sprintf("v%d", number), Text: text, Created: time.Now().UTC()}
		if err := l.write(ctx, version.ID, record{Name: name, Version: &version}, 0); !lostRace(err) {
			return version, err
		}
	}
}

func (l *Library) countVersions(name string) int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if known := l.prompts[name]; known != nil {
		return len(known.versions)
	}
	return 0
}

// Split shares conversations between versions, as in Split{Builtin: 90, "v2": 10}.
// A conversation keeps its version for as long as the split stands.
func (l *Library) Split(ctx context.Context, name string, split Split) error {
	total := 0
	for id, weight := range split {
		if weight < 0 || weight > maxWeight {
			return protocol.Errorf(protocol.Invalid, "the weight of %s must be 0 to %d", id, maxWeight)
		}
		total += weight
		if id == Builtin {
			continue
		}
		if err := l.load(ctx, name, id); err != nil {
			return err
		}
	}
	if total == 0 || name == "" {
		return protocol.Errorf(protocol.Invalid, "a split needs a prompt's name, and a version with a weight above zero")
	}
	return l.changeSplits(ctx, name, func(splits []Split) ([]Split, error) {
		if maps.Equal(split, inForce(splits)) { // so that one Rollback undoes a repeated request
			return splits, nil
		}
		return append(splits[max(0, len(splits)-keptSplits):], split), nil
	})
}

// load reads a version from the bucket, since the watch may not have brought it yet.
func (l *Library) load(ctx context.Context, name, id string) error {
	r, revision, err := l.read(ctx, name, id)
	if err != nil {
		return err
	}
	if r.Version == nil {
		return protocol.Errorf(protocol.NotFound, "prompt %q has no version %q", name, id)
	}
	l.apply(r, revision)
	return nil
}

// Rollback undoes the latest Split that stands, and returns the one now in force.
func (l *Library) Rollback(ctx context.Context, name string) (Split, error) {
	var restored Split
	err := l.changeSplits(ctx, name, func(splits []Split) ([]Split, error) {
		if len(splits) == 0 {
			return nil, protocol.Errorf(protocol.Conflict, "prompt %q has no split to roll back", name)
		}
		splits = splits[:len(splits)-1]
		restored = inForce(splits)
		return splits, nil
	})
	return restored, err
}

func (l *Library) changeSplits(ctx context.Context, name string, change func([]Split) ([]Split, error)) error {
	for {
		r, revision, err := l.read(ctx, name, splitsKey)
		if err != nil {
			return err
		}
		splits, err := change(r.Splits)
		if err != nil {
			return err
		}
		if err := l.write(ctx, splitsKey, record{Name: name, Splits: splits}, revision); !lostRace(err) {
			return err
		}
	}
}

// read returns an empty record at revision zero if there is none.
func (l *Library) read(ctx context.Context, name, part string) (record, uint64, error) {
	entry, err := l.bucket.Get(ctx, key(name, part))
	if errors.Is(err, jetstream.ErrKeyNotFound) || errors.Is(err, jetstream.ErrInvalidKey) {
		return record{}, 0, nil
	}
	if err != nil {
		return record{}, 0, fmt.Errorf("read prompt %q: %w", name, err)
	}
	r, err := decode(entry)
	return r, entry.Revision(), err
}

// write stores a record if its key is still at the revision given. This copy sees it at once.
func (l *Library) write(ctx context.Context, part string, r record, revision uint64) error {
	r.Format = protocol.Version
	value, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if revision, err = l.bucket.Update(ctx, key(r.Name, part), value, revision); err != nil {
		return fmt.Errorf("store prompt %q: %w", r.Name, err)
	}
	l.apply(r, revision)
	return nil
}

// lostRace reports whether someone else wrote the key first. A replicated bucket has a second code for that.
func lostRace(err error) bool {
	const replicatedConflict = 10164
	var refusal *jetstream.APIError
	return errors.As(err, &refusal) &&
		(refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == replicatedConflict)
}
