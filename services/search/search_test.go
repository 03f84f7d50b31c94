package search_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/search"
)

type deployment struct {
	*testing.T
	bus  *agent.Bus
	data *shopdata.Store
}

func deploy(t *testing.T) deployment {
	t.Parallel()
	bus := agenttest.Bus(t)
	data, err := shopdata.Open(t.Context(), bus)
	require.NoError(t, err)
	return deployment{t, bus, data}
}

func (d deployment) start(cfg search.Config) {
	ready, done := make(chan struct{}), make(chan error, 1)
	cfg.Ready = func() { close(ready) }
	go func() { done <- search.Run(d.Context(), d.bus, cfg) }()
	select {
	case <-ready:
		d.Cleanup(func() { require.NoError(d, <-done) })
	case err := <-done:
		d.Fatal(err)
	}
}

func (d deployment) publish(titles ...string) {
	var products []shop.Product
	for _, title := range titles {
		products = append(products, shop.Product{ID: title, Title: title, Variants: []shop.Variant{{SKU: title, Price: 100, InStock: true}}})
	}
	_, err := d.data.Publish(d.Context(), shopdata.Contents{Products: products})
	require.NoError(d, err)
}

// await searches until the first product and the notice read as wanted.
func (d deployment) await(words, want string) {
	d.Helper()
	require.EventuallyWithT(d, func(c *assert.CollectT) {
		hits, err := agent.Call(d.Context(), d.bus, shop.Search, shop.Query{Words: words})
		require.NoError(c, err)
		got := "nothing"
		if len(hits.Products) > 0 {
			got = fmt.Sprint(hits.Products[0].ID, " ", hits.Products[0].Price)
		}
		require.Regexp(c, want, got+"|"+hits.Notice)
	}, time.Minute, 10*time.Millisecond)
}

// embedder takes "shelter" for "tent".
type embedder struct {
	down     atomic.Bool
	hold     chan struct{}
	products atomic.Int32
}

func (*embedder) Name() string { return "test" }

func (e *embedder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	if e.hold != nil {
		select {
		case <-e.hold:
		case <-ctx.Done():
		}
	}
	if e.down.Load() {
		return nil, errors.New("connection refused")
	}
	for _, text := range texts {
		if text != strings.ToLower(text) {
			e.products.Add(1)
		}
		if text == "shelter" || strings.Contains(text, "Tent") {
			vectors = append(vectors, []float32{1, 0})
		} else {
			vectors = append(vectors, []float32{0, 1})
		}
	}
	return vectors, nil
}

func TestNewCatalogsComeIntoServiceWithNoFailedSearch(t *testing.T) {
	d := deploy(t)
	d.start(search.Config{})
	d.await("tent", `^nothing\|.*not been loaded`)
	d.publish("First Tent")
	d.await("tent", `^First Tent 0.01\|$`)

	var shopper errgroup.Group
	var stop atomic.Bool
	shopper.Go(func() error {
		for !stop.Load() {
			if hits, err := agent.Call(t.Context(), d.bus, shop.Search, shop.Query{Words: "tent"}); err != nil || len(hits.Products) != 1 {
				return fmt.Errorf("got %+v: %w", hits, err)
			}
		}
		return nil
	})
	for _, title := range []string{"Second Tent", "Third Tent"} {
		d.publish("Stove", title)
		d.await("tent", title)
	}
	stop.Store(true)
	require.NoError(t, shopper.Wait())
}

func TestUpdatesShowWhetherMadeBeforeOrAfterTheStart(t *testing.T) {
	d := deploy(t)
	d.publish("Tent")
	require.NoError(t, d.data.Update(t.Context(), []shopdata.Update{{SKU: "Tent", Price: new(shop.Price(50000))}}))
	d.start(search.Config{})
	d.await("tent", "Tent 5.00")
	require.NoError(t, d.data.Update(t.Context(), []shopdata.Update{{SKU: "Tent", Price: new(shop.Price(70000))}}))
	d.await("tent", "Tent 7.00")
}

func TestWordsDoNotWaitForEmbeddingsAndUnchangedTextIsEmbeddedOnce(t *testing.T) {
	d, model := deploy(t), &embedder{hold: make(chan struct{})}
	d.publish("Stove", "Tent")
	d.start(search.Config{Embedder: model})
	d.await("tent", `^Tent 0.01\|$`)
	close(model.hold)
	d.await("shelter", `^Tent 0.01\|$`)
	d.publish("Stove", "Big Tent")
	d.await("shelter", `^Big Tent 0.01\|$`)
	require.EqualValues(t, 3, model.products.Load())
}

func TestAnEmbeddingServerThatIsDownCostsOnlyMeaning(t *testing.T) {
	d, model := deploy(t), &embedder{}
	model.down.Store(true)
	d.publish("Stove", "Tent")
	d.start(search.Config{Embedder: model})
	d.await("tent", `^Tent .*meaning is out of order`)
	model.down.Store(false)
	d.await("shelter", `^Tent 0.01\|$`)
	model.down.Store(true)
	d.await("tent", `^Tent .*meaning is out of order`)
}

func TestAQdrantThatIsDownLeavesSearchByWords(t *testing.T) {
	d := deploy(t)
	broken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer broken.Close()
	go func() {
		for conn, err := broken.Accept(); err == nil; conn, err = broken.Accept() {
			conn.Close()
		}
	}()
	d.publish("Stove", "Tent")
	d.start(search.Config{QdrantURL: "http://" + broken.Addr().String()})
	d.await("tent", `^Tent .*database is out of reach`)
}

func TestCopiesShareOneQdrant(t *testing.T) {
	address := os.Getenv("TROUPE_TEST_QDRANT_URL")
	if address == "" {
		t.Skip("set TROUPE_TEST_QDRANT_URL, or run under internal/index/qdrant/testdata/bridge.py")
	}
	d := deploy(t)
	d.publish("Stove", "Tent")
	for range 2 {
		d.start(search.Config{QdrantURL: address, Embedder: &embedder{}})
	}
	d.await("shelter", `^Tent 0.01\|$`)
	d.publish("Big Tent", "Stove")
	d.await("shelter", `^Big Tent 0.01\|$`)
}
