//go:build unix

package process

import (
	"net/http"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func blended() rig.Message {
	return rig.Message{
		Message: "Something like this but waterproof, under $1200? And can I return them?", Images: []string{rig.Photo(640, 480)}}
}

func TestBlendedTurnMakesTwoChatCallsInSeries(t *testing.T) {
	t.Parallel()
	// Neither of the first two calls is answered until both have been made.
	var arrived atomic.Int32
	both := make(chan struct{})
	d := deploy(t, func(_ rig.Prompt, reply *llmtest.Reply) {
		if reply.Hold = both; arrived.Add(1) == 2 {
			close(both)
		}
	})

	s := &rig.Screen{Message: blended()}
	d.finish(d.gateway(0), s)

	require.Empty(t, s.Turn.Notices)
	require.Contains(t, s.Turn.Products[0].Title, "Boot")
	require.Equal(t, "returns.md", s.Turn.Citations[0].Source)
	var agents []string
	for _, req := range d.model.Requests() {
		agents = append(agents, rig.ReadPrompt(req).Agent)
	}
	require.Contains(t, [][]string{{"plan", "vision", "synth"}, {"vision", "plan", "synth"}}, agents)
	records := d.records()
	require.Equal(t, [][]string{{"plan", "vision"}, {"search", "policy"}, {"synth"}}, records[len(records)-1].Last().Result.Path)
}

// BenchmarkBlendedTurn has a model that takes 400 ms a call. The aim is a turn in under 1 s.
func BenchmarkBlendedTurn(b *testing.B) {
	d := deploy(b, func(_ rig.Prompt, reply *llmtest.Reply) { reply.Delay = 400 * time.Millisecond })
	m := blended()
	for b.Loop() {
		turn, err := d.gateway(0).Ask(d.ctx, m)
		require.NoError(b, err)
		requireAnswer(b, m, turn)
	}
}

func TestApparelShopAnswersWithNoModel(t *testing.T) {
	t.Parallel()
	const data = "../../../shared/data/"
	if _, err := os.Stat(data); err != nil {
		t.Skip("the sample shops are not beside the checkout:", err)
	}
	d := layOut(t, nil, rig.Config{Env: []string{"TROUPE_MODEL="}})
	require.NoError(t, d.Up(d.ctx, 1, "--catalog", data+"catalogs/shopify-apparel.csv", "--policies", data+"policies/apparel-shop.md"))

	turn, err := d.gateway(0).Ask(d.ctx, rig.Message{Message: "a backpack under $130, and how do returns work?"})

	require.NoError(t, err)
	var titles []string
	for _, card := range turn.Products {
		titles = append(titles, card.Title)
	}
	require.ElementsMatch(t, []string{"Scout Backpack", "Hudderton Backpack"}, titles)
	require.NotContains(t, turn.Reply, "148")
	require.NotEmpty(t, turn.Citations)
	require.Equal(t, "apparel-shop.md", turn.Citations[0].Source)
	require.Empty(t, d.model.Requests())
}

func TestTwoHundredConversationsAtOnceDoNotCross(t *testing.T) {
	t.Parallel()
	const conversations = 200
	writing, resume := make(chan struct{}, 10*conversations), make(chan struct{})
	d := deploy(t, holdReplies(writing, resume), "gateway", "supervisor")
	var screens []*rig.Screen
	for n := range conversations {
		screens = append(screens, d.submit(d.gateway(n), tent(n)))
		d.await(writing)
	}

	close(resume)
	for n, first := range screens {
		next := tent(conversations + n)
		next.ConversationID = first.Turn.ConversationID
		d.finish(d.gateway(n), first)
		d.finish(d.gateway(n+1), &rig.Screen{Message: next})
	}

	for _, req := range d.calls("synth") {
		prompt := rig.ReadPrompt(req)
		if n := numberOf(prompt.Message); n < conversations {
			require.Empty(t, prompt.History)
		} else {
			require.Len(t, prompt.History, 1)
			require.Equal(t, tent(n-conversations).Message, prompt.History[0].Message)
		}
	}
}

func TestEightMegabytePhotoWorksOnDefaultNATSSettings(t *testing.T) {
	t.Parallel()
	d := deploy(t, nil)
	s := &rig.Screen{Message: blended()}
	s.Message.Images = []string{rig.Photo(4032, 2268)}
	require.Greater(t, len(s.Message.Images[0])*3/4, 8<<20)

	d.finish(d.gateway(0), s)

	require.Equal(t, 1, s.Turn.Photos)
	require.Contains(t, s.Turn.Products[0].Title, "Boot")
	require.Len(t, d.calls("vision")[0].Images(), 1)
}

func TestFullDiskRefusesWith503AndLeavesNothingHalfWritten(t *testing.T) {
	t.Parallel()
	d := layOut(t, nil, rig.Config{MaxFileStore: 1 << 20})
	require.NoError(t, d.Up(d.ctx, 1, "--demo"))
	early := &rig.Screen{Message: tent(0)}
	d.finish(d.gateway(0), early)
	bus, err := d.Connect()
	require.NoError(t, err)
	defer bus.Close()
	empty := fillDisk(d, bus.JetStream())

	withPhoto, followUp := blended(), tent(1)
	followUp.ConversationID, followUp.Key = early.Turn.ConversationID, "follow-up"
	before := d.records()
	for _, m := range []rig.Message{tent(2), withPhoto, followUp} {
		_, err := d.gateway(0).Ask(d.ctx, m)
		var refusal *api.Problem
		require.ErrorAs(t, err, &refusal)
		require.Equal(t, http.StatusServiceUnavailable, refusal.Status)
		require.Positive(t, refusal.RetryAfter)
	}

	require.Equal(t, before, d.records())
	require.Len(t, d.turns(d.gateway(0), early.Turn.ConversationID), 1, "what is stored can still be read")
	files, err := bus.JetStream().Stream(d.ctx, "OBJ_"+bus.Name("files"))
	require.NoError(t, err)
	require.Zero(t, files.CachedInfo().State.Msgs, "no part of the photo is kept")

	empty()
	d.finish(d.gateway(0), &rig.Screen{Message: followUp})
	require.Len(t, d.turns(d.gateway(0), early.Turn.ConversationID), 2)
}

// fillDisk writes to a stream of its own until NATS takes no more. Calling empty deletes it.
func fillDisk(d *deployment, js jetstream.JetStream) (empty func()) {
	const name = "ballast"
	_, err := js.CreateStream(d.ctx, jetstream.StreamConfig{Name: name})
	for err == nil {
		_, err = js.Publish(d.ctx, name, make([]byte, 128<<10))
	}
	require.ErrorContains(d.t, err, "insufficient")
	return func() { require.NoError(d.t, js.DeleteStream(d.ctx, name)) }
}
