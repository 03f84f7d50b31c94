package shop

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	boots   = []shop.Hit{{ID: "alder", Title: "Alder Boots", Price: 1_090_000}, {ID: "birch", Title: "Birch Boots", Price: 890_000}}
	returns = []shop.Passage{{Source: "returns.md", Section: "Returns", Text: "You can return unused items within 30 days."}}
	photo   = []protocol.File{{Name: "boots", MediaType: "image/jpeg"}}
	looks   = shop.Description{Kind: "hiking boots", Details: "brown leather"}
)

const blended = "Something like this but waterproof, under $120? And can I return them?"

// replies are what agents answer in place of their usual reply: a value or an error.
type replies map[string]any

// turn is a finished run of the graph.
type turn struct {
	protocol.Outcome
	shop.Findings
	path  [][]string
	tasks map[string]graph.Task
	// shown are the cards that went out before policy answered.
	shown []shop.Card
}

func decode[T any](t *testing.T, data []byte) (value T) {
	require.NoError(t, json.Unmarshal(data, &value))
	return value
}

func usualReply(t *testing.T, task graph.Task) any {
	switch task.Agent {
	case "plan":
		return intent.Read(decode[shop.Message](t, task.Input))
	case "vision":
		return looks
	case "search":
		return shop.Hits{Products: boots}
	case "policy":
		answer := shop.Answer{Passages: returns, Support: "help@shop.example"}
		if decode[shop.Question](t, task.Input).Write {
			answer.Text = "by policy"
		}
		return answer
	}
	return shop.Reply{Text: "by synth"}
}

func run(t *testing.T, input protocol.Input, instead replies) turn {
	compiled, err := newGraph(time.Minute).Compile()
	require.NoError(t, err)
	r := compiled.Start(begin(input))
	got := turn{tasks: map[string]graph.Task{}}
	for queue, _ := r.Next(); len(queue) > 0; queue = queue[1:] {
		task := queue[0]
		got.tasks[task.Agent] = task
		reply, replaced := instead[task.Agent]
		if !replaced {
			reply = usualReply(t, task)
		}
		failure, _ := reply.(error)
		output, err := json.Marshal(reply)
		require.NoError(t, err)
		r.Resolve(task.Path, output, failure)
		tasks, signals := r.Next()
		queue = append(queue, tasks...)
		for _, signal := range signals {
			if _, policyAnswered := got.tasks["policy"]; signal.Name == "products" && !policyAnswered {
				got.shown = decode[[]shop.Card](t, signal.Data)
			}
		}
	}
	require.True(t, r.Done())
	require.NoError(t, r.Err())
	got.Outcome, got.path = r.State().outcome(), r.Path()
	got.Findings = decode[shop.Findings](t, got.Data)
	require.NotEmpty(t, got.Reply)
	require.NotContains(t, string(got.Data), "null")
	return got
}

func (u turn) query(t *testing.T) shop.Query { return decode[shop.Query](t, u.tasks["search"].Input) }

func (u turn) question(t *testing.T) shop.Question {
	return decode[shop.Question](t, u.tasks["policy"].Input)
}

func (u turn) then(t *testing.T, text string) turn {
	return run(t, protocol.Input{Text: text, Memory: u.Memory}, nil)
}

func TestTheTeamIsPublic(t *testing.T) {
	team, err := Team(0)
	require.NoError(t, err)
	require.Equal(t, shop.Team, team.Info().Name)
	require.True(t, team.Info().Public)
}

func TestABlendedTurnTakesThreeSteps(t *testing.T) {
	got := run(t, protocol.Input{Text: blended, Images: photo}, nil)

	require.Equal(t, [][]string{{"plan", "vision"}, {"search", "policy"}, {"synth"}}, got.path)
	require.Equal(t, shop.Query{Looks: &looks, MaxPrice: new(shop.Price(1_200_000)), Attributes: []string{"waterproof"}, Limit: 5, Strict: true}, got.query(t))
	require.Equal(t, shop.Question{Text: "And can I return them?", About: []string{"hiking boots"}}, got.question(t))
	require.False(t, got.tasks["policy"].Stream)
	require.True(t, got.tasks["synth"].Stream)
	require.Equal(t, shop.Cards(boots), got.shown)
	require.Equal(t, shop.Findings{Products: shop.Cards(boots), Citations: returns}, got.Findings)
	require.Equal(t, "by synth", got.Reply)
	require.Empty(t, got.Notices)
}

func TestAPolicyTurnStreamsItsAnswerWithoutSynth(t *testing.T) {
	got := run(t, protocol.Input{Text: "how do returns work?"}, nil)
	require.Equal(t, [][]string{{"plan"}, {"policy"}}, got.path)
	require.True(t, got.tasks["policy"].Stream)
	require.Equal(t, "by policy", got.Reply)
	require.Equal(t, returns, got.Citations)
}

func TestSmallTalkEndsAfterPlan(t *testing.T) {
	for _, text := range []string{"hmm", "hello", "thanks", "tell me a joke"} {
		require.Equal(t, [][]string{{"plan"}}, run(t, protocol.Input{Text: text}, nil).path, text)
	}
	require.Contains(t, run(t, protocol.Input{Text: "hmm"}, nil).Reply, "?")
}

func TestSupportGetsTheShopsAddressAndNoSearch(t *testing.T) {
	got := run(t, protocol.Input{Text: "where is my order?"}, nil)
	require.Equal(t, [][]string{{"plan"}, {"policy"}}, got.path)
	require.False(t, got.question(t).Write)
	require.Contains(t, got.Reply, "help@shop.example")
	require.Empty(t, got.Citations)

	got = run(t, protocol.Input{Text: "My order hasn't arrived. Do you have boots?"}, nil)
	require.Equal(t, "boots", got.query(t).Words)
	require.Regexp(t, `(?s)^by synth.*help@shop.example`, got.Reply)
}

func TestAPhotoIsSearchedWhateverPlanSays(t *testing.T) {
	got := run(t, protocol.Input{Images: photo}, replies{"plan": shop.Intent{Want: shop.WantUnclear}})
	require.Equal(t, &looks, got.query(t).Looks)
}

func TestAnUnseenPhotoAloneGetsAQuestion(t *testing.T) {
	for _, vision := range []any{protocol.Errorf(protocol.NoModel, "no model"), shop.Description{}} {
		got := run(t, protocol.Input{Images: photo}, replies{"vision": vision})
		require.NotContains(t, got.tasks, "search")
		require.Len(t, got.Notices, 1)
		require.Contains(t, got.Reply, "?")
	}
}

func TestAnUnseenPhotoWithOnlyLimitsGetsAQuestion(t *testing.T) {
	got := run(t, protocol.Input{Text: "Something like this but under $120? And can I return it?", Images: photo}, replies{"vision": protocol.Errorf(protocol.Timeout, "slow")})
	require.NotContains(t, got.tasks, "search")
	require.Equal(t, []string{noticeBlind}, got.Notices)
	require.Equal(t, "by policy\n\n"+replyPhoto, got.Reply)
}

func TestASlowModelGetsMoreTime(t *testing.T) {
	got := run(t, protocol.Input{Text: blended, Images: photo}, nil)
	require.Equal(t, 30*time.Second, got.tasks["plan"].Timeout)
	require.Equal(t, 2*time.Minute, got.tasks["vision"].Timeout)
	require.Equal(t, 4*time.Minute, got.tasks["synth"].Timeout)
}

func TestAnyAgentsMayFail(t *testing.T) {
	agents := []string{"plan", "vision", "search", "policy", "synth"}
	for failing := 1; failing < 1<<len(agents); failing++ {
		down := replies{}
		for i, name := range agents {
			if failing&(1<<i) != 0 {
				down[name] = protocol.Errorf(protocol.Unavailable, "inner detail")
			}
		}
		got := run(t, protocol.Input{Text: blended, Images: photo}, down)

		require.NotEmpty(t, got.Notices, down)
		require.NotRegexp(t, "inner detail", append(got.Notices, got.Reply))
		require.Equal(t, "120.00", got.query(t).MaxPrice.String(), down)
		require.Equal(t, down["search"] == nil, len(got.Products) > 0, down)
		require.Equal(t, down["policy"] == nil, len(got.Citations) > 0, down)
		if down["synth"] != nil && down["search"] == nil {
			require.Contains(t, got.Reply, "Alder Boots", down)
		}
		if down["synth"] != nil && down["policy"] == nil {
			require.Contains(t, got.Reply, "30 days", down)
		}
	}
}

func TestFallbacksGiveOneNotice(t *testing.T) {
	planned := intent.Read(shop.Message{Text: "boots"})
	planned.Fallback = shop.ModelFailed
	got := run(t, protocol.Input{Text: "boots"}, replies{"plan": planned, "synth": shop.Reply{Text: "plain", Fallback: shop.ModelFailed}})
	require.Equal(t, []string{noticeSimpler}, got.Notices)
}

func TestANearMissIsNeverACard(t *testing.T) {
	got := run(t, protocol.Input{Text: "boots from $5 to $10"}, replies{"search": shop.Hits{Near: boots, Relaxed: []string{"the price limit"}}})
	require.Empty(t, got.shown)
	require.Empty(t, got.Products)
	require.Equal(t, "boots", got.Missed)
}

func TestAQuestionAboutNothingInTheShopClaimsNothing(t *testing.T) {
	got := run(t, protocol.Input{Text: "Is Peru in Africa?"}, replies{"search": shop.Hits{}, "policy": shop.Answer{}})
	require.NotContains(t, got.tasks, "synth")
	require.Empty(t, got.Missed)
	require.Empty(t, got.Notices)
}

func TestLaterTurnsReferToTheCardsShown(t *testing.T) {
	listed := run(t, protocol.Input{Text: "boots under $120"}, nil)
	require.Equal(t, "88.99", listed.then(t, "thanks").then(t, "cheaper?").query(t).MaxPrice.String())

	second := listed.then(t, "The second one, in large")
	require.Equal(t, shop.Query{IDs: []string{"birch"}, Size: "large", Limit: 1, Strict: true}, second.query(t))
	require.Equal(t, []string{"birch"}, second.then(t, "in blue?").query(t).IDs)
	require.Equal(t, []string{"alder"}, second.then(t, "and the first one?").query(t).IDs)

	returning := second.then(t, "can I return it?")
	require.Equal(t, []string{"Birch Boots"}, returning.question(t).About)
	require.Contains(t, returning.then(t, "what about members?").question(t).Text, "return")
}
