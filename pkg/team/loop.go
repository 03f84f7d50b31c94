package team

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// The moves: tools that the graph carries out itself.
const (
	askUser = "ask_user"
	handOff = "hand_off"
)

// maxRepairs is how often in a row a model is shown its mistakes and asked again.
const maxRepairs = 2

const (
	aboutWork = aboutBrief + " Use your tools where they help, and say so if something cannot be found. " +
		"Your last message is your result: make it complete by itself, in prose or Markdown unless another form is asked for."
	aboutEnding = " You can call no more tools. Give your result now, from what you have, and say what is left undone."
)

type question struct {
	Question string `json:"question" jsonschema:"One short question, addressed to the user."`
}

type handoff struct {
	To   string `json:"to"`
	Note string `json:"note" jsonschema:"What they need to know."`
}

// loop is one piece of work by one agent.
type loop struct {
	member
	transcript
	result  work
	handoff handoff
	// refused holds the calls that a person has refused, so that nobody is asked twice.
	refused []string
}

// work calls the model and its tools in turn until the model has a result, or hands off to one of peers.
func (m member) work(f *graph.Flow, b brief, peers []member) (work, handoff, error) {
	l := loop{member: m}
	think := teamtask.Think{Directions: aboutWork, Tools: true, Moves: m.moves(peers), Stream: b.final}
	overhead, briefShare := m.overhead(think), 1
	if len(m.Tools)+len(think.Moves) > 0 {
		briefShare = 2
	}
	var cut bool
	if l.opening, cut = b.message(m.room(overhead) * 7 / 8 / briefShare); cut {
		l.result.notice(noticeCut)
	}
	for step, mistakes := 1, 0; l.handoff.To == ""; step++ {
		if mistakes > maxRepairs && m.hasFallback && !think.Fallback {
			think.Fallback, mistakes = true, 0
		}
		if mistakes > maxRepairs || step == cmp.Or(m.Steps, defaultSteps) {
			think.Tools, think.Moves = false, nil
			if step > 1 {
				think.Directions += aboutEnding
				l.result.notice(title(m.name) + " had to stop using tools, so its work may be incomplete.")
			}
		}
		think.Messages = l.messages(m.room(overhead))
		reply, err := m.think(f, think, overhead)
		l.result.note(reply)
		if err == nil && len(reply.Calls) == 0 && strings.TrimSpace(reply.Text) != "" {
			l.result.Text = reply.Text
			break
		}
		if err == nil && (!think.Tools || len(reply.Calls) == 0) {
			err = protocol.Errorf(protocol.ModelFailed, "%s gave no result", m.name)
		}
		if err == nil {
			err = l.answer(f, reply)
		}
		if err != nil {
			return l.result.explain(err), handoff{}, err
		}
		overhead, mistakes = reply.Overhead, mistakes+1
		if slices.ContainsFunc(reply.Calls, func(c teamtask.Call) bool { return c.Mistake == "" }) {
			mistakes = 0
		}
	}
	return l.result, l.handoff, nil
}

func (w *work) note(reply teamtask.Reply) {
	if reply.ToolsMissing {
		w.notice(noticeNoTools)
	}
	if reply.Truncated && len(reply.Calls) == 0 {
		w.notice(noticeTruncated)
	}
}

func (m member) moves(peers []member) (moves []llm.Tool) {
	if m.Asks {
		moves = append(moves, llm.Tool{Name: askUser, Description: "Ask the user, and wait for the answer. Use it only for what you cannot find out or assume.",
			Parameters: llm.Schema[question](func(s *jsonschema.Schema) { s.Properties["question"].MinLength = new(1) })})
	}
	if len(peers) > 0 {
		moves = append(moves, llm.Tool{Name: handOff, Description: "Hand the whole request to a colleague, who answers in your place:\n" + roster(peers),
			Parameters: llm.Schema[handoff](func(s *jsonschema.Schema) { s.Properties["to"].Enum = names(peers) })})
	}
	return moves
}

// answer runs a reply's calls side by side, and adds them to the transcript with their results.
func (l *loop) answer(f *graph.Flow, reply teamtask.Reply) (failure error) {
	exchange := []llm.Message{llm.Assistant(reply.Text)}
	running := make([]*graph.Future[called], len(reply.Calls))
	for i, call := range reply.Calls {
		exchange[0].ToolCalls = append(exchange[0].ToolCalls, call.ToolCall)
		label := call.Name
		if call.Mistake != "" {
			label = "" // the name may be anything
		}
		running[i] = graph.Go(f, label, func(f *graph.Flow) (called, error) { return l.carryOut(f, call) })
	}
	var refused []string
	for i, call := range reply.Calls {
		done, err := running[i].Wait(f)
		failure = cmp.Or(failure, err)
		exchange = append(exchange, llm.ToolResult(call.ID, cmp.Or(done.Text, "(No output.)")))
		l.result.absorb(done.work)
		l.handoff = cmp.Or(l.handoff, done.handoff)
		if done.Refused {
			refused = append(refused, identity(call))
		}
	}
	l.exchanges, l.refused = append(l.exchanges, exchange), append(l.refused, refused...)
	return failure
}

// called is what came of one call. Its text is for the model.
type called struct {
	work
	handoff handoff
}

// carryOut runs beside its siblings, so it only reads the loop.
func (l *loop) carryOut(f *graph.Flow, call teamtask.Call) (done called, err error) {
	switch {
	case call.Mistake != "":
		done.Text = "Not run: " + call.Mistake
	case call.Name == handOff:
		err = json.Unmarshal([]byte(call.Arguments), &done.handoff)
	case call.Name == askUser:
		var q question
		if err = json.Unmarshal([]byte(call.Arguments), &q); err == nil {
			var got answer
			got, err = ask(f, q.Question)
			done.Text, done.Answers = got.Answer, []answer{got}
		}
	case slices.Contains(l.refused, identity(call)):
		done.Text = "Not run: this call was refused already."
	default:
		done.work, err = l.use(f, call)
	}
	return done, err
}

// identity is the same for calls that differ only in layout, since the worker writes arguments in one way.
func identity(call teamtask.Call) string { return call.Name + call.Arguments }
