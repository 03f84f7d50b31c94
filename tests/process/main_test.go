//go:build unix

package process

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

// testLimit only ends a test that has gone wrong.
const testLimit = 2 * time.Minute

var binaries rig.Binaries

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "troupe-process-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if binaries, err = rig.Build(dir); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// deployment is a rig with a scripted model.
type deployment struct {
	*rig.Rig
	t     testing.TB
	ctx   context.Context
	model *llmtest.Server
}

// script adjusts the reply of a model that otherwise does as it is told. Its replies greet the
// name that goes with the message.
type script func(rig.Prompt, *llmtest.Reply)

// layOut starts only the model.
func layOut(t testing.TB, adjust script, cfg rig.Config) *deployment {
	ctx, cancel := context.WithTimeout(t.Context(), testLimit)
	t.Cleanup(cancel)
	model := llmtest.Start(t, func(req llmtest.Request) llmtest.Reply {
		prompt := rig.ReadPrompt(req)
		reply := prompt.Reply(rig.Name(numberOf(prompt.Message)))
		if adjust != nil {
			adjust(prompt, &reply)
		}
		return reply
	})
	// Tests hold the model's replies for as long as they need.
	cfg.Env = slices.Concat(rig.ModelEnv(model.URL), []string{"TROUPE_MODEL_TIMEOUT=" + testLimit.String()}, cfg.Env)
	cfg.Binaries, cfg.Nodes = binaries, max(1, cfg.Nodes)
	return &deployment{Rig: rig.ForTest(t, cfg), t: t, ctx: ctx, model: model}
}

// deploy runs the demo shop with one copy of each service, and one more of each role in extra.
func deploy(t testing.TB, adjust script, extra ...string) *deployment {
	d := layOut(t, adjust, rig.Config{})
	require.NoError(t, d.Up(d.ctx, 1, "--demo"))
	for _, role := range extra {
		d.start(role)
	}
	return d
}

func (d *deployment) add(role string, env ...string) *rig.Process {
	p, err := d.Add(role, env...)
	require.NoError(d.t, err)
	return p
}

func (d *deployment) start(role string, env ...string) *rig.Process {
	p := d.add(role, env...)
	require.NoError(d.t, rig.Start(d.ctx, p))
	return p
}

// gateway takes the gateways in turn.
func (d *deployment) gateway(n int) *rig.Process {
	gateways := d.Copies("gateway")
	return gateways[n%len(gateways)]
}

func (d *deployment) submit(gateway *rig.Process, m rig.Message) *rig.Screen {
	turn, err := gateway.Submit(d.ctx, m)
	require.NoError(d.t, err)
	return &rig.Screen{Message: m, Turn: turn}
}

// finish reads a turn to its end, and requires that it is the answer to its own message.
func (d *deployment) finish(gateway *rig.Process, s *rig.Screen) {
	d.t.Helper()
	require.NoError(d.t, s.Watch(d.ctx, gateway, nil))
	require.Equal(d.t, s.Turn.Reply, s.Text)
	requireAnswer(d.t, s.Message, s.Turn)
}

func requireAnswer(t testing.TB, m rig.Message, turn api.Turn) {
	t.Helper()
	require.Equal(t, protocol.StatusCompleted, turn.Status)
	require.Equal(t, m.Message, turn.Message)
	require.Regexp(t, "^"+rig.Greeting(rig.Name(numberOf(m.Message))), turn.Reply, "notices: %q", turn.Notices)
	require.NotEmpty(t, turn.Products)
}

func (d *deployment) turns(gateway *rig.Process, conversationID string) []api.Turn {
	var conversation api.Conversation
	require.NoError(d.t, gateway.Client().Do(d.ctx, "GET", "/v1/conversations/"+conversationID, nil, &conversation))
	return conversation.Turns
}

func (d *deployment) records() []rig.Record {
	bus, err := d.Connect()
	require.NoError(d.t, err)
	defer bus.Close()
	records, err := rig.Records(d.ctx, bus)
	require.NoError(d.t, err)
	return records
}

// calls returns an agent's requests to the model so far.
func (d *deployment) calls(agent string) []llmtest.Request {
	return slices.DeleteFunc(d.model.Requests(), func(req llmtest.Request) bool { return rig.ReadPrompt(req).Agent != agent })
}

func (d *deployment) await(event <-chan struct{}) {
	d.t.Helper()
	select {
	case <-event:
	case <-d.ctx.Done():
		d.t.Fatal("what the test waits for did not happen")
	}
}

// A message's number is in its price limit, which is above every price in the shop.
const lowestLimit = 1000

func tent(number int) rig.Message {
	return rig.Message{Message: fmt.Sprintf("I need a tent under $%d", lowestLimit+number)}
}

func numberOf(message string) (number int) {
	_, limit, _ := strings.Cut(message, "$")
	_, _ = fmt.Sscanf(limit, "%d", &number) // a message with no limit gets the same name as any other
	return number - lowestLimit
}

// midReply is a count of tokens past the greeting and short of the reply's end.
const midReply = 8

// pauseMidReply has written replies wait there until resume is closed.
func pauseMidReply(resume <-chan struct{}) script {
	return func(p rig.Prompt, reply *llmtest.Reply) {
		if p.Agent == "synth" {
			reply.Hold, reply.HoldAfter = resume, midReply
		}
	}
}

// beginReply streams a message's turn until some of its reply is shown.
func (d *deployment) beginReply(gateway *rig.Process, m rig.Message) *rig.Screen {
	s := &rig.Screen{Message: m}
	require.NoError(d.t, s.Watch(d.ctx, gateway, func() bool { return s.Text != "" }))
	require.False(d.t, s.Done)
	return s
}

// holdReplies tells writing of each written reply, which then waits until resume is closed.
func holdReplies(writing chan<- struct{}, resume <-chan struct{}) script {
	return func(p rig.Prompt, reply *llmtest.Reply) {
		if p.Agent == "synth" {
			reply.Hold = resume
			writing <- struct{}{}
		}
	}
}
