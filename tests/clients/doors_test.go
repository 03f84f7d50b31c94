//go:build clients

package clients

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/client"
)

// BenchmarkDoors reports the median time of one question at each door. The doors take turns, so
// that noise falls on all alike. It needs only Go.
func BenchmarkDoors(b *testing.B) {
	for _, products := range []int{50, 50_000} {
		b.Run(fmt.Sprint(products, "_products"), func(b *testing.B) {
			doors := serve(b, "--catalog", writeCatalog(b, products)).doors(b)
			took := map[string][]time.Duration{}
			for b.Loop() {
				for name, ask := range doors {
					began := time.Now()
					reply := ask()
					took[name] = append(took[name], time.Since(began))
					require.Contains(b, reply, "Boots", name)
				}
			}
			for name, times := range took {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-ms")
			}
		})
	}
}

func writeCatalog(b *testing.B, products int) string {
	kinds := []string{"Boots", "Tent", "Jacket", "Stove", "Lamp"}
	rows := []string{"id,title,description,price"}
	for i := range products {
		rows = append(rows, fmt.Sprintf("p%d,Model %[1]d %s,Made for hiking,%d.00", i, kinds[i%len(kinds)], 20+i%200))
	}
	file := filepath.Join(b.TempDir(), "catalog.csv")
	require.NoError(b, os.WriteFile(file, []byte(strings.Join(rows, "\n")), 0o600))
	return file
}

func (d deployment) doors(b *testing.B) map[string]func() string {
	c, err := client.Open(b.Context(), d.bus)
	require.NoError(b, err)
	b.Cleanup(c.Close)
	post := func(path, accept, body string) func() string {
		return func() string {
			req, err := http.NewRequestWithContext(b.Context(), http.MethodPost, d.url+path, strings.NewReader(body))
			require.NoError(b, err)
			req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {accept}, "Authorization": {"Bearer " + rig.AdminToken}}
			res, err := http.DefaultClient.Do(req)
			require.NoError(b, err)
			defer res.Body.Close()
			answer, err := io.ReadAll(res.Body)
			require.NoError(b, err)
			return string(answer)
		}
	}
	const messages = `"model":"shop","messages":[{"role":"user","content":"hiking boots"}]`
	return map[string]func() string{
		"client": func() string {
			answer, err := c.Ask(b.Context(), client.Request{Team: "shop", Text: "hiking boots"})
			require.NoError(b, err)
			return answer.Reply
		},
		"chat":          post("/v1/chat", "application/json", `{"message":"hiking boots"}`),
		"openai":        post("/v1/chat/completions", "application/json", `{`+messages+`}`),
		"openai-stream": post("/v1/chat/completions", "application/json", `{"stream":true,`+messages+`}`),
		"mcp": post("/mcp", "application/json, text/event-stream",
			`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"ask_shop","arguments":{"message":"hiking boots"}}}`),
	}
}
