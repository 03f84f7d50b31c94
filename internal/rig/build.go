//go:build unix

package rig

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
)

// Binaries are the paths of the two programs that a deployment runs.
type Binaries struct{ Troupe, NATS string }

// Root returns the folder of the module that the working directory is in.
func Root() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("find the module: %w", err)
	}
	return filepath.Dir(strings.TrimSpace(string(out))), nil
}

// Build compiles troupe, and the nats-server that go.mod names, into dir. The flags go to `go build`.
func Build(dir string, flags ...string) (Binaries, error) {
	root, err := Root()
	if err != nil {
		return Binaries{}, err
	}
	// `go test` forgets a cached result only if a folder that the test has read has changed.
	for _, source := range []string{"cmd", "internal", "pkg", "services", "teams"} {
		if err := filepath.WalkDir(filepath.Join(root, source), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return Binaries{}, err
		}
	}
	args := append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", dir + "/"}, flags...)
	cmd := exec.Command("go", append(args, "./cmd/troupe", "github.com/nats-io/nats-server/v2")...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return Binaries{}, fmt.Errorf("go build: %w\n%s", err, out)
	}
	return Binaries{Troupe: filepath.Join(dir, "troupe"), NATS: filepath.Join(dir, "nats-server")}, nil
}
