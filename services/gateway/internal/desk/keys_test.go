package desk

import (
	"context"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"
)

// oneKey is a bucket that answers every read with its key, if it has one.
type oneKey struct {
	jetstream.KeyValue
	key *Key
}

type keyEntry struct {
	jetstream.KeyValueEntry
	key *Key
}

func (e keyEntry) Value() []byte {
	value, _ := json.Marshal(e.key)
	return value
}

func (b *oneKey) Get(context.Context, string) (jetstream.KeyValueEntry, error) {
	if b.key == nil {
		return nil, jetstream.ErrKeyNotFound
	}
	return keyEntry{key: b.key}, nil
}

// The test also fails if the keys leave a goroutine behind.
func TestAKeyThatAnotherGatewayRevokedIsSoonRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bucket := &oneKey{key: &Key{Name: "help desk"}}
		keys := newKeys(bucket)
		accepted := func() bool {
			key, err := keys.find(t.Context(), keyPrefix+"secret")
			require.NoError(t, err)
			return key != nil
		}
		require.True(t, accepted())
		bucket.key = nil
		require.True(t, accepted(), "a request does not wait for NATS")
		time.Sleep(keyMemory)
		require.False(t, accepted())
	})
}
