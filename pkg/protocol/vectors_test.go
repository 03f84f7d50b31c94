package protocol_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

// vectors hold every implementation to one wire format. sdk/python's tests read them too.
type vectors struct {
	Retryable map[protocol.Code]bool
	// Messages are written back as they were read, unless Written says otherwise.
	Messages []struct {
		Name          string
		Read, Written json.RawMessage
	}
	// Echo is what an agent that returns its string answers: a response, less its id, or an error's code.
	Echo []struct {
		Name         string
		Send, Expect json.RawMessage
		Code         protocol.Code
	}
}

func readVectors(t *testing.T) (v vectors) {
	data, err := os.ReadFile("testdata/vectors.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &v))
	return v
}

// exactly decodes JSON without rounding its numbers.
func exactly(t *testing.T, data []byte) (value map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&value))
	return value
}

func TestCodesAreRetryableAsTheVectorsSay(t *testing.T) {
	for code, retryable := range readVectors(t).Retryable {
		require.Equal(t, retryable, protocol.Errorf(code, "").Retryable, code)
	}
}

func TestMessagesAreWrittenAsTheVectorsSay(t *testing.T) {
	for _, v := range readVectors(t).Messages {
		var m protocol.AgentMessage
		require.NoError(t, json.Unmarshal(v.Read, &m), v.Name)
		written, err := json.Marshal(m)
		require.NoError(t, err)
		if v.Written == nil {
			v.Written = v.Read
		}
		require.Equal(t, exactly(t, v.Written), exactly(t, written), v.Name)
	}
}

func TestAnAgentAnswersAsTheVectorsSay(t *testing.T) {
	bus := agenttest.Bus(t)
	agenttest.Serve(t, bus, agent.Define[string, string]("echo"), func(_ context.Context, text string) (string, error) { return text, nil })
	for _, v := range readVectors(t).Echo {
		replies, err := bus.Conn().SubscribeSync(bus.Conn().NewInbox())
		require.NoError(t, err)
		require.NoError(t, bus.Conn().PublishRequest("troupe.agent.echo", replies.Subject, v.Send))
		var response map[string]any
		for response["type"] != "response" {
			msg, err := replies.NextMsgWithContext(t.Context())
			require.NoError(t, err)
			response = exactly(t, msg.Data)
		}
		if delete(response, "id"); v.Code == "" {
			require.Equal(t, exactly(t, v.Expect), response, v.Name)
		} else {
			require.Contains(t, response, "error", v.Name)
			require.EqualValues(t, v.Code, response["error"].(map[string]any)["code"], v.Name)
		}
	}
}
