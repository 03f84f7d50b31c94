package team

import (
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

type verdict struct {
	Reason   string `json:"reason" jsonschema:"What must change, point by point, or why nothing must."`
	Approved bool   `json:"approved"`
}

var verdictSchema = llm.Schema[verdict]()

const (
	reviewTask = "Review the draft. Do not rewrite it."
	reviseTask = "Revise your draft as the critic asks, and give the whole of it again."
)

// criticised has a critic send work back until it approves. Whatever else ends the loop, be it the
// last revision, an unreadable verdict or a limit, the result says that it was not approved.
func criticised(task Task, perform performer, critic member) performer {
	revisions := defaultRevisions
	if task.Revisions != nil {
		revisions = *task.Revisions
	}
	return func(f *graph.Flow, given brief) (work, error) {
		draft, err := perform(f, given.with(""))
		for revision := 0; err == nil; revision++ {
			given.Answers = union(given.Answers, draft.Answers)
			shown := input{From: "draft", Result: draft.Text}
			v, checked, verdictErr := review(f, critic, given.with(reviewTask, shown))
			draft.absorb(checked)
			if verdictErr == nil && v.Approved {
				return draft, nil
			}
			if err = verdictErr; err != nil || revision == revisions {
				break
			}
			f.Progress("Revising " + task.Name)
			var revised work
			if revised, err = perform(f, given.with(reviseTask, shown, input{From: "critic", Result: v.Reason})); err == nil {
				revised.gather(draft.Found)
				revised.Answers = union(draft.Answers, revised.Answers)
				draft = revised
			}
		}
		if draft.Text == "" {
			return draft, err
		}
		draft.notice(title(task.Name) + " was not approved by the critic.")
		if protocol.CodeOf(err) != protocol.LimitReached {
			err = nil
		}
		return draft, err
	}
}

func review(f *graph.Flow, critic member, given brief) (verdict, work, error) {
	f.Progress(title(critic.name) + " is reviewing")
	reviewing := graph.Go(f, critic.name, func(f *graph.Flow) (reviewed, error) {
		v, w, err := judge[verdict](f, critic, given, "Approve the draft only if it does what was asked and the work so far supports it.",
			verdictSchema, "Check the draft with your tools, and report what holds and what does not.")
		return reviewed{v, w}, err
	})
	r, err := reviewing.Wait(f)
	return r.verdict, r.work, err
}

type reviewed struct {
	verdict
	work
}
