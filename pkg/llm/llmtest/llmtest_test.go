package llmtest_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	openai "github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func ExampleScript() {
	server := httptest.NewServer(llmtest.Script(func(req llmtest.Request) llmtest.Reply {
		return llmtest.Text(strings.ToUpper(req.Last().Text))
	}))
	defer server.Close()

	model := llm.New(llm.Config{BaseURL: server.URL, Model: "any"})
	res, err := model.Chat(context.Background(), llm.Request{Messages: []llm.Message{llm.User("hello")}})
	fmt.Println(res.Text, err)
	// Output: HELLO <nil>
}

func plainClient(server *llmtest.Server) *openai.Client {
	cfg := openai.DefaultConfig("")
	cfg.BaseURL = server.URL
	return openai.NewClientWithConfig(cfg)
}

func TestAnotherClientIsAnsweredWithoutAStream(t *testing.T) {
	client := plainClient(llmtest.Start(t, llmtest.Sequence(llmtest.Call("find", map[string]int{"n": 1}), llmtest.Text("two words"))))
	chat, err := client.CreateChatCompletion(t.Context(), openai.ChatCompletionRequest{Messages: []openai.ChatCompletionMessage{{Role: "user", Content: "hi"}}})
	require.NoError(t, err)
	require.Equal(t, openai.FunctionCall{Name: "find", Arguments: `{"n":1}`}, chat.Choices[0].Message.ToolCalls[0].Function)

	res, err := client.CreateResponse(t.Context(), openai.CreateResponseRequest{Input: []openai.ResponseInputMessage{{Role: "user", Content: "hi"}}})
	require.NoError(t, err)
	require.Equal(t, "two words", res.GetOutputText())
	require.Equal(t, 2, res.Usage.OutputTokens)
}

func TestUnpairedToolCallsAreRefused(t *testing.T) {
	client := plainClient(llmtest.Start(t, llmtest.Sequence(llmtest.Text("fine"))))
	call := openai.ChatCompletionMessage{Role: "assistant", ToolCalls: []openai.ToolCall{{ID: "a"}}}
	result := openai.ChatCompletionMessage{Role: "tool", ToolCallID: "a", Content: "1"}
	user := openai.ChatCompletionMessage{Role: "user", Content: "hi"}
	for _, messages := range [][]openai.ChatCompletionMessage{{call}, {result}, {call, user, result}, {call, result, result}} {
		_, err := client.CreateChatCompletion(t.Context(), openai.ChatCompletionRequest{Messages: messages})
		require.ErrorContains(t, err, "tool call")
	}
}

func TestHeldReplyGoesOnWhenReleased(t *testing.T) {
	release := make(chan struct{})
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Reply{Text: "one two", Hold: release, HoldAfter: 1}))
	res, err := server.Model().Chat(t.Context(), llm.Request{Messages: []llm.Message{llm.User("hi")}, OnText: func(piece string) {
		if piece == "one " {
			close(release)
		}
	}})
	require.NoError(t, err)
	require.Equal(t, "one two", res.Text)
	select {
	case <-server.Wait(nil).Closed:
		t.Fatal("a reply that was read to its end counts as hung up on")
	default:
	}
}
