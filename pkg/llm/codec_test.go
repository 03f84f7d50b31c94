package llm

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/codec"
)

// A model's events come from outside, and reach the codec as the server wrote them.
func FuzzEventsAreReadAsTheStandardLibraryReadsThem(f *testing.F) {
	f.Add(`{"choices":[{"delta":{"content":"caf\u00e9 \ud83d\ude00 \ud83d","tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\""},"extra_content":{"a":1}}]},"finish_reason":null}],"usage":null}`)
	f.Add(`{"id":"\\","choices":[{"message":{"content":null,"tool_calls":null},"logprobs":{"a":[-1e-3]}}],"usage":{"prompt_tokens":1,"completion_tokens_details":{"reasoning_tokens":2}},"error":null}`)
	f.Add(`{"type":"response.output_text.delta","delta":"\/\n","response":{"status":"completed"}}`)
	f.Fuzz(func(t *testing.T, event string) {
		readsAlike[completionChunk](t, []byte(event))
		readsAlike[responseEvent](t, []byte(event))
	})
}

func readsAlike[T any](t *testing.T, event []byte) {
	var ours, theirs T
	err := codec.Unmarshal(event, &ours)
	if json.Unmarshal(event, &theirs) == nil && utf8.Valid(event) {
		require.NoError(t, err)
		require.Equal(t, theirs, ours)
	}
}

func TestMessagesAreWrittenAsTheStandardLibraryWritesThem(t *testing.T) {
	signed := ToolCall{ID: "a", Name: "f", Arguments: "{}", State: &CallState{Model: "m", Signature: []byte(`{"z": 1, "a": 2}`)}}
	fields := map[string]any{"temperature": 0.0, "messages": completionMessages([]Message{
		System(""), User("<\xff>", Image{MediaType: "image/png"}), {Role: RoleAssistant, ToolCalls: []ToolCall{signed, {ID: "b"}}}, ToolResult("a", ""),
	}, "m")}
	want, err := json.Marshal(fields)
	require.NoError(t, err)
	got, err := codec.Marshal(fields)
	require.NoError(t, err)
	require.JSONEq(t, string(want), string(got))
}
