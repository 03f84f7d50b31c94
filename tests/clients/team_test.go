//go:build clients

package clients

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// python is a running Python program.
type python struct {
	*exec.Cmd
	lines *bufio.Scanner
}

func (d deployment) startPython(t *testing.T, agents int, args ...string) python {
	cmd := exec.CommandContext(t.Context(), "python", args...)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	cmd.Env, cmd.Stderr = d.env, cmd.Stdout
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	p := python{cmd, bufio.NewScanner(out)}
	for range agents {
		p.await(t, "is ready")
	}
	return p
}

func (p python) await(t *testing.T, text string) {
	for p.lines.Scan() {
		if strings.Contains(p.lines.Text(), text) {
			return
		}
		t.Log(p.lines.Text())
	}
	t.Fatalf("Python ended without saying %q", text)
}

// troupe is a team whose first agent is Python's and whose second is Go's.
type troupe struct {
	deployment
	*client.Client
}

func newTroupe(t *testing.T, member string) troupe {
	d, sign := serve(t), agent.Define[string, string]("sign")
	agenttest.Serve(t, d.bus, sign, func(_ context.Context, text string) (string, error) { return text + " (Go)", nil })
	d.addTeam(t, "mixed", func(f *graph.Flow, in protocol.Input) (string, error) {
		text, err := graph.Invoke(f, agent.Define[protocol.Input, string](member), in, graph.Options{Stream: true, Tokens: 100})
		if err != nil {
			return "", err
		}
		return graph.Invoke(f, sign, text, graph.Options{})
	})
	c, err := client.Open(t.Context(), d.bus)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return troupe{d, c}
}

// begin starts a turn, and returns once the Python agent has streamed the given text.
func (m troupe) begin(t *testing.T, req client.Request, streamed string) *client.Feed {
	req.Team = "mixed"
	feed, err := m.Start(t.Context(), req)
	require.NoError(t, err)
	t.Cleanup(feed.Close)
	event, err := feed.Next(t.Context())
	require.NoError(t, err)
	require.Equal(t, streamed, event.Text)
	return feed
}

func wait(t *testing.T, feed *client.Feed) protocol.Turn {
	turn, err := feed.Wait(t.Context())
	require.NoError(t, err)
	return turn
}

func TestATeamOfGoAndPython(t *testing.T) {
	m := newTroupe(t, "describe")
	member := m.startPython(t, 2, "member.py")

	t.Run("one trace runs from the gateway into Python", func(t *testing.T) {
		turn, err := api.Client{Server: m.url}.Stream(t.Context(), api.Chat{Team: "mixed", Message: "trace"}, func(api.Event) {})
		require.NoError(t, err)
		require.Equal(t, turn.TraceID+" (Go)", turn.Reply)
		require.Equal(t, protocol.Usage{InputTokens: 3, OutputTokens: 4}, turn.Usage)
	})
	t.Run("photos and large content go by reference", func(t *testing.T) {
		photo := []byte(strings.Repeat(rand.Text(), 50_000))
		feed := m.begin(t, client.Request{Text: "photo", Images: []client.Image{{MediaType: "image/jpeg", Data: photo}}}, "Python ")
		require.Equal(t, fmt.Sprintf("%x (Go)", sha256.Sum256(photo)), wait(t, feed).Reply)
		mirrored, err := agent.Call(t.Context(), m.bus, agent.Define[string, string]("mirror"), strings.Repeat("aé", 2<<20))
		require.NoError(t, err)
		require.True(t, mirrored == strings.Repeat("éa", 2<<20))
	})
	t.Run("a cancellation reaches the handler", func(t *testing.T) {
		feed := m.begin(t, client.Request{Text: "hang"}, "Python ")
		require.NoError(t, m.Conversation(feed.ConversationID).Cancel(t.Context()))
		require.Equal(t, protocol.StatusCancelled, wait(t, feed).Status)
		member.await(t, "saw the cancellation")
	})
	t.Run("Go reads the copy's load", func(t *testing.T) {
		require.Eventually(t, func() bool {
			copies, _ := m.bus.Copies(t.Context(), 200*time.Millisecond)
			return slices.ContainsFunc(copies, func(c agent.Copy) bool { return c.Agent == "describe" && c.Capacity == 64 && c.Tasks > 0 })
		}, time.Minute, time.Millisecond)
	})
	t.Run("SIGTERM lets a slow task finish", func(t *testing.T) {
		feed := m.begin(t, client.Request{Text: "slow"}, "Python ")
		require.NoError(t, member.Process.Signal(syscall.SIGTERM))
		require.Equal(t, strconv.Itoa(member.Process.Pid)+" (Go)", wait(t, feed).Reply)
		require.NoError(t, member.Wait())
	})
}

func TestALangGraphGraphIsOneMemberOfATeam(t *testing.T) {
	m := newTroupe(t, "tally")
	m.startPython(t, 1, "../../sdk/python/examples/langgraph_agent.py")
	require.Equal(t, "I counted 3 words. (Go)", wait(t, m.begin(t, client.Request{Text: "one two three"}, "I counted ")).Reply)
}

func TestThePythonPagesExampleWorks(t *testing.T) {
	m := newTroupe(t, "shout")
	m.startPython(t, 1, "-c", examples(t, "python.md", "python"))
	require.Equal(t, "HEAR YE (Go)", wait(t, m.begin(t, client.Request{Text: "hear ye"}, "HEAR YE")).Reply)
}
