package team

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// What a supervisor may choose beside a member and askUser.
const (
	finish      = "finish"
	writeAnswer = "write_answer"
)

const (
	// roundsShown is how many past rounds a supervisor and its members see.
	roundsShown = 12
	// maxStale is how many rounds in a row may bring nothing new.
	maxStale = 3
)

const (
	aboutChoices = "- " + finish + ": the latest result is good, and goes to the user word for word.\n" +
		"- " + writeAnswer + ": you write the answer yourself, from the work so far.\n"
	aboutAsking = "- " + askUser + ": put message to the user as a question, if the request is too unclear to work on.\n"
	checkTask   = "Check the latest result with your tools, and report what holds and what does not."
)

type decision struct {
	Reason  string `json:"reason" jsonschema:"Why, in a sentence."`
	Stalled bool   `json:"stalled" jsonschema:"True if the latest result added nothing to the earlier ones."`
	Next    string `json:"next"`
	Message string `json:"message" jsonschema:"For a member, its task or what to mend in its last result. Otherwise the question for the user, or empty."`
}

// progress notices a supervisor that goes round in a cycle, of any length.
type progress struct {
	seen     map[[sha256.Size]byte]bool
	repeated bool
	stale    int
}

func (p *progress) saw(w work) {
	if p.seen == nil {
		p.seen = map[[sha256.Size]byte]bool{}
	}
	key := sha256.Sum256([]byte(w.Name + " " + strings.Join(strings.Fields(strings.ToLower(w.Text)), " ")))
	p.repeated, p.seen[key] = p.seen[key], true
}

// staleAfter counts the stale rounds in a row. The model's own verdict catches a result that is only reworded.
func (p progress) staleAfter(d decision) int {
	if p.repeated || d.Stalled {
		return p.stale + 1
	}
	return 0
}

type supervisor struct {
	member
	directions string
	schema     json.RawMessage
}

func (b *builder) addSupervisor(g *graph.Graph[State], m member) {
	members := b.members(m.Members)
	choices := append(names(members), finish, writeAnswer)
	v := supervisor{member: m, directions: "You lead a team. Judge the work so far and choose what comes next:\n" + roster(members) + aboutChoices}
	targets := append(slices.Clone(m.Members), graph.End)
	if m.Asks {
		choices = append(choices, askUser)
		targets = append(targets, m.name)
		v.directions += aboutAsking
	}
	v.schema = llm.Schema[decision](func(s *jsonschema.Schema) { s.Properties["next"].Enum = choices })
	g.Start(m.name)
	g.StepLimit(2*cmp.Or(m.Rounds, defaultRounds) + 1)
	graph.Do(g, m.name, v.decide).MayGoto(targets...)
	for _, name := range m.Members {
		graph.Do(g, name, assigned(name, b.performer(name))).Then(m.name)
	}
}

func (v supervisor) decide(f *graph.Flow, s State) (command, error) {
	given, check := s.Brief.with("", s.Rounds...), ""
	if len(s.Standing) > 0 {
		check = checkTask
	}
	d, w, err := judge[decision](f, v.member, given, v.directions, v.schema, check)
	stale, next, stopped := s.progress.staleAfter(d), graph.End, ""
	switch {
	case err != nil, d.Next == finish && len(s.Standing) > 0:
	case d.Next == finish, d.Next == writeAnswer:
		w, err = v.write(f, given, s.Brief.final, w)
	case stale >= maxStale:
		stopped = noticeStalled
	case s.Round >= cmp.Or(v.Rounds, defaultRounds):
		stopped = noticeRounds
	case d.Next == askUser:
		var got answer
		got, err = ask(f, cmp.Or(strings.TrimSpace(d.Message), "Could you say more about what you need?"))
		w.Answers, next = union(w.Answers, []answer{got}), v.name
	default:
		next = d.Next
	}
	if stopped != "" && len(s.Standing) > 0 {
		w.notice(stopped)
	} else if stopped != "" {
		err = protocol.Errorf(s.failureCode(), "%s stopped without a result after %d rounds", v.name, s.Round)
	}
	w.Name = v.name
	return command{Goto: []string{next}, Update: func(s *State) {
		s.Next, s.Round, s.progress.stale = d, s.Round+1, stale
		s.settle(w)
	}}, err
}

// write has the supervisor answer by itself, without tools, so that the answer can be streamed.
func (v supervisor) write(f *graph.Flow, given brief, final bool, checked work) (work, error) {
	writer := v.member
	writer.Steps, given.final = 1, final
	f.Progress("Writing the answer")
	w, _, err := writer.work(f, given, nil)
	w.absorb(checked)
	return w, err
}

// assigned is the node in which a member does what its supervisor asked.
func assigned(name string, perform performer) func(*graph.Flow, State) (command, error) {
	return func(f *graph.Flow, s State) (command, error) {
		f.Progress(title(name) + " is at work")
		w, err := perform(f, s.Brief.with(s.Next.Message, s.Rounds...))
		w.Name = name
		w, err = w.survive(err)
		round := w.input()
		round.Task = s.Next.Message
		return command{Update: func(s *State) {
			s.Rounds = slices.Concat(s.Rounds[max(0, len(s.Rounds)+1-roundsShown):], []input{round})
			s.progress.saw(w)
			s.settle(w)
		}}, err
	}
}
