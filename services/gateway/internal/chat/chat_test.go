package chat

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

func get(t *testing.T, look Look, path string, header http.Header) *httptest.ResponseRecorder {
	mux := http.NewServeMux()
	require.NoError(t, Mount(mux, nil, look))
	request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header = header
	mux.ServeHTTP(answer, request)
	return answer
}

func TestWidgetIsSmallCompressedAndRevalidated(t *testing.T) {
	packed := get(t, Look{}, "/widget.js", http.Header{"Accept-Encoding": {"gzip, br"}})
	require.Equal(t, "gzip", packed.Header().Get("Content-Encoding"))
	require.Less(t, packed.Body.Len(), 30_000)
	t.Logf("%d bytes", packed.Body.Len())
	reader, err := gzip.NewReader(packed.Body)
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	require.Equal(t, get(t, Look{}, "/widget.js", nil).Body.Bytes(), unpacked)

	cached := http.Header{"If-None-Match": {packed.Header().Get("ETag")}}
	require.Equal(t, http.StatusNotModified, get(t, Look{}, "/widget.js", cached).Code)
	require.Equal(t, http.StatusOK, get(t, Look{Color: "#123"}, "/widget.js", cached).Code)
}

func TestModulesCanShareAScope(t *testing.T) {
	script, err := link(Look{})
	require.NoError(t, err)
	require.NotRegexp(t, `(?m)^(import|export)\b`, string(script))
	seen := map[string]bool{}
	for _, found := range regexp.MustCompile(`(?m)^(?:async )?(?:function\*?|class|const|let) (\w+)`).FindAllStringSubmatch(string(script), -1) {
		require.False(t, seen[found[1]], "two modules declare %s", found[1])
		seen[found[1]] = true
	}
	require.True(t, seen["start"])
}

func TestShopsWordsStayText(t *testing.T) {
	look := Look{Name: `</title><script>alert(1)</script>`, Greeting: "\"});\n// import x;"}
	page := get(t, look, "/", nil)
	require.NotContains(t, page.Body.String(), "<script>alert")
	require.Contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
	require.Contains(t, get(t, look, "/widget.js", nil).Body.String(), `"greeting":"\"});\n// import x;"`)
}

func TestOnlyHexColoursPass(t *testing.T) {
	for color, passes := range map[string]bool{"": true, "#1F6f54": true, "#fff": true, "green": false, "#12345": false, "#fff;": false} {
		require.Equal(t, passes, Look{Color: color}.Check() == nil, color)
	}
}
