package digest

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const manyConversations = 100_000

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkLists has three turns in each conversation, over 30 days. One conversation in ten has a gap.
func BenchmarkLists(b *testing.B) {
	before, w := heapBytes(), newWriter()
	for i := range manyConversations {
		w.now = w.now.Add(25 * time.Second)
		for turn := 1; turn <= 3; turn++ {
			var found shop.Findings
			if turn == 1 && i%10 == 0 {
				found.Missed = fmt.Sprint("kayak ", i%3000)
			}
			w.write(fmt.Sprint(i), accepted(turn, fmt.Sprintf("Do you have waterproof hiking boots under $%d?", i)))
			w.now = w.now.Add(time.Duration(i*turn%600) * time.Millisecond)
			w.write(fmt.Sprint(i), settled(turn, finding(found)))
		}
	}
	size := heapBytes() - before
	for name, list := range map[string]func(){
		"page":      func() { w.Conversations(Filter{Before: w.seq / 2}) },
		"search":    func() { w.Conversations(Filter{Text: "boots $99999"}) },
		"approvals": func() { w.Approvals(protocol.Operator) },
		"gaps":      func() { w.Gaps(noon) },
		"activity":  func() { w.Activity(noon, 24*time.Hour, 30) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				list()
			}
			b.ReportMetric(size/1e6, "MB-held")
		})
	}
}

// BenchmarkCatchUp reads a real journal of conversations that each have a message and a 4 KB log record.
func BenchmarkCatchUp(b *testing.B) {
	bus := agenttest.Bus(b)
	j, err := journal.Open(b.Context(), bus)
	require.NoError(b, err)
	result := finding(shop.Findings{Products: make([]shop.Card, 50)})
	var writers errgroup.Group
	writers.SetLimit(500)
	for i := range manyConversations {
		writers.Go(func() error {
			id := protocol.Correlate(fmt.Sprint(i))
			_, err := j.AppendInput(b.Context(), id, "shop", journal.NoKey, protocol.Record{Turn: 1, Events: []protocol.Event{accepted(1, "boots")}})
			if err == nil {
				_, err = j.AppendLog(b.Context(), id, 1, protocol.Record{Turn: 1, Events: []protocol.Event{settled(1, result)}})
			}
			return err
		})
	}
	require.NoError(b, writers.Wait())
	for b.Loop() {
		follower := Follow(b.Context(), bus)
		<-follower.CaughtUp()
		require.Equal(b, manyConversations, follower.Conversations(Filter{}).Total)
	}
}
