package shopdata

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"
	"uuid"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/shop"
)

// An object that no release ever named is left alone this long: its publisher may be at work.
const orphanAge = time.Hour

// Contents are the parts to publish. A nil part is not given, and stays as it is.
type Contents struct {
	Products []shop.Product
	Passages []shop.Passage
	// Teams maps each team file's name to its YAML.
	Teams map[string][]byte
	// Demo marks Products and Passages as the built-in shop's. They never replace a real shop's.
	Demo bool
}

// upload is a given part on its way to the object store. A nil upload is a part not given.
type upload struct {
	*encoded
	object string // set once stored
}

type draft struct {
	catalog, skus, passages, teams *upload
	demo                           bool
}

// Publish puts contents in service, all at once or not at all. Any real catalog or policy
// removes the whole demo. Contents that change nothing return the current release.
func (s *Store) Publish(ctx context.Context, contents Contents) (Release, error) {
	d, err := newDraft(contents)
	if err != nil {
		return Release{}, fmt.Errorf("encode the shop's data: %w", err)
	}
	for {
		current, err := s.Current(ctx)
		if err != nil {
			return Release{}, err
		}
		next, err := s.apply(ctx, d, current)
		if err != nil {
			return Release{}, fmt.Errorf("store the shop's data: %w", err)
		}
		if next.Demo == current.Demo && slices.Equal(next.objects(), current.objects()) {
			return current, nil
		}
		next.Format, next.Previous, next.PublishedAt = format, current.objects(), time.Now().UTC()
		record, err := json.Marshal(next)
		if err != nil {
			return Release{}, err
		}
		next.Version, err = s.releases.Update(ctx, releaseKey, record, current.Version)
		if isConflict(err) {
			continue
		}
		if err != nil {
			return Release{}, fmt.Errorf("switch the shop's release: %w", err)
		}
		s.announce(ctx, topicRelease)
		if err := s.sweep(ctx, next, current.Previous); err != nil {
			slog.WarnContext(ctx, "old shop data stays until a later load", "error", err)
		}
		return next, nil
	}
}

// isConflict reports a write that expected another sequence. Replicated streams have two codes.
func isConflict(err error) bool {
	var api *jetstream.APIError
	return errors.As(err, &api) && (api.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || api.ErrorCode == 10164)
}

func newDraft(contents Contents) (*draft, error) {
	var skus []string
	for _, product := range contents.Products {
		for _, variant := range product.Variants {
			if variant.SKU != "" {
				skus = append(skus, variant.SKU)
			}
		}
	}
	var teams []File
	for _, name := range slices.Sorted(maps.Keys(contents.Teams)) {
		teams = append(teams, File{Name: name, Data: contents.Teams[name]})
	}
	d := &draft{demo: contents.Demo}
	var errs [4]error
	d.catalog, errs[0] = newUpload(contents.Products, contents.Products != nil)
	d.skus, errs[1] = newUpload(skus, contents.Products != nil)
	d.passages, errs[2] = newUpload(contents.Passages, contents.Passages != nil)
	d.teams, errs[3] = newUpload(teams, contents.Teams != nil)
	return d, errors.Join(errs[:]...)
}

func newUpload[T any](items []T, given bool) (*upload, error) {
	if !given {
		return nil, nil
	}
	data, err := encode(items)
	return &upload{encoded: data}, err
}

// apply returns the release that the draft makes of the current one, with its objects stored.
func (s *Store) apply(ctx context.Context, d *draft, current Release) (Release, error) {
	next := current
	uploads := map[*Part]*upload{&next.Teams: d.teams}
	demoOverReal := d.demo && current.HasShop() && !current.Demo
	if (d.catalog != nil || d.passages != nil) && !demoOverReal {
		if current.Demo && !d.demo {
			next.Catalog, next.SKUs, next.Passages = Part{}, Part{}, Part{}
		}
		next.Demo = d.demo
		uploads[&next.Catalog], uploads[&next.SKUs], uploads[&next.Passages] = d.catalog, d.skus, d.passages
	}
	for part, u := range uploads {
		if u == nil || u.digest == part.Digest {
			continue
		}
		if u.object == "" {
			u.object = uuid.New().String()
			if err := putObject(ctx, s.objects, u.object, u.data); err != nil {
				return Release{}, err
			}
		}
		*part = Part{Object: u.object, Digest: u.digest, Count: u.count}
	}
	return next, nil
}

// sweep removes the retired objects, which two releases have now replaced, and those of
// publishers that never finished. Names are not reused, so no later release can name them.
func (s *Store) sweep(ctx context.Context, release Release, retired []string) error {
	infos, err := listObjects(ctx, s.objects)
	if err != nil {
		return err
	}
	kept := append(release.objects(), release.Previous...)
	for _, info := range infos {
		unused := slices.Contains(retired, info.Name) || release.PublishedAt.Sub(info.ModTime) > orphanAge
		if !unused || slices.Contains(kept, info.Name) {
			continue
		}
		if err := s.updates.Purge(ctx, jetstream.WithPurgeSubject(s.updatesSubject(info.Name))); err != nil {
			return err
		}
		if err := s.objects.Delete(ctx, info.Name); err != nil {
			return err
		}
	}
	return nil
}
