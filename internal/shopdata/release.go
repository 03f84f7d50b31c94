package shopdata

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/shop"
)

const (
	format     = 1
	releaseKey = "release"
)

// Part names one immutable object of a release. Two releases share a part if their Parts are
// equal; the zero Part is one that the shop does not have.
type Part struct {
	// Object is never used again for other contents, or for the same contents loaded later.
	Object string `json:"object"`
	Digest string `json:"digest"`
	// Count is the number of products, SKUs, passages or team files.
	Count int `json:"count"`
}

// Release is one version of a shop's data. The zero Release means that nothing was published.
type Release struct {
	Format int `json:"format"`
	// Version rises with each release.
	Version  uint64 `json:"-"`
	Catalog  Part   `json:"catalog,omitzero"`
	SKUs     Part   `json:"skus,omitzero"`
	Passages Part   `json:"passages,omitzero"`
	Teams    Part   `json:"teams,omitzero"`
	// Demo marks the catalog and the passages as the built-in shop's.
	Demo bool `json:"demo,omitempty"`
	// Previous names the objects of the release before, which a copy may still be reading.
	Previous    []string  `json:"previous,omitempty"`
	PublishedAt time.Time `json:"published_at"`
}

// HasShop reports whether the release holds a catalog or policies.
func (r Release) HasShop() bool { return r.Catalog != Part{} || r.Passages != Part{} }

func (r Release) objects() []string {
	var names []string
	for _, part := range []Part{r.Catalog, r.SKUs, r.Passages, r.Teams} {
		if part.Object != "" {
			names = append(names, part.Object)
		}
	}
	return names
}

// Current returns the release in service, or the zero Release if there is none.
func (s *Store) Current(ctx context.Context) (Release, error) {
	entry, err := s.releases.Get(ctx, releaseKey)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return Release{}, nil
	}
	if err != nil {
		return Release{}, fmt.Errorf("read the shop's release: %w", err)
	}
	var release Release
	err = json.Unmarshal(entry.Value(), &release)
	if release.Format > format {
		return Release{}, fmt.Errorf("the shop's data has format %d and this build reads format %d: upgrade it", release.Format, format)
	}
	if err != nil {
		return Release{}, fmt.Errorf("decode the shop's release: %w", err)
	}
	release.Version = entry.Revision()
	return release, nil
}

// Products returns a release's catalog as it was loaded, without later updates. Variants share
// their Options, which must not be changed.
func (s *Store) Products(ctx context.Context, release Release) ([]shop.Product, error) {
	return readPart(ctx, s, release.Catalog, "catalog", newCompactor().compact)
}

// Passages returns a release's policies.
func (s *Store) Passages(ctx context.Context, release Release) ([]shop.Passage, error) {
	return readPart[shop.Passage](ctx, s, release.Passages, "policies", nil)
}

// Teams returns a release's team files by name.
func (s *Store) Teams(ctx context.Context, release Release) (map[string][]byte, error) {
	files, err := readPart[File](ctx, s, release.Teams, "team files", nil)
	if err != nil {
		return nil, err
	}
	teams := make(map[string][]byte, len(files))
	for _, file := range files {
		teams[file.Name] = file.Data
	}
	return teams, nil
}
