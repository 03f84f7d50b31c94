//go:build unix && integration

// Package containers tests Troupe's images and its compose files on a Docker engine.
//
// With TROUPE_TEST_PULL=1, images are built as users build them, and Qdrant and Jaeger take part.
// Otherwise nothing is pulled: the Dockerfile's Go stage and the NATS image are replaced by static
// binaries, and those two services are left out.
package containers

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/troupe/troupe/internal/rig"
)

const (
	deployDir = "../../deploy"
	patience  = 3 * time.Minute
)

var (
	pulls       = os.Getenv("TROUPE_TEST_PULL") == "1"
	runID       = strings.ToLower(rand.Text()[:8])
	troupeImage = "troupe-test:" + runID
	natsImage   = "troupe-test-nats:" + runID
)

func TestMain(m *testing.M) {
	defer func() { _ = exec.Command("docker", "image", "rm", troupeImage, natsImage).Run() }()
	if err := buildImages(); err != nil {
		panic(err)
	}
	m.Run()
}

func buildImages() error {
	source := []string{"--file", deployDir + "/Dockerfile", "--build-arg", "NATS_IMAGE=" + cmp.Or(os.Getenv("NATS_IMAGE"), "nats:2.15.4"), "../.."}
	if !pulls {
		dir, err := os.MkdirTemp("", "troupe-images")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if err := writeOfflineContext(dir); err != nil {
			return err
		}
		source = []string{dir}
	}
	for target, image := range map[string]string{"nats": natsImage, "troupe": troupeImage} {
		args := append([]string{"build", "--target", target, "--tag", image}, source...)
		if out, err := exec.Command("docker", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("build the image %s: %w\n%s", image, err, out)
		}
	}
	return nil
}

// offlineStages stand in for the two images that the Dockerfile starts from.
const offlineStages = `ARG NATS_IMAGE=server
FROM scratch AS build
COPY out /out
FROM scratch AS server
COPY nats-server /
ENTRYPOINT ["/nats-server"]
`

func writeOfflineContext(dir string) error {
	dockerfile, err := os.ReadFile(deployDir + "/Dockerfile")
	if err != nil {
		return err
	}
	finalStages := strings.Index(string(dockerfile), "FROM ${NATS_IMAGE}")
	if finalStages < 0 {
		return errors.New("the Dockerfile has no stage from NATS_IMAGE")
	}
	if err := os.Setenv("CGO_ENABLED", "0"); err != nil {
		return err
	}
	binaries, err := rig.Build(dir)
	if err != nil {
		return err
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "out/empty"), 0o755),
		os.Rename(binaries.Troupe, filepath.Join(dir, "out/troupe")),
		os.WriteFile(filepath.Join(dir, "out/ca-certificates.crt"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, "Dockerfile"), append([]byte(offlineStages), dockerfile[finalStages:]...), 0o644),
	)
}

func limited(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	return ctx
}
