//go:build integration

package index_test

import (
	"cmp"
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/wait"
)

func TestQdrantInAContainerKeepsTheContract(t *testing.T) {
	testcontainers.SkipIfProviderIsNotHealthy(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	image := cmp.Or(os.Getenv("TROUPE_TEST_QDRANT_IMAGE"), "qdrant/qdrant:v1.19.0")
	container, err := testcontainers.Run(ctx, image,
		testcontainers.WithExposedPorts("6333/tcp", "6334/tcp"),
		testcontainers.WithWaitStrategy(wait.ForHTTP("/readyz").WithPort("6333/tcp"), wait.ForListeningPort("6334/tcp")))
	testcontainers.CleanupContainer(t, container)
	if container == nil {
		t.Skipf("cannot get image %s: %v", image, err)
	}
	require.NoError(t, err)
	address, err := container.PortEndpoint(ctx, "6334/tcp", "http")
	require.NoError(t, err)
	qdrantSuite(t, address)
}
