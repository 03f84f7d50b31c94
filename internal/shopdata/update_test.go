package shopdata

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// updated is what a copy that starts now would make of each updated SKU.
func updated(t *testing.T, store *Store, release Release) map[string]shop.Variant {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	variants := map[string]shop.Variant{}
	require.NoError(t, store.FollowUpdates(ctx, release, func(updates []Update) {
		for _, u := range updates {
			variants[u.SKU] = u.Apply(variants[u.SKU])
		}
	}))
	return variants
}

func TestUpdatesLastAsLongAsTheirCatalog(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	publish(t, store, Contents{Products: products("a", 2)})
	require.NoError(t, store.Update(t.Context(), []Update{{SKU: "a1", Price: new(shop.Price(7))}}))

	same := publish(t, store, Contents{Products: products("a", 2), Passages: passages})
	require.Equal(t, map[string]shop.Variant{"a1": {Price: 7}}, updated(t, store, same))
	require.Empty(t, updated(t, store, publish(t, store, Contents{Products: products("a", 3)})))
	require.Empty(t, updated(t, store, publish(t, store, Contents{Products: products("a", 2)})))
}

func TestOneBadUpdateStopsThemAll(t *testing.T) {
	store := open(t, agenttest.Bus(t))
	good := Update{SKU: "a0", InStock: new(false)}
	require.ErrorContains(t, store.Update(t.Context(), []Update{good}), "no catalog")

	release := publish(t, store, Contents{Products: products("a", 2)})
	for bad, cause := range map[Update]string{
		{SKU: "b9", InStock: new(true)}: `no SKU "b9"`,
		{InStock: new(true)}:            `no SKU ""`,
		{SKU: "a1"}:                     "neither price nor in_stock",
	} {
		err := store.Update(t.Context(), []Update{good, bad})
		require.ErrorContains(t, err, cause)
		require.Equal(t, protocol.Invalid, protocol.CodeOf(err))
	}
	require.Equal(t, protocol.TooLarge, protocol.CodeOf(store.Update(t.Context(), make([]Update, MaxUpdates+1))))
	require.Empty(t, updated(t, store, release))
}

func TestANewPriceEndsASale(t *testing.T) {
	onSale := shop.Variant{Price: 50, CompareAt: 60, Sale: &shop.Sale{Price: 40}, InStock: true}
	require.Equal(t, shop.Variant{Price: 70, InStock: true}, Update{Price: new(shop.Price(70))}.Apply(onSale))
}

func TestTheLogIsCompactedWithoutLosingAnUpdate(t *testing.T) {
	t.Parallel()
	const writers, rounds = 4, compactEvery / 2
	store := open(t, agenttest.Bus(t))
	release := publish(t, store, Contents{Products: products("a", writers)})
	want := map[string]shop.Variant{}
	var group errgroup.Group
	for w := range writers {
		sku := fmt.Sprint("a", w)
		want[sku] = shop.Variant{Price: rounds, InStock: true}
		group.Go(func() error {
			err := store.Update(t.Context(), []Update{{SKU: sku, InStock: new(true)}})
			for price := shop.Price(1); price <= rounds && err == nil; price++ {
				err = store.Update(t.Context(), []Update{{SKU: sku, Price: &price}})
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
	require.Equal(t, want, updated(t, store, release))
	info, err := store.updates.Info(t.Context())
	require.NoError(t, err)
	require.Less(t, info.State.Msgs, uint64(compactEvery+writers*2))
}
