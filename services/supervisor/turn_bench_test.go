package supervisor_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

// BenchmarkTurn is for profiling a five-task turn in one process, with every write synced.
// bench/ has the comparison with peers.
func BenchmarkTurn(b *testing.B) {
	server, err := natsd.Start(natsd.Config{Dir: b.TempDir()})
	require.NoError(b, err)
	b.Cleanup(server.Stop)
	bus, err := agent.Connect(agent.Config{Options: server.InProcess()})
	require.NoError(b, err)
	b.Cleanup(bus.Close)

	result := strings.Repeat("r", 1<<10)
	g := graph.New[state]("team", 1)
	g.Start("plan")
	for name, next := range map[string][]string{"plan": {"a", "b", "c"}, "a": {"last"}, "b": {"last"}, "c": {"last"}, "last": {graph.End}} {
		a := agent.Define[string, string](name)
		agenttest.Serve(b, bus, a, func(context.Context, string) (string, error) { return result, nil })
		graph.Call(g, a, func(s state) string { return s.Text }, func(s *state, text string) { s.Reply = text }).Then(next...)
	}
	team, err := supervisor.NewTeam(g, func(in protocol.Input) state { return state{Input: in} }, func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.Reply} })
	require.NoError(b, err)
	agenttest.Start(b, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}, Ready: ready})
	})
	c, err := client.Open(b.Context(), bus)
	require.NoError(b, err)
	b.Cleanup(c.Close)

	request := client.Request{Team: "team", Text: strings.Repeat("m", 200)}
	for _, inFlight := range []int{1, 64, 512} {
		b.Run(fmt.Sprint(inFlight, "-in-flight"), func(b *testing.B) {
			b.ReportAllocs()
			var sent atomic.Int64
			var callers sync.WaitGroup
			for range inFlight {
				callers.Go(func() {
					for sent.Add(1) <= int64(b.N) {
						if answer, err := c.Ask(b.Context(), request); err != nil || answer.Reply != result {
							b.Errorf("a turn ended as %s: %v", answer.Status, err)
							return
						}
					}
				})
			}
			callers.Wait()
		})
	}
}
