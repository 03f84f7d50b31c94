package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/stretchr/testify/require"
)

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	invocation = regexp.MustCompile(`(?m)^(?:\w+=\S+ +)*(?:troupe|go run \./cmd/troupe) ([^|<>&\n]*)`)
)

// commandsOf returns a page's text, and the arguments of each troupe command in its shell blocks.
func commandsOf(t *testing.T, page string) (text string, commands [][]string) {
	data, err := os.ReadFile(page)
	require.NoError(t, err)
	for _, block := range shellBlock.FindAllStringSubmatch(string(data), -1) {
		for _, line := range invocation.FindAllStringSubmatch(strings.ReplaceAll(block[1], "\\\n", " "), -1) {
			args, err := shlex.Split(strings.NewReplacer("[", "", "]", "").Replace(line[1])) // optional parts count too
			require.NoError(t, err, line[0])
			commands = append(commands, args)
		}
	}
	return string(data), commands
}

func TestEveryCommandInTheManualExistsWithItsFlags(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	found := 0
	for _, page := range append(pages, "../../README.md") {
		_, commands := commandsOf(t, page)
		for _, args := range commands {
			root := rootCommand(io.Discard)
			root.InitDefaultCompletionCmd()
			command, rest, err := root.Find(args)
			require.NoError(t, err, "%s: %q", page, args)
			require.NoError(t, command.ParseFlags(rest), "%s: %q", page, args)
			require.NoError(t, command.ValidateArgs(command.Flags().Args()), "%s: %q", page, args)
			found++
		}
	}
	require.Greater(t, found, 20)
}

func TestAMerchantCanFollowTheManual(t *testing.T) {
	_, fromReadme := commandsOf(t, "../../README.md")
	manual, commands := commandsOf(t, "../../docs/shop.md")
	inEmptyFolder(t)
	writeFile(t, "products.csv", "sku,name,price\nT-1,Ridge Backpack,45.00\n")
	writeFile(t, "policies/returns.md", "# Returns\n\nReturn anything within 30 days.")

	stop := func() {}
	for _, args := range slices.Concat(fromReadme, commands) {
		if args[0] == "serve" {
			stop()
			_, stop = startServe(t, args[1:]...)
		} else if out := succeed(t, args...); args[0] == "ask" {
			require.Contains(t, out, "Ridge Backpack, $45.00", args)
		}
	}

	update := regexp.MustCompile(`(?s)curl -X (\w+) http://127.0.0.1:8080(\S+).*cat (\S+)\).*-d '(.*?)'`).FindStringSubmatch(manual)
	token, err := os.ReadFile(update[3])
	require.NoError(t, err)
	request, err := http.NewRequestWithContext(t.Context(), update[1], os.Getenv("TROUPE_SERVER")+update[2], strings.NewReader(update[4]))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
}
