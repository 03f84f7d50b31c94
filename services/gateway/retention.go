package gateway

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/troupe/troupe/pkg/client"
)

// expire erases idle conversations until stop is called. Gateways may do so side by side.
func expire(ctx context.Context, c *client.Client, retention time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		ticker := time.NewTicker(min(max(retention/10, time.Second), time.Hour))
		defer ticker.Stop()
		for ctx.Err() == nil {
			erased, err := c.Expire(ctx, time.Now().Add(-retention))
			if err != nil && ctx.Err() == nil {
				slog.WarnContext(ctx, "erase idle conversations", "error", err)
			} else if erased > 0 {
				slog.InfoContext(ctx, "erased idle conversations", "count", erased)
			}
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	})
	return func() { cancel(); running.Wait() }
}
