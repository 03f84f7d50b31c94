package turn

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAReplyIsRightOnlyIfEveryNodeRan(t *testing.T) {
	over := func(branches []string) Ask {
		return func(_ context.Context, message string) (string, error) {
			require.Len(t, message, 200)
			plan, joined := Work(Plan, message, 0), ""
			require.Len(t, plan, 1024)
			for _, branch := range branches {
				joined += Work(branch, plan, 0)
			}
			return Work(Last, joined, 0), nil
		}
	}
	require.NoError(t, over(Branches()).Checked(t.Context()))
	require.ErrorContains(t, over([]string{"one", "two", "two"}).Checked(t.Context()), "wrong reply")
}
