//go:build clients

// Package clients tries a running `troupe serve` with other people's programs. It needs python, node,
// nats, curl and jq on PATH, which .ci/steps/60-clients sees to.
package clients

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/supervisor"
)

const natsToken = "token-of-the-test"

var binaries rig.Binaries

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "troupe-clients")
	if err == nil {
		defer os.RemoveAll(dir)
		binaries, err = rig.Build(dir)
	}
	if err != nil {
		log.Panic(err)
	}
	m.Run()
}

// deployment is a `troupe serve` of the demo shop that outside agents may join.
type deployment struct {
	url string
	bus *agent.Bus
	env []string
}

func serve(t testing.TB, args ...string) deployment {
	r := rig.ForTest(t, rig.Config{Binaries: binaries, Env: []string{"NATS_TOKEN=" + natsToken}})
	p, err := r.Serve(append(args, "--nats-listen", "127.0.0.1:0")...)
	require.NoError(t, err)
	require.NoError(t, rig.Start(t.Context(), p))
	var natsURL string
	require.Eventually(t, func() bool {
		natsURL = regexp.MustCompile(`nats://[\d.:]+`).FindString(p.Log())
		return natsURL != ""
	}, time.Minute, 10*time.Millisecond)
	bus, err := agent.Connect(agent.Config{URL: natsURL, Options: []nats.Option{nats.Token(natsToken)}})
	require.NoError(t, err)
	t.Cleanup(bus.Close)
	return deployment{url: p.URL, bus: bus, env: append(os.Environ(),
		"TROUPE_URL="+p.URL, "TROUPE_ADMIN_TOKEN="+rig.AdminToken, "NATS_URL="+natsURL, "NATS_TOKEN="+natsToken)}
}

func (d deployment) run(t *testing.T, program string, args ...string) string {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = d.env
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	t.Logf("%s", out)
	return string(out)
}

type state struct {
	In    protocol.Input
	Reply string
}

// addTeam runs a public team of one node on a supervisor of the test's own.
func (d deployment) addTeam(t *testing.T, name string, work func(*graph.Flow, protocol.Input) (string, error)) {
	g := graph.New[state](name, 1)
	g.Start("work")
	graph.Do(g, "work", func(f *graph.Flow, s state) (graph.Command[state], error) {
		reply, err := work(f, s.In)
		return graph.Command[state]{Update: func(s *state) { s.Reply = reply }}, err
	}).Then(graph.End)
	team, err := supervisor.NewTeam(g, func(in protocol.Input) state { return state{In: in} },
		func(s state) protocol.Outcome { return protocol.Outcome{Reply: s.Reply} })
	require.NoError(t, err)
	team.Public = true
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return supervisor.Run(ctx, d.bus, supervisor.Config{Teams: []supervisor.Team{team}, Ready: ready})
	})
}

func TestOfficialSDKsWorkUnchanged(t *testing.T) {
	d := serve(t)
	d.addTeam(t, "broken", func(*graph.Flow, protocol.Input) (string, error) { return "", errors.New("broken") })
	t.Run("Python", func(t *testing.T) { d.run(t, "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", ".") })
	t.Run("JavaScript", func(t *testing.T) { d.run(t, "node", "--test", "openai.test.js") })
}

func TestThePythonPackagePassesItsOwnTests(t *testing.T) {
	serve(t).run(t, "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", "../../sdk/python/tests")
}

// examples joins a page's blocks of code in one language.
func examples(t *testing.T, page, language string) string {
	text, err := os.ReadFile("../../docs/" + page)
	require.NoError(t, err)
	var code strings.Builder
	for _, block := range regexp.MustCompile(fmt.Sprintf("(?s)```%s\n(.*?)```", language)).FindAllStringSubmatch(string(text), -1) {
		code.WriteString(block[1])
	}
	require.NotZero(t, code.Len())
	return code.String()
}

func TestTheProtocolPagesCommandsWork(t *testing.T) {
	d := serve(t)
	out := d.run(t, "bash", "-euo", "pipefail", "-c", examples(t, "protocol.md", "sh"))
	require.Regexp(t, `(?is)"title":[^\n]*boot.*\ncompleted\n.*boot.*"message": "hiking boots under \$150"`, out)
}

func TestTheClientsPagesExamplesWork(t *testing.T) {
	d := serve(t)
	out := d.run(t, "bash", "-euo", "pipefail", "-c", examples(t, "clients.md", "sh"))
	require.Regexp(t, `(?is)boot.*event: accepted.*event: done.*event: done.*"shop"`, out)
	require.NotContains(t, out, "about:blank", "a request was refused")
	require.Regexp(t, `(?is)boot.*returns\.md`, d.run(t, "python", "-c", examples(t, "clients.md", "python")))
	require.Regexp(t, `(?i)tent`, d.run(t, "node", "--input-type=module", "-e", examples(t, "clients.md", "js")))
}
