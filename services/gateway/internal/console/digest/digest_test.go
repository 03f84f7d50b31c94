package digest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

var noon = time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)

// writer applies events as the journal would deliver them. Conversations go by their secret ids.
type writer struct {
	*Digest
	seq uint64
	now time.Time
}

func newWriter() *writer { return &writer{Digest: New(), now: noon} }

func (w *writer) write(conversation string, event protocol.Event) {
	w.seq++
	event.At = w.now
	w.Apply(journal.Entry{Seq: w.seq, Conversation: protocol.Correlate(conversation), Events: []protocol.Event{event}})
}

func accepted(turn int, text string) protocol.Event {
	return protocol.Event{Kind: protocol.TurnAccepted, Turn: turn, Message: &protocol.Message{Team: "shop", Text: text}}
}

func settled(turn int, result protocol.Result) protocol.Event {
	return protocol.Event{Kind: protocol.TurnEnded, Turn: turn, Result: &result}
}

func finding(found shop.Findings) protocol.Result {
	data, _ := json.Marshal(found)
	return protocol.Result{Status: protocol.StatusCompleted, Data: data}
}

func titles(page Page) (all []string) {
	for _, c := range page.Conversations {
		all = append(all, c.Title)
	}
	return all
}

func TestSearchFindsWordsOfAnyMessageAndIDs(t *testing.T) {
	w := newWriter()
	w.write("a", accepted(1, "Red Boots"))
	w.write("b", accepted(1, "boots for Élodie"))
	w.write("a", accepted(2, "in size 9"))
	w.write("a", settled(1, protocol.Result{Status: protocol.StatusFailed}))
	a := []string{"Red Boots"}
	for filter, want := range map[Filter][]string{
		{Text: "BOOTS"}: {"Red Boots", "boots for Élodie"}, {Text: "élodie"}: {"boots for Élodie"}, {Text: "size red"}: a, {Text: "size tent"}: nil,
		{Text: " a "}: a, {Text: protocol.Correlate("a")}: a, {Text: protocol.TurnID(protocol.Correlate("a"), 2)}: a,
		{Status: protocol.StatusFailed}: a, {Team: "other"}: nil,
	} {
		require.Equal(t, want, titles(w.Conversations(filter)), "%+v", filter)
	}
}

func TestPagesHoldWhileConversationsArrive(t *testing.T) {
	w := newWriter()
	for i := range 2 * pageSize {
		w.write(fmt.Sprint(i), accepted(1, fmt.Sprint(i)))
	}
	first := w.Conversations(Filter{})
	w.write("late", accepted(1, "late"))
	second := w.Conversations(Filter{Before: first.Next})
	require.Equal(t, []string{"99", "50", "49", "0"}, []string{titles(first)[0], titles(first)[pageSize-1], titles(second)[0], titles(second)[pageSize-1]})
	require.Zero(t, second.Next)
	require.Equal(t, 2*pageSize+1, second.Total)
}

func TestLongMessageIsClippedAtALetter(t *testing.T) {
	w := newWriter()
	w.write("a", accepted(1, "a"+strings.Repeat("é", 100_000)))
	require.Equal(t, []string{"a" + strings.Repeat("é", shownBytes/2-1) + "…"}, titles(w.Conversations(Filter{})))
}

func TestApprovalsWaitUntilDecidedCancelledOrWithdrawn(t *testing.T) {
	for name, test := range map[string]struct {
		event protocol.Event
		left  int
	}{
		"decided":            {protocol.Event{Kind: protocol.ApprovalDecided, Turn: 1, Decision: &protocol.Decision{Approval: "x"}}, 1},
		"cancelled":          {protocol.Event{Kind: protocol.CancelRequested, Turn: 1}, 0},
		"next one cancelled": {protocol.Event{Kind: protocol.CancelRequested, Turn: 2}, 2},
		"withdrawn":          {settled(1, protocol.Result{Status: protocol.StatusCancelled}), 0},
	} {
		w := newWriter()
		w.write("a", accepted(1, "refund"))
		w.write("a", settled(1, protocol.Result{Status: protocol.StatusWaiting, Approvals: []protocol.Approval{
			{ID: "x", To: protocol.Operator}, {ID: "y", To: protocol.Operator}, {ID: "z", To: protocol.User},
		}}))
		w.write("a", accepted(2, "hello?"))
		require.Equal(t, 2, w.Approvals(protocol.Operator).Total)
		w.write("a", test.event)
		require.Len(t, w.Approvals(protocol.Operator).Approvals, test.left, name)
	}
}

func TestGapsAreCountedTogetherWithoutForks(t *testing.T) {
	w := newWriter()
	for i, found := range []shop.Findings{{Missed: "old"}, {Missed: "Kayak"}, {Missed: "kayak?"}, {Missed: "sled", Unanswered: "Gift wrap?"}, {}} {
		w.now = w.now.Add(time.Minute)
		w.write(fmt.Sprint(i), accepted(1, ""))
		w.write(fmt.Sprint(i), settled(1, finding(found)))
	}
	fork := accepted(1, "")
	fork.Message.Fork = &protocol.Fork{}
	w.write("fork", fork)
	w.write("fork", settled(1, finding(shop.Findings{Missed: "sled"})))

	gaps := w.Gaps(noon.Add(2 * time.Minute))
	require.Len(t, gaps.Missed, 2)
	require.Equal(t, Gap{Text: "kayak?", Count: 2, TurnID: protocol.Correlate("2") + "-1", At: noon.Add(3 * time.Minute).Local()}, gaps.Missed[0])
	require.Equal(t, 1, gaps.Missed[1].Count)
	require.Equal(t, "Gift wrap?", gaps.Unanswered[0].Text)
}

func TestActivityLeavesOutTheWaitForAPerson(t *testing.T) {
	w := newWriter()
	for i := 1; i <= 20; i++ {
		id := fmt.Sprint(i)
		w.now = noon.Add(time.Hour)
		w.write(id, accepted(1, ""))
		w.now = w.now.Add(time.Duration(i) * time.Second)
		w.write(id, settled(1, protocol.Result{Status: protocol.StatusWaiting, Usage: protocol.Usage{InputTokens: 1}}))
		w.now = w.now.Add(time.Hour)
		w.write(id, settled(1, protocol.Result{Status: protocol.StatusFailed, Usage: protocol.Usage{InputTokens: 2, OutputTokens: 1, CostMicros: 5}}))
	}
	busy := Period{Start: noon.Add(time.Hour), Turns: 20, Failed: 20, Tokens: 60, CostMicros: 100, P50: 10 * time.Second, P95: 19 * time.Second}
	require.Equal(t, []Period{{Start: noon}, busy}, w.Activity(noon, time.Hour, 2).Periods)
	require.Zero(t, w.Activity(noon, time.Hour, 1).Total.Turns)
}

func TestErasedConversationLeavesNothing(t *testing.T) {
	w := newWriter()
	result := finding(shop.Findings{Missed: "secret"})
	result.Approvals = []protocol.Approval{{ID: "x", To: protocol.Operator}}
	w.write("a", accepted(1, "secret"))
	w.write("a", settled(1, result))
	w.write("a", protocol.Event{Kind: protocol.Erased})
	w.write("a", accepted(2, "sent while it was being erased"))
	require.Zero(t, w.Conversations(Filter{}).Total)
	require.Zero(t, w.Approvals(protocol.Operator).Total)
	require.Empty(t, w.Gaps(noon).Missed)
	require.Zero(t, w.Activity(noon, time.Hour, 1).Total.Turns)
}
