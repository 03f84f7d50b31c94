package shopdata

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/shop"
)

func open(t testing.TB, bus *agent.Bus) *Store {
	store, err := Open(t.Context(), bus)
	require.NoError(t, err)
	return store
}

func products(name string, count int) []shop.Product {
	list := make([]shop.Product, count)
	for i := range list {
		id := fmt.Sprint(name, i)
		list[i] = shop.Product{ID: id, Title: "Product " + id, Variants: []shop.Variant{{SKU: id, Price: 10_000, InStock: true}}}
	}
	return list
}

var passages = []shop.Passage{{Source: "returns.md", Section: "Returns", Text: "Within 30 days."}}

func publish(t testing.TB, store *Store, contents Contents) Release {
	release, err := store.Publish(t.Context(), contents)
	require.NoError(t, err)
	return release
}

// follow runs a copy, and returns the releases that it takes.
func follow(t *testing.T, store *Store, take func(Release) error) <-chan Release {
	taken := make(chan Release, 16)
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		ready()
		return store.Follow(ctx, "search", func(_ context.Context, release Release) error {
			err := take(release)
			if err == nil {
				taken <- release
			}
			return err
		})
	})
	return taken
}

func accept(Release) error { return nil }

func TestPartsNotGivenAreKept(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	teams := map[string][]byte{"a.yaml": []byte("name: a")}
	publish(t, store, Contents{Products: products("a", 2), Passages: passages, Teams: teams})
	release := publish(t, store, Contents{Products: products("b", 3)})

	gotProducts, err := store.Products(t.Context(), release)
	require.NoError(t, err)
	require.Equal(t, products("b", 3), gotProducts)
	gotPassages, err := store.Passages(t.Context(), release)
	require.NoError(t, err)
	require.Equal(t, passages, gotPassages)
	gotTeams, err := store.Teams(t.Context(), release)
	require.NoError(t, err)
	require.Equal(t, teams, gotTeams)
}

func TestSameContentsGiveNoNewVersion(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	first := publish(t, store, Contents{Products: products("a", 2), Passages: passages})
	require.Equal(t, first, publish(t, store, Contents{Products: products("a", 2)}))
}

func TestDemoNeverMixesWithARealShop(t *testing.T) {
	demo := Contents{Products: products("demo", 2), Passages: []shop.Passage{{Text: "Demo promise."}}, Demo: true}
	for name, contents := range map[string]Contents{"catalog": {Products: products("a", 1)}, "policies": {Passages: passages}} {
		t.Run(name, func(t *testing.T) {
			store := open(t, agenttest.Bus(t))
			publish(t, store, demo)
			require.True(t, publish(t, store, Contents{Teams: map[string][]byte{"a.yaml": nil}}).Demo, "team files leave the demo")

			release := publish(t, store, contents)
			require.False(t, release.Demo)
			require.Equal(t, len(contents.Products), release.Catalog.Count)
			require.Equal(t, len(contents.Passages), release.Passages.Count)
			require.Equal(t, 1, release.Teams.Count)
			require.Equal(t, release, publish(t, store, demo), "the demo does not come back")
		})
	}
}

func TestSimultaneousLoadsLoseNoPart(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	var group errgroup.Group
	for _, contents := range []Contents{{Products: products("a", 2)}, {Passages: passages}, {Teams: map[string][]byte{"a.yaml": nil}}} {
		group.Go(func() error {
			_, err := store.Publish(t.Context(), contents)
			return err
		})
	}
	require.NoError(t, group.Wait())
	release, err := store.Current(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int{2, 1, 1}, []int{release.Catalog.Count, release.Passages.Count, release.Teams.Count})
}

func TestOnlyTheLastTwoReleasesKeepTheirObjects(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	first := publish(t, store, Contents{Products: products("a", 1), Passages: passages})
	second := publish(t, store, Contents{Products: products("b", 1)})
	third := publish(t, store, Contents{Products: products("c", 1)})

	_, err := store.Products(t.Context(), first)
	require.Error(t, err)
	_, err = store.Products(t.Context(), second)
	require.NoError(t, err)
	_, err = store.Passages(t.Context(), third)
	require.NoError(t, err)
}

func TestANewerFormatIsRefused(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	_, err := store.releases.Put(t.Context(), releaseKey, []byte(`{"format": 2, "catalog": []}`))
	require.NoError(t, err)
	_, err = store.Publish(t.Context(), Contents{Passages: passages})
	require.ErrorContains(t, err, "format 2")
}

func TestLoadWaitsForEveryCopy(t *testing.T) {
	t.Parallel()
	store := open(t, agenttest.Bus(t))
	copies, err := store.AwaitCopies(t.Context(), Release{})
	require.NoError(t, err)
	require.Zero(t, copies)

	var attempts atomic.Int32
	steady := follow(t, store, accept)
	shaky := follow(t, store, func(release Release) error {
		if release.Version > 0 && attempts.Add(1) < reportAfter {
			return errors.New("not yet")
		}
		return nil
	})
	require.Zero(t, <-steady)
	require.Zero(t, <-shaky)

	copies, err = store.AwaitCopies(t.Context(), publish(t, store, Contents{Passages: passages}))
	require.NoError(t, err)
	require.Equal(t, 2, copies)
	require.Len(t, shaky, 1)
}

func TestACopyThatCannotSwitchIsReported(t *testing.T) {
	t.Parallel()
	store := open(t, agenttest.Bus(t))
	<-follow(t, store, func(release Release) error {
		if release.Version > 0 {
			return errors.New("the index is full")
		}
		return nil
	})
	_, err := store.AwaitCopies(t.Context(), publish(t, store, Contents{Passages: passages}))
	require.ErrorContains(t, err, "search cannot take version 1: the index is full")
}

// restartable is a NATS server that can be stopped and started on the same folder.
type restartable struct{ atomic.Pointer[server.Server] }

func (r *restartable) InProcessConn() (net.Conn, error) { return r.Load().InProcessConn() }

func (r *restartable) start(t testing.TB, folder string) {
	s, err := server.NewServer(&server.Options{JetStream: true, StoreDir: folder, DontListen: true, NoSigs: true, SyncAlways: true})
	require.NoError(t, err)
	s.Start()
	require.True(t, s.ReadyForConnections(time.Minute))
	r.Store(s)
}

func (r *restartable) stop() {
	r.Load().Shutdown()
	r.Load().WaitForShutdown()
}

func (r *restartable) connect(t testing.TB) *agent.Bus {
	bus, err := agent.Connect(agent.Config{Options: []nats.Option{nats.InProcessServer(r)}})
	require.NoError(t, err)
	t.Cleanup(bus.Close)
	return bus
}

func TestCopiesFollowAcrossANATSRestart(t *testing.T) {
	t.Parallel()
	var broker restartable
	folder := t.TempDir()
	broker.start(t, folder)
	t.Cleanup(broker.stop)
	store := open(t, broker.connect(t))
	release := publish(t, store, Contents{Products: products("a", 1)})
	releases := follow(t, store, accept)
	require.Equal(t, release, <-releases)
	updates := make(chan []Update, 1)
	require.NoError(t, store.FollowUpdates(t.Context(), release, func(u []Update) { updates <- u }))

	broker.stop()
	broker.start(t, folder)
	other := open(t, broker.connect(t))
	require.NoError(t, other.Update(t.Context(), []Update{{SKU: "a0", InStock: new(false)}}))
	release = publish(t, other, Contents{Passages: passages})

	require.Equal(t, release, <-releases)
	require.Equal(t, "a0", (<-updates)[0].SKU)
}

func BenchmarkPublishAndRead(b *testing.B) {
	for _, count := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var broker restartable
			broker.start(b, b.TempDir())
			b.Cleanup(broker.stop)
			store := open(b, broker.connect(b))
			list := products("p", count)
			for i := range list {
				list[i].Description = fmt.Sprintf("A sturdy thing for all weathers, lot %x, packed in a box of %d.", i*2654435761, i%97)
			}
			for b.Loop() {
				list[0].Title += "!"
				read, err := store.Products(b.Context(), publish(b, store, Contents{Products: list}))
				require.NoError(b, err)
				require.Len(b, read, count)
			}
		})
	}
}
