package team

import (
	"slices"

	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// bytesPerToken is the rate by which llm.Request.EstimateTokens counts.
const bytesPerToken = 3

// brief is all that an agent is told. It reaches the model as JSON, so the text in it stays data.
type brief struct {
	History []protocol.Exchange `json:"conversation_so_far,omitempty"`
	Request string              `json:"user_request"`
	Answers []answer            `json:"user_answers,omitempty"`
	Work    []input             `json:"work_so_far,omitempty"`
	Task    string              `json:"your_task,omitempty"`
	Item    string              `json:"your_item,omitempty"`
	// final marks work whose result is the reply, which may therefore be streamed.
	final bool
}

type answer struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// input is another's result as an agent sees it.
type input struct {
	From    string   `json:"from"`
	Task    string   `json:"task,omitempty"`
	Result  string   `json:"result"`
	Sources []string `json:"sources,omitempty"`
}

func (w work) input() input {
	in := input{From: w.Name, Result: w.Text}
	if w.Text == "" {
		in.Result = "(This could not be done. Do not make up what it would have found.)"
	}
	for _, citation := range w.Found.Citations {
		if len(in.Sources) < maxCitations {
			in.Sources = union(in.Sources, []string{citation.Source})
		}
	}
	return in
}

// with returns the brief for a part of the work.
func (b brief) with(task string, inputs ...input) brief {
	b.Work, b.final = slices.Concat(b.Work, inputs), false
	switch {
	case task == "":
	case b.Task == "":
		b.Task = task
	default:
		b.Task = task + "\nThis is part of: " + b.Task
	}
	return b
}

// message fits the brief into so many tokens. The oldest history goes first; then the longest
// texts are cut, which it reports.
func (b brief) message(tokens int) (message llm.Message, cut bool) {
	limit := tokens * bytesPerToken
	for message = llm.Data(b); len(message.Text) > limit && len(b.History) > 0; message = llm.Data(b) {
		b.History = b.History[1:]
	}
	if len(message.Text) <= limit {
		return message, false
	}
	b.Answers, b.Work = slices.Clone(b.Answers), slices.Clone(b.Work)
	texts := []*string{&b.Request, &b.Task, &b.Item}
	for i := range b.Answers {
		texts = append(texts, &b.Answers[i].Question, &b.Answers[i].Answer)
	}
	for i := range b.Work {
		texts = append(texts, &b.Work[i].Task, &b.Work[i].Result)
	}
	// Escapes make a text longer as JSON than as bytes, so the first cut may not be enough.
	for room := limit; len(message.Text) > limit && room > 0; room = room * 7 / 8 {
		share(texts, room)
		message = llm.Data(b)
	}
	message.Text = teamtask.Clip(message.Text, limit)
	return message, true
}

// share cuts the longest texts, all to one length, until together they fit in room bytes.
func share(texts []*string, room int) {
	slices.SortStableFunc(texts, func(a, b *string) int { return len(*a) - len(*b) })
	for i, text := range texts {
		*text = teamtask.Clip(*text, max(0, room)/(len(texts)-i))
		room -= len(*text)
	}
}
