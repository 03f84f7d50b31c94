package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/grounding/referee/refereetest"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

// inEmptyFolder runs the test as a new user would: no settings, and nothing in the working folder.
func inEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if prefix, _, _ := strings.Cut(name, "_"); strings.Contains(" TROUPE NATS OPENAI QDRANT OTEL ", " "+prefix+" ") {
			t.Setenv(name, "")
		}
	}
}

func troupe(t *testing.T, stdin string, args ...string) (string, error) {
	var out bytes.Buffer
	err := execute(t.Context(), args, strings.NewReader(stdin), &out, io.Discard)
	return out.String(), err
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	out, err := troupe(t, "", args...)
	require.NoError(t, err, out)
	return out
}

// startServe points later commands at the server, and returns what it said as it started.
func startServe(t *testing.T, args ...string) (said string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	output, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := execute(ctx, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), nil, out, io.Discard)
		out.CloseWithError(err)
		ended <- err
	}()
	stop = sync.OnceFunc(func() { cancel(); require.NoError(t, <-ended) })
	t.Cleanup(stop)
	for lines := bufio.NewReader(output); !strings.Contains(said, "is ready") || lines.Buffered() > 0; {
		line, err := lines.ReadString('\n')
		require.NoError(t, err)
		if address, ok := strings.CutPrefix(line, "Troupe is ready at "); ok {
			t.Setenv("TROUPE_SERVER", strings.TrimSpace(address))
		}
		said += line
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return said, stop
}

func askJSON(t *testing.T, args ...string) (turn api.Turn) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(succeed(t, append([]string{"ask", "--json"}, args...)...)), &turn))
	return turn
}

func writeFile(t *testing.T, name, text string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func TestServeAnswersOnTheDemoShopWithNoSettings(t *testing.T) {
	inEmptyFolder(t)
	said, _ := startServe(t)
	require.Contains(t, said, "the demo shop")
	require.Contains(t, said, "no model is set")
	turn := askJSON(t, "waterproof boots under $120, and can I return them?")
	require.NotEmpty(t, turn.Products)
	require.NotEmpty(t, turn.Citations)
	require.Empty(t, turn.Notices)

	out, err := troupe(t, "a tent\n/image missing.jpg\nthe cheapest\n", "chat")
	require.NoError(t, err)
	require.Contains(t, out, "Tent")
	out, err = troupe(t, "/help\n", "chat")
	require.NoError(t, err)
	require.Empty(t, out, "an unknown command is no message")
	_, err = troupe(t, "", "prompts", "--data", "elsewhere")
	require.ErrorContains(t, err, "give its --data")
	require.NotContains(t, succeed(t, "doctor"), "FAIL")
	_, err = troupe(t, "", "serve", "--listen", "127.0.0.1:0")
	require.ErrorContains(t, err, "in use by another troupe")
}

func TestALoadedShopRemovesTheWholeDemoAndOutlastsARestart(t *testing.T) {
	inEmptyFolder(t)
	_, stop := startServe(t)
	require.Contains(t, succeed(t, "load", "--currency", "EUR", "--catalog", writeFile(t, "teas.csv", "sku,name,price\nT1,Green Tea,4.50\n")), "1 product")
	first := askJSON(t, "green tea, and can I return it?")
	require.Equal(t, "4.50 EUR", first.Products[0].Price.String()+" "+first.Products[0].Currency)
	require.Empty(t, first.Citations, "the demo's promises are gone")

	_, err := troupe(t, "", "load", "--policies", writeFile(t, "help/returns.md", "# Returns\n\nReturn it within 9 days."),
		"--catalog", writeFile(t, "broken.csv", "sku,name,price\nT1,Green Tea,1.00\nT2,Black Tea,cheap\n"))
	require.ErrorContains(t, err, "broken.csv")
	require.Contains(t, succeed(t, "load", "--demo"), "it stays")

	stop()
	said, _ := startServe(t)
	require.NotContains(t, said, "demo")
	again := askJSON(t, "--conversation", first.ConversationID, "green tea, and can I return it?")
	require.Equal(t, first.Products, again.Products)
	require.Empty(t, again.Citations, "a failed load changes nothing")
}

func TestCatalogPrintsALineAProduct(t *testing.T) {
	inEmptyFolder(t)
	out := succeed(t, "catalog", writeFile(t, "teas.csv", "id,sku,name,price,description\ngreen,T1,Green Tea,4.5,Mild\n"))
	require.JSONEq(t, `{"id":"green","title":"Green Tea","description":"Mild","variants":[{"sku":"T1","options":{},"price":"4.50","in_stock":true}]}`, out)
}

func TestDoctorNamesAFailingModelWithoutItsKey(t *testing.T) {
	inEmptyFolder(t)
	model := llmtest.Start(t, llmtest.Sequence(llmtest.Reply{Status: 401, Text: "wrong key sk-private-key"}))
	t.Setenv("OPENAI_BASE_URL", model.URL)
	t.Setenv("OPENAI_API_KEY", "sk-private-key")
	t.Setenv("TROUPE_MODEL", "some-model")
	out, err := troupe(t, "", "doctor", "--server", model.URL)
	require.Error(t, err)
	require.Regexp(t, `FAIL +Model .*\n.*OPENAI_API_KEY`, out)
	require.NotContains(t, out, "sk-private-key")
}

func TestDoctorSaysWhetherTheCheckModelIsUsed(t *testing.T) {
	inEmptyFolder(t)
	agreeable := llmtest.Sequence(refereetest.Ruling(true))
	for _, c := range []struct {
		script       llmtest.Script
		chosen, want string
	}{
		{refereetest.Qualified(agreeable), "", `ok +Check model +writer got 20 of 20`},
		{agreeable, "", `off +Check model +writer got 2 of 5 .* not used`},
		{agreeable, "reader", `FAIL +Check model +reader got 2 of 5 .*\n.*TROUPE_CHECK_MODEL`},
	} {
		out, _ := troupe(t, "", "doctor", "--openai-base-url", llmtest.Start(t, c.script).URL, "--model", "writer", "--check-model", c.chosen)
		require.Regexp(t, c.want, out)
	}
	require.NotContains(t, succeed(t, "doctor", "--openai-base-url", llmtest.Start(t, agreeable).URL, "--model", "writer", "--check-model", "off"), "Check model")
}

func TestMistakesSayHowToMendThem(t *testing.T) {
	inEmptyFolder(t)
	for want, args := range map[string][]string{
		"NATS_URL is not set":     {"run", "search"},
		"the roles are":           {"run", "cook"},
		"give --catalog":          {"load"},
		"missing.csv":             {"serve", "--listen", "127.0.0.1:0", "--catalog", "missing.csv"},
		"https://shop.example":    {"serve", "--origin", "shop.example"},
		"ask --help":              {"ask", "--nonsense"},
		"such as 10.0.0.2":        {"serve", "--trusted-proxy", "nginx"},
		"TROUPE_ORDER_SECRET":     {"serve", "--order-webhook", "https://shop.example"},
		"needs a secret":          {"run", "orders", "--nats-url", "127.0.0.1:1", "--order-webhook", "https://shop.example"},
		"QDRANT_URL must":         {"serve", "--qdrant-url", "localhost:6334"},
		"OPENAI_BASE_URL must":    {"serve", "--model", "m", "--openai-base-url", "localhost:11434"},
		"cannot be negative":      {"serve", "--retention", "-5h"},
		"put PROMPT FILE":         {"prompts", "put", "synth"},
		`"a.csv" is not expected`: {"load", "a.csv"},
	} {
		_, err := troupe(t, "", args...)
		require.ErrorContains(t, err, want)
	}
	t.Setenv("TROUPE_DAILY_TOKENS", "many")
	_, err := troupe(t, "", "serve")
	require.ErrorContains(t, err, "TROUPE_DAILY_TOKENS")
}

func TestTheShellIsOfferedWhatACommandTakes(t *testing.T) {
	for want, args := range map[string][]string{
		"^serve\\b": {"se"}, "(?m)^search$": {"run", ""}, "(?m)^report$": {"teams", "show", ""}, "(?m)^shop$": {"ask", "--team", ""},
		"(?m)^debug$": {"serve", "--log-level", ""}, "^:4\n": {"serve", ""}, "^:16\n": {"serve", "--data", ""}, "^:0\n": {"catalog", ""},
	} {
		require.Regexp(t, want, succeed(t, append([]string{cobra.ShellCompRequestCmd}, args...)...), args)
	}
}
