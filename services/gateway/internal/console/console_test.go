package console

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway/internal/console/digest"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

const token = "operator-token"

func open(t *testing.T) (*desk.Desk, func(path, token string) *httptest.ResponseRecorder) {
	d, err := desk.Open(t.Context(), agenttest.Bus(t), desk.Config{AdminToken: token, Teams: []protocol.TeamInfo{{Name: "shop"}}})
	require.NoError(t, err)
	t.Cleanup(d.Close)
	mux := http.NewServeMux()
	require.NoError(t, Mount(t.Context(), mux, d, ""))
	return d, func(path, token string) *httptest.ResponseRecorder {
		request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token)
		mux.ServeHTTP(answer, request)
		return answer
	}
}

func TestJournalIsNotReadUntilTheOperatorAsks(t *testing.T) {
	d, get := open(t)
	require.Equal(t, http.StatusOK, get("/console", "").Code)
	for _, name := range []string{"settings", "conversations", "approvals", "gaps", "activity"} {
		require.Equal(t, http.StatusUnauthorized, get("/console/api/"+name, "wrong").Code, name)
	}
	j, err := journal.Open(t.Context(), d.Bus)
	require.NoError(t, err)
	require.Zero(t, j.Stream().CachedInfo().State.Consumers)
}

func TestListFollowsTheJournal(t *testing.T) {
	d, get := open(t)
	start := func(text string) client.Conversation {
		feed, err := d.Client.Start(t.Context(), client.Request{Team: "shop", Text: text})
		require.NoError(t, err)
		defer feed.Close()
		return d.Client.Conversation(feed.ConversationID)
	}
	awaitOnly := func(title string) {
		require.Eventually(t, func() bool {
			var answer struct {
				Data    digest.Page
				Partial bool
			}
			err := json.Unmarshal(get("/console/api/conversations", token).Body.Bytes(), &answer)
			return err == nil && !answer.Partial && answer.Data.Total == 1 && answer.Data.Conversations[0].Title == title
		}, time.Minute, 5*time.Millisecond)
	}
	require.NoError(t, start("erased before").Erase(t.Context()))
	_, err := d.Bus.JetStream().Publish(t.Context(), d.Bus.Subjects().Log(protocol.Correlate("junk")), []byte("not a record"))
	require.NoError(t, err)
	past := start("past")
	awaitOnly("past")
	start("new")
	require.NoError(t, past.Erase(t.Context()))
	awaitOnly("new")
}

func TestBadQueriesAreRefused(t *testing.T) {
	_, get := open(t)
	const start = "start=2027-01-02T00:00:00Z"
	for _, query := range []string{"conversations?before=x", "gaps", "activity?" + start, "activity?length=-1h&count=2&" + start, "activity?length=1h&count=99999&" + start} {
		require.Equal(t, http.StatusBadRequest, get("/console/api/"+query, token).Code, query)
	}
}

func TestTraceURLNeedsAWebAddressAndThePlaceholder(t *testing.T) {
	for address, passes := range map[string]bool{"": true, "https://t.example/{trace_id}": true, "https://t.example/": false, "javascript:{trace_id}": false} {
		require.Equal(t, passes, CheckTraceURL(address) == nil, address)
	}
}
