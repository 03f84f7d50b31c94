package agenttest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
)

func Example() {
	test := func(t testing.TB) {
		double := agent.Define[int, int]("double")
		bus := agenttest.Bus(t)
		agenttest.Serve(t, bus, double, func(_ context.Context, n int) (int, error) { return 2 * n, nil })
		fmt.Println(agent.Call(t.Context(), bus, double, 21))
	}

	// An example has no testing.T, so it borrows a benchmark's for one round.
	testing.Benchmark(func(b *testing.B) { test(b); b.SkipNow() })
	// Output: 42 <nil>
}
