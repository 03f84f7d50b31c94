package orders

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	attempts       = 3
	attemptTime    = 8 * time.Second
	firstPause     = 200 * time.Millisecond
	mostAnswer     = 1 << 20
	shortestSecret = 16
)

// Webhook is where confirmed orders go. With no URL, a shopper gets the product's link instead.
type Webhook struct {
	URL string
	// Secret signs each call as Standard Webhooks says. One that starts with whsec_ is base64.
	Secret string
}

// Check says what is wrong with the settings, without calling the shop.
func (w Webhook) Check() error {
	switch {
	case w.URL == "":
		return nil
	case webLink(w.URL) == "":
		return errors.New("the order webhook must be an http or https address, with no password in it")
	case len(w.Secret) < shortestSecret:
		return fmt.Errorf("the order webhook needs a secret (TROUPE_ORDER_SECRET) of at least %d characters", shortestSecret)
	}
	if _, err := w.signer(); err != nil {
		return errors.New("the order webhook's secret starts with whsec_, but the rest is not base64")
	}
	return nil
}

func (w Webhook) signer() (*webhooks.Webhook, error) {
	if strings.HasPrefix(w.Secret, "whsec_") {
		return webhooks.NewWebhook(w.Secret)
	}
	return webhooks.NewWebhookRaw([]byte(w.Secret))
}

// event is the body of a call. It holds no time, so that every attempt sends the same bytes.
type event struct {
	Type string     `json:"type"`
	Data shop.Order `json:"data"`
}

// place never takes silence for a refusal: an earlier attempt, even another copy's, may have arrived.
func (w Webhook) place(ctx context.Context, order shop.Order) (shop.Receipt, error) {
	if w.URL == "" {
		return shop.Receipt{Status: shop.OrderLinked, URL: webLink(order.URL)}, nil
	}
	body, err := json.Marshal(event{"order.confirmed", order})
	if err != nil {
		return shop.Receipt{}, err
	}
	for attempt := 1; ; attempt++ {
		receipt, err := w.post(ctx, agent.TaskID(ctx), body)
		if err == nil {
			return receipt, nil
		}
		slog.WarnContext(ctx, "the order webhook gave no answer", "key", agent.TaskID(ctx), "attempt", attempt, "error", err)
		if attempt == attempts {
			return shop.Receipt{Status: shop.OrderUnknown}, nil
		}
		select {
		case <-time.After(firstPause * time.Duration(attempt*attempt)):
		case <-ctx.Done():
			return shop.Receipt{}, ctx.Err()
		}
	}
}

// client follows no redirect, which would turn the POST into a GET whose 200 proves nothing.
var client = &http.Client{Timeout: attemptTime, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// notYet are the 4xx statuses that ask for another attempt. A 409 says that this key is in progress.
var notYet = []int{http.StatusRequestTimeout, http.StatusConflict, http.StatusTooEarly, http.StatusTooManyRequests}

// post makes one attempt. After an error, another is worth making.
func (w Webhook) post(ctx context.Context, key string, body []byte) (shop.Receipt, error) {
	req, err := w.request(ctx, key, body)
	if err != nil {
		return shop.Receipt{}, err
	}
	res, err := client.Do(req)
	if err != nil {
		return shop.Receipt{}, errors.Unwrap(err) // without the address, which may hold a token
	}
	defer res.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(res.Body, mostAnswer))
	if err != nil {
		return shop.Receipt{}, err
	}
	if res.StatusCode >= http.StatusInternalServerError || slices.Contains(notYet, res.StatusCode) {
		return shop.Receipt{}, fmt.Errorf("status %d", res.StatusCode)
	}
	receipt := readReceipt(res.StatusCode, answer)
	slog.InfoContext(ctx, "the order webhook answered", "key", key, "http_status", res.StatusCode, "order", receipt.Status)
	return receipt, nil
}

func (w Webhook) request(ctx context.Context, key string, body []byte) (*http.Request, error) {
	signer, err := w.signer()
	if err != nil {
		return nil, err
	}
	now := time.Now()
	signature, err := signer.Sign(key, now, body)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Idempotency-Key", key)
	req.Header.Set(webhooks.HeaderWebhookID, key)
	req.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	req.Header.Set(webhooks.HeaderWebhookSignature, signature)
	return req, nil
}

// webLink returns an address that is safe to show as a link, or "".
func webLink(text string) string {
	link, err := url.Parse(text)
	if err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Hostname() == "" || link.User != nil || strings.ContainsAny(text, " <>\"") {
		return ""
	}
	return text
}
