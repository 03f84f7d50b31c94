// Package shopdata carries a shop's catalog, policies and team files to every copy of its
// services through NATS JetStream.
//
// A Release is one record that names immutable objects, so one write switches everything at once
// or not at all. Price and stock updates are a log beside it, bound to one catalog.
package shopdata

import (
	"context"
	"fmt"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/retry"
	"github.com/troupe/troupe/pkg/agent"
)

// Store is a shop's data in NATS. It is safe for concurrent use.
type Store struct {
	bus      *agent.Bus
	releases jetstream.KeyValue
	objects  jetstream.ObjectStore
	vectors  jetstream.ObjectStore
	updates  jetstream.Stream

	skusMu sync.Mutex
	skusOf string // the object that skus was read from
	skus   map[string]bool
}

// Open finds the shop's buckets, and makes them on first use.
func Open(ctx context.Context, bus *agent.Bus) (*Store, error) {
	releases, err := bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "shop"})
	if err != nil {
		return nil, fmt.Errorf("open the shop's releases: %w", err)
	}
	s := &Store{bus: bus, releases: releases}
	return retry.Open(ctx, bus.Conn(), s.openStreams)
}

func (s *Store) openStreams(ctx context.Context) (*Store, error) {
	bus := s.bus
	js, replicas := bus.JetStream(), bus.Replicas()
	var err error
	s.objects, err = js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bus.Name("shop"), Replicas: replicas})
	if err != nil {
		return nil, fmt.Errorf("open the shop's objects: %w", err)
	}
	s.vectors, err = js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bus.Name("vectors"), Replicas: replicas})
	if err != nil {
		return nil, fmt.Errorf("open the shop's vectors: %w", err)
	}
	s.updates, err = js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
		Name: bus.Name("updates"), Subjects: []string{s.updatesSubject("") + ">"}, Replicas: replicas,
	})
	if err != nil {
		return nil, fmt.Errorf("open the shop's updates: %w", err)
	}
	return s, nil
}

func (s *Store) updatesSubject(catalog string) string {
	return s.bus.Subject("shopdata", "updates") + "." + catalog
}
