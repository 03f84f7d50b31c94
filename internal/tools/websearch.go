package tools

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/team"
)

const (
	webSearchName  = "web_search"
	tavilyURL      = "https://api.tavily.com/search"
	searchTime     = 20 * time.Second
	searchResults  = 6
	longestSearch  = 400 // Tavily's limit
	snippetBytes   = 1000
	mostSearchJSON = 4 << 20
)

// engine is a search service. SearXNG and Tavily are asked differently, and answer alike.
type engine struct {
	name    string
	request func(ctx context.Context, query string) (*http.Request, error)
	// hints say what the engine means by a status.
	hints map[int]string
}

type searchAnswer struct {
	Results []struct{ Title, URL, Content string } `json:"results"`
	// Unresponsive lists the sources that failed SearXNG, which answers 200 even if all did.
	Unresponsive [][]string `json:"unresponsive_engines"`
}

func searchEngines(cfg Config) (engines []engine) {
	if cfg.SearXNGURL != "" {
		engines = append(engines, searXNG(cfg.SearXNGURL))
	}
	if cfg.TavilyKey != "" {
		engines = append(engines, tavily(tavilyURL, cfg.TavilyKey))
	}
	return engines
}

func searXNG(base string) engine {
	endpoint := strings.TrimSuffix(strings.TrimRight(base, "/"), "/search") + "/search"
	return engine{
		name:  "SearXNG",
		hints: map[int]string{http.StatusForbidden: ": add json to search.formats in its settings.yml"},
		request: func(ctx context.Context, query string) (*http.Request, error) {
			// A word that starts with ! is a command, and !! redirects to another site.
			query = strings.ReplaceAll(query, "!", " ")
			return http.NewRequestWithContext(ctx, http.MethodGet, endpoint+"?"+url.Values{"q": {query}, "format": {"json"}}.Encode(), nil)
		},
	}
}

func tavily(endpoint, key string) engine {
	return engine{
		name:  "Tavily",
		hints: map[int]string{http.StatusUnauthorized: ": check TAVILY_API_KEY"},
		request: func(ctx context.Context, query string) (*http.Request, error) {
			body, _ := json.Marshal(map[string]any{"query": query, "max_results": searchResults}) // always encodes
			req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(body))
			if err == nil {
				req.Header.Set("Authorization", "Bearer "+key)
				req.Header.Set("Content-Type", "application/json")
			}
			return req, err
		},
	}
}

// CheckSearXNG makes one search, to see that the server at base answers in JSON.
func CheckSearXNG(ctx context.Context, base string) error {
	_, err := searXNG(base).search(ctx, "weather")
	return err
}

type webQuery struct {
	Query string `json:"query" jsonschema:"A few words to search for."`
}

func webSearchTool(engines []engine) team.Tool {
	return team.NewTool(webSearchName, "Search the web. Gives the title, address and an excerpt of the best pages.",
		func(ctx context.Context, args webQuery) (team.Result, error) {
			query := htmltext.Squeeze(args.Query)
			if query == "" || len([]rune(query)) > longestSearch {
				return team.Result{}, invalid("a query must have from 1 to %d characters", longestSearch)
			}
			var failures error
			for _, e := range engines {
				answer, err := e.search(ctx, query)
				if err == nil {
					return answer.result(), nil
				}
				failures = errors.Join(failures, fmt.Errorf("%s: %w", e.name, err))
			}
			return team.Result{}, failures
		})
}

func (e engine) search(ctx context.Context, query string) (answer searchAnswer, err error) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	req, err := e.request(ctx, query)
	if err != nil {
		return answer, withoutURL(err)
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return answer, withoutURL(err)
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return answer, fmt.Errorf("status %d%s", res.StatusCode, e.hints[res.StatusCode])
	}
	if err := json.NewDecoder(io.LimitReader(res.Body, mostSearchJSON)).Decode(&answer); err != nil {
		return answer, fmt.Errorf("the answer is not search results in JSON: %w", err)
	}
	if len(answer.Results) == 0 && len(answer.Unresponsive) > 0 {
		return answer, fmt.Errorf("nothing was found, and these sources failed: %v", answer.Unresponsive)
	}
	return answer, nil
}

// withoutURL drops the address from an HTTP client's error, since it may hold a password.
func withoutURL(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		return inner.Err
	}
	return err
}

func (a searchAnswer) result() (result team.Result) {
	var parts []string
	for _, page := range a.Results {
		if _, err := webAddress(page.URL); err != nil || len(parts) == searchResults {
			continue
		}
		title, excerpt := clip(htmltext.Squeeze(page.Title), titleBytes), clip(htmltext.Squeeze(page.Content), snippetBytes)
		parts = append(parts, title+"\nSource: "+page.URL+"\n"+excerpt)
		result.Sources = append(result.Sources, team.Source{Source: page.URL, Section: title, Text: excerpt})
	}
	result.Text = cmp.Or(strings.Join(parts, "\n\n"), "The search found nothing.")
	return result
}
