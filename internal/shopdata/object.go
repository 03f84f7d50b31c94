package shopdata

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/codec"
)

// Every chunk is a write synced to disk, so chunks are as large as the default payload allows.
const chunkBytes = 512 << 10

// transferTime bounds a transfer. The client's own default would cut a large one at 5 s.
func transferTime(size uint64) time.Duration {
	return 30*time.Second + time.Duration(size>>20)*time.Second
}

func putObject(ctx context.Context, bucket jetstream.ObjectStore, name string, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, transferTime(uint64(len(data))))
	defer cancel()
	meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: chunkBytes}}
	_, err := bucket.Put(ctx, meta, bytes.NewReader(data))
	return err
}

func getObject(ctx context.Context, bucket jetstream.ObjectStore, name string) ([]byte, error) {
	info, err := bucket.GetInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, transferTime(info.Size))
	defer cancel()
	return bucket.GetBytes(ctx, name)
}

func listObjects(ctx context.Context, bucket jetstream.ObjectStore) ([]*jetstream.ObjectInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTime(0))
	defer cancel()
	infos, err := bucket.List(ctx)
	if errors.Is(err, jetstream.ErrNoObjectsFound) {
		return nil, nil
	}
	return infos, err
}

// encoded is a list as compressed JSON lines. The digest is of the lines.
type encoded struct {
	data   []byte
	digest string
	count  int
}

func encode[T any](items []T) (*encoded, error) {
	var data bytes.Buffer
	compressor, err := zstd.NewWriter(&data, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	lines := bufio.NewWriterSize(io.MultiWriter(compressor, digest), chunkBytes)
	for i := range items {
		line, err := codec.Marshal(&items[i])
		if err != nil {
			return nil, err
		}
		// Flush reports what fails here.
		_, _ = lines.Write(line)
		_ = lines.WriteByte('\n')
	}
	if err := errors.Join(lines.Flush(), compressor.Close()); err != nil {
		return nil, err
	}
	return &encoded{data.Bytes(), hex.EncodeToString(digest.Sum(nil)), len(items)}, nil
}

// decode calls each, which may be nil, on an item as soon as it is read.
func decode[T any](data []byte, count int, each func(*T)) ([]T, error) {
	decompressor, err := zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decompressor.Close()
	items := make([]T, 0, count)
	lines := bufio.NewScanner(decompressor)
	lines.Buffer(make([]byte, 64<<10), math.MaxInt)
	for lines.Scan() {
		items = append(items, *new(T))
		if err := codec.Unmarshal(lines.Bytes(), &items[len(items)-1]); err != nil {
			return nil, err
		}
		if each != nil {
			each(&items[len(items)-1])
		}
	}
	return items, lines.Err()
}

func readPart[T any](ctx context.Context, s *Store, part Part, what string, each func(*T)) ([]T, error) {
	if part.Object == "" {
		return nil, nil
	}
	data, err := getObject(ctx, s.objects, part.Object)
	if err != nil {
		return nil, fmt.Errorf("fetch the %s: %w", what, err)
	}
	items, err := decode(data, part.Count, each)
	if err != nil {
		return nil, fmt.Errorf("decode the %s: %w", what, err)
	}
	return items, nil
}
