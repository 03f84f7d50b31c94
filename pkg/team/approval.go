package team

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	toolTime = 10 * time.Minute
	// shownBytes bounds the results that a task's approval quotes.
	shownBytes = 32 << 10
)

// use runs a tool, once whoever must has agreed. An edit that does not fit the tool's schema has no
// effect, and is put to its author again.
func (m member) use(f *graph.Flow, call teamtask.Call) (work, error) {
	proposed := json.RawMessage(call.Arguments)
	if call.Approver == "" {
		w, _, err := m.act(f, call, proposed)
		return w, err
	}
	asking := fmt.Sprintf("%s wants to use %s with %s. Go ahead?", title(m.name), call.Name, call.Arguments)
	for text := asking; ; {
		decision, err := f.Ask(protocol.Approval{To: call.Approver, Text: text, Action: call.Name, Arguments: proposed})
		if err != nil || !decision.Approved {
			return work{Refused: true, Text: strings.TrimSpace("Not run: the " + string(call.Approver) + " refused. " + decision.Text)}, err
		}
		if !edited(decision) {
			w, _, err := m.act(f, call, proposed)
			return w, err
		}
		w, mistake, err := m.act(f, call, decision.Arguments)
		if mistake == "" {
			w.Text = fmt.Sprintf("The operator changed the arguments to %s.\n%s", decision.Arguments, w.Text)
			return w, err
		}
		text = "The edit was not used: " + mistake + "\n" + asking
	}
}

func edited(d protocol.Decision) bool { return len(d.Arguments) > 0 && string(d.Arguments) != "null" }

// act makes one tool call. Only a limit is an error: any other failure is for the model to read.
func (m member) act(f *graph.Flow, call teamtask.Call, arguments json.RawMessage) (w work, mistake string, err error) {
	request := teamtask.Request{Version: m.version, Act: &teamtask.Act{Tool: call.Name, Arguments: arguments}}
	reply, err := graph.Invoke(f, m.service, request, graph.Options{Effect: call.Effect, Timeout: toolTime, Progress: title(m.name) + " is using " + call.Name})
	switch code := protocol.CodeOf(err); {
	case code == protocol.LimitReached:
		return work{}, "", err
	case code == protocol.Cancelled:
		w.Text = "Not run: it was cancelled."
	case err != nil && call.Effect:
		w.Text = "The tool did not answer, and it may have acted. Do not call it again; say that the outcome is unknown."
		w.notice("It is not known whether " + call.Name + " took effect.")
	case err != nil:
		w.Text = "The tool did not answer."
	case reply.Mistake != "":
		w.Text = "Not run: " + reply.Mistake
	default:
		w.Text, w.Found = reply.Text, reply.Found
	}
	w.note(reply)
	return w, reply.Mistake, nil
}

// instruction is what a task's approval shows, and what the operator may edit.
type instruction struct {
	Do string `json:"do"`
}

// permit waits for the person who must agree to a task, and returns what is then to be done.
// Only the operator is shown the results that the task would be given.
func permit(f *graph.Flow, task Task, inputs []input) (do string, approved bool, err error) {
	if task.Approve == "" || task.Approve == Nobody {
		return task.Do, true, nil
	}
	proposed, _ := json.Marshal(instruction{task.Do}) // a string always has a JSON form
	asking := strings.Join(strings.Fields(fmt.Sprintf("The next step is %s. %s Go ahead?", task.Name, task.Do)), " ")
	for _, in := range inputs {
		if task.Approve == protocol.Operator {
			asking += "\n\nFrom " + in.From + ":\n" + teamtask.Clip(in.Result, shownBytes/len(inputs))
		}
	}
	for text := asking; ; text = `The edit was not used: write it as {"do": "what to do"}.` + "\n" + asking {
		decision, err := f.Ask(protocol.Approval{To: task.Approve, Text: text, Action: task.Name, Arguments: proposed})
		if err != nil || !decision.Approved || !edited(decision) {
			return task.Do, decision.Approved, err
		}
		var edit map[string]string
		if json.Unmarshal(decision.Arguments, &edit) == nil && len(edit) == 1 && edit["do"] != "" {
			return edit["do"], true, nil
		}
	}
}
