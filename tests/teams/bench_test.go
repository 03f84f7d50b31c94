package teams_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/team"
)

// timeSteps runs turns through a real supervisor, journal and worker, on a model that answers at once.
func timeSteps(b *testing.B, steps int, t team.Team, script llmtest.Script, reply string) {
	model := httptest.NewServer(script) // unlike llmtest.Start, it keeps no log
	defer model.Close()
	t.Name, t.Limits.Tokens = "t", 1<<30
	s := setStage(b, t, nil)
	s.ctx, s.workers.Models.Default.BaseURL = context.Background(), model.URL+"/v1"
	s.start()
	b.ReportAllocs()
	for b.Loop() {
		if answer := s.ask("go"); len(answer.Notices) > 0 || answer.Reply[len(answer.Reply)-len(reply):] != reply {
			b.Fatal(answer.Notices, answer.Reply)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*steps), "µs/step")
}

var oneAgent = map[string]team.Agent{"a": {Role: "a"}}

func BenchmarkTasksInSeries(b *testing.B) {
	for _, steps := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			tasks := []team.Task{{Name: "t0", Agent: "a"}}
			for i := 1; i < steps; i++ {
				tasks = append(tasks, team.Task{Name: fmt.Sprint("t", i), Agent: "a", Needs: []string{tasks[i-1].Name}})
			}
			timeSteps(b, steps, team.Team{Agents: oneAgent, Tasks: tasks}, say("done"), "done")
		})
	}
}

func BenchmarkSupervisedSteps(b *testing.B) {
	for _, steps := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			var calls atomic.Int64
			agents := map[string]team.Agent{"a": {Role: "a"}, "boss": {Role: "boss", Members: []string{"a"}, Rounds: steps}}
			timeSteps(b, steps+1, team.Team{Agents: agents, Start: "boss"}, func(r llmtest.Request) llmtest.Reply {
				switch n := calls.Add(1); {
				case n%int64(steps+1) == 0:
					return choose("finish", "")
				case len(r.Schema) > 0:
					return choose("a", "go on")
				default:
					return llmtest.Text(fmt.Sprint(n, " done"))
				}
			}, "done")
		})
	}
}

func BenchmarkParallelBranches(b *testing.B) {
	for _, branches := range []int{3, 30, 300} {
		b.Run(fmt.Sprint(branches), func(b *testing.B) {
			var tasks []team.Task
			for i := range branches {
				tasks = append(tasks, team.Task{Name: fmt.Sprint("t", i), Agent: "a"})
			}
			timeSteps(b, branches, team.Team{Agents: oneAgent, Tasks: tasks}, say("done"), "done")
		})
	}
}
