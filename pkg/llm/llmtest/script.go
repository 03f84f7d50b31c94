// Package llmtest is a scripted model server that speaks the OpenAI HTTP protocol: chat completions
// and Responses, streamed or not, and embeddings. Like a real server, it refuses a tool call that
// has no result.
package llmtest

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/llm"
)

// Script decides the reply to each request, and may be called concurrently. It is an http.Handler
// that keeps no log, for benchmarks; tests use Start.
type Script func(Request) Reply

// Request is what a client sent, in the same form for each API.
type Request struct {
	// Path is the route, such as /v1/chat/completions.
	Path        string
	Model       string
	Messages    []llm.Message
	Tools       []llm.Tool
	Schema      json.RawMessage // empty unless JSON was asked for
	MaxTokens   int
	Temperature *float64
	// Inputs are the texts of an embeddings request.
	Inputs []string
	Header http.Header
	Body   []byte
	// Closed is closed if the client hangs up before the reply is complete.
	Closed <-chan struct{}

	stream, streamUsage bool
}

// System returns the text of the system messages.
func (r Request) System() string {
	var texts []string
	for _, message := range r.Messages {
		if message.Role == llm.RoleSystem {
			texts = append(texts, message.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Last returns the last message, or an empty one.
func (r Request) Last() llm.Message {
	if len(r.Messages) == 0 {
		return llm.Message{}
	}
	return r.Messages[len(r.Messages)-1]
}

// Text returns the text of all messages.
func (r Request) Text() string {
	texts := make([]string, len(r.Messages))
	for i, message := range r.Messages {
		texts[i] = message.Text
	}
	return strings.Join(texts, "\n")
}

// Images returns the pictures of all messages.
func (r Request) Images() []llm.Image {
	var images []llm.Image
	for _, message := range r.Messages {
		images = append(images, message.Images...)
	}
	return images
}

// Reply is what the server does. A token is a word with the space after it, and text past the
// request's cap is cut as a real server would cut it.
type Reply struct {
	Text string
	// ToolCalls without an ID are given one.
	ToolCalls []llm.ToolCall
	// Reasoning is sent before the text, in the field that the API has for it.
	Reasoning string
	// Vectors answer an embeddings request. Nil means Embedding of each input.
	Vectors [][]float32

	// InputTokens and OutputTokens replace the counted usage. NoUsage leaves it out.
	InputTokens, OutputTokens int
	NoUsage                   bool

	// Delay comes before the first token, and TokenDelay before each later one.
	Delay, TokenDelay time.Duration
	// Hold makes the server hang, after HoldAfter tokens, until it is closed or the client leaves.
	Hold      <-chan struct{}
	HoldAfter int
	// Cut ends the stream after the text, without finishing the answer.
	Cut bool

	// Status, if set, refuses the request with Text as the message and ErrorCode as the code.
	Status     int
	ErrorCode  string
	RetryAfter time.Duration
}

// Text replies with text.
func Text(text string) Reply { return Reply{Text: text} }

// JSON replies with a value as JSON. It panics if the value cannot be encoded.
func JSON(value any) Reply { return Reply{Text: string(encode(value))} }

// Call replies with a call of one tool.
func Call(tool string, arguments any) Reply {
	return Reply{ToolCalls: []llm.ToolCall{{Name: tool, Arguments: string(encode(arguments))}}}
}

// Fail refuses the request with an HTTP status.
func Fail(status int) Reply { return Reply{Status: status, Text: http.StatusText(status)} }

// Hang says nothing until the client leaves.
func Hang() Reply { return Reply{Hold: make(chan struct{})} }

// Sequence gives the replies in order, and then keeps giving the last.
func Sequence(replies ...Reply) Script {
	var served atomic.Int64
	return func(Request) Reply { return replies[min(int(served.Add(1)), len(replies))-1] }
}

// Embedding is a unit vector of a text's words, so that texts which share words lie close.
func Embedding(text string) []float32 {
	vector := make([]float32, 128)
	vector[0] = 0.01 // a text without words still has a direction
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		hash := fnv.New32a()
		hash.Write([]byte(word))
		vector[hash.Sum32()%uint32(len(vector))]++
	}
	var squares float64
	for _, x := range vector {
		squares += float64(x * x)
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(squares))
	}
	return vector
}

func encode(value any) []byte {
	data, err := codec.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("llmtest: %v", err))
	}
	return data
}
