package main

import (
	"bytes"
	"context"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/eval"
	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/shop"
)

func TestTheDemoShopPassesEveryExactCheckWithNoModel(t *testing.T) {
	path, err := filepath.Abs("../../evals/demo.yaml")
	require.NoError(t, err)
	inEmptyFolder(t)
	succeed(t, "eval", path, "--private", "--results", "results.json")
	results, err := eval.ReadResults("results.json")
	require.NoError(t, err)
	require.GreaterOrEqual(t, results.Summary().Exact.Passed, 100)
	require.Zero(t, results.Summary().Rubrics.Scored())
	require.NoDirExists(t, defaultData)
}

func TestEvalScoresAMerchantsFilesAndWritesReports(t *testing.T) {
	inEmptyFolder(t)
	writeFile(t, "shop.csv", "id,name,price\nk1,Copper Kettle,40\n")
	writeFile(t, "cases.jsonl", `{"message": "a kettle \ud83d\ude00", "expect": {"products": "k1", "max_price": 40, "rubric": "It is polite."}}
{"name": "<script>x</script>", "message": "a kettle", "expect": {"max_price": 39.99}}`)
	args := []string{"eval", "cases.jsonl", "--catalog", "shop.csv", "--repeats", "2"}
	out, err := troupe(t, "", append(args, "--junit", "junit.xml", "--html", "report.html")...)
	require.ErrorContains(t, err, "2 of 4 passed, below the threshold of 100%")
	require.Contains(t, out, "max_price: k1 costs 40.00")

	var junit struct {
		Suites []struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
			Skipped  int `xml:"skipped,attr"`
		} `xml:"testsuite"`
	}
	text, err := os.ReadFile("junit.xml")
	require.NoError(t, err)
	require.NoError(t, xml.Unmarshal(text, &junit))
	require.Equal(t, []int{4, 2, 2, 2}, []int{junit.Suites[0].Tests, junit.Suites[0].Failures, junit.Suites[1].Tests, junit.Suites[1].Skipped})
	text, err = os.ReadFile("report.html")
	require.NoError(t, err)
	require.Contains(t, string(text), "&lt;script&gt;x")
	require.NotContains(t, string(text), "<script")

	succeed(t, append(args, "--threshold", "50")...)
	for flag, fault := range map[string]string{"--threshold=0.9": "percent", "--html=cases.jsonl": "holds the cases", "--tag=none": "no case", "--team=nobody": "nobody"} {
		_, err = troupe(t, "", append(args, flag)...)
		require.ErrorContains(t, err, fault)
	}
}

func TestAShopWithOnlyPoliciesAnswersWithNoNoticeOfItsCatalog(t *testing.T) {
	inEmptyFolder(t)
	writeFile(t, "warranty.md", "# Warranty\n\nDubabex goods have a warranty of 4 years.\n")
	writeFile(t, "cases.yaml", "message: How long is the warranty on Dubabex goods?\nexpect: {route: both, contains: 4 years}")
	require.NotContains(t, succeed(t, "eval", "cases.yaml", "--policies", "warranty.md"), "Notices")
}

func TestEvalStartsAPrivateDeploymentIfAnotherProgramHasTheDefaultAddress(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("TROUPE_ADMIN_TOKEN", "not-for-strangers")
	heard := make(chan string, 10)
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		heard <- r.Header.Get("Authorization")
		_, _ = w.Write([]byte("{}"))
	}))
	defer stranger.Close()
	target := addEvalTarget(pflag.NewFlagSet("", pflag.ContinueOnError))
	target.remote.server = stranger.URL
	d, err := target.open(t.Context())
	require.NoError(t, err)
	d.close()
	require.Equal(t, "a private deployment of the demo shop", d.label)
	require.Empty(t, <-heard)
}

func TestEvalErasesItsConversationsAndReplaysAPastOne(t *testing.T) {
	inEmptyFolder(t)
	startServe(t)
	past := askJSON(t, "a tent under $200")
	askJSON(t, "--conversation", past.ConversationID, "Can I return it?")
	for _, file := range []string{"cases.yaml", "cases.jsonl"} {
		succeed(t, "eval", "add", file, past.ConversationID)
		_, err := troupe(t, "", "eval", "add", file, past.ConversationID)
		require.ErrorContains(t, err, "name of its own")
		cases, err := eval.Read(file)
		require.NoError(t, err)
		require.Len(t, cases, 1)
		require.Contains(t, cases[0].Turns[0].Expect.Products, past.Products[0].ID)
		require.Equal(t, eval.List{"returns.md"}, cases[0].Turns[1].Expect.Cites)
	}

	seen := recordRequests(t)
	succeed(t, "eval", "cases.yaml", "--keep", "--results", "kept.json")
	require.Empty(t, seen(http.MethodDelete))
	kept, err := eval.ReadResults("kept.json")
	require.NoError(t, err)
	client := api.Client{Server: os.Getenv("TROUPE_SERVER")}
	require.NoError(t, client.Do(t.Context(), http.MethodGet, "/v1/conversations/"+kept.Cases[0].Trials[0].ConversationID, nil, nil))

	require.Contains(t, succeed(t, "eval", "cases.jsonl", "--against-results", "kept.json"), "0 better, 0 worse, 1 the same")
	require.Len(t, seen(http.MethodDelete), 1)
	require.Error(t, client.Do(t.Context(), http.MethodGet, seen(http.MethodDelete)[0], nil, nil))

	_, err = troupe(t, "", "eval", "cases.yaml", "--against-server", client.Server)
	require.ErrorContains(t, err, "set TROUPE_AGAINST_TOKEN")
	t.Setenv("TROUPE_AGAINST_TOKEN", app.DataFolder(defaultData).AdminToken())
	require.Contains(t, succeed(t, "eval", "cases.yaml", "--against-server", client.Server), "1 the same")
}

func TestAnInterruptedEvalErasesItsConversation(t *testing.T) {
	inEmptyFolder(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	model := llmtest.Start(t, func(llmtest.Request) llmtest.Reply { interrupt(); return llmtest.Hang() })
	startServe(t, "--openai-base-url", model.URL, "--model", "scripted")
	seen := recordRequests(t)
	writeFile(t, "cases.yaml", "message: a tent")
	require.ErrorIs(t, execute(ctx, []string{"eval", "cases.yaml"}, nil, io.Discard, io.Discard), context.Canceled)
	require.Len(t, seen(http.MethodDelete), 1)
	client := api.Client{Server: os.Getenv("TROUPE_SERVER")}
	require.Error(t, client.Do(t.Context(), http.MethodGet, seen(http.MethodDelete)[0], nil, nil))
}

func TestEvalSendsPhotosFromBesideTheCases(t *testing.T) {
	inEmptyFolder(t)
	model := llmtest.Start(t, func(llmtest.Request) llmtest.Reply { return llmtest.Text("A grey tent.") })
	var photo bytes.Buffer
	require.NoError(t, png.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64))))
	require.NoError(t, os.Mkdir("cases", 0o700))
	writeFile(t, "cases/grey.png", photo.String())
	writeFile(t, "cases/photo.yaml", "photos: grey.png\nexpect: {visits: vision}")
	succeed(t, "eval", "cases/photo.yaml", "--private", "--openai-base-url", model.URL, "--vision-model", "scripted")
	require.Len(t, model.Requests()[0].Images(), 1)
}

// recordRequests points later commands at a proxy of the server, and returns its paths by method.
func recordRequests(t *testing.T) func(method string) []string {
	server, err := url.Parse(os.Getenv("TROUPE_SERVER"))
	require.NoError(t, err)
	var mu sync.Mutex
	paths := map[string][]string{}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		mu.Lock()
		defer mu.Unlock()
		paths[r.In.Method] = append(paths[r.In.Method], r.In.URL.Path)
		r.SetURL(server)
	}})
	t.Cleanup(proxy.Close)
	t.Setenv("TROUPE_SERVER", proxy.URL)
	return func(method string) []string {
		mu.Lock()
		defer mu.Unlock()
		return paths[method]
	}
}

const helperTeam = "description: Greets.\nagents:\n  greeter: {role: A greeter.}\ntasks:\n  - {name: greet, agent: greeter}\n"

func TestEvalComparesModelsOnAnyTeamAndNeverPassesWhatItCannotJudge(t *testing.T) {
	inEmptyFolder(t)
	model := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
		switch r.Model {
		case "judge":
			return llmtest.JSON(map[string]any{"reason": "as read", "meets": strings.Contains(r.Last().Text, "Good day")})
		case "broken":
			return llmtest.Text("It passes!")
		case "polite":
			return llmtest.Text("Good day.")
		}
		return llmtest.Text("Go away.")
	})
	require.NoError(t, os.Mkdir("teams", 0o700))
	writeFile(t, "teams/helper.yaml", helperTeam)
	writeFile(t, "cases.yaml", "- {message: Hi, expect: {visits: greet, max_model_calls: 1, rubric: It is polite.}}")
	args := []string{"eval", "cases.yaml", "--teams", "teams", "--team", "helper", "--openai-base-url", model.URL, "--model", "polite", "--price", "polite=100/100"}

	out := succeed(t, append(args, "--judge-model", "judge", "--against-model", "rude", "--html", "report.html")...)
	require.Contains(t, out, "1 better, 0 worse")
	require.Regexp(t, `polite: 1 calls, \d+ tokens, cost 0\.0*[1-9]`, out)

	out, err := troupe(t, "", append(args, "--judge-model", "broken")...)
	require.ErrorContains(t, err, "Rubrics: 0 of 1 passed")
	require.Contains(t, out, "1 not scored")
}

func TestEvalComparesPromptVersions(t *testing.T) {
	inEmptyFolder(t)
	model := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
		want := "unclear"
		if strings.Contains(r.System(), "Be suspicious.") {
			want = "off_topic"
		}
		return llmtest.JSON(intent.Proposal{Want: shop.Want(want), Attributes: []string{}, Sort: "best_match"})
	})
	startServe(t, "--openai-base-url", model.URL, "--model", "scripted", "--model-timeout", "1m")
	client := api.Client{Server: os.Getenv("TROUPE_SERVER"), Token: app.DataFolder(defaultData).AdminToken()}
	var version struct{ ID string }
	require.NoError(t, client.Do(t.Context(), http.MethodPost, "/v1/prompts/plan/versions", map[string]string{"text": "Be suspicious."}, &version))
	writeFile(t, "cases.yaml", "- {message: I want to juggle, expect: {route: off_topic}}")

	require.Contains(t, succeed(t, "eval", "cases.yaml", "--prompt", "plan="+version.ID, "--against-prompt", "plan=builtin"), "1 better, 0 worse")
	_, err := troupe(t, "", "eval", "cases.yaml", "--prompt", "plan=nonesuch")
	require.ErrorContains(t, err, "no task used the prompt plan@nonesuch")
}
