package tools

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/team"
)

// TestMain lets the test binary stand in for a stdio server.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "serve-mcp" {
		_ = testServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	m.Run()
}

func testServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	for name, answer := range map[string]func(*mcp.CallToolRequest) string{
		"env.read": func(*mcp.CallToolRequest) string { return os.Getenv("TROUPE_ADMIN_TOKEN") + "|" + os.Getenv("GIVEN") },
		"key":      func(r *mcp.CallToolRequest) string { return fmt.Sprint(r.Params.Meta[idempotencyKey]) },
		"flood":    func(*mcp.CallToolRequest) string { return strings.Repeat("é", MaxOutput) },
		"die":      func(*mcp.CallToolRequest) string { os.Exit(1); return "" },
	} {
		tool := &mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == "env.read"}}
		server.AddTool(tool, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer(r)}}}, nil
		})
	}
	return server
}

func openMCP(t *testing.T, server team.MCPServer) []team.Tool {
	open, err := OpenMCP(t.Context(), server, os.Getenv)
	require.NoError(t, err)
	t.Cleanup(open.Close)
	return open.Tools
}

func TestAStdioServerGetsNoSecretsAndIsStartedAgain(t *testing.T) {
	t.Setenv("TROUPE_ADMIN_TOKEN", "secret")
	t.Setenv("GIVEN", "given")
	all := openMCP(t, team.MCPServer{Command: os.Args[0], Args: []string{"serve-mcp"}, Env: []string{"GIVEN"}, Tools: []string{"env.read", "die", "flood"}})
	require.Equal(t, "env_read", all[0].Name)
	require.True(t, all[0].ReadOnly)
	require.False(t, all[1].ReadOnly)
	require.Contains(t, text(t, all[1], struct{}{}), "not known whether die took effect")
	require.Equal(t, "|given", text(t, all[0], struct{}{}))
	require.LessOrEqual(t, len(text(t, all[2], struct{}{})), MaxOutput)
}

func TestAnHTTPServerGetsItsTokenAndTheTasksKey(t *testing.T) {
	t.Setenv("TOKEN", "t")
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return testServer() }, nil)
	server := team.MCPServer{TokenEnv: "TOKEN", Tools: []string{"key"}, URL: serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer t", r.Header.Get("Authorization"))
		handler.ServeHTTP(w, r)
	}).URL}
	key, bus, caller := openMCP(t, server)[0], agenttest.Bus(t), agent.Define[string, [2]string]("caller")
	agenttest.Serve(t, bus, caller, func(ctx context.Context, _ string) ([2]string, error) {
		result, err := key.Run(ctx, []byte("{}"))
		return [2]string{agent.TaskID(ctx), result.Text}, err
	})
	got, err := agent.Call(t.Context(), bus, caller, "")
	require.NoError(t, err)
	require.Equal(t, got[0], got[1])

	server.Tools = []string{"key", "update_cart"}
	_, err = OpenMCP(t.Context(), server, os.Getenv)
	require.ErrorContains(t, err, "no tool named update_cart")
}

func TestLongToolNamesStayApart(t *testing.T) {
	long := strings.Repeat("a", 100)
	require.Len(t, toolName(long), longestToolName)
	require.NotEqual(t, toolName(long+"1"), toolName(long+"2"))
}
