//go:build unix

package teams_test

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

// deployment is NATS and each service in a process of its own, with the demo shop.
type deployment struct {
	ctx                 context.Context
	binary              string
	model               *llmtest.Server
	gateway, supervisor *rig.Process
	// writer serves content's writer alone, and others all the rest.
	writer, others *rig.Process
	// held takes the calls that wait for release.
	held    chan string
	release chan struct{}
}

func deploy(t *testing.T) *deployment {
	binaries, err := rig.Build(t.TempDir())
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	t.Cleanup(cancel)
	d := &deployment{ctx: ctx, binary: binaries.Troupe, held: make(chan string, 100), release: make(chan struct{})}
	d.model = llmtest.Start(t, d.cast().script)
	r := rig.ForTest(t, rig.Config{Binaries: binaries, Nodes: 1, Env: []string{
		"OPENAI_BASE_URL=" + d.model.URL, "TROUPE_MODEL=strong", "TROUPE_FAST_MODEL=quick", "TROUPE_PRICE=strong=2/8,quick=0.1/0.4", "PATH=" + os.Getenv("PATH"),
	}})
	require.NoError(t, rig.Start(ctx, r.NATS...))
	require.NoError(t, r.Load(ctx, "--demo"))
	var all []*rig.Process
	add := func(role string, env ...string) *rig.Process {
		p, err := r.Add(role, env...)
		require.NoError(t, err)
		all = append(all, p)
		return p
	}
	d.gateway, d.supervisor, _, _ = add("gateway"), add("supervisor"), add("search"), add("policy")
	d.writer = add("worker", "TROUPE_AGENTS=content-writer")
	d.others = add("worker", "TROUPE_AGENTS=content-editor,content-researcher,content-analyst,report,code,docs,crew,own")
	require.NoError(t, rig.Start(ctx, all...))
	return d
}

// leading plays a supervisor who takes these steps, one a round.
func leading(steps ...string) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		if len(r.Schema) == 0 {
			return summing(r)
		}
		round := len(briefOf(r).Answers)
		for _, w := range briefOf(r).Work {
			if w.From != "you" {
				round++
			}
		}
		return choose(steps[round], "Over to you.")
	}
}

// holding keeps a call waiting until the supervisor has been killed.
func (d *deployment) holding(script llmtest.Script) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		reply := script(r)
		reply.Hold = d.release
		d.held <- briefOf(r).Request
		return reply
	}
}

func (d *deployment) cast() cast {
	returns := using(call("search_documents", `{"query":"How many days do I have to return an item?"}`))
	return cast{
		"The editor":   leading("researcher", "analyst", "writer", "finish"),
		"A researcher": returns, "An analyst": using(call("calculate", `{"expression":"1234*2"}`)),
		"A writer.": d.holding(summing), "A writer of reports": summing,
		"A strict reviewer": d.holding(func(r llmtest.Request) llmtest.Reply {
			return verdict(strings.Contains(briefOf(r).Work[2].Result, "critic=Add more."), "Add more.")
		}),
		"The lead": leading("researcher", "coder", "finish"), "A technical researcher": say("Use sorted."), "A Python programmer": d.holding(summing),
		"A guide": leading("ask_user", "retriever", "write_answer"), "A retriever": d.holding(returns),
		"The manager": leading("product", "coordinator", "finish"), "A coordinator": d.holding(summing),
		"A product specialist": using(call("search_catalog", `{"query":"tent"}`)), "A customer service": returns,
		"own": func(r llmtest.Request) llmtest.Reply {
			return llmtest.Text(strings.SplitN(r.System(), "\n", 2)[0] + ": " + briefOf(r).Task)
		},
	}
}

func (d *deployment) chat(chat api.Chat) (turn api.Turn, err error) {
	err = d.gateway.Client().Do(d.ctx, http.MethodPost, "/v1/chat", chat, &turn)
	return turn, err
}

// troupe runs a command as the operator would, and returns what it printed.
func (d *deployment) troupe(args ...string) (string, error) {
	cmd := exec.CommandContext(d.ctx, d.binary, args...)
	cmd.Env = []string{"TROUPE_SERVER=" + d.gateway.URL, "TROUPE_ADMIN_TOKEN=" + rig.AdminToken}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (d *deployment) must(t *testing.T, args ...string) string {
	t.Helper()
	out, err := d.troupe(args...)
	require.NoError(t, err, out)
	return out
}

func TestAcrossProcesses(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	t.Run("each shipped team finishes through a supervisor's death", d.shippedTeams)
	t.Run("a waiting turn survives a reload and restarts", d.reload)
	t.Run("prompts are overridden and rolled back without a restart", d.prompts)
}

func (d *deployment) shippedTeams(t *testing.T) {
	question, err := d.chat(api.Chat{Team: "docs", Message: "docs"})
	require.NoError(t, err)
	require.Equal(t, protocol.StatusWaiting, question.Status)
	chats := map[string]api.Chat{"docs": {ConversationID: question.ConversationID, Message: "About returns."}, "manager": {Team: "crew", Message: "manager"}}
	for _, name := range []string{"content", "report", "code", "crew"} {
		chats[name] = api.Chat{Team: name, Message: name}
	}
	var group errgroup.Group
	var mu sync.Mutex
	turns := map[string]api.Turn{}
	for name, chat := range chats {
		group.Go(func() error {
			turn, err := d.chat(chat)
			mu.Lock()
			defer mu.Unlock()
			turns[name] = turn
			return err
		})
	}
	for range chats {
		select {
		case <-d.held:
		case <-d.ctx.Done():
			t.Fatal("a team did not get as far as its last agent")
		}
	}
	d.supervisor.Kill()
	before := len(d.model.Requests())
	close(d.release)
	require.NoError(t, rig.Start(d.ctx, d.supervisor))
	require.NoError(t, group.Wait())
	for _, r := range d.model.Requests()[before:] {
		require.False(t, plays("A researcher")(r) || plays("An analyst")(r) || plays("A product")(r), "finished work was done again")
	}
	d.checkAnswers(t, turns)
}

func (d *deployment) checkAnswers(t *testing.T, turns map[string]api.Turn) {
	for name, wanted := range map[string][]string{
		"content": {"researcher=", "returns.md", "2468"}, "report": {"analysis=", "2468", "critic=Add more."}, "code": {"researcher=Use sorted."},
		"docs": {"retriever=", "returns.md"}, "crew": {"products=", "Tent", "policies="}, "manager": {"product=", "Tent"},
	} {
		require.Equal(t, protocol.StatusCompleted, turns[name].Status, name)
		require.Empty(t, turns[name].Notices, name)
		for _, text := range wanted {
			require.Contains(t, turns[name].Reply, text, name)
		}
	}
	require.Equal(t, "returns.md", turns["docs"].Citations[0].Source)
	require.NotEmpty(t, turns["crew"].Products)
	require.Equal(t, "quick", d.model.Wait(plays("A technical researcher")).Model)
	require.Equal(t, "strong", d.model.Wait(plays("A Python programmer")).Model)
	usage := turns["content"].Usage
	require.EqualValues(t, 2*usage.InputTokens+8*usage.OutputTokens, usage.CostMicros)
	inside := d.must(t, "inspect", turns["content"].ConversationID)
	require.Contains(t, inside, "because analyst")
	require.Regexp(t, `content-writer +[1-9]\d* +[1-9]\d* +0\.0`, inside)
	require.Equal(t, 1, strings.Count(d.must(t, "teams", "--running"), "\ncontent "))
}

func (d *deployment) load(t *testing.T, name, source string) (string, error) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(source), 0o600))
	return d.troupe("load", "--teams", folder)
}

func (d *deployment) reload(t *testing.T) {
	out, err := d.load(t, "own.yaml", "agents: {a: {role: own first}}\ntasks: [{name: act, agent: a, do: Act., approve: operator}]")
	require.NoError(t, err, out)
	var waiting [2]api.Turn
	for i := range waiting {
		waiting[i], err = d.chat(api.Chat{Team: "own", Message: "go"})
		require.NoError(t, err)
	}
	out, err = d.load(t, "own.yaml", "start: a\nagents:\n  a: {rol: own second}")
	require.Error(t, err)
	require.Contains(t, out, `own.yaml:3: agents.a.rol: there is no setting "rol"; did you mean role?`)
	_, err = d.load(t, "own.yaml", "start: b\nagents: {b: {role: own second}}")
	require.NoError(t, err)
	require.Contains(t, d.must(t, "ask", "--team", "own", "go"), "own second")
	require.Contains(t, d.must(t, "refuse", waiting[1].ConversationID, "--text", "No."), "not approved")

	_, err = d.load(t, "other.yaml", "start: a\nagents: {a: {team: report}}")
	require.NoError(t, err)
	d.supervisor.Kill()
	d.others.Kill()
	require.NoError(t, rig.Start(d.ctx, d.supervisor, d.others))
	require.Contains(t, d.must(t, "approve", waiting[0].ConversationID, "--arguments", `{"do":"Act gently."}`), "own first: Act gently.")
	require.NotContains(t, d.must(t, "teams", "--running"), "\nown ")
	require.Contains(t, d.must(t, "inspect", waiting[0].ConversationID, "--step", "2"), `"text": "Your role: own first: Act gently."`)
}

func (d *deployment) prompts(t *testing.T) {
	_, err := d.load(t, "own.yaml", "start: a\nagents: {a: {role: own third}}")
	require.NoError(t, err)
	require.Regexp(t, `synth +builtin +builtin 100%`, d.must(t, "prompts"))
	require.Equal(t, "Your role: own third\n", d.must(t, "prompts", "show", "own-a"))
	file := filepath.Join(t.TempDir(), "prompt.txt")
	require.NoError(t, os.WriteFile(file, []byte("Your role: own override"), 0o600))
	out, err := d.troupe("prompts", "put", "own-z", file)
	require.Error(t, err)
	require.Contains(t, out, `there is no prompt named "own-z"`)
	require.Contains(t, d.must(t, "prompts", "put", "own-a", file), "Stored as v1")

	// A worker hears of a change a moment after the gateway.
	until := func(role string) (turn api.Turn) {
		for !strings.Contains(turn.Reply, role) {
			turn, err = d.chat(api.Chat{Team: "own", Message: "go"})
			require.NoError(t, err)
		}
		return turn
	}
	before := until("own third")
	require.Contains(t, d.must(t, "prompts", "split", "own-a", "v1"), "v1 100%")
	require.Contains(t, d.must(t, "inspect", until("own override").ConversationID), "own-a@v1")
	require.Contains(t, d.must(t, "fork", before.ConversationID), "own override")
	require.Contains(t, d.must(t, "prompts", "rollback", "own-a"), "builtin 100%")
	until("own third")
	err = api.Client{Server: d.gateway.URL}.Do(d.ctx, http.MethodGet, "/v1/prompts", nil, nil)
	require.ErrorContains(t, err, "operator's token")
}
