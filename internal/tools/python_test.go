//go:build integration

package tools

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPythonRunsOnlyWithinItsSandbox(t *testing.T) {
	t.Setenv("TROUPE_ADMIN_TOKEN", "secret")
	box, err := openSandbox(t.Context())
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "data")
	require.NoError(t, os.WriteFile(file, nil, 0o644))
	server := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the sandbox reached the host") })
	const add = "def add(a, b): return a + b"
	for p, want := range map[program]string{
		{add, "def test_add(): assert add(1, 2) == 3"}:                                   `(?s)^Exit status 0.*Ran 1 test`,
		{add, "from solution import add\ndef test_add(): assert add(1, 2) == 4"}:         `(?s)^FAILED.*AssertionError`,
		{add, "assert add(1, 2) == 3"}:                                                   `Every assert held`,
		{add, "def check(): assert False"}:                                               `(?s)^FAILED.*No tests`,
		{"import sys; sys.exit(0)", "def test_a(): pass"}:                                `^FAILED`,
		{Code: "import os; print('TROUPE_ADMIN_TOKEN' in os.environ)"}:                   `False$`,
		{Code: fmt.Sprintf("open(%q)", file)}:                                            `FileNotFoundError`,
		{Code: "import os; print(all(os.statvfs(p).f_flag & 1 for p in ['/', '/lib']))"}: `True$`,
		{Code: fmt.Sprintf("import urllib.request as r; r.urlopen(%q)", server.URL)}:     `Connection refused`,
		{Code: "bytearray(600 << 20)"}:                                                   `MemoryError`,
		{Code: "import subprocess as s; [s.Popen(['sleep', '9']) for _ in range(30)]"}:   `BlockingIOError`,
		{Code: "while True: print('x' * 99999)"}:                                         `(?s)writing too much.*left out`,
	} {
		assert.Regexp(t, want, text(t, pythonTool(box), p), p)
	}
	box.timeout = 300 * time.Millisecond
	require.Contains(t, text(t, pythonTool(box), program{Code: "import time; time.sleep(60)"}), "time limit")
}
