//go:build integration

package teams_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/teamstore"
	"github.com/troupe/troupe/internal/tools"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

func TestReportOnARealModel(t *testing.T) {
	model := llm.Config{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Model: os.Getenv("TROUPE_MODEL")}
	if model.Model == "" {
		t.Skip("set TROUPE_MODEL, and OPENAI_BASE_URL or OPENAI_API_KEY")
	}
	shipped, err := teamstore.Parse(nil)
	require.NoError(t, err)
	report := shipped[slices.IndexFunc(shipped, func(t team.Team) bool { return t.Name == "report" })]
	report.Models = map[string]team.Model{team.DefaultModel: {Window: 8000, MaxTokens: 120}} // so that a small model on one core finishes
	s := setStage(t, report, nil)
	s.ctx, s.workers.Models, s.workers.Withheld = context.Background(), team.Models{Default: model}, tools.Names()
	answer := s.start().ask("In two sentences: why is wool good for hiking socks?")
	var agents []string
	for _, task := range s.tasks(answer) {
		t.Logf("%s, %s, %d tokens: %s %v", task.Node, task.Took, task.Usage.Tokens(), task.Output, task.Error)
		agents = append(agents, task.Agent)
	}
	t.Log(answer.Reply, answer.Notices)
	require.Equal(t, protocol.StatusCompleted, answer.Status)
	require.Equal(t, []string{"report-researcher", "report-analyst", "report-writer", "report-critic"}, agents[:4])
	require.NotEmpty(t, answer.Reply)
}
