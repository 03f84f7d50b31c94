package main

import (
	"bufio"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// harness lets one program, linked once, hold both the team's main and the sample of a test.
const harness = `package main

import (
	"testing"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func TestServing(*testing.T) { main() }

`

func TestAGoDeveloperCanFollowTheManual(t *testing.T) {
	inEmptyFolder(t)
	agents := readPage(t, "docs/agents.md")
	writeFile(t, "main.go", agents.samples("go")[0])
	writeFile(t, "main_test.go", harness+readPage(t, "docs/models.md").samples("go")[0])
	t.Setenv("GOWORK", "")
	t.Setenv("GOFLAGS", "-buildvcs=false")
	for _, args := range [][]string{
		{"go", "mod", "init", "example.com/parcels"},
		{"go", "work", "init", ".", checkout},
		{"go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", "parcels.exe"},
		{"./parcels.exe", "-test.skip", "Serving"},
	} {
		out, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput()
		require.NoError(t, err, "%q: %s", args, out)
	}

	said, _ := startServe(t, "--nats-listen", "127.0.0.1:0")
	token, err := os.ReadFile("troupe-data/nats-token")
	require.NoError(t, err)
	program := exec.CommandContext(t.Context(), "./parcels.exe", "-test.run", "Serving")
	program.Env = []string{"NATS_URL=nats://" + strings.TrimSpace(string(token)) + "@" + regexp.MustCompile(`nats://(\S+)`).FindStringSubmatch(said)[1]}
	logs, err := program.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() }) // the test's end has killed it
	first, _ := bufio.NewReader(logs).ReadString('\n')
	require.Contains(t, first, "ready")

	ask := agents.commands(t)[1]
	require.Equal(t, "P-17 is in Leeds. Expect it on Friday.\n", succeed(t, ask...))
}
