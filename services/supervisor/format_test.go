package supervisor_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
)

// formatTeam is the team that wrote the kept journal.
func formatTeam(f *graph.Flow, in protocol.Input) (string, error) {
	if in.Text == "ask" {
		return gated(protocol.User)(f, in)
	}
	return eachWord(f, in)
}

// The sample is a subject and a record a line, from sequence 1. It must never be written again.
func TestAJournalOfVersion1OpensWholeAndItsTurnsGoOn(t *testing.T) {
	const settled, interrupted = "XFPD7VOE6LBLG65FHGC3CLHVXS", "SGRYQTHUQJYRFD3LIKF5Y6PF3I"
	r := newRig(t)
	sample, err := os.ReadFile("testdata/journal-v1.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(sample)) {
		subject, record, _ := strings.Cut(line, " ")
		_, err := r.bus.JetStream().Publish(t.Context(), subject, []byte(record))
		require.NoError(t, err)
	}

	turns := r.turns(settled)
	require.Equal(t, []protocol.Status{protocol.StatusCompleted, protocol.StatusCancelled, protocol.StatusWaiting}, statuses(turns))
	require.Equal(t, []any{"a b", "<a><b>", 200}, []any{turns[0].Message, turns[0].Reply, turns[0].Usage.Tokens()})
	require.Equal(t, []any{"<hold", true}, []any{turns[1].Reply, turns[1].CutShort})

	close(r.release)
	r.supervise(newTeam(t, 1, formatTeam))
	require.Equal(t, "<ask>", r.say(settled, "yes").Reply)
	require.Equal(t, "<c><hold2><d>", r.settled(interrupted).Reply)
	require.Empty(t, append(r.callsOf("a"), r.callsOf("c")...), "no recorded task runs again")
}
