package teams_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/worker"
)

func guarded(by string) string {
	return strings.Replace(payer, "[pay]", "[pay], approve: {pay: "+by+"}", 1)
}

func TestAnEditIsCheckedBeforeItActs(t *testing.T) {
	t.Parallel()
	books := &ledger{}
	s := newStage(t, guarded("operator"), cast{"clerk": using(call("pay", `{"to":"eve", "to":"ann"}`))}, books.tool())
	answer := s.ask("pay")
	require.Equal(t, `{"to":"ann"}`, string(answer.Approvals[0].Arguments), "what is shown is what would be read")
	edit := func(arguments string) protocol.Decision {
		return protocol.Decision{Approval: answer.Approvals[0].ID, Approved: true, By: protocol.Operator, Arguments: json.RawMessage(arguments)}
	}
	answer = s.decide(answer, edit(`{"too":"bob"}`))
	require.Contains(t, answer.Approvals[0].Text, "The edit was not used")
	require.Empty(t, books.attempts())
	answer = s.decide(answer, edit(`{"to":"bob"}`))
	requireCompleted(t, answer, "The operator changed the arguments to {\"to\":\"bob\"}.\npaid bob")
	require.Equal(t, map[string]int{"bob": 1}, books.attempts())
}

func TestARefusedCallIsNotPutToTheUserAgain(t *testing.T) {
	t.Parallel()
	books := &ledger{}
	s := newStage(t, guarded("user"), cast{"clerk": llmtest.Sequence(
		llmtest.Call("pay", map[string]string{"to": "ann"}), llmtest.Reply{ToolCalls: []llm.ToolCall{call("pay", `{ "to": "ann" }`)}}, llmtest.Text("unpaid"),
	)}, books.tool())
	waiting := s.ask("pay")
	require.Equal(t, `Clerk wants to use pay with {"to":"ann"}. Go ahead?`, waiting.Reply)
	requireCompleted(t, s.reply(waiting, "no"), "unpaid")
	require.Empty(t, books.attempts())
}

func TestATaskWaitsForItsApproval(t *testing.T) {
	t.Parallel()
	s := newStage(t, `
agents: {part: {role: part}}
tasks:
  - {name: draft, agent: part, do: Draft.}
  - {name: publish, agent: part, do: Publish., needs: [draft], approve: operator}
  - {name: announce, agent: part, do: Announce., needs: [draft, publish]}
`, cast{"part": echoTask})
	waiting := s.ask("go")
	require.Equal(t, "The next step is publish. Publish. Go ahead?\n\nFrom draft:\nDraft.", waiting.Approvals[0].Text)
	refused := s.decide(waiting, protocol.Decision{Approval: waiting.Approvals[0].ID, By: protocol.Operator})
	requireCompleted(t, refused, "Draft.", "Publish was not approved")
	require.Len(t, s.model.Requests(), 1)

	waiting = s.ask("go")
	for _, edit := range []string{`{"doo":"typo"}`, `{"do":"Publish quietly."}`} {
		waiting = s.decide(waiting, protocol.Decision{Approval: waiting.Approvals[0].ID, Approved: true, By: protocol.Operator, Arguments: json.RawMessage(edit)})
	}
	requireCompleted(t, waiting, "Announce.")
	require.Equal(t, "Publish quietly.", briefOf(s.model.Requests()[2]).Task)
}

func TestMCPToolsThatChangeThingsWaitByDefault(t *testing.T) {
	t.Parallel()
	var ran sync.Map
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	for name, readOnly := range map[string]bool{"notes.read": true, "notes.erase": false, "notes.touch": false, "unlisted": true} {
		mcp.AddTool(server, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: readOnly}},
			func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
				ran.Store(name, true)
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: name}}}, nil, nil
			})
	}
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(web.Close)
	s := newStage(t, `
start: clerk
mcp:
  notes: {url: "`+web.URL+`", tools: [notes.read, notes.erase, notes.touch]}
  stale: {url: "`+web.URL+`", tools: [renamed]}
agents: {clerk: {role: clerk, tools: [notes.read, notes.erase, notes.touch, renamed], approve: {notes.touch: nobody}}}
`, cast{"clerk": using(call("notes_read", "{}"), call("notes_erase", "{}"), call("notes_touch", "{}"))})
	waiting := s.ask("go")
	require.Len(t, s.model.Requests()[0].Tools, 3)
	require.Len(t, waiting.Approvals, 1)
	require.Equal(t, protocol.Operator, waiting.Approvals[0].To)
	_, erased := ran.Load("notes.erase")
	require.False(t, erased)
	answer := s.decide(waiting, protocol.Decision{Approval: waiting.Approvals[0].ID, Approved: true, By: protocol.Operator})
	requireCompleted(t, answer, "notes.read | notes.erase | notes.touch", "could not be reached")
}

func TestAForkRepeatsNoEffectUnasked(t *testing.T) {
	t.Parallel()
	books := &ledger{}
	s := newStage(t, `
agents: {part: {role: part}, clerk: {role: clerk, tools: [pay]}}
tasks: [{name: plan, agent: part, do: Plan.}, {name: pay, agent: clerk, needs: [plan]}]
`, cast{"part": echoTask, "clerk": using(call("pay", `{"to":"ann"}`))}, books.tool())
	first := s.ask("go")
	conversation := s.client.Conversation(first.ConversationID)
	inside, err := conversation.Inspect(s.ctx, first.ID, 2)
	require.NoError(t, err)
	require.Contains(t, string(inside.State), `"text":"Plan."`)
	require.NotContains(t, string(inside.State), "paid")

	feed, err := conversation.Fork(s.ctx, first.ID, 2)
	require.NoError(t, err)
	defer feed.Close()
	fork, _ := s.watch(feed)
	require.Equal(t, protocol.StatusWaiting, fork.Status)
	fork = s.decide(fork, protocol.Decision{Approval: fork.Approvals[0].ID, By: protocol.Operator})
	requireCompleted(t, fork, "Not run: it was cancelled.")
	require.Equal(t, map[string]int{"ann": 1}, books.attempts())
	require.Len(t, s.asked("part"), 1)
}

func TestEachModelHasItsOwnServerKeyAndFallback(t *testing.T) {
	t.Parallel()
	other := llmtest.Start(t, llmtest.Sequence(llmtest.Fail(401)))
	s := setStage(t, parse(t, nil, `
start: a
agents: {a: {role: a, model: keyed}}
models:
  keyed: {name: big, base_url: "`+other.URL+`", key_env: OTHER_KEY, fallback: open}
  open: {name: small, base_url: "`+other.URL+`", fallback: unset}
  unset: {name: never, base_url: "`+other.URL+`", key_env: UNSET_KEY, fallback: default}
`), cast{"a": say("from home")})
	s.workers.Models.Default.APIKey = "home-key"
	s.workers.Getenv = func(name string) string { return map[string]string{"OTHER_KEY": "other-key"}[name] }
	requireCompleted(t, s.start().ask("go"), "from home")
	keys := map[string]string{}
	for _, r := range append(other.Requests(), s.model.Requests()...) {
		keys[r.Model] = r.Header.Get("Authorization")
	}
	require.Equal(t, map[string]string{"big": "Bearer other-key", "small": "", "scripted": "Bearer home-key"}, keys)
}

func TestToolsWorkThroughTheResponsesAPI(t *testing.T) {
	t.Parallel()
	s := newStage(t, payer+"models: {default: {api: responses}}", cast{"clerk": using(call("pay", `{"to":"ann"}`))}, new(ledger).tool())
	requireCompleted(t, s.ask("go"), "paid ann")
	require.Equal(t, "/v1/responses", s.model.Requests()[1].Path)
}

func TestMoneyIsCountedByAgentAndLimited(t *testing.T) {
	t.Parallel()
	costly := func(llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Text: "x", InputTokens: 100, OutputTokens: 400}
	}
	s := setStage(t, parse(t, nil, diamond+"limits: {cost: 0.0125}"), cast{"part": costly, "sum": costly})
	s.workers.Models.Prices = map[string]llm.Price{"scripted": {Input: 1, Output: 10}}
	answer := s.start().ask("go")
	require.Contains(t, answer.Notices[0], "reached its limit")
	require.EqualValues(t, 3*4100, answer.Usage.CostMicros)
	byAgent := map[string]int64{}
	for _, task := range s.tasks(answer) {
		byAgent[task.Agent] += task.Usage.CostMicros
	}
	require.Equal(t, map[string]int64{"t-part": 8200, "t-sum": 4100}, byAgent)
}

func TestALimitOnMoneyIsNeverIgnoredForWantOfAPrice(t *testing.T) {
	t.Parallel()
	s := newStage(t, diamond+"limits: {cost: 1}", cast{"part": echoTask})
	answer := s.ask("go")
	require.Contains(t, answer.Reply, "prices")
	require.Contains(t, s.tasks(answer)[0].Error.Message, "model scripted has no price")
	require.Empty(t, s.model.Requests())
}

func TestAWithheldToolIsNotOfferedAndAnUnknownOneIsAnError(t *testing.T) {
	t.Parallel()
	s := setStage(t, parse(t, []team.Tool{{Name: "pay"}}, payer), cast{"clerk": say("no tools")})
	require.ErrorContains(t, worker.Run(s.ctx, s.bus, s.workers), `names the tool "pay"`)
	s.workers.Withheld = []string{"pay"}
	requireCompleted(t, s.start().ask("go"), "no tools")
	require.Empty(t, s.model.Requests()[0].Tools)
	require.Contains(t, s.model.Requests()[0].System(), "not set up")
}

func TestToolCallsRunInParallelAndAFailureIsShownToTheModel(t *testing.T) {
	t.Parallel()
	var both sync.WaitGroup
	var order atomic.Int32
	both.Add(2)
	s := newStage(t, looker, cast{"clerk": using(llm.ToolCall{ID: "same", Name: "lookup"}, llm.ToolCall{ID: "same", Name: "lookup"})},
		lookup(func(context.Context) (team.Result, error) {
			both.Done()
			if both.Wait(); order.Add(1) == 1 {
				return team.Result{}, protocol.Errorf(protocol.NotFound, "nothing there")
			}
			return team.Result{Text: "found"}, nil
		}))
	require.ElementsMatch(t, []string{"The tool failed: nothing there", "found"}, strings.Split(s.ask("go").Reply, " | "))
}

func TestAWorkerServesOnlyTheAgentsThatItIsGiven(t *testing.T) {
	t.Parallel()
	s := setStage(t, parse(t, nil, diamond), cast{"part": echoTask, "sum": summing})
	s.workers.Agents = []string{"t-part"}
	s.start()
	_, err := s.bus.Conn().RequestWithContext(s.ctx, s.bus.Subjects().Agent("t-sum"), nil)
	require.ErrorIs(t, err, nats.ErrNoResponders)
	s.workers.Agents = []string{"t-sum"}
	s.startWorker()
	requireCompleted(t, s.ask("go"), "sum(left=L, deeper=sum(right=R))")
}
