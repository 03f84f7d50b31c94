package shopdata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// MaxUpdates is the most updates in one call. They travel as one message, to apply together.
const MaxUpdates = 10_000

// compactEvery is how many messages the log gains between compactions.
const compactEvery = 256

// Update changes every variant that has a SKU. A nil field stays as it is.
type Update struct {
	SKU     string      `json:"sku"`
	Price   *shop.Price `json:"price,omitempty"`
	InStock *bool       `json:"in_stock,omitempty"`
}

// Apply returns the variant as updated. A new price is what shoppers pay from now on, so it ends
// any sale, and no former price is claimed beside it.
func (u Update) Apply(v shop.Variant) shop.Variant {
	if u.Price != nil {
		v.Price, v.CompareAt, v.Sale = *u.Price, 0, nil
	}
	if u.InStock != nil {
		v.InStock = *u.InStock
	}
	return v
}

// Update changes prices and stock in the catalog in service, until another catalog replaces it.
// If one update is wrong, none is applied, and the error has the code protocol.Invalid.
func (s *Store) Update(ctx context.Context, updates []Update) error {
	if len(updates) > MaxUpdates {
		return protocol.Errorf(protocol.TooLarge, "%d updates: send at most %d at a time", len(updates), MaxUpdates)
	}
	if len(updates) == 0 {
		return nil
	}
	// A load may switch the catalog meanwhile. Then the updates go to the new one as well.
	for written := (Part{}); ; {
		release, err := s.Current(ctx)
		if err != nil {
			return err
		}
		if release.Catalog == (Part{}) {
			return protocol.Errorf(protocol.Invalid, "no catalog is loaded")
		}
		if release.Catalog == written {
			return nil
		}
		if err := s.checkUpdates(ctx, release, updates); err != nil {
			return err
		}
		sequence, err := s.appendUpdates(ctx, release, updates)
		if err != nil {
			return fmt.Errorf("store the updates: %w", err)
		}
		written = release.Catalog
		s.announce(ctx, topicUpdate)
		if sequence%compactEvery == 0 {
			if err := s.compact(ctx, release); err != nil {
				slog.WarnContext(ctx, "the log of updates will be compacted later", "error", err)
			}
		}
	}
}

func (s *Store) checkUpdates(ctx context.Context, release Release, updates []Update) error {
	known, err := s.knownSKUs(ctx, release)
	if err != nil {
		return err
	}
	var unknown []string
	for _, u := range updates {
		switch {
		case !known[u.SKU]:
			unknown = append(unknown, fmt.Sprintf("%.100q", u.SKU))
		case u.Price == nil && u.InStock == nil:
			return protocol.Errorf(protocol.Invalid, "the update of SKU %q has neither price nor in_stock", u.SKU)
		case u.Price != nil && *u.Price < 0:
			return protocol.Errorf(protocol.Invalid, "the price of SKU %q is negative", u.SKU)
		}
	}
	if len(unknown) > 10 {
		unknown = append(unknown[:10], fmt.Sprintf("and %d more", len(unknown)-10))
	}
	if len(unknown) > 0 {
		return protocol.Errorf(protocol.Invalid, "the catalog has no SKU %s; nothing was changed", strings.Join(unknown, ", "))
	}
	return nil
}

func (s *Store) knownSKUs(ctx context.Context, release Release) (map[string]bool, error) {
	s.skusMu.Lock()
	defer s.skusMu.Unlock()
	if s.skusOf != release.SKUs.Object {
		skus, err := readPart[string](ctx, s, release.SKUs, "SKUs", nil)
		if err != nil {
			return nil, err
		}
		s.skusOf, s.skus = release.SKUs.Object, make(map[string]bool, len(skus))
		for _, sku := range skus {
			s.skus[sku] = true
		}
	}
	return s.skus, nil
}

func (s *Store) appendUpdates(ctx context.Context, release Release, updates []Update, opts ...jetstream.PublishOpt) (uint64, error) {
	message, err := encode(updates)
	if err != nil {
		return 0, err
	}
	ack, err := s.bus.JetStream().Publish(ctx, s.updatesSubject(release.Catalog.Object), message.data, opts...)
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

// readUpdates delivers the messages after a sequence, and returns the sequence that it reached.
func (s *Store) readUpdates(ctx context.Context, release Release, after uint64, deliver func([]Update)) (uint64, error) {
	ofCatalog := jetstream.WithGetMsgSubject(s.updatesSubject(release.Catalog.Object))
	for {
		message, err := s.updates.GetMsg(ctx, after+1, ofCatalog)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return after, nil
		}
		if err != nil {
			return after, fmt.Errorf("read the updates: %w", err)
		}
		updates, err := decode[Update](message.Data, 0, nil)
		if err != nil {
			return after, fmt.Errorf("decode the updates: %w", err)
		}
		deliver(updates)
		after = message.Sequence
	}
}

// FollowUpdates delivers the past updates of a release's catalog before it returns, and later
// ones from another goroutine until ctx ends. Calls come in order, one at a time; one may restate
// values that were delivered before.
func (s *Store) FollowUpdates(ctx context.Context, release Release, deliver func([]Update)) error {
	if release.Catalog == (Part{}) {
		return nil
	}
	changes, err := s.watch(topicUpdate)
	if err != nil {
		return fmt.Errorf("follow the updates: %w", err)
	}
	reached, err := s.readUpdates(ctx, release, 0, deliver)
	if err != nil {
		changes.stop()
		return err
	}
	go func() {
		defer changes.stop()
		for changes.wait(ctx, pollEvery) {
			var err error
			if reached, err = s.readUpdates(ctx, release, reached, deliver); err != nil && ctx.Err() == nil {
				slog.WarnContext(ctx, "prices and stock may be behind", "error", err)
			}
		}
	}()
	return nil
}

// compact restates each SKU's latest values at the end of the log and drops what came before, so
// that the log grows with the catalog and not with time. Each write expects the last sequence
// read, so it never undoes an update that arrived meanwhile.
func (s *Store) compact(ctx context.Context, release Release) error {
	latest := map[string]Update{}
	fold := func(updates []Update) {
		for _, u := range updates {
			old := latest[u.SKU]
			latest[u.SKU] = Update{u.SKU, cmp.Or(u.Price, old.Price), cmp.Or(u.InStock, old.InStock)}
		}
	}
	end, err := s.readUpdates(ctx, release, 0, fold)
	if err != nil {
		return err
	}
	reached := end
	for skus := slices.Sorted(maps.Keys(latest)); len(skus) > 0; {
		restated := make([]Update, min(len(skus), MaxUpdates))
		for i := range restated {
			restated[i] = latest[skus[i]]
		}
		sequence, err := s.appendUpdates(ctx, release, restated, jetstream.WithExpectLastSequencePerSubject(reached))
		if err == nil {
			reached, skus = sequence, skus[len(restated):]
			continue
		}
		if !isConflict(err) {
			return err
		}
		before := reached
		if reached, err = s.readUpdates(ctx, release, reached, fold); err != nil || reached == before {
			return err // with nothing new to read, the catalog has been retired
		}
	}
	return s.updates.Purge(ctx, jetstream.WithPurgeSubject(s.updatesSubject(release.Catalog.Object)), jetstream.WithPurgeSequence(end+1))
}
