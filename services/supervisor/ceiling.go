package supervisor

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const shareEvery = time.Second

// ceiling counts each team's tokens for the day. Supervisors share their counts once a second, so
// a ceiling can be passed by what turns under way, and one more second, can spend.
type ceiling struct {
	kv     jetstream.KeyValue
	mu     sync.Mutex
	counts map[string]tally // by key
}

type tally struct{ shared, own int }

func openCeiling(ctx context.Context, bus *agent.Bus) (*ceiling, error) {
	kv, err := bus.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: "tokens", TTL: 48 * time.Hour})
	return &ceiling{kv: kv, counts: map[string]tally{}}, err
}

func dayKey(team string) string { return team + "." + time.Now().UTC().Format(time.DateOnly) }

func (c *ceiling) count(team string, usage protocol.Usage) {
	if usage.Tokens() == 0 {
		return
	}
	key := dayKey(team)
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.counts[key]
	t.own += usage.Tokens()
	c.counts[key] = t
}

func (c *ceiling) reached(ctx context.Context, team Team) bool {
	if team.DailyTokens <= 0 {
		return false
	}
	key := dayKey(team.name)
	t, known := c.get(key)
	if !known {
		c.merge(ctx, key, 0)
		t, _ = c.get(key)
	}
	return t.shared+t.own >= team.DailyTokens
}

func (c *ceiling) get(key string) (tally, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, known := c.counts[key]
	return t, known
}

// share exchanges counts with the other supervisors until ctx ends, and once more then.
func (c *ceiling) share(ctx context.Context) {
	ticker := time.NewTicker(shareEvery)
	defer ticker.Stop()
	for ctx.Err() == nil {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		c.mu.Lock()
		today := dayKey("")
		maps.DeleteFunc(c.counts, func(key string, t tally) bool { return t.own == 0 && !strings.HasSuffix(key, today) })
		counts := maps.Clone(c.counts)
		c.mu.Unlock()
		for key, t := range counts {
			c.merge(context.WithoutCancel(ctx), key, t.own)
		}
	}
}

// merge adds to the shared count and learns its total. On failure, the next round tries again.
func (c *ceiling) merge(ctx context.Context, key string, add int) {
	ctx, cancel := context.WithTimeout(ctx, shareEvery)
	defer cancel()
	total, revision := 0, uint64(0)
	entry, err := c.kv.Get(ctx, key)
	if err == nil {
		revision = entry.Revision()
		total, err = strconv.Atoi(string(entry.Value()))
	} else if errors.Is(err, jetstream.ErrKeyNotFound) {
		err = nil
	}
	if err == nil && add > 0 {
		_, err = c.kv.Update(ctx, key, []byte(strconv.Itoa(total+add)), revision)
	}
	if err != nil {
		slog.DebugContext(ctx, "share the day's token count", "error", err)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[key] = tally{shared: total + add, own: c.counts[key].own - add}
}
