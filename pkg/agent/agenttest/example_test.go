package agenttest_test

import (
	"context"
	"testing"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
)

// An Example has no testing.T, so this test is the package's example.
func TestAnAgentCanBeTestedOverARealBus(t *testing.T) {
	double := agent.Define[int, int]("double")
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, double, func(_ context.Context, n int) (int, error) { return 2 * n, nil })

	if got, err := agent.Call(t.Context(), bus, double, 21); got != 42 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}
