package openai

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// A client that only resends its history holds no secret: two shoppers can type the same words and
// get the same reply. So a history alone never leads into a conversation. Its message starts a new
// one, which inherits what the team remembered after that very history. A turn that waits for its
// user must be answered in its own conversation, so its reply ends with a reference that holds the id.

var reference = regexp.MustCompile(`\s*\(Reference: ([A-Z2-7]{26})-([0-9]{1,9})\)$`)

func newReference(conversationID string, turn protocol.Turn) string {
	return fmt.Sprintf("(Reference: %s-%d)", conversationID, turn.Number)
}

// placeInThread makes a message answer the turn that its history refers to, or else follow that history.
func (h door) placeInThread(ctx context.Context, chat *desk.Chat, said dialogue, past digest) error {
	if len(said.past) == 0 {
		return nil
	}
	if ref := reference.FindStringSubmatch(said.past[len(said.past)-1].reply); ref != nil {
		number, _ := strconv.Atoi(ref[2]) // the pattern admits only digits
		if answers, err := h.answers(ctx, ref[1], number, said); answers || err != nil {
			// Under this key, a "yes" that is sent again gets the same turn and cannot confirm twice.
			chat.ConversationID, chat.IdempotencyKey = ref[1], "answer to turn "+ref[2]
			return err
		}
	}
	chat.History, chat.Follows = said.history(), h.trail.find(ctx, past)
	return nil
}

// answers reports whether the message answers the given turn, or repeats the message that did. The
// turn must be the one that the client shows, since a model could have been led to write a reference.
func (h door) answers(ctx context.Context, conversationID string, number int, said dialogue) (bool, error) {
	turns, err := h.Client.Conversation(conversationID).Turns(ctx)
	if protocol.CodeOf(err) == protocol.NotFound {
		return false, nil
	}
	if number < 1 || number > len(turns) {
		return false, err
	}
	asking, shown := turns[number-1], said.past[len(said.past)-1]
	if asking.Message != shown.text || !strings.HasPrefix(standing(shown.reply), strings.TrimSpace(asking.Reply)) {
		return false, nil
	}
	if number == len(turns) {
		return asking.Status == protocol.StatusWaiting, nil
	}
	return turns[number].Message == said.text, nil
}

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
