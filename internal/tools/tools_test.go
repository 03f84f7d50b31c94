package tools

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/team"
)

func use(t *testing.T, tool team.Tool, args any) (team.Result, error) {
	encoded, err := json.Marshal(args)
	require.NoError(t, err)
	return tool.Run(t.Context(), encoded)
}

func text(t *testing.T, tool team.Tool, args any) string {
	result, err := use(t, tool, args)
	if err != nil {
		return "error: " + err.Error()
	}
	return result.Text
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func TestToolsThatAreNotSetUpAreNotOffered(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	ready, missing := Builtin(t.Context(), nil, Config{})
	var names []string
	for _, tool := range ready {
		names = append(names, tool.Name)
	}
	for _, tool := range missing {
		names = append(names, tool.Name)
		require.NotEmpty(t, tool.Mend)
	}
	require.Len(t, missing, 3)
	require.Equal(t, Names(), names)
}

func TestCalculationIsRightOrRefused(t *testing.T) {
	for expression, want := range map[string]string{
		"0.1 + 0.2": "0.3", "7 / 2": "3.5", "2 ^ 10": "1024", "-2 ** 2": "-4", "7.5 % 2": "1.5", "round(1.005, 2)": "1.01",
		"max(1, 5, 2) > sqrt(16)": "true", "9223372036854775807 + 1": "9.22337203685478e+18",
	} {
		assert.Equal(t, want, text(t, calculateTool(), calculation{expression}), expression)
	}
	for _, expression := range []string{"", "1 / 0", "7 // 2", "1,299 + 1", "1..9", `"a" + "b"`, "[1]", "sqrt", "$env", strings.Repeat("1+", 2000) + "1"} {
		assert.Regexp(t, "^error", text(t, calculateTool(), calculation{expression}), expression)
	}
}

func TestStatisticsDescribeAndFit(t *testing.T) {
	got := text(t, statisticsTool(), sample{Values: []float64{3, 5, 7, 9}, Paired: []float64{1, 2, 3, 4}})
	for _, line := range []string{"mean: 6", "first quartile: 4.5", "(sample): 2.58198889747", "(Pearson): 1", "paired): 2", "intercept: 1"} {
		assert.Contains(t, got+"\n", line+"\n")
	}
	require.Contains(t, text(t, statisticsTool(), sample{Values: []float64{1}}), "(sample): undefined")
	require.Regexp(t, "^error", text(t, statisticsTool(), sample{}))
}

func TestTheGuardAdmitsOnlyPublicAndAllowedAddresses(t *testing.T) {
	admits := publicOr([]netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")})
	for want, list := range map[bool]string{
		true:  "93.184.216.34 2606:2800::1 10.1.2.3 ::ffff:10.1.2.3",
		false: "127.0.0.1 ::1 0.0.0.0 :: 10.2.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 fe80::1%eth0 fd00::1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:a00:1::",
	} {
		for addr := range strings.FieldsSeq(list) {
			assert.Equal(t, want, admits(netip.AddrPortFrom(netip.MustParseAddr(addr), 80)), addr)
		}
	}
}

func TestPagesAreReadWithinTheGuardAndTheLimits(t *testing.T) {
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the private server was reached") })
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, private.URL, http.StatusFound)
		case "/huge":
			_, _ = io.WriteString(w, strings.Repeat("a", mostPageBytes+1))
		case "/long":
			_, _ = io.WriteString(w, strings.Repeat("é", partRunes)+"end")
		default:
			w.Header().Set("Content-Type", "text/html; charset=iso-8859-1")
			_, _ = io.WriteString(w, "<title>Menu</title><script>x()</script><h1>Caf\xe9</h1><p>Open daily.")
		}
	})
	fetch := fetchTool(func(target netip.AddrPort) bool { return target.String() == site.Listener.Addr().String() })
	assert.Equal(t, "Menu\nSource: "+site.URL+"\n\n# Café\nOpen daily.", text(t, fetch, pageQuery{URL: site.URL}))
	assert.Contains(t, text(t, fetch, pageQuery{URL: site.URL + "/long", Part: 2}), "Part 2 of 2\n\nend")
	assert.Contains(t, text(t, fetch, pageQuery{URL: site.URL + "/huge"}), "larger than")
	assert.Contains(t, text(t, fetch, pageQuery{URL: site.URL + "/away"}), "is private")
	assert.Contains(t, text(t, fetch, pageQuery{URL: "file:///page.html"}), "http or https")
	assert.Contains(t, text(t, fetchTool(publicOr(nil)), pageQuery{URL: private.URL}), "is private")
}

func TestTavilyStandsInForSearXNG(t *testing.T) {
	const results = `{"results": [{"title": "Tents", "url": "https://a.example/%s", "content": "Light."}, {"url": "javascript:x"}]}`
	searx := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/search json", r.URL.Path+" "+r.FormValue("format"))
		if r.FormValue("q") != "tents & tarps" {
			w.WriteHeader(http.StatusForbidden)
		}
		fmt.Fprintf(w, results, "searx")
	})
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.JSONEq(t, `{"query": "boots", "max_results": 6}`, string(body))
		assert.Equal(t, "Bearer key", r.Header.Get("Authorization"))
		fmt.Fprintf(w, results, "tavily")
	})
	search := webSearchTool([]engine{searXNG(searx.URL + "/"), tavily(other.URL, "key")})
	require.Equal(t, "Tents\nSource: https://a.example/searx\nLight.", text(t, search, webQuery{"tents & tarps"}))
	require.Contains(t, text(t, search, webQuery{"boots"}), "/tavily")
	require.ErrorContains(t, CheckSearXNG(t.Context(), searx.URL), "search.formats")
}
