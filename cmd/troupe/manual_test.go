package main

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm/llmtest"
)

// checkout is found before any test changes folder.
var checkout, _ = filepath.Abs("../..")

var invocation = regexp.MustCompile(`(?m)^(?:\w+=\S+ +)*(?:troupe|go run \./cmd/troupe) ([^|<>&\n]*)`)

// page is the text of a page of the manual.
type page string

func readPage(t *testing.T, path string) page {
	data, err := os.ReadFile(filepath.Join(checkout, path))
	require.NoError(t, err)
	return page(data)
}

func allPages(t *testing.T) map[string]page {
	paths, err := fs.Glob(os.DirFS(checkout), "docs/*.md")
	require.NoError(t, err)
	pages := map[string]page{}
	for _, path := range append(paths, "README.md") {
		pages[path] = readPage(t, path)
	}
	return pages
}

func (p page) samples(language string) (found []string) {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(p), -1) {
		found = append(found, block[1])
	}
	return found
}

// commands returns the arguments of each troupe command in the shell samples.
func (p page) commands(t *testing.T) (commands [][]string) {
	script := strings.NewReplacer("\\\n", " ", "[", "", "]", "").Replace(strings.Join(p.samples("sh"), "")) // optional parts count too
	for _, line := range invocation.FindAllStringSubmatch(script, -1) {
		args, err := shlex.Split(line[1])
		require.NoError(t, err, line[0])
		commands = append(commands, args)
	}
	return commands
}

// follow runs commands as their reader would, and returns what they print. The last `serve` stays up.
func follow(t *testing.T, commands [][]string) (printed string) {
	stop := func() {}
	for _, args := range commands {
		var out string
		if args[0] == "serve" {
			stop()
			out, stop = startServe(t, args[1:]...)
		} else {
			out = succeed(t, args...)
		}
		printed += out
	}
	return printed
}

func TestEveryCommandInTheManualExistsWithItsFlags(t *testing.T) {
	found := 0
	for path, page := range allPages(t) {
		for _, args := range page.commands(t) {
			troupe := rootCommand(io.Discard)
			troupe.InitDefaultCompletionCmd()
			command, rest, err := troupe.Find(args)
			require.NoError(t, err, "%s: %q", path, args)
			require.NoError(t, command.ParseFlags(rest), "%s: %q", path, args)
			require.NoError(t, command.ValidateArgs(command.Flags().Args()), "%s: %q", path, args)
			found++
		}
	}
	require.Greater(t, found, 20)
}

func TestEveryVariableInTheManualAndTheComposeFileIsRead(t *testing.T) {
	read := []string{
		"TROUPE_ADMIN_TOKEN", "TROUPE_CHAT_KEY", "TROUPE_AGAINST_TOKEN", "TROUPE_ORDER_SECRET", // secrets have no flags
		"TROUPE_URL", "TROUPE_APP_IMAGE", "TROUPE_NATS_IMAGE", // samples and Compose read these
	}
	add := func(flag *pflag.Flag) { read = append(read, variable(flag)) }
	walk(rootCommand(io.Discard), func(cmd *cobra.Command) { cmd.LocalFlags().VisitAll(add) })
	pages := allPages(t)
	pages["compose.yaml"] = readPage(t, "deploy/compose.yaml")
	for path, page := range pages {
		for _, name := range regexp.MustCompile(`TROUPE_[A-Z_]+`).FindAllString(string(page), -1) {
			require.True(t, slices.Contains(read, name) || strings.HasPrefix(name, "TROUPE_TEST_"), "%s names %s", path, name)
		}
	}
}

func TestAMerchantCanFollowTheManual(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("TROUPE_ORDER_SECRET", "a secret of some length")
	writeFile(t, "products.csv", "sku,name,price\nT-1,Ridge Backpack,45.00\n")
	writeFile(t, "policies/returns.md", "# Returns\n\nReturn anything within 30 days.")
	var commands [][]string
	for _, path := range []string{"docs/install.md", "README.md", "docs/chat.md", "docs/console.md", "docs/orders.md", "docs/shop.md"} {
		commands = append(commands, readPage(t, path).commands(t)...)
	}
	require.Equal(t, 2, strings.Count(follow(t, commands), "Ridge Backpack, $45.00"), "the README and the shop's page each ask")

	update := regexp.MustCompile(`(?s)curl -X (\w+) http://127.0.0.1:8080(\S+).*cat (\S+)\).*-d '(.*?)'`).
		FindStringSubmatch(string(readPage(t, "docs/shop.md")))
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

func TestTheWebhookGetsWhatTheManualShows(t *testing.T) {
	inEmptyFolder(t)
	bodies := make(chan []byte, 8)
	till := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
	}))
	defer till.Close()
	t.Setenv("TROUPE_ORDER_SECRET", "a secret of some length")
	startServe(t, "--order-webhook", till.URL, "--currency", "USD", "--catalog", writeFile(t, "products.csv",
		"id,title,sku,color,size,price,url\nsquall,Squall Rain Jacket,SQ-BL-L,Blue,L,99.00,https://shop.example/squall\n"))
	succeed(t, "approve", askJSON(t, "Please order 2 of the Squall Rain Jacket").ConversationID)
	require.NotEmpty(t, bodies)
	require.JSONEq(t, readPage(t, "docs/orders.md").samples("json")[0], string(<-bodies))
}

func TestTheManualsTeamFilesWork(t *testing.T) {
	inEmptyFolder(t)
	model := llmtest.Start(t, func(request llmtest.Request) llmtest.Reply {
		if len(request.Schema) > 0 {
			return llmtest.JSON(map[string]any{"reason": "It is right.", "approved": true})
		}
		return llmtest.Text("It covers faults.")
	})
	t.Setenv("OPENAI_BASE_URL", model.URL)
	t.Setenv("TROUPE_MODEL", "scripted")
	teams := readPage(t, "docs/teams.md")
	writeFile(t, "teams/brief.yaml", teams.samples("yaml")[0])
	commands := slices.DeleteFunc(teams.commands(t), func(args []string) bool { return slices.Contains(args, "CONVERSATION") })
	require.Regexp(t, `(?s)brief is sound.*It covers faults\.\n$`, follow(t, commands))

	succeed(t, "teams", "check", writeFile(t, "clerk.yaml", readPage(t, "docs/tools.md").samples("yaml")[0]))
}

func TestTheManualsCasesPassOnTheDemoShop(t *testing.T) {
	inEmptyFolder(t)
	succeed(t, "eval", "--private", writeFile(t, "cases.yaml", readPage(t, "docs/evaluation.md").samples("yaml")[0]))
}
