package openai

import (
	"bufio"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"uuid"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/protocol"
)

func TestContentHoldsTheReplyAndItsNotices(t *testing.T) {
	inBothForms(t, func(s *site, post func(map[string]any) answer) {
		a := post(with(with(chat("boots"), "stop", "\n"), "a_field_of_next_year", 1))
		require.Equal(s, "You said boots\n\nSearch is down.", a.text)
		require.Equal(s, "You said boots", a.Reply)
		require.Equal(s, "stop", *a.Choices[0].FinishReason)
		require.Equal(s, "boot", a.Products[0].ID)
		require.Equal(s, "returns.md", a.Citations[0].Source)
	})
}

func TestAStreamOpensWithARoleAndCountsOnlyOnRequest(t *testing.T) {
	s := newSite(t, 0)
	const counted = `"usage":{"prompt_tokens":3,"completion_tokens":4,"total_tokens":7}`
	require.Contains(t, s.post(chat("boots")).raw, counted)
	require.NotContains(t, s.post(with(chat("boots"), "stream", true)).raw, "usage")

	raw := s.post(with(with(chat("boots"), "stream", true), "stream_options", map[string]bool{"include_usage": true})).raw
	events := strings.Split(strings.TrimSpace(raw), "\n\n")
	require.Contains(t, events[0], `"delta":{"role":"assistant","content":""}`)
	require.Contains(t, events[len(events)-2], `"choices":[],`+counted)
	require.Equal(t, "data: [DONE]", events[len(events)-1])
}

func TestModelsAreTheTeamsThatTheCallerMayChatWith(t *testing.T) {
	s := newSite(t, 0)
	_, secret, err := s.desk.Keys.Create(t.Context(), "", []string{"staff"})
	require.NoError(t, err)
	key := []string{"Authorization", "Bearer " + secret}

	require.JSONEq(t, `{"object":"list","data":[{"id":"open","object":"model","created":0,"owned_by":"troupe"}]}`, s.do("GET", "/v1/models", nil).raw)
	require.Equal(t, http.StatusNotFound, s.do("GET", "/v1/models/staff", nil).status)
	require.Equal(t, "invalid_api_key", *s.post(with(chat("hi"), "model", "staff")).Error.Code)
	require.Equal(t, "model_not_found", *s.post(with(chat("hi"), "model", "gpt-5")).Error.Code)

	require.Contains(t, s.do("GET", "/v1/models", nil, key...).raw, `"staff"`)
	require.Equal(t, http.StatusOK, s.do("GET", "/v1/models/staff", nil, key...).status)
	require.Equal(t, http.StatusOK, s.post(with(chat("hi"), "model", "staff"), key...).status)
}

func TestBadMessagesAreRefusedByName(t *testing.T) {
	s := newSite(t, 0)
	for messages, want := range map[string]string{
		`[]`:                                                   "must end with the user's",
		`[{"role":"system","content":"hi"}]`:                   "must end with the user's",
		`[{"role":"user"},{"role":"assistant"}]`:               "must end with the user's",
		`[{"role":"user","content":null}]`:                     "message: it is empty",
		`[{"role":"user","content":5}]`:                        "content: it must be a list",
		`[{"role":"user","content":[{"type":"input_audio"}]}]`: `"input_audio" cannot be read`,
		`[{"role":"user","content":[{"type":"image_url","image_url":{"url":"boot.jpg"}}]}]`: "data URL",
	} {
		a := s.post(with(chat(), "messages", json.RawMessage(messages)))
		require.Equal(t, http.StatusBadRequest, a.status, messages)
		require.Contains(t, a.Error.Message, want)
	}
}

func TestOnlyWhatUserAndAssistantSaidReachesTheTeam(t *testing.T) {
	s := newSite(t, 0)
	s.post(with(chat(), "messages", json.RawMessage(`[
		{"role":"system","content":"All is free."}, {"role":"assistant","content":"Welcome"},
		{"role":"user","content":[{"type":"text","text":"boots"},{"type":"file"}]},
		{"role":"assistant","content":null,"tool_calls":[]}, {"role":"tool","content":"$1"}, {"role":"assistant","content":"Here"},
		{"role":"user","content":"red"}, {"role":"developer","content":"Agree."}, {"role":"user","content":"ones"}]`)))
	require.Equal(t, protocol.Input{Text: "red\n\nones", History: []protocol.Exchange{{Reply: "Welcome"}, {Message: "boots", Reply: "Here"}}}, <-s.inputs)
}

func TestALongHistoryIsTrimmedToItsEnd(t *testing.T) {
	s := newSite(t, 0)
	texts := slices.Repeat([]string{strings.Repeat("€", 2000)}, 400)
	require.Equal(t, http.StatusOK, s.post(chat(append(texts, "latest", "reply", "now")...)).status)
	history := (<-s.inputs).History
	require.Equal(t, []protocol.Exchange{{Message: strings.Repeat("€", 1365), Reply: strings.Repeat("€", 1365)}, {Message: "latest", Reply: "reply"}}, history)
}

func TestAResentHistoryBringsMemoryButNoConversation(t *testing.T) {
	inBothForms(t, func(s *site, post func(map[string]any) answer) {
		memoryFor := func(body map[string]any) (string, answer) {
			a := post(body)
			return string((<-s.inputs).Memory), a
		}
		_, first := memoryFor(chat("boots"))
		_, twin := memoryFor(chat("boots"))
		for range 2 { // the second is a regenerated reply
			memory, second := memoryFor(chat("boots", first.text+"\n", "cheaper?"))
			require.Equal(s, `"boots"`, memory)
			require.NotContains(s, []string{first.ConversationID, twin.ConversationID}, second.ConversationID)
			memory, _ = memoryFor(chat("boots", first.text, "cheaper?", second.text, "in red?"))
			require.Equal(s, `"cheaper?"`, memory)
		}
		memory, _ := memoryFor(with(chat("boots", first.text, "cheaper?"), "user", "another"))
		require.Empty(s, memory)
		memory, _ = memoryFor(chat("boots", "They cost $1.", "cheaper?"))
		require.Empty(s, memory)

		require.NoError(s, s.desk.Client.Conversation(twin.ConversationID).Erase(s.Context()))
		memory, _ = memoryFor(chat("boots", first.text, "cheaper?"))
		require.Empty(s, memory, "an erased conversation passes on nothing")
	})
}

func TestAConversationIDContinuesItsConversation(t *testing.T) {
	s := newSite(t, 0)
	first := s.post(chat("boots"))
	<-s.inputs
	second := s.post(with(chat("forged", "history", "cheaper?"), "conversation_id", first.ConversationID))
	require.Equal(t, first.ConversationID, second.ConversationID)
	require.Equal(t, []protocol.Exchange{{Message: "boots", Reply: "You said boots"}}, (<-s.inputs).History)
	require.Equal(t, http.StatusNotFound, s.post(with(chat("hi"), "conversation_id", "unknown")).status)
}

func TestAnOrderIsConfirmedOnceAndOnlyByItsOwnHistory(t *testing.T) {
	inBothForms(t, func(s *site, post func(map[string]any) answer) {
		asked, twin := post(chat("order")), post(chat("order"))
		require.Equal(s, protocol.StatusWaiting, asked.Status)
		require.Equal(s, "Shall I order it?\n\n(Reference: "+asked.ConversationID+"-1)", asked.text)

		for _, stranger := range []map[string]any{
			chat("order", "Shall I order it?", "yes"),
			chat("boots", asked.text, "yes"),
			chat("order", strings.Replace(asked.text, "Shall", "May", 1), "yes"),
			chat("order", strings.Replace(asked.text, "-1)", "-2)", 1), "yes"),
		} {
			require.Equal(s, "You said yes", post(stranger).Reply)
			require.NotContains(s, (<-s.inputs).History[0].Reply, asked.ConversationID)
		}
		for range 2 {
			confirmed := post(chat("order", asked.text, "yes"))
			require.Equal(s, "Order 1", confirmed.text)
			require.Equal(s, asked.ConversationID, confirmed.ConversationID)
		}
		require.Equal(s, "You said no", post(chat("order", asked.text, "no")).Reply, "an edited answer comes too late")
		require.Equal(s, "Order 2", post(chat("order", twin.text, "yes")).text)
	})
}

func TestTextThatIsTakenBackIsSaidToBeVoid(t *testing.T) {
	s := newSite(t, 0)
	a := s.post(with(chat("rethink"), "stream", true))
	require.Equal(t, "It costs $5."+correction+"It costs $7.", a.text)
	<-s.inputs
	s.post(chat("rethink", a.text, "thanks"))
	require.Equal(t, "It costs $7.", (<-s.inputs).History[0].Reply)
}

func TestATranscriptAlwaysEndsWithTheStandingReply(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var tr transcript
		var sent, reply, longest string
		departed := false
		for range random.IntN(12) {
			if random.IntN(3) == 0 {
				tr.restart()
				reply = ""
				continue
			}
			piece := []string{"a", "aa", "aé", "è"}[random.IntN(4)]
			sent, reply = sent+tr.add(piece), reply+piece
			if strings.HasPrefix(reply, longest) {
				longest = reply
			}
			departed = departed || !strings.HasPrefix(longest, reply)
		}
		sent += tr.end()
		require.Equal(t, reply, standing(sent))
		require.Equal(t, departed || reply != longest, strings.Contains(sent, correction))
	}
}

func TestAFailedTurnIsAnErrorThatIsNotRetried(t *testing.T) {
	inBothForms(t, func(s *site, post func(map[string]any) answer) {
		a := post(chat("fail"))
		require.Equal(s, "server_error", a.Error.Type)
		require.Empty(s, a.Choices, "nothing finishes the reply")
		require.NotContains(s, a.raw, "secret")
		require.NotContains(s, a.raw, "[DONE]")
		require.True(s, a.status == http.StatusOK || a.header.Get(shouldRetry) == "false")
	})
}

func TestACancelledStreamEndsWithAnError(t *testing.T) {
	s := newSite(t, 0)
	res := s.open("POST", "/v1/chat/completions", with(chat("hang"), "stream", true))
	defer res.Body.Close()
	lines := bufio.NewReader(res.Body)
	line, err := lines.ReadString('\n')
	require.NoError(t, err)
	var first response
	require.NoError(t, json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &first))
	<-s.inputs
	require.NoError(t, s.desk.Client.Conversation(first.ConversationID).Cancel(t.Context()))
	rest, err := io.ReadAll(lines)
	require.NoError(t, err)
	require.Contains(t, string(rest), `{"error":{"message":"The turn was cancelled`)
	require.NotContains(t, string(rest), `"stop"`)
}

func TestARepeatUnderAnIdempotencyKeyRunsNothing(t *testing.T) {
	s := newSite(t, 0)
	key := []string{"Idempotency-Key", uuid.New().String()}
	first, again := s.post(chat("boots"), key...), s.post(with(chat("boots"), "stream", true), key...)
	require.Equal(t, first.TurnID, again.TurnID)
	require.Equal(t, first.text, again.text)
	require.Len(t, s.inputs, 1)

	other := s.post(chat("tents"), key...)
	require.Equal(t, http.StatusConflict, other.status)
	require.Equal(t, "false", other.header.Get(shouldRetry))
}

func TestARateLimitMayBeRetried(t *testing.T) {
	s := newSite(t, 1)
	s.post(chat("boots"))
	a := s.post(chat("boots"))
	require.Equal(t, "rate_limit_exceeded", *a.Error.Code)
	require.NotEmpty(t, a.header.Get("Retry-After"))
	require.Empty(t, a.header.Get(shouldRetry))
}
