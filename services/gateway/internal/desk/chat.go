package desk

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"uuid"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxIdempotencyKey = 255
	// maxPublicMessage is about 2,500 words. Callers with a key may send what the client allows.
	maxPublicMessage = 16 << 10
)

// Chat is a message as any door received it.
type Chat struct {
	api.Chat
	// History is what a client that keeps its own sent along.
	History []protocol.Exchange
	// Follows is as in client.Request.
	Follows        string
	IdempotencyKey string
}

// Start checks a message against the caller's rights and the limits, and starts its turn.
// The caller must close the feed.
func (d *Desk) Start(ctx context.Context, caller Caller, chat Chat) (*client.Feed, error) {
	req, err := chat.request(caller)
	if err != nil {
		return nil, err
	}
	if !d.Bus.Conn().IsConnected() {
		return nil, protocol.Errorf(protocol.Unavailable, "not connected to NATS")
	}
	if err := d.rates.allowTurn(caller); err != nil {
		return nil, err
	}
	// Holding a conversation's id is the right to continue it.
	if req.ConversationID == "" {
		req.Team = cmp.Or(req.Team, shop.Team)
		if err := d.admitTo(ctx, caller, req.Team); err != nil {
			return nil, err
		}
	}
	if req.Images, err = preparePhotos(chat.Images); err != nil {
		return nil, err
	}
	return d.Client.Start(ctx, req)
}

func (c Chat) request(caller Caller) (req client.Request, err error) {
	req = client.Request{
		ConversationID: c.ConversationID, Team: c.Team, Text: c.Message, History: c.History, Follows: c.Follows,
		Metadata: c.Metadata, WhenBusy: client.WhenBusy(c.WhenBusy),
	}
	if strings.TrimSpace(req.Text) == "" {
		req.Text = ""
	}
	if len(req.Text) > maxPublicMessage && !caller.Operator && caller.Key == nil {
		return req, Refuse(http.StatusRequestEntityTooLarge, "message: it is longer than %d bytes", maxPublicMessage)
	}
	if len(c.Metadata) > 0 && !caller.Operator {
		return req, Refuse(http.StatusForbidden, "metadata: only the operator may set it")
	}
	if c.Budget != nil && c.Budget.Tokens != nil {
		if *c.Budget.Tokens < 0 {
			return req, Refuse(http.StatusBadRequest, "budget.tokens: it must be zero or more")
		}
		req.Limits.Tokens = max(*c.Budget.Tokens, 1) // a limit of zero would mean none
	}
	req.IdempotencyKey, err = c.scopedKey(caller)
	return req, err
}

// scopedKey keeps one caller's idempotency keys from reaching another's conversations.
func (c Chat) scopedKey(caller Caller) (string, error) {
	key := strings.Trim(c.IdempotencyKey, `"`)
	switch {
	case key == "":
		return "", nil
	case len(key) > maxIdempotencyKey:
		return "", Refuse(http.StatusBadRequest, "Idempotency-Key: it is longer than %d bytes", maxIdempotencyKey)
	case c.ConversationID != "":
		return "conversation " + key, nil
	case caller.Operator || caller.Key != nil:
		return caller.client + " " + key, nil
	}
	if id, err := uuid.Parse(key); err == nil && id != uuid.Nil() && id != uuid.Max() {
		return "anyone " + id.String(), nil
	}
	return "", Refuse(http.StatusBadRequest, "Idempotency-Key: without a conversation_id or a chat key, it must be a random UUID")
}

func (d *Desk) admitTo(ctx context.Context, caller Caller, name string) error {
	team, err := d.Client.Team(ctx, name)
	switch {
	case err != nil:
		return err
	case caller.MayChat(team):
		return d.backlog.admit(d.Client, name)
	case caller.Key != nil:
		return Refuse(http.StatusForbidden, "team: this chat key does not name %q", name)
	default:
		return Refuse(http.StatusUnauthorized, "team: %q needs a chat key or the operator's token", name)
	}
}
