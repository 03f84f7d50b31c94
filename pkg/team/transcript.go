package team

import (
	"slices"

	"github.com/troupe/troupe/pkg/llm"
)

// transcript is an agent's own context: its brief, and then each reply with the results of its calls.
type transcript struct {
	opening   llm.Message
	exchanges [][]llm.Message
	dropped   bool
}

func tokensOf(messages ...llm.Message) int { return llm.Request{Messages: messages}.EstimateTokens() }

// messages fits the transcript into so many tokens. Exchanges go whole, oldest first, so that a
// call and its result are never parted.
func (t *transcript) messages(tokens int) []llm.Message {
	forgotten := llm.User("Your earliest tool calls are no longer shown. They did take place: do not repeat their effects.")
	tokens -= tokensOf(t.opening, forgotten)
	for len(t.exchanges) > 1 && tokensOf(slices.Concat(t.exchanges...)...) > tokens {
		t.exchanges, t.dropped = t.exchanges[1:], true
	}
	if len(t.exchanges) == 1 && tokensOf(t.exchanges[0]...) > tokens {
		shorten(t.exchanges[0], tokens)
	}
	head := []llm.Message{t.opening}
	if t.dropped {
		head[0].Text += "\n\n" + forgotten.Text
	}
	return append(head, slices.Concat(t.exchanges...)...)
}

func shorten(exchange []llm.Message, tokens int) {
	texts, bare := make([]*string, len(exchange)), slices.Clone(exchange)
	for i := range exchange {
		texts[i], bare[i].Text = &exchange[i].Text, ""
	}
	if tokensOf(bare...) > tokens/2 { // the arguments would leave no room for the results
		for i := range exchange[0].ToolCalls {
			exchange[0].ToolCalls[i].Arguments = "{}"
		}
	}
	share(texts, (tokens-tokensOf(bare...)-1)*bytesPerToken)
}
