// Package search is the agent that finds products in the shop's catalog.
package search

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/internal/index/qdrant"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// What shoppers are told.
const (
	noCatalogNotice = "The shop's catalog has not been loaded yet."
	noMeaningNotice = "Search by meaning is out of order, so these results go by your words alone."
	noStoreNotice   = "The search database is out of reach, so these results go by your words alone."
)

const (
	// patience is how long a search waits for Qdrant, and for the embedding server.
	patience = 1500 * time.Millisecond
	// respite is how long searches go without one of them after it has failed.
	respite = 2 * time.Second
)

// Config sets up one copy.
type Config struct {
	// Ready, if set, is called once the current catalog can be searched by words.
	Ready func()
	// Embedder, if set, adds search by meaning.
	Embedder shopdata.Embedder
	// QdrantURL, if set, puts terms and vectors in Qdrant.
	QdrantURL    string
	QdrantAPIKey string
}

type service struct {
	data     *shopdata.Store
	embedder shopdata.Embedder
	qdrant   *qdrant.Client
	current  atomic.Pointer[catalog]
	loading  sync.WaitGroup

	embedderDown, storeDown outage
}

// Run serves searches until ctx ends.
func Run(ctx context.Context, bus *agent.Bus, cfg Config) error {
	data, err := shopdata.Open(ctx, bus)
	if err != nil {
		return err
	}
	s := &service{data: data, embedder: cfg.Embedder}
	if cfg.QdrantURL != "" {
		if s.qdrant, err = qdrant.Connect(cfg.QdrantURL, cfg.QdrantAPIKey, bus.Name("products")); err != nil {
			return err
		}
		defer s.qdrant.Close()
	}
	defer s.loading.Wait()
	group, ctx := errgroup.WithContext(ctx)
	// A copy joins the others only when it can answer as they do.
	serve := sync.OnceFunc(func() {
		group.Go(func() error { return agent.Serve(ctx, bus, shop.Search, s.find, agent.OnReady(cfg.Ready)) })
	})
	group.Go(func() error {
		return data.Follow(ctx, shop.Search.Name, func(_ context.Context, release shopdata.Release) error {
			if err := s.take(ctx, release); err != nil {
				return err
			}
			serve()
			return nil
		})
	})
	return group.Wait()
}

func (s *service) find(ctx context.Context, query shop.Query) (shop.Hits, error) {
	c := s.current.Load()
	if c == nil {
		return shop.Hits{Products: []shop.Hit{}, Notice: noCatalogNotice}, nil
	}
	if query.ByWords {
		return c.index.Search(ctx, query, c.words, nil)
	}
	state := c.state.Load()
	store, notice := state.store, state.notice
	var embed index.Embed
	if state.dimensions > 0 {
		embed = func(ctx context.Context, text string) []float32 {
			vector := s.embed(ctx, text, state.dimensions)
			if vector == nil {
				notice = noMeaningNotice
			}
			return vector
		}
	}
	if state.remote {
		store = &guardedStore{state.store, &s.storeDown}
	}
	hits, err := c.index.Search(ctx, query, store, embed)
	if _, refused := errors.AsType[*protocol.Error](err); err != nil && !refused && ctx.Err() == nil {
		c.askForReload()
		notice = noStoreNotice
		hits, err = c.index.Search(ctx, query, c.words, nil)
	}
	hits.Notice = notice
	return hits, err
}

// embed returns nil if the embedding server fails.
func (s *service) embed(ctx context.Context, text string, dimensions int) (vector []float32) {
	const mostBytes = 1000
	_ = s.embedderDown.try(ctx, "the embedding server", func(ctx context.Context) error { // try has logged it
		vectors, err := s.embedder.Embed(ctx, []string{strings.ToValidUTF8(text[:min(len(text), mostBytes)], "")})
		if err == nil {
			if err = checkVectors(vectors, 1, dimensions); err == nil {
				vector = vectors[0]
			}
		}
		return err
	})
	return vector
}

// guardedStore keeps a store that hangs from holding up searches.
type guardedStore struct {
	store index.Store
	down  *outage
}

func (g *guardedStore) Candidates(ctx context.Context, request index.Request) (candidates []index.Candidate, err error) {
	err = g.down.try(ctx, "Qdrant", func(ctx context.Context) error {
		candidates, err = g.store.Candidates(ctx, request)
		return err
	})
	return candidates, err
}

func (g *guardedStore) Vectors(ctx context.Context, products []uint32) (vectors [][]float32, err error) {
	err = g.down.try(ctx, "Qdrant", func(ctx context.Context) error {
		vectors, err = g.store.Vectors(ctx, products)
		return err
	})
	return vectors, err
}

// outage remembers that a server has just failed, so that not every search waits for it.
type outage struct{ until atomic.Int64 }

var errStillDown = errors.New("it failed a moment ago")

func (o *outage) try(ctx context.Context, server string, call func(context.Context) error) error {
	if time.Now().UnixNano() < o.until.Load() {
		return errStillDown
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := call(limited)
	if err != nil && ctx.Err() == nil {
		o.until.Store(time.Now().Add(respite).UnixNano())
		slog.WarnContext(ctx, "searching by words alone", "failed", server, "error", err)
	}
	return err
}
