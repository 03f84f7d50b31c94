package shopdata

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"uuid"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// packVectors is how many vectors are embedded and stored together.
	packVectors = 4096
	// A pack's time is renewed when it is used, and one that nobody uses is removed.
	renewPackAfter  = 24 * time.Hour
	removePackAfter = 90 * 24 * time.Hour
)

// Embedder turns texts into vectors. Its name tells one model's vectors from another's.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	Name() string
}

type textHash = [sha256.Size]byte

// pack is one stored object of vectors.
type pack struct {
	Texts   []textHash
	Vectors [][]float32
}

// embedding is the work of one call of Embed.
type embedding struct {
	bucket  jetstream.ObjectStore
	prefix  string // of the names of this model's packs
	vectors map[textHash][]float32
	read    map[string]bool
}

// Embed returns a vector for each text, and asks the embedder only for those that no copy has
// stored. It reads all the stored vectors, so give it all the texts in one call. Equal texts share
// a vector. What was embedded before a failure is kept for the next call.
func (s *Store) Embed(ctx context.Context, embedder Embedder, texts []string) ([][]float32, error) {
	e := &embedding{
		bucket: s.vectors, prefix: fmt.Sprintf("%x/", sha256.Sum256([]byte(embedder.Name()))),
		vectors: make(map[textHash][]float32, len(texts)), read: map[string]bool{},
	}
	hashes := make([]textHash, len(texts))
	var missing []int
	for i, text := range texts {
		hashes[i] = sha256.Sum256([]byte(text))
		if _, seen := e.vectors[hashes[i]]; !seen {
			e.vectors[hashes[i]] = nil
			missing = append(missing, i)
		}
	}
	for {
		if err := e.readNewPacks(ctx); err != nil {
			return nil, fmt.Errorf("read the stored vectors: %w", err)
		}
		if missing = slices.DeleteFunc(missing, func(i int) bool { return e.vectors[hashes[i]] != nil }); len(missing) == 0 {
			break
		}
		// Copies that load at the same time pick different texts, and so share the work.
		start := rand.IntN((len(missing)+packVectors-1)/packVectors) * packVectors
		var batch []string
		var made pack
		for _, i := range missing[start:min(start+packVectors, len(missing))] {
			batch, made.Texts = append(batch, texts[i]), append(made.Texts, hashes[i])
		}
		var err error
		if made.Vectors, err = embedder.Embed(ctx, batch); err != nil {
			return nil, err
		}
		if len(made.Vectors) != len(batch) || slices.ContainsFunc(made.Vectors, func(v []float32) bool { return len(v) == 0 }) {
			return nil, fmt.Errorf("%s did not give a vector for each of %d texts", embedder.Name(), len(batch))
		}
		e.take(made)
		if err := e.store(ctx, made); err != nil {
			slog.WarnContext(ctx, "vectors were not stored, and will be made again", "error", err)
		}
	}
	vectors := make([][]float32, len(texts))
	for i, hash := range hashes {
		vectors[i] = e.vectors[hash]
	}
	return vectors, nil
}

// take keeps the pack's vectors that are still wanted, and reports whether there were any.
func (e *embedding) take(p pack) (used bool) {
	for i, hash := range p.Texts {
		if vector, wanted := e.vectors[hash]; wanted && vector == nil {
			e.vectors[hash], used = p.Vectors[i], true
		}
	}
	return used
}

func (e *embedding) store(ctx context.Context, p pack) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(p); err != nil {
		return err
	}
	name := e.prefix + uuid.New().String()
	e.read[name] = true
	return putObject(ctx, e.bucket, name, data.Bytes())
}

func (e *embedding) readNewPacks(ctx context.Context) error {
	infos, err := listObjects(ctx, e.bucket)
	if err != nil {
		return err
	}
	for _, info := range infos {
		if e.read[info.Name] {
			continue
		}
		e.read[info.Name] = true
		// Another copy may have removed the pack since it was listed.
		err := e.readPack(ctx, info)
		if err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) && !errors.Is(err, jetstream.ErrUpdateMetaDeleted) {
			return err
		}
	}
	return nil
}

func (e *embedding) readPack(ctx context.Context, info *jetstream.ObjectInfo) error {
	var p pack
	if strings.HasPrefix(info.Name, e.prefix) {
		data, err := getObject(ctx, e.bucket, info.Name)
		if err != nil {
			return err
		}
		if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p); err != nil {
			return err
		}
	}
	switch used, age := e.take(p), time.Since(info.ModTime); {
	case used && age > renewPackAfter:
		return e.bucket.UpdateMeta(ctx, info.Name, info.ObjectMeta)
	case !used && age > removePackAfter:
		return e.bucket.Delete(ctx, info.Name)
	}
	return nil
}
