package teams_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/team"
)

func TestWithNoModelEachShippedTeamSaysSoAtOnce(t *testing.T) {
	t.Parallel()
	shipped, err := teamstore.Parse(nil)
	require.NoError(t, err)
	require.Len(t, shipped, 5)
	for _, tm := range shipped {
		s := setStage(t, tm, cast{})
		s.workers.Models, s.workers.Withheld = team.Models{}, tools.Names()
		answer := s.start().ask("hello")
		require.Contains(t, answer.Reply, "needs a model", tm.Name)
		require.Equal(t, []string{"No model is set up."}, answer.Notices, tm.Name)
		require.Len(t, s.tasks(answer), 1, tm.Name)
		require.False(t, tm.Public)
	}
}

func TestASupervisorWhoseMembersHaveNoModelSaysOnlyThat(t *testing.T) {
	t.Parallel()
	answer := newStage(t, `
start: lead
models: {own: {key_env: A_KEY_THAT_IS_NOT_SET}}
agents:
  lead: {role: A lead., members: [writer], rounds: 1}
  writer: {role: A writer., model: own}
`, cast{"A lead": llmtest.Sequence(choose("writer", "Write."))}).ask("hello")
	require.Contains(t, answer.Reply, "needs a model")
	require.Equal(t, []string{"No model is set up."}, answer.Notices)
}

func TestAnOutsideModuleRunsATeam(t *testing.T) {
	t.Parallel()
	const folder = "../../examples/twoagents"
	source, err := os.ReadFile(filepath.Join(folder, "main.go"))
	require.NoError(t, err)
	require.Less(t, strings.Count(string(source), "\n"), 60)

	server, err := natsd.Start(natsd.Config{Dir: t.TempDir(), Listen: "127.0.0.1:0", Token: "example", SkipSync: true})
	require.NoError(t, err)
	t.Cleanup(server.Stop)
	model := llmtest.Start(t, cast{"A poet": say("Rain on the tin roof."), "An editor": llmtest.Sequence(verdict(true, "Fine."))}.script)
	cmd := exec.CommandContext(t.Context(), "go", "run", ".", "rain")
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "GOPROXY=off", "GOFLAGS=", "GOWORK=", "NATS_URL=nats://example@"+server.Addr(),
		"OPENAI_BASE_URL="+model.URL, "OPENAI_API_KEY=", "TROUPE_MODEL=scripted")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	require.Contains(t, string(out), "Rain on the tin roof. []")
	require.Len(t, model.Requests(), 2)
}
