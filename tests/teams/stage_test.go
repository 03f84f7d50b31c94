// Package teams_test runs whole teams on a scripted model: in one process for each behaviour, and
// as separate processes for the teams that ship.
package teams_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/worker"
	"github.com/troupe/troupe/teams"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

const patience = 90 * time.Second

// cast scripts a model by role: each script answers the requests whose role starts with its key.
type cast map[string]llmtest.Script

func (c cast) script(r llmtest.Request) llmtest.Reply {
	for role, script := range c {
		if plays(role)(r) {
			return script(r)
		}
	}
	return llmtest.Fail(400)
}

func plays(role string) func(llmtest.Request) bool {
	return func(r llmtest.Request) bool { return strings.HasPrefix(r.System(), "Your role: "+role) }
}

func say(text string) llmtest.Script { return llmtest.Sequence(llmtest.Text(text)) }

// using calls tools once, and then says what they gave.
func using(calls ...llm.ToolCall) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		if seen := results(r); len(seen) > 0 {
			return llmtest.Text(strings.Join(seen, " | "))
		}
		return llmtest.Reply{ToolCalls: calls}
	}
}

func call(name, arguments string) llm.ToolCall { return llm.ToolCall{Name: name, Arguments: arguments} }

func results(r llmtest.Request) (texts []string) {
	for _, message := range r.Messages {
		if message.Role == llm.RoleTool {
			texts = append(texts, message.Text)
		}
	}
	return texts
}

func choose(next, message string) llmtest.Reply {
	return llmtest.JSON(map[string]any{"reason": "because " + next, "stalled": false, "next": next, "message": message})
}

func verdict(approved bool, reason string) llmtest.Reply {
	return llmtest.JSON(map[string]any{"reason": reason, "approved": approved})
}

// brief is what an agent was told.
type brief struct {
	Request string                          `json:"user_request"`
	Task    string                          `json:"your_task"`
	Item    string                          `json:"your_item"`
	Answers []struct{ Answer string }       `json:"user_answers"`
	Work    []struct{ From, Result string } `json:"work_so_far"`
}

func briefOf(r llmtest.Request) (b brief) {
	_ = json.NewDecoder(strings.NewReader(r.Messages[1].Text)).Decode(&b)
	return b
}

// ledger is a tool with an effect, which keeps each attempt's key by payee.
type ledger struct {
	mu   sync.Mutex
	keys map[string][]string
	// after, if set, runs between the effect and the reply.
	after func()
}

func (l *ledger) tool() team.Tool {
	l.keys = map[string][]string{}
	return team.NewTool("pay", "Pays someone.", func(ctx context.Context, args struct {
		To string `json:"to"`
	}) (team.Result, error) {
		l.mu.Lock()
		l.keys[args.To] = append(l.keys[args.To], agent.TaskID(ctx))
		l.mu.Unlock()
		if l.after != nil {
			l.after()
		}
		return team.Result{Text: "paid " + args.To}, nil
	})
}

func (l *ledger) attempts() map[string]int {
	l.mu.Lock()
	defer l.mu.Unlock()
	counts := map[string]int{}
	for to, keys := range l.keys {
		counts[to] = len(keys)
	}
	return counts
}

func lookup(run func(ctx context.Context) (team.Result, error)) team.Tool {
	tool := team.NewTool("lookup", "Looks it up.", func(ctx context.Context, _ struct{}) (team.Result, error) { return run(ctx) })
	tool.ReadOnly = true
	return tool
}

// stage is a team named "t" with a supervisor and a worker, each on a connection of its own.
type stage struct {
	t       testing.TB
	ctx     context.Context
	nats    *agenttest.Server
	bus     *agent.Bus
	model   *llmtest.Server
	client  *client.Client
	team    team.Team
	workers worker.Config
	// killSupervisor and killWorker look to the others like the death of a process.
	killSupervisor, killWorker func()
}

// parse reads files, of which the first is the team "t".
func parse(t testing.TB, tools []team.Tool, sources ...string) team.Team {
	t.Helper()
	files, known := map[string][]byte{}, team.Known{}
	for i, source := range sources {
		files[string(rune('t'+i))+".yaml"] = []byte(source)
	}
	for _, tool := range tools {
		known.Tools = append(known.Tools, tool.Name)
	}
	parsed, err := team.Parse(files, known)
	require.NoError(t, err)
	return parsed[0]
}

func newStage(t testing.TB, source string, roles cast, tools ...team.Tool) *stage {
	t.Helper()
	return setStage(t, parse(t, tools, source), roles, tools...).start()
}

func setStage(t testing.TB, tm team.Team, roles cast, tools ...team.Tool) *stage {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	s := &stage{t: t, ctx: ctx, nats: agenttest.NewServer(t), model: llmtest.Start(t, roles.script), team: tm}
	s.bus, s.workers = s.nats.Connect(), worker.Config{Teams: []team.Team{tm}, Tools: tools, Models: team.Models{Default: s.model.Config()}}
	return s
}

func (s *stage) start() *stage {
	s.t.Helper()
	s.startWorker()
	s.startSupervisor()
	var err error
	s.client, err = client.Open(s.ctx, s.bus)
	require.NoError(s.t, err)
	s.t.Cleanup(s.client.Close)
	return s
}

func (s *stage) service(run func(ctx context.Context, bus *agent.Bus, ready func()) error) (kill func()) {
	bus := s.nats.Connect()
	ctx, cancel := context.WithCancel(context.Background())
	stop := agenttest.Start(s.t, func(life context.Context, ready func()) error {
		context.AfterFunc(life, cancel)
		if err := run(ctx, bus, ready); !bus.Conn().IsClosed() {
			return err
		}
		return nil
	})
	s.t.Cleanup(stop)
	return func() { bus.Conn().Close(); cancel() }
}

func (s *stage) startWorker() {
	cfg := s.workers
	s.killWorker = s.service(func(ctx context.Context, bus *agent.Bus, ready func()) error {
		cfg.Ready = ready
		return worker.Run(ctx, bus, cfg)
	})
}

func (s *stage) startSupervisor() {
	compiled, err := teams.Compile(s.team, s.workers.Models)
	require.NoError(s.t, err)
	s.killSupervisor = s.service(func(ctx context.Context, bus *agent.Bus, ready func()) error {
		return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{compiled}, Ready: ready})
	})
}

func (s *stage) ask(text string) client.Answer { return s.reply(client.Answer{}, text) }

func (s *stage) reply(to client.Answer, text string) client.Answer {
	s.t.Helper()
	answer, err := s.client.Ask(s.ctx, client.Request{Team: s.team.Name, ConversationID: to.ConversationID, Text: text})
	require.NoError(s.t, err)
	return answer
}

func (s *stage) begin(text string) *client.Feed {
	s.t.Helper()
	feed, err := s.client.Start(s.ctx, client.Request{Team: s.team.Name, Text: text})
	require.NoError(s.t, err)
	s.t.Cleanup(feed.Close)
	return feed
}

// watch reads a feed to its end.
func (s *stage) watch(feed *client.Feed) (client.Answer, []client.Event) {
	s.t.Helper()
	var events []client.Event
	for {
		event, err := feed.Next(s.ctx)
		if errors.Is(err, io.EOF) {
			return client.Answer{ConversationID: feed.ConversationID, Turn: feed.Turn()}, events
		}
		require.NoError(s.t, err)
		events = append(events, event)
	}
}

// decide answers an approval, and waits until the turn has settled again.
func (s *stage) decide(waiting client.Answer, d protocol.Decision) client.Answer {
	s.t.Helper()
	conversation := s.client.Conversation(waiting.ConversationID)
	turnID, err := conversation.Decide(s.ctx, d)
	require.NoError(s.t, err)
	feed, err := conversation.Follow(s.ctx, turnID, "")
	require.NoError(s.t, err)
	defer feed.Close()
	waiting.Turn, err = feed.Wait(s.ctx)
	require.NoError(s.t, err)
	return waiting
}

// tasks returns the turn's finished tasks, as the journal has them.
func (s *stage) tasks(answer client.Answer) (tasks []protocol.Task) {
	s.t.Helper()
	inside, err := s.client.Conversation(answer.ConversationID).Inspect(s.ctx, answer.ID, 0)
	require.NoError(s.t, err)
	for _, event := range inside.Events {
		if event.Kind == protocol.TaskEnded {
			tasks = append(tasks, *event.Task)
		}
	}
	return tasks
}

func (s *stage) asked(role string) (requests []llmtest.Request) {
	for _, r := range s.model.Requests() {
		if plays(role)(r) {
			requests = append(requests, r)
		}
	}
	return requests
}

func requireCompleted(t testing.TB, answer client.Answer, reply string, notices ...string) {
	t.Helper()
	require.Equal(t, protocol.StatusCompleted, answer.Status, answer.Notices)
	require.Equal(t, reply, answer.Reply)
	require.Len(t, answer.Notices, len(notices))
	for i, notice := range notices {
		require.Contains(t, answer.Notices[i], notice)
	}
}
