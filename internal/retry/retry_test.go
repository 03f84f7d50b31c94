package retry_test

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/retry"
)

type cluster string

func (c cluster) ConnectedClusterName() string { return string(c) }

func TestOpenAsksAgainWhenAClusterStaysSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tries := 0
		answered, err := retry.Open(t.Context(), cluster("east"), func(ctx context.Context) (int, error) {
			tries++
			if tries == 1 {
				<-ctx.Done()
			}
			return tries, ctx.Err()
		})
		require.NoError(t, err)
		require.Equal(t, 2, answered)
	})
}
