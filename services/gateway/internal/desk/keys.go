package desk

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	keyPrefix  = "tk_"
	recentKeys = 1000
	// keyMemory is how long other gateways may go on accepting a revoked key.
	keyMemory = 2 * time.Second
)

// Key lets its holder chat with the teams that it names. Only a hash of its secret, the ID, is stored.
type Key struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	Teams     []string  `json:"teams"`
	CreatedAt time.Time `json:"created_at"`
}

// Keys are a deployment's chat keys.
type Keys struct {
	kv     jetstream.KeyValue
	recent *lru.Cache[string, readKey] // the library's expiring cache starts a goroutine that nothing can end
}

type readKey struct {
	key *Key
	at  time.Time
}

func openKeys(ctx context.Context, bus *agent.Bus) (*Keys, error) {
	kv, err := bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "keys"})
	return newKeys(kv), err
}

func newKeys(kv jetstream.KeyValue) *Keys {
	recent, _ := lru.New[string, readKey](recentKeys) // it fails only on a size below 1
	return &Keys{kv: kv, recent: recent}
}

// Create makes a key and returns its secret, which cannot be read again.
func (k *Keys) Create(ctx context.Context, name string, teams []string) (key Key, secret string, err error) {
	secret = keyPrefix + rand.Text()
	key = Key{ID: protocol.Correlate(secret), Name: name, Teams: teams, CreatedAt: time.Now().UTC()}
	value, err := json.Marshal(key)
	if err == nil {
		_, err = k.kv.Create(ctx, key.ID, value)
	}
	return key, secret, keyError(err)
}

// List returns all keys.
func (k *Keys) List(ctx context.Context) ([]Key, error) {
	ids, err := k.kv.ListKeys(ctx)
	if err != nil {
		return nil, keyError(err)
	}
	var keys []Key
	for id := range ids.Keys() {
		if key, getErr := k.get(ctx, id); key != nil {
			keys = append(keys, *key)
		} else if getErr != nil {
			err = getErr
		}
	}
	return keys, err
}

// Revoke removes a key.
func (k *Keys) Revoke(ctx context.Context, id string) error {
	key, err := k.get(ctx, id)
	if err != nil {
		return err
	} else if key == nil {
		return protocol.Errorf(protocol.NotFound, "there is no such key")
	}
	defer k.recent.Remove(id)
	return keyError(k.kv.Purge(ctx, id))
}

// find returns the key with a secret, or nil.
func (k *Keys) find(ctx context.Context, secret string) (*Key, error) {
	if !strings.HasPrefix(secret, keyPrefix) {
		return nil, nil
	}
	id := protocol.Correlate(secret)
	if read, ok := k.recent.Get(id); ok && time.Since(read.at) < keyMemory {
		return read.key, nil
	}
	key, err := k.get(ctx, id)
	if key != nil {
		k.recent.Add(id, readKey{key, time.Now()})
	}
	return key, err
}

func (k *Keys) get(ctx context.Context, id string) (key *Key, err error) {
	entry, err := k.kv.Get(ctx, id)
	if errors.Is(err, jetstream.ErrKeyNotFound) || errors.Is(err, jetstream.ErrInvalidKey) {
		return nil, nil
	} else if err == nil {
		err = json.Unmarshal(entry.Value(), &key)
	}
	return key, keyError(err)
}

func keyError(err error) error {
	if err != nil {
		return protocol.Errorf(protocol.Unavailable, "chat keys: %w", err)
	}
	return nil
}
