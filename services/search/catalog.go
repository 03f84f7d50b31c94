package search

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/internal/index/qdrant"
	"github.com/troupe/troupe/internal/shopdata"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 15 * time.Second
)

// catalog is one release's products in service.
type catalog struct {
	release shopdata.Release
	index   *index.Index
	// words answers while the full store is loading or down.
	words  index.Store
	state  atomic.Pointer[storeState]
	reload chan struct{}
	retire context.CancelFunc
}

// storeState is the best store that a catalog has so far.
type storeState struct {
	store  index.Store
	remote bool
	// dimensions is the length of the store's vectors, or zero if it has none.
	dimensions int
	notice     string
}

// take puts a release in service as soon as its words can be searched.
func (s *service) take(ctx context.Context, release shopdata.Release) error {
	old := s.current.Load()
	if old != nil && old.release.Catalog == release.Catalog {
		return nil
	}
	var next *catalog
	if release.Catalog != (shopdata.Part{}) {
		var err error
		if next, err = s.open(ctx, release); err != nil {
			return err
		}
	}
	if s.current.Store(next); old != nil {
		old.retire()
	}
	return nil
}

func (s *service) open(ctx context.Context, release shopdata.Release) (*catalog, error) {
	products, err := s.data.Products(ctx, release)
	if err != nil {
		return nil, err
	}
	ix, err := index.Build(ctx, products)
	if err != nil {
		return nil, err
	}
	c := &catalog{release: release, index: ix, words: index.NewEmbedded(ix, nil), reload: make(chan struct{}, 1)}
	c.state.Store(&storeState{store: c.words})
	ctx, c.retire = context.WithCancel(ctx)
	err = s.data.FollowUpdates(ctx, release, func(updates []shopdata.Update) {
		for _, update := range updates {
			ix.Update(update.SKU, update.Apply)
		}
	})
	if err != nil {
		c.retire()
		return nil, err
	}
	if ix.Len() > 0 && (s.embedder != nil || s.qdrant != nil) {
		s.loading.Go(func() { s.keepLoaded(ctx, c) })
	}
	return c, nil
}

// askForReload has the store checked: Qdrant may have come back without its data.
func (c *catalog) askForReload() {
	select {
	case c.reload <- struct{}{}:
	default:
	}
}

// keepLoaded loads the full store, again after each failure, until the catalog is retired.
func (s *service) keepLoaded(ctx context.Context, c *catalog) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		state, err := s.load(ctx, c)
		if ctx.Err() != nil {
			return
		}
		c.state.Store(&state)
		if err != nil {
			slog.WarnContext(ctx, "searching by words alone until the store is loaded", "error", err)
		} else {
			slog.InfoContext(ctx, "the search store is loaded", "products", c.index.Len(), "dimensions", state.dimensions, "qdrant", state.remote)
			select {
			case <-c.reload:
				pause = respite
			case <-ctx.Done():
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// load returns the full store or, with an error, the state to be in without it.
func (s *service) load(ctx context.Context, c *catalog) (storeState, error) {
	var state storeState
	var vectors [][]float32
	var err error
	identity := c.release.Catalog.Object
	if s.embedder != nil {
		if vectors, err = s.data.Embed(ctx, s.embedder, c.index.Texts()); err == nil {
			state.dimensions = len(vectors[0])
			err = checkVectors(vectors, c.index.Len(), state.dimensions)
		}
		if err != nil {
			return storeState{store: c.words, notice: noMeaningNotice}, fmt.Errorf("embed the catalog: %w", err)
		}
		identity += " " + s.embedder.Name()
	}
	if s.qdrant == nil {
		state.store = index.NewEmbedded(c.index, vectors)
		return state, nil
	}
	state.remote = true
	state.store, err = s.qdrant.Load(ctx, qdrant.Catalog{Index: c.index, Vectors: vectors, Identity: identity, Published: c.release.PublishedAt})
	if err != nil {
		return storeState{store: c.words, notice: noStoreNotice}, err
	}
	return state, nil
}

func checkVectors(vectors [][]float32, count, dimensions int) error {
	if len(vectors) != count || slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != dimensions }) {
		return fmt.Errorf("expected %d vectors of length %d: has the model changed under the same name?", count, dimensions)
	}
	return nil
}
