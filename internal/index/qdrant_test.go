package index_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	api "github.com/qdrant/go-client/qdrant"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/index"
	"github.com/troupe/troupe/internal/index/qdrant"
	"github.com/troupe/troupe/pkg/shop"
)

func TestQdrantStoreKeepsTheContract(t *testing.T) {
	address := os.Getenv("TROUPE_TEST_QDRANT_URL")
	if address == "" {
		t.Skip("set TROUPE_TEST_QDRANT_URL to Qdrant's gRPC address, or run under qdrant/testdata/bridge.py")
	}
	qdrantSuite(t, address)
}

// connect returns a client under an alias of its own, whose collections go when the test ends.
func connect(t *testing.T, address string) (client *qdrant.Client, raw *api.Client, alias string) {
	alias = "test_" + rand.Text()
	client, err := qdrant.Connect(address, "", alias)
	require.NoError(t, err)
	u, err := url.Parse(address)
	require.NoError(t, err)
	port, err := strconv.Atoi(u.Port())
	require.NoError(t, err)
	raw, err = api.NewClient(&api.Config{Host: u.Hostname(), Port: port, SkipCompatibilityCheck: true})
	require.NoError(t, err)
	t.Cleanup(func() {
		for _, name := range collections(t, raw, alias) {
			require.NoError(t, raw.DeleteCollection(context.Background(), name))
		}
		require.NoError(t, errors.Join(client.Close(), raw.Close()))
	})
	return client, raw, alias
}

func collections(t *testing.T, raw *api.Client, alias string) []string {
	names, err := raw.ListCollections(context.Background())
	require.NoError(t, err)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, alias) })
}

func qdrantSuite(t *testing.T, address string) {
	contract(t, func(t *testing.T, ix *index.Index, vectors [][]float32) index.Store {
		client, _, _ := connect(t, address)
		store, err := client.Load(t.Context(), qdrant.Catalog{Index: ix, Vectors: vectors, Published: time.Now()})
		require.NoError(t, err)
		return store
	})
	t.Run("copies share a collection and the alias only moves on", func(t *testing.T) {
		client, raw, alias := connect(t, address)
		load := func(version int) shopUnderTest {
			return open(t, func(t *testing.T, ix *index.Index, _ [][]float32) index.Store {
				var copies errgroup.Group
				var stores [3]index.Store
				for i := range stores {
					copies.Go(func() (err error) {
						catalog := qdrant.Catalog{Index: ix, Identity: fmt.Sprint(version), Published: time.Unix(int64(version), 0)}
						stores[i], err = client.Load(t.Context(), catalog)
						return err
					})
				}
				require.NoError(t, copies.Wait())
				return stores[0]
			}, fixture()[:version], nil)
		}
		load(1)
		before := load(2)
		load(3)
		require.Len(t, collections(t, raw, alias), 2)
		require.Equal(t, "solo", ids(before.find(t, shop.Query{Words: "tent", Limit: 1}).Products))
		load(2)
		count, err := raw.Count(t.Context(), &api.CountPoints{CollectionName: alias, Exact: new(true)})
		require.NoError(t, err)
		require.EqualValues(t, 3, count)
	})
}
