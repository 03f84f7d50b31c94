package openai

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// digest stands for who is speaking to which team, and all that has been said.
type digest [sha256.Size]byte

// digests returns the digest before the latest message and after it.
func digests(caller desk.Caller, req request, said dialogue) (past, asked digest) {
	who := strconv.FormatBool(caller.Operator)
	if caller.Key != nil {
		who = caller.Key.ID
	}
	past = past.then(who, req.User, req.SafetyIdentifier, req.Model)
	for _, e := range said.past {
		past = past.then(e.text).then(e.images...).then(e.reply)
	}
	return past, past.then(said.text).then(said.images...)
}

func (d digest) then(texts ...string) digest {
	hash := sha256.New()
	hash.Write(d[:])
	for _, text := range texts {
		fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return digest(hash.Sum(nil))
}

const (
	trailTTL     = 24 * time.Hour
	trailBytes   = 64 << 20
	trailTimeout = time.Second
)

// trail maps a history's digest to the turn that it ended with, for all gateways. It is kept in
// NATS's memory to spare each reply a sync. Without it, a team still has the history's text.
type trail struct {
	bus    *agent.Bus
	opened atomic.Pointer[jetstream.KeyValue]
}

func (t *trail) mark(ctx context.Context, history digest, turnID string) {
	ctx, cancel := context.WithTimeout(ctx, trailTimeout)
	defer cancel()
	kv, err := t.open(ctx)
	if err == nil {
		_, err = kv.PutString(ctx, hex.EncodeToString(history[:]), turnID)
	}
	if err != nil {
		t.opened.Store(nil) // the bucket may have gone with a restart of NATS
		slog.WarnContext(ctx, "a follow-up to this completion will lack the team's memory", "error", err)
	}
}

func (t *trail) find(ctx context.Context, history digest) (turnID string) {
	ctx, cancel := context.WithTimeout(ctx, trailTimeout)
	defer cancel()
	kv, err := t.open(ctx)
	if err != nil {
		return ""
	}
	entry, err := kv.Get(ctx, hex.EncodeToString(history[:]))
	if err != nil {
		return ""
	}
	return string(entry.Value())
}

func (t *trail) open(ctx context.Context) (jetstream.KeyValue, error) {
	if kv := t.opened.Load(); kv != nil {
		return *kv, nil
	}
	kv, err := t.bus.KeyValue(ctx, jetstream.KeyValueConfig{
		Bucket: "histories", Storage: jetstream.MemoryStorage, TTL: trailTTL, MaxBytes: trailBytes,
	})
	if err == nil {
		t.opened.Store(&kv)
	}
	return kv, err
}
