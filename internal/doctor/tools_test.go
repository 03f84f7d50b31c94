package doctor

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
)

func TestARenamedMCPToolIsNamed(t *testing.T) {
	cart := mcp.NewServer(&mcp.Implementation{Name: "cart"}, nil)
	mcp.AddTool(cart, &mcp.Tool{Name: "change_cart"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, nil, nil
	})
	server := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return cart }, nil))
	defer server.Close()
	dir := t.TempDir()
	file := fmt.Sprintf("name: sales\nstart: clerk\nmcp:\n  cart: {url: %q, tools: [update_cart]}\nagents:\n  clerk: {role: Clerk, tools: [update_cart]}\n", server.URL)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "sales.yaml"), []byte(file), 0o600))

	findings := checkTools(t.Context(), Patient{Teams: dir})
	last := findings[len(findings)-1]
	require.Equal(t, bad, last.verdict)
	require.Equal(t, "team sales: the MCP server has no tool named update_cart (it offers: change_cart)", last.text)
}
