package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
)

var soakLength = flag.Duration("soak", 10*time.Minute, "length of the soak")

// The soak's load is fixed, so that a faster product does not store more.
const (
	soakWindows  = 10
	soakShoppers = 16
	soakPause    = 400 * time.Millisecond
)

// window is a tenth of the soak.
type window struct{ p50, p99, memory figure }

func soak(ctx context.Context, out *results) error {
	return withServe(ctx, true, func(_ *stage, server *rig.Process, _ *model) error {
		var windows []window
		visit := []api.Chat{{Message: blendedMessage}, {Message: "What does shipping cost?"}, {Message: "Show me a tent for two"}, photoChat(photo(320, 240, 12))}
		turns := 0
		for range soakWindows {
			millis, err := shopFor(ctx, server, visit, *soakLength/soakWindows)
			if err != nil {
				return err
			}
			turns += len(millis)
			w := window{figure{median(millis), "ms"}, figure{quantile(millis, 0.99), "ms"}, memory()}
			log.Printf("%d turns: p50 %s, p99 %s, %s", turns, w.p50, w.p99, w.memory)
			windows = append(windows, w)
		}
		// The first window is the warm-up.
		early, late := windows[1], windows[soakWindows-1]
		out.ratio(fmt.Sprintf("%d turns in %s: memory in the last tenth", turns, *soakLength), late.memory, "the second", early.memory, target{})
		out.ratio("p50", late.p50, "the second", early.p50, target{})
		out.ratio("p99", late.p99, "the second", early.p99, target{})
		return nil
	})
}

// shopFor has shoppers repeat a visit, each time in a new conversation, and returns the turns' lengths.
func shopFor(ctx context.Context, server *rig.Process, visit []api.Chat, length time.Duration) (millis []float64, err error) {
	var mu sync.Mutex
	_, err = load.Run(ctx, load.Order{InFlight: soakShoppers, Seconds: length.Seconds()}, func(ctx context.Context) error {
		id := ""
		for _, chat := range visit {
			time.Sleep(rand.N(2 * soakPause))
			chat.ConversationID = id
			start := time.Now()
			turn, err := ask(ctx, server, chat, whole)
			if err != nil {
				return err
			}
			id = turn.ConversationID
			mu.Lock()
			millis = append(millis, load.MillisSince(start))
			mu.Unlock()
		}
		return nil
	})
	return millis, err
}
