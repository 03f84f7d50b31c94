package teams_test

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/pkg/team"
)

// together holds each request until n have come, so it answers only if they run in parallel.
func together(n int, script llmtest.Script) llmtest.Script {
	var arrived sync.WaitGroup
	arrived.Add(n)
	all := make(chan struct{})
	go func() { arrived.Wait(); close(all) }()
	return func(r llmtest.Request) llmtest.Reply {
		arrived.Done()
		reply := script(r)
		reply.Hold = all
		return reply
	}
}

// summing says all the results that it was given.
func summing(r llmtest.Request) llmtest.Reply {
	var parts []string
	for _, w := range briefOf(r).Work {
		parts = append(parts, w.From+"="+w.Result)
	}
	return llmtest.Text("sum(" + strings.Join(parts, ", ") + ")")
}

func TestASupervisorSendsWorkBackAndRecordsWhy(t *testing.T) {
	t.Parallel()
	s := newStage(t, supervised, cast{
		"boss": llmtest.Sequence(choose("a", "draft it"), choose("a", "shorter"), choose("finish", "All done!")),
		"a\n":  func(r llmtest.Request) llmtest.Reply { return llmtest.Text("did: " + briefOf(r).Task) },
	})
	answer := s.ask("go")
	requireCompleted(t, answer, "did: shorter")
	require.Equal(t, "did: draft it", briefOf(s.asked("a\n")[1]).Work[0].Result)
	require.Contains(t, string(s.asked("boss")[0].Schema), `["a","b","c","finish","write_answer"]`)
	first := s.tasks(answer)[0]
	require.Equal(t, "t-boss", first.Agent)
	require.Equal(t, "because a", first.Notes[protocol.NoteReason])
	require.Contains(t, first.Notes[protocol.NotePrompt], "t-boss@builtin")
}

func TestASupervisorThatFailsLeavesTheWorkStanding(t *testing.T) {
	t.Parallel()
	s := newStage(t, supervised, cast{"boss": llmtest.Sequence(choose("a", ""), choose("nobody", "")), "a\n": say("from a")})
	requireCompleted(t, s.ask("go"), "from a", "could not be done")
}

func TestAMemberThatFailsOnceLeavesNoNotice(t *testing.T) {
	t.Parallel()
	s := newStage(t, supervised, cast{
		"boss": llmtest.Sequence(choose("a", ""), choose("a", ""), choose("finish", "")),
		"a\n":  llmtest.Sequence(llmtest.Fail(400), llmtest.Text("second try")),
	})
	requireCompleted(t, s.ask("go"), "second try")
}

func TestASupervisorStopsAtItsLastRound(t *testing.T) {
	t.Parallel()
	s := newStage(t, strings.Replace(supervised, "60", "2", 1), cast{"boss": llmtest.Sequence(choose("a", "")), "a\n": summing})
	requireCompleted(t, s.ask("go"), "sum(a=sum())", "limit on rounds")
}

func TestTheUsersAnswerReachesLaterAgents(t *testing.T) {
	t.Parallel()
	s := newStage(t, `
agents: {asker: {role: asker, asks: true}, doer: {role: doer}}
tasks: [{name: settle, agent: asker}, {name: do, agent: doer, needs: [settle]}]
`, cast{
		"asker": using(call("ask_user", `{"question":"Which colour?"}`)),
		"doer":  func(r llmtest.Request) llmtest.Reply { return llmtest.Text("painted " + briefOf(r).Answers[0].Answer) },
	})
	waiting := s.ask("paint it")
	require.Equal(t, protocol.StatusWaiting, waiting.Status)
	require.Equal(t, "Which colour?", waiting.Reply)
	requireCompleted(t, s.reply(waiting, "blue"), "painted blue")
	require.Len(t, s.asked("asker"), 2)
}

func TestRulesRouteWithoutAModelCall(t *testing.T) {
	t.Parallel()
	s := newStage(t, `
start: desk
agents:
  desk: {routes: [{match: 'refund|invoice', to: billing}, {to: general}]}
  billing: {role: billing}
  general: {role: general}
`, cast{"billing": say("from billing"), "general": say("from general")})
	requireCompleted(t, s.ask("My REFUND is late"), "from billing")
	requireCompleted(t, s.ask("hello"), "from general")
	require.Len(t, s.model.Requests(), 2)
}

func TestHandoffsPassTheRequestOnAndCannotGoOnForEver(t *testing.T) {
	t.Parallel()
	passing := func(to string) llmtest.Script {
		return func(r llmtest.Request) llmtest.Reply {
			if len(r.Tools) == 0 {
				return llmtest.Text("settled after " + briefOf(r).Work[5].Result)
			}
			return llmtest.Call("hand_off", map[string]string{"to": to, "note": "for " + to})
		}
	}
	s := newStage(t, `
start: ping
agents: {ping: {role: ping, handoffs: [pong]}, pong: {role: pong, handoffs: [ping]}}
`, cast{"ping": passing("pong"), "pong": passing("ping")})
	requireCompleted(t, s.ask("go"), "settled after for ping")
}

const diamond = `
agents: {part: {role: part}, sum: {role: sum}}
tasks:
  - {name: left, agent: part, do: L}
  - {name: right, agent: part, do: R}
  - {name: deeper, agent: sum, needs: [right]}
  - {name: total, agent: sum, needs: [left, deeper]}
`

func echoTask(r llmtest.Request) llmtest.Reply { return llmtest.Text(briefOf(r).Task) }

func TestTasksRunInParallelAndSeeOnlyWhatTheyNeed(t *testing.T) {
	t.Parallel()
	s := newStage(t, diamond, cast{"part": together(2, echoTask), "sum": summing})
	requireCompleted(t, s.ask("go"), "sum(left=L, deeper=sum(right=R))")
	require.Len(t, s.asked("sum"), 2)
}

func TestAFailedTaskLeavesTheOthersStanding(t *testing.T) {
	t.Parallel()
	s := newStage(t, diamond, cast{"sum": summing, "part": func(r llmtest.Request) llmtest.Reply {
		if briefOf(r).Task == "R" {
			return llmtest.Fail(400)
		}
		return echoTask(r)
	}})
	answer := s.ask("go")
	require.Contains(t, answer.Reply, "sum(left=L, deeper=(This could not be done.")
	require.Equal(t, []string{"Right could not be finished."}, answer.Notices)
	require.Len(t, s.asked("sum"), 1, "a task with nothing to go on is not attempted")
}

func TestATurnWithNoResultFails(t *testing.T) {
	t.Parallel()
	answer := newStage(t, diamond, cast{}).ask("go")
	require.Equal(t, protocol.StatusFailed, answer.Status)
	require.Empty(t, answer.Reply)
}

func TestAtALimitTheBestResultSoFarIsTheAnswer(t *testing.T) {
	t.Parallel()
	s := newStage(t, diamond+"limits: {tasks: 3}", cast{"part": echoTask, "sum": summing})
	requireCompleted(t, s.ask("go"), "L\n\nsum(right=R)", "reached its limit")

	s = newStage(t, diamond+"limits: {time: 4s}", cast{"part": echoTask, "sum": llmtest.Sequence(llmtest.Hang())})
	requireCompleted(t, s.ask("go"), "L\n\nR", "reached its limit")
}

func TestFanOutRunsEachItemInParallel(t *testing.T) {
	t.Parallel()
	s := newStage(t, `
agents: {planner: {role: planner}, scout: {role: scout}}
tasks: [{name: plan, agent: planner}, {name: visit, agent: scout, each: plan}]
`, cast{
		"planner": llmtest.Sequence(llmtest.JSON(map[string]any{"items": []string{"Oslo", "Rome", "Oslo", " ", "Lima"}})),
		"scout": together(3, func(r llmtest.Request) llmtest.Reply {
			if briefOf(r).Item == "Rome" {
				return llmtest.Fail(400)
			}
			return llmtest.Text("saw " + briefOf(r).Item)
		}),
	})
	requireCompleted(t, s.ask("go"), "## Oslo\n\nsaw Oslo\n\n## Lima\n\nsaw Lima", "2 of 3 items")
}

func TestANestedTeamSharesTheTurnsLimits(t *testing.T) {
	t.Parallel()
	const outer = `
start: boss
agents: {boss: {role: boss, members: [crew]}, crew: {team: u}}
`
	roles := func() cast {
		return cast{"boss": llmtest.Sequence(choose("crew", "add up"), choose("finish", "")), "part": say("1"), "sum": summing}
	}
	s := setStage(t, parse(t, nil, outer, diamond+"description: Adds things."), roles()).start()
	requireCompleted(t, s.ask("go"), "sum(left=1, deeper=sum(right=1))")
	require.Contains(t, s.asked("boss")[0].System(), "crew: Adds things.")
	require.Contains(t, briefOf(s.asked("part")[0]).Task, "add up")

	s = setStage(t, parse(t, nil, outer+"limits: {tasks: 3}", diamond), roles()).start()
	requireCompleted(t, s.ask("go"), "1\n\n1", "reached its limit")
}

func TestOnlyAReadableApprovalCountsAsOne(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		critic  llmtest.Script
		reply   string
		notices []string
	}{
		"approved":   {llmtest.Sequence(verdict(false, "more"), verdict(true, "good")), "2", nil},
		"never":      {llmtest.Sequence(verdict(false, "more")), "4", []string{"not approved"}},
		"unreadable": {say("APPROVED, looks great"), "1", []string{"not approved"}},
		"down":       {llmtest.Sequence(llmtest.Fail(400)), "1", []string{"not approved"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, `
agents: {writer: {role: writer}, critic: {role: critic}}
tasks: [{name: essay, agent: writer, critic: critic}]
`, cast{"critic": c.critic, "writer": llmtest.Sequence(llmtest.Text("1"), llmtest.Text("2"), llmtest.Text("3"), llmtest.Text("4"), llmtest.Text("5"))})
			requireCompleted(t, s.ask("go"), c.reply, c.notices...)
			for _, revision := range s.asked("writer")[1:] {
				require.Equal(t, "more", briefOf(revision).Work[1].Result)
			}
		})
	}
}

func TestTheLastAgentsAnswerIsStreamed(t *testing.T) {
	t.Parallel()
	rest := make(chan struct{})
	s := newStage(t, diamond, cast{"part": echoTask, "sum": func(r llmtest.Request) llmtest.Reply {
		if len(briefOf(r).Work) == 1 {
			return llmtest.Text("inner")
		}
		return llmtest.Reply{Text: "First words. And then the rest.", Hold: rest, HoldAfter: 3}
	}})
	feed := s.begin("go")
	for {
		event, err := feed.Next(s.ctx)
		require.NoError(t, err)
		if event.Kind == protocol.UpdateText {
			require.Contains(t, event.Text, "First")
			break
		}
	}
	close(rest)
	answer, _ := s.watch(feed)
	requireCompleted(t, answer, "First words. And then the rest.")
}

func TestCardsAndCitationsComeFromToolsAndFollowTheAnswer(t *testing.T) {
	t.Parallel()
	s := newStage(t, looker, cast{"clerk": llmtest.Sequence(llmtest.Call("lookup", struct{}{}), llmtest.Text("The ridge tent costs $1 (returns.md)."))},
		lookup(func(context.Context) (team.Result, error) {
			return team.Result{Text: "found", Sources: []team.Source{{Source: "returns.md", Text: "30 days"}, {Source: "care.md"}},
				Products: []shop.Card{{ID: "1", Title: "Ridge Tent"}, {ID: "2", Title: "Stove"}}}, nil
		}))
	var found shop.Findings
	require.NoError(t, json.Unmarshal(s.ask("go").Data, &found))
	require.Equal(t, []shop.Citation{{Source: "returns.md", Text: "30 days"}}, found.Citations)
	require.Len(t, found.Products, 1)
	require.Equal(t, "Ridge Tent", found.Products[0].Title)
}

func TestAMessagePastTheWindowIsCutAndSaysSo(t *testing.T) {
	t.Parallel()
	s := newStage(t, "{start: a, agents: {a: {role: a}}, models: {default: {window: 2000}}}", cast{"a": say("read it")})
	requireCompleted(t, s.ask("Start "+strings.Repeat(`"quoted" `, 10_000)+"end"), "read it", "too long")
	request := briefOf(s.model.Requests()[0]).Request
	require.True(t, strings.HasPrefix(request, "Start") && strings.HasSuffix(request, "end"))
	require.Less(t, len(s.model.Requests()[0].Text()), 3*1500)
}

func TestABlankResultIsNoResult(t *testing.T) {
	t.Parallel()
	s := newStage(t, diamond, cast{"part": echoTask, "sum": say(" \n")})
	requireCompleted(t, s.ask("go"), "L\n\nR", "Deeper could not", "Total could not")
}

func TestAWriterWhoRevisesKeepsTheUsersAnswer(t *testing.T) {
	t.Parallel()
	s := newStage(t, `
agents: {writer: {role: writer, asks: true}, critic: {role: critic}}
tasks: [{name: essay, agent: writer, critic: critic}]
`, cast{"critic": llmtest.Sequence(verdict(false, "more"), verdict(true, "good")), "writer": func(r llmtest.Request) llmtest.Reply {
		if answers := briefOf(r).Answers; len(answers) > 0 {
			return llmtest.Text("more on " + answers[0].Answer)
		}
		return using(call("ask_user", `{"question":"On what?"}`))(r)
	}})
	requireCompleted(t, s.reply(s.ask("write"), "owls"), "more on owls")
}
