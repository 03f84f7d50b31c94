package prompts_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/tracing"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

var writer = prompts.Prompt{Name: "content team/writer.*", Text: "Write."}

func open(t *testing.T, bus *agent.Bus) *prompts.Library {
	library, err := prompts.Open(t.Context(), bus)
	require.NoError(t, err)
	return library
}

// withVersion opens a library in which v1 of writer exists and has no traffic.
func withVersion(t *testing.T, bus *agent.Bus) *prompts.Library {
	library := open(t, bus)
	version, err := library.Put(t.Context(), writer.Name, "Write well.")
	require.NoError(t, err)
	require.Equal(t, "v1", version.ID)
	return library
}

func noted(ctx context.Context, library *prompts.Library, prompt prompts.Prompt) (text, note string) {
	ctx, meter := protocol.WithMeter(ctx, nil)
	text = library.Text(ctx, prompt)
	_, notes := meter.Report()
	return text, notes[protocol.NotePrompt]
}

func TestBuiltinTextIsNotedByItsContent(t *testing.T) {
	text, note := noted(t.Context(), nil, prompts.Prompt{Name: "plan", Text: "Plan."})
	require.Equal(t, "Plan.", text)
	require.Regexp(t, `^plan@builtin-[0-9a-f]{8}$`, note)
	_, edited := noted(t.Context(), nil, prompts.Prompt{Name: "plan", Text: "Plan well."})
	require.NotEqual(t, note, edited)
}

func TestChangesReachRunningAndLaterCopies(t *testing.T) {
	bus, ctx := agenttest.Bus(t), t.Context()
	running, operator := open(t, bus), withVersion(t, bus)
	becomes := func(want string) {
		require.Eventually(t, func() bool { return running.Text(ctx, writer) == want }, 30*time.Second, time.Millisecond)
	}
	require.Equal(t, "Write.", operator.Text(ctx, writer))
	for range 2 {
		require.NoError(t, operator.Split(ctx, writer.Name, prompts.Split{"v1": 1}))
	}
	becomes("Write well.")
	_, note := noted(ctx, open(t, bus), writer)
	require.Equal(t, writer.Name+"@v1", note)

	restored, err := operator.Rollback(ctx, writer.Name)
	require.NoError(t, err)
	require.Equal(t, prompts.Split{prompts.Builtin: 1}, restored)
	becomes("Write.")
	_, err = operator.Rollback(ctx, writer.Name)
	require.Equal(t, protocol.Conflict, protocol.CodeOf(err))
}

func TestConversationsKeepTheirVersionAsARolloutWidens(t *testing.T) {
	bus := agenttest.Bus(t)
	library := withVersion(t, bus)
	moved := map[int]bool{}
	for _, percent := range []int{0, 10, 50, 100} {
		require.NoError(t, library.Split(t.Context(), writer.Name, prompts.Split{prompts.Builtin: 100 - percent, "v1": percent}))
		another := open(t, bus)
		for i := range 1000 {
			ctx := tracing.WithConversation(t.Context(), fmt.Sprint(i))
			text := library.Text(ctx, writer)
			require.Equal(t, text, another.Text(ctx, writer))
			if text != writer.Text {
				moved[i] = true
			}
			require.Equal(t, moved[i], text != writer.Text)
		}
		require.InDelta(t, 10*percent, len(moved), 40)
	}
}

func TestAPinOverridesTheSplit(t *testing.T) {
	bus := agenttest.Bus(t)
	library := withVersion(t, bus)
	agenttest.Serve(t, bus, agent.Define[string, string]("writer"), func(ctx context.Context, _ string) (string, error) {
		return library.Text(ctx, writer), nil
	})
	for pin, want := range map[string]struct{ text, note string }{"v1": {`"Write well."`, "@v1"}, "v9": {`"Write."`, "@builtin"}} {
		res, err := bus.Request(t.Context(), protocol.AgentMessage{
			To: "writer", Content: []byte(`""`), Metadata: map[string]string{prompts.PinKey(writer.Name): pin},
		})
		require.NoError(t, err)
		require.JSONEq(t, want.text, string(res.Content))
		require.Contains(t, res.Metadata[protocol.NotePrompt], want.note)
	}
}

func TestOperatorsWritingAtOnceLoseNothing(t *testing.T) {
	bus := agenttest.Bus(t)
	var group errgroup.Group
	for i := range 12 {
		library := open(t, bus)
		group.Go(func() error {
			_, err := library.Put(t.Context(), writer.Name, fmt.Sprint("Text ", i))
			return err
		})
	}
	require.NoError(t, group.Wait())
	list := open(t, bus).List()
	require.Len(t, list, 1)
	texts := map[string]bool{}
	for i, version := range list[0].Versions {
		require.Equal(t, fmt.Sprint("v", i+1), version.ID)
		texts[version.Text] = true
	}
	require.Len(t, texts, 12)
}

func TestWrongChangesAreRefused(t *testing.T) {
	library, ctx := withVersion(t, agenttest.Bus(t)), t.Context()
	for text, code := range map[string]protocol.Code{" \n": protocol.Invalid, "\xff": protocol.Invalid, strings.Repeat("x", 1<<20): protocol.TooLarge} {
		_, err := library.Put(ctx, writer.Name, text)
		require.Equal(t, code, protocol.CodeOf(err))
	}
	for _, split := range []prompts.Split{nil, {"v1": 0}, {"v1": -1, prompts.Builtin: 2}} {
		require.Equal(t, protocol.Invalid, protocol.CodeOf(library.Split(ctx, writer.Name, split)))
	}
	for _, id := range []string{"v2", "*", "splits", ""} {
		require.Equal(t, protocol.NotFound, protocol.CodeOf(library.Split(ctx, writer.Name, prompts.Split{id: 1})))
	}
	require.Equal(t, "Write.", library.Text(ctx, writer))
}
