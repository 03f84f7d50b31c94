// Package tools holds the tools that teams may use: the built-in ones, and those of MCP servers.
package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"

	"github.com/troupe/troupe/internal/tools/shoptools"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

// MaxOutput is the most bytes of text that any tool gives.
const MaxOutput = 32 << 10

// Config sets up the built-in tools. The zero value reaches nothing outside the machine.
type Config struct {
	// SearXNGURL or TavilyKey turns web_search on. With both, Tavily stands in when SearXNG fails.
	SearXNGURL, TavilyKey string
	// Fetch turns fetch_page on, as does a web search.
	Fetch bool
	// FetchAllowed are the private networks that fetch_page may reach.
	FetchAllowed []netip.Prefix
}

// Missing is a built-in tool that is not set up.
type Missing struct{ Name, Why, Mend string }

// Names lists the built-in tools, whether set up or not.
func Names() []string {
	return []string{"search_catalog", "get_product", "search_documents", "calculate", "statistics", webSearchName, fetchName, pythonName}
}

// Builtin returns the built-in tools that are set up, and says why each of the others is not.
// The bus is used only when one of the shop's tools runs.
func Builtin(ctx context.Context, bus *agent.Bus, cfg Config) (ready []team.Tool, missing []Missing) {
	own := []team.Tool{calculateTool(), statisticsTool()}
	engines := searchEngines(cfg)
	if len(engines) > 0 {
		own = append(own, webSearchTool(engines))
	} else {
		missing = append(missing, Missing{webSearchName, "no search engine is set", "Set --searxng-url or TAVILY_API_KEY."})
	}
	if cfg.Fetch || len(cfg.FetchAllowed) > 0 || len(engines) > 0 {
		own = append(own, fetchTool(publicOr(cfg.FetchAllowed)))
	} else {
		missing = append(missing, Missing{fetchName, "teams may not reach the web", "Set --fetch-pages, or set up web_search."})
	}
	if box, err := openSandbox(ctx); err == nil {
		own = append(own, pythonTool(box))
	} else {
		missing = append(missing, Missing{pythonName, err.Error(), sandboxMend})
	}
	for _, tool := range append(shoptools.All(bus), own...) {
		tool.ReadOnly = true
		ready = append(ready, capped(tool))
	}
	return ready, missing
}

// capped bounds a tool's text, and that of its errors, which the model is shown too.
func capped(tool team.Tool) team.Tool {
	run := tool.Run
	tool.Run = func(ctx context.Context, arguments json.RawMessage) (team.Result, error) {
		result, err := run(ctx, arguments)
		result.Text = clip(result.Text, MaxOutput)
		if err != nil && len(err.Error()) > MaxOutput {
			err = protocol.Errorf(protocol.CodeOf(err), "%s", clip(err.Error(), MaxOutput))
		}
		return result, err
	}
	return tool
}

// clip returns valid UTF-8 of at most limit bytes, which says so if it is not the whole.
func clip(text string, limit int) string {
	if text = strings.ToValidUTF8(text, "\uFFFD"); len(text) <= limit {
		return text
	}
	note := fmt.Sprintf("\n[cut short: the whole has %d bytes]", len(text))
	return strings.ToValidUTF8(text[:limit-len(note)], "") + note
}

func invalid(format string, args ...any) error {
	return protocol.Errorf(protocol.Invalid, format, args...)
}
