package client

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

// The limits of one request.
const (
	MaxTextBytes    = 128 << 10
	MaxHistoryBytes = 128 << 10
	MaxImages       = 4
	// MaxQueued is the most turns of one conversation that may be unfinished at once.
	MaxQueued = 16
)

// WhenBusy says what becomes of a message that arrives while an earlier turn is unfinished.
type WhenBusy string

// The ways to treat a message in mid-turn. The zero value queues.
const (
	Queue     WhenBusy = "queue"
	Refuse    WhenBusy = "refuse"    // the request fails with Conflict
	Interrupt WhenBusy = "interrupt" // the earlier turns are cancelled
)

// Image is a photo to store with a message.
type Image struct {
	MediaType string
	Data      []byte
}

// Request is a user's message.
type Request struct {
	// ConversationID continues a conversation. Empty starts a new one.
	ConversationID string
	// Team is needed only to start a conversation.
	Team   string
	Text   string
	Images []Image
	// History, if set, is given to the team in place of the conversation's own.
	History []protocol.Exchange
	// Follows, if set, is the id of a settled turn whose Memory a new conversation begins with.
	// A turn that is gone passes on nothing.
	Follows string
	// Limits can only lower the team's.
	Limits protocol.Limits
	// Metadata goes with every task of the turn.
	Metadata map[string]string
	WhenBusy WhenBusy
	// IdempotencyKey makes a repeat of the request give the same turn, and any other request under
	// it fail with Conflict. It holds within its conversation. On a request that starts one, anyone
	// who knows the key and the request can get the conversation's id, so it must be unguessable.
	IdempotencyKey string
}

func (r Request) check() error {
	history := 0
	for _, exchange := range r.History {
		history += len(exchange.Message) + len(exchange.Reply) + 1
	}
	switch {
	case r.Text == "" && len(r.Images) == 0:
		return protocol.Errorf(protocol.Invalid, "message: it is empty and there is no image")
	case len(r.Text) > MaxTextBytes:
		return protocol.Errorf(protocol.TooLarge, "message: it is longer than %d bytes", MaxTextBytes)
	case !utf8.ValidString(r.Text):
		return protocol.Errorf(protocol.Invalid, "message: it is not UTF-8")
	case history > MaxHistoryBytes:
		return protocol.Errorf(protocol.TooLarge, "history: it is longer than %d bytes", MaxHistoryBytes)
	case len(r.Images) > MaxImages:
		return protocol.Errorf(protocol.TooLarge, "images: there are more than %d", MaxImages)
	case r.WhenBusy != "" && r.WhenBusy != Queue && r.WhenBusy != Refuse && r.WhenBusy != Interrupt:
		return protocol.Errorf(protocol.Invalid, "when_busy: use %q, %q or %q", Queue, Refuse, Interrupt)
	}
	return nil
}

// key returns the request's idempotency key as a subject token, and a digest of what it asks.
func (r Request) key() (token, fingerprint string) {
	if r.IdempotencyKey == "" {
		return journal.NoKey, ""
	}
	token = protocol.Correlate(r.IdempotencyKey)
	r.ConversationID, r.Team, r.Follows = "", "", ""
	encoded, _ := codec.Marshal(r) // strings, numbers and bytes always encode
	return token, fmt.Sprintf("%x", sha256.Sum256(encoded))
}

// newConversationID is random, unless a repeat of the request must find the same conversation.
func (c *Client) newConversationID(ctx context.Context, idempotencyKey string) (string, error) {
	if idempotencyKey == "" {
		return rand.Text(), nil
	}
	salt, err := c.loadSalt(ctx)
	if err != nil {
		return "", protocol.Errorf(protocol.Unavailable, "load the deployment's salt: %w", err)
	}
	mac := hmac.New(sha256.New, salt)
	mac.Write([]byte(idempotencyKey))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:26], nil
}

// loadSalt returns the deployment's secret, without which a key would reveal its conversation's id.
func (c *Client) loadSalt(ctx context.Context) ([]byte, error) {
	if salt := c.salt.Load(); salt != nil {
		return *salt, nil
	}
	kv, err := c.bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "secrets"})
	if err != nil {
		return nil, err
	}
	const key = "conversation-salt"
	salt := []byte(rand.Text())
	if _, err = kv.Create(ctx, key, salt); err != nil {
		entry, readErr := kv.Get(ctx, key)
		if readErr != nil {
			return nil, errors.Join(err, readErr)
		}
		salt = entry.Value()
	}
	c.salt.Store(&salt)
	return salt, nil
}
