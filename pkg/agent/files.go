package agent

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/retry"
	"github.com/troupe/troupe/pkg/protocol"
)

// Photos and large journal records stay until their conversation is erased, in buckets of their
// own so that an agent can be given the first without the second. Files that only carry a large
// message expire by themselves. A name that starts with no other bucket's is in the first.
const (
	filesBucket   = "files"
	recordsBucket = "records"
	transitBucket = "transit"
	transitTTL    = 10 * time.Minute
	fileTimeout   = 3 * time.Second
)

// PutFile stores a file for a conversation, named by its correlation id. The same bytes are held once.
func (b *Bus) PutFile(ctx context.Context, conversation, mediaType string, data []byte) (protocol.File, error) {
	file := protocol.File{Name: fmt.Sprintf("%s/%x", conversation, sha256.Sum256(data)), MediaType: mediaType}
	store, err := b.bucketFor(ctx, file.Name)
	if err != nil {
		return file, err
	}
	if _, err = store.GetInfo(ctx, file.Name); errors.Is(err, jetstream.ErrObjectNotFound) {
		_, err = store.PutBytes(ctx, file.Name, data)
	}
	return file, storeError("store file", err)
}

// ReadFile returns a stored file.
func (b *Bus) ReadFile(ctx context.Context, file protocol.File) ([]byte, error) {
	store, err := b.bucketFor(ctx, file.Name)
	if err != nil {
		return nil, err
	}
	get := func(ctx context.Context) ([]byte, error) { return store.GetBytes(ctx, file.Name) }
	final := []error{nats.ErrConnectionClosed}
	if b.replicas == 1 { // otherwise a replica that is behind may not know the file yet
		final = append(final, jetstream.ErrObjectNotFound)
	}
	data, err := retry.Read(ctx, fileTimeout, get, final...)
	return data, storeError("read file", err)
}

// DeleteFile overwrites a file on disk and removes it. A file that is gone already is no error.
func (b *Bus) DeleteFile(ctx context.Context, file protocol.File) error {
	store, err := b.bucketFor(ctx, file.Name)
	if err != nil {
		return err
	}
	info, err := store.GetInfo(ctx, file.Name)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return nil
	}
	if err == nil {
		err = b.overwriteChunks(ctx, info)
	}
	if err == nil {
		err = store.Delete(ctx, file.Name)
	}
	return storeError("delete file", err)
}

// overwriteChunks is needed because the object store's Delete leaves the bytes in NATS's block files.
func (b *Bus) overwriteChunks(ctx context.Context, info *jetstream.ObjectInfo) error {
	stream, err := b.js.Stream(ctx, "OBJ_"+info.Bucket)
	for err == nil {
		var chunk *jetstream.RawStreamMsg
		if chunk, err = stream.GetLastMsgForSubject(ctx, "$O."+info.Bucket+".C."+info.NUID); err == nil {
			err = stream.SecureDeleteMsg(ctx, chunk.Sequence)
		}
	}
	if errors.Is(err, jetstream.ErrMsgNotFound) || errors.Is(err, jetstream.ErrMsgDeleteUnsuccessful) {
		return nil // all gone, or a lagging replica named a chunk that is
	}
	return err
}

// PrepareFiles creates the object stores, so that agents can work without the right to do so.
func (b *Bus) PrepareFiles(ctx context.Context) error {
	_, err := b.bucket(ctx, filesBucket, 0)
	if err == nil {
		_, err = b.bucket(ctx, transitBucket, transitTTL)
	}
	return err
}

func (b *Bus) bucketFor(ctx context.Context, fileName string) (jetstream.ObjectStore, error) {
	if strings.HasPrefix(fileName, transitBucket+"/") {
		return b.bucket(ctx, transitBucket, transitTTL)
	}
	if strings.HasPrefix(fileName, recordsBucket+"/") {
		return b.bucket(ctx, recordsBucket, 0)
	}
	return b.bucket(ctx, filesBucket, 0)
}

func (b *Bus) bucket(ctx context.Context, name string, ttl time.Duration) (jetstream.ObjectStore, error) {
	if store, ok := b.buckets.Load(name); ok {
		return store.(jetstream.ObjectStore), nil
	}
	store, err := retry.Open(ctx, b.conn, func(ctx context.Context) (jetstream.ObjectStore, error) {
		store, err := b.js.ObjectStore(ctx, b.Name(name))
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			return b.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: b.Name(name), TTL: ttl, Replicas: b.replicas})
		}
		return store, err
	})
	if err != nil {
		return nil, storeError("open the file store", err)
	}
	b.buckets.Store(name, store)
	return store, nil
}

func storeError(operation string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, jetstream.ErrObjectNotFound):
		return protocol.Errorf(protocol.NotFound, "%s: %w", operation, err)
	default:
		return protocol.Errorf(protocol.Unavailable, "%s: %w", operation, err)
	}
}
