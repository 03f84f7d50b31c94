// Package console serves the operator's console, and the lists that it needs beyond the gateway's
// own HTTP interface. Its files hold no data, so only those lists ask for the token.
package console

import (
	"context"
	"embed"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/chat/asset"
	"github.com/troupe/troupe/services/gateway/internal/console/digest"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

var (
	//go:embed web
	web embed.FS
	//go:embed page.html
	page []byte
)

const (
	tracePlaceholder = "{trace_id}"
	// catchUpWait is how long a list waits for the digest before it answers with a part.
	catchUpWait = time.Second
	mostPeriods = 400
)

// CheckTraceURL reports an address that could not lead to a trace. An empty one means no links.
func CheckTraceURL(address string) error {
	onWeb := strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
	if address != "" && (!onWeb || !strings.Contains(address, tracePlaceholder)) {
		return fmt.Errorf("%q is not a trace's address such as http://localhost:16686/trace/%s", address, tracePlaceholder)
	}
	return nil
}

// Mount adds the console's routes. The journal is not read until a list is first asked for, and
// from then on it is followed until ctx ends.
func Mount(ctx context.Context, mux *http.ServeMux, d *desk.Desk, traceURL string) error {
	follower := sync.OnceValue(func() *digest.Follower { return digest.Follow(ctx, d.Bus) })
	for name, list := range map[string]lister{"conversations": conversations, "approvals": approvals, "gaps": gaps, "activity": activity} {
		mux.Handle("GET /console/api/"+name, d.Operator(func(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
			return serveList(w, r, follower(), list)
		}))
	}
	mux.Handle("GET /console/api/settings", d.Operator(func(w http.ResponseWriter, _ *http.Request, _ desk.Caller) error {
		return desk.WriteJSON(w, http.StatusOK, map[string]string{"trace_url": traceURL})
	}))
	mux.Handle("GET /console", asset.File("page.html", page))
	mux.Handle("GET /console/{$}", http.RedirectHandler("../console", http.StatusMovedPermanently))
	return asset.Mount(mux, "/assets/console/", web)
}

type lister func(*digest.Digest, url.Values) (any, error)

func serveList(w http.ResponseWriter, r *http.Request, follower *digest.Follower, list lister) error {
	partial := false
	select {
	case <-follower.CaughtUp():
	case <-time.After(catchUpWait):
		partial = true
	}
	data, err := list(follower.Digest, r.URL.Query())
	if err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]any{"data": data, "partial": partial})
}

func conversations(d *digest.Digest, query url.Values) (any, error) {
	before, err := strconv.ParseUint(query.Get("before"), 10, 64)
	if err != nil && query.Get("before") != "" {
		return nil, desk.Refuse(http.StatusBadRequest, "before: give the next of an earlier page")
	}
	return d.Conversations(digest.Filter{Text: query.Get("q"), Team: query.Get("team"), Status: protocol.Status(query.Get("status")), Before: before}), nil
}

func approvals(d *digest.Digest, query url.Values) (any, error) {
	return d.Approvals(protocol.Party(query.Get("to"))), nil
}

func gaps(d *digest.Digest, query url.Values) (any, error) {
	start, err := startOf(query)
	if err != nil {
		return nil, err
	}
	return d.Gaps(start), nil
}

func activity(d *digest.Digest, query url.Values) (any, error) {
	start, err := startOf(query)
	if err != nil {
		return nil, err
	}
	length, _ := time.ParseDuration(query.Get("length")) // zero is refused below
	count, _ := strconv.Atoi(query.Get("count"))
	if length <= 0 || count < 1 || count > mostPeriods {
		return nil, desk.Refuse(http.StatusBadRequest, "give a length such as 1h, and a count from 1 to %d", mostPeriods)
	}
	return d.Activity(start, length, count), nil
}

// startOf takes the time from the browser, which knows when the operator's days begin.
func startOf(query url.Values) (time.Time, error) {
	start, err := time.Parse(time.RFC3339, query.Get("start"))
	if err != nil {
		return start, desk.Refuse(http.StatusBadRequest, "start: give a time such as 2027-01-02T00:00:00Z")
	}
	return start.Truncate(time.Millisecond), nil
}
