package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
)

func runTeams(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	err := execute(t.Context(), append([]string{"teams"}, args...), nil, &out, &out)
	return out.String(), err
}

func TestTeamsAreListedCheckedAndDrawnWithoutAServer(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "brief.yaml")
	source, err := runTeams(t, "show", "report")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(source), 0o600))

	out, err := runTeams(t, "check", file)
	require.NoError(t, err)
	require.Contains(t, out, "brief is sound")
	out, err = runTeams(t, "--teams", folder)
	require.NoError(t, err)
	for _, name := range []string{"shop", "brief", "content", "report", "code", "docs", "crew"} {
		require.Contains(t, out, "\n"+name+" ")
	}
	out, err = runTeams(t, "draw", "brief", "--teams", folder)
	require.NoError(t, err)
	require.Contains(t, out, `["analysis"]`)

	require.NoError(t, os.WriteFile(file, []byte("start: b\nagents: {a: {role: A}}"), 0o600))
	_, err = runTeams(t, "check", folder)
	require.EqualError(t, err, file+`:1: start: there is no agent "b"; use one of: a`)
	require.NoError(t, os.WriteFile(file, []byte("name: shop\nstart: a\nagents: {a: {role: A}}"), 0o600))
	_, err = runTeams(t, "check", folder)
	require.ErrorContains(t, err, "belongs to the shop")
	require.NoError(t, os.WriteFile(file, []byte("start: a\nagents: {a: {role: "+strings.Repeat("a", 950<<10)+"}}"), 0o600))
	_, err = runTeams(t, "check", folder)
	require.ErrorContains(t, err, "past the limit of 900 KB")
}

func TestAPriceIsReadExactlyOrRefused(t *testing.T) {
	table := map[string]llm.Price{}
	require.NoError(t, readPrices("org/big:8b=0.40/1.60, local=0/0", table))
	require.Equal(t, map[string]llm.Price{"org/big:8b": {Input: 0.4, Output: 1.6}, "local": {}}, table)
	for _, wrong := range []string{"big", "big=1", "=1/2", "big=$1/$2", "big=0,4/1,6", "big=-1/2", "big=NaN/1", "big=Inf/1"} {
		require.Error(t, readPrices(wrong, table), wrong)
	}
}
