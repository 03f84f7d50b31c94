//go:build unix

package operations

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/grounding/referee/refereetest"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

func agentRoles() []string {
	return slices.DeleteFunc(app.Roles(), func(role string) bool { return role == app.Gateway || role == app.Supervisor })
}

func photo(t *testing.T) string {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 600, 600))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, picture))
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())
}

func TestEveryRoleDoesItsWorkUnderItsOwnCredentials(t *testing.T) {
	t.Parallel()
	ctx, server := limited(t), startDeployedNATS(t)
	var sawPhoto atomic.Bool
	model := llmtest.Start(t, func(request llmtest.Request) llmtest.Reply {
		if len(request.Images()) > 0 {
			sawPhoto.Store(true)
		}
		if request.Model == "meaning" {
			return llmtest.Reply{}
		}
		return llmtest.Fail(http.StatusBadRequest)
	})
	_, gateway := server.startRoles(t, "OPENAI_BASE_URL="+model.URL, "TROUPE_VISION_MODEL=eyes", "TROUPE_EMBEDDING_MODEL=meaning")
	loadDemo(t, gateway)

	turn := ask(t, gateway, api.Chat{Message: "waterproof boots under $120, and can I return them?"})
	require.NotEmpty(t, turn.Products)
	require.NotEmpty(t, turn.Citations)
	require.NotEmpty(t, ask(t, gateway, api.Chat{Message: "cheapst boots"}).Products, "plan asks search about the slip")
	ask(t, gateway, api.Chat{Message: "boots like these", ConversationID: turn.ConversationID, Images: []string{photo(t)}})
	require.True(t, sawPhoto.Load(), "vision reads the stored photo")
	require.NoError(t, gateway.Do(ctx, "DELETE", "/v1/conversations/"+turn.ConversationID, nil, nil))

	loadKettleShop(t, gateway)
	update := map[string]any{"updates": []map[string]string{{"sku": "K1", "price": "25.00"}}}
	require.NoError(t, gateway.Do(ctx, "PATCH", "/v1/products", update, nil))
	require.Eventually(t, func() bool {
		var found struct{ Products []struct{ Price string } }
		err := gateway.Do(ctx, "GET", "/v1/products?q=kettle", nil, &found)
		return err == nil && len(found.Products) == 1 && found.Products[0].Price == "25.00"
	}, patience, 20*time.Millisecond)
	require.Empty(t, server.refusals())
}

func TestTeamsAndOrdersReachTheShopUnderTheirOwnCredentials(t *testing.T) {
	t.Parallel()
	server := startDeployedNATS(t)
	model := llmtest.Start(t, func(request llmtest.Request) llmtest.Reply {
		switch {
		case len(request.Tools) == 0:
			return llmtest.Fail(http.StatusBadRequest)
		case request.Last().Role == llm.RoleUser:
			return llmtest.Call(request.Last().Text, map[string]string{"query": "return boots"})
		default:
			return llmtest.Text("Found.")
		}
	})
	// An agent that stalls for 2 s gets its task again, so a till counts keys and not calls.
	var keys sync.Map
	var placed atomic.Int32
	till := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, repeated := keys.LoadOrStore(r.Header.Get("Idempotency-Key"), true); !repeated {
			placed.Add(1)
		}
		_, _ = io.WriteString(w, `{"order_id": "A-1"}`)
	}))
	defer till.Close()
	_, gateway := server.startRoles(t, "OPENAI_BASE_URL="+model.URL, "TROUPE_MODEL=scripted",
		"TROUPE_ORDER_WEBHOOK="+till.URL, "TROUPE_ORDER_SECRET="+password("till"))
	loadDemo(t, gateway)
	const clerk = "description: Looks things up.\nstart: clerk\nagents:\n  clerk: {role: A clerk., goal: Look it up., tools: [search_catalog, search_documents]}\n"
	_, err := gateway.Load(limited(t), shopdata.Files{Teams: []shopdata.File{{Name: "desk.yaml", Data: []byte(clerk)}}}, catalog.Options{}, func(string) {})
	require.NoError(t, err)

	for _, tool := range []string{"search_catalog", "search_documents"} {
		require.Contains(t, ask(t, gateway, api.Chat{Team: "desk", Message: tool}).Reply, "Found.")
	}
	offer, err := gateway.Stream(limited(t), api.Chat{Message: "Please order the Lark 2-Person Tent in orange"}, func(api.Event) {})
	require.NoError(t, err)
	require.Equal(t, protocol.StatusWaiting, offer.Status)
	approval := api.ConversationPath(offer.ConversationID) + "/approvals/" + offer.Approvals[0].ID
	var decided api.Turn
	require.NoError(t, api.Client{Server: gateway.Server}.Do(limited(t), "POST", approval, api.Decision{Approved: new(true)}, &decided))
	require.Empty(t, server.refusals())
	require.EqualValues(t, 1, placed.Load(), "%+v", decided)
	require.Contains(t, decided.Reply, "A-1")
}

func serve(t *testing.T, bus *agent.Bus, a protocol.Agent[string, string], handle func(context.Context, string) (string, error)) {
	t.Helper()
	ready := make(chan struct{})
	var serving sync.WaitGroup
	serving.Go(func() { _ = agent.Serve(t.Context(), bus, a, handle, agent.OnReady(func() { close(ready) })) })
	t.Cleanup(serving.Wait)
	<-ready
}

func TestLargeMessagesStreamedTextAndDiscoveryCrossTheAccounts(t *testing.T) {
	t.Parallel()
	ctx, server := limited(t), startDeployedNATS(t)
	supervisor := server.connect(t, app.Supervisor)
	// Past 2 MB, NATS makes a reader confirm what it has received before it sends more.
	large := strings.Repeat("x", 3<<20)
	for _, role := range agentRoles() {
		echo := agent.Define[string, string](role)
		serve(t, server.connect(t, role), echo, func(ctx context.Context, text string) (string, error) {
			agent.Stream(ctx, role)
			return text, nil
		})
		var streamed string
		reply, err := agent.Call(ctx, supervisor, echo, large, agent.OnText(func(text string) { streamed = text }))
		require.NoError(t, err)
		require.Len(t, reply, len(large))
		require.Equal(t, role, streamed)
	}
	require.Eventually(t, func() bool {
		copies, err := supervisor.Copies(ctx, 200*time.Millisecond)
		return err == nil && len(copies) == len(agentRoles())
	}, patience, time.Millisecond)
	require.Empty(t, server.refusals())
}

func TestAnAgentStopsWhenItsCallerGivesUpOrDies(t *testing.T) {
	t.Parallel()
	server := startDeployedNATS(t)
	slow, began, ended := agent.Define[string, string]("plan"), make(chan bool, 1), make(chan error, 1)
	serve(t, server.connect(t, "plan"), slow, func(ctx context.Context, _ string) (string, error) {
		began <- true
		<-ctx.Done()
		ended <- context.Cause(ctx)
		return "", ctx.Err()
	})
	for _, dies := range []bool{false, true} {
		supervisor := server.connect(t, app.Supervisor)
		ctx, giveUp := context.WithCancel(limited(t))
		go func() { _, _ = agent.Call(ctx, supervisor, slow, "") }()
		<-began
		if dies {
			supervisor.Close()
		} else {
			giveUp()
		}
		require.Equal(t, protocol.Lost, protocol.CodeOf(<-ended))
		giveUp()
	}
}

func TestAnAbsentAgentIsNoticedAtOnce(t *testing.T) {
	t.Parallel()
	_, err := startDeployedNATS(t).connect(t, app.Supervisor).Conn().Request("troupe.agent.plan", nil, patience)
	require.ErrorIs(t, err, nats.ErrNoResponders)
}

func TestBothWritersConsultTheModelOnceItHasPassedItsExam(t *testing.T) {
	t.Parallel()
	const unsure = "We ship from four warehouses."
	model := llmtest.Start(t, refereetest.Qualified(func(request llmtest.Request) llmtest.Reply {
		switch {
		case refereetest.CaseIn(request).Sentence == unsure:
			return refereetest.Ruling(true)
		case len(request.Schema) > 0:
			return llmtest.Fail(http.StatusBadRequest)
		}
		return llmtest.Text(unsure)
	}))
	_, gateway := startDeployedNATS(t).startRoles(t, "OPENAI_BASE_URL="+model.URL, "TROUPE_MODEL=writer")
	loadDemo(t, gateway)
	for _, message := range []string{"How long does shipping take?", "waterproof boots, and how long does shipping take?"} {
		require.NotContains(t, ask(t, gateway, api.Chat{Message: message}).Reply, unsure)
		require.Eventually(t, func() bool {
			return strings.Contains(ask(t, gateway, api.Chat{Message: message}).Reply, unsure)
		}, patience, 20*time.Millisecond)
	}
}
