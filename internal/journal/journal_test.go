package journal

import (
	"strconv"
	"sync"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/protocol"
)

func open(t *testing.T) *Journal {
	j, err := Open(t.Context(), agenttest.Bus(t))
	require.NoError(t, err)
	return j
}

func after(prev uint64) protocol.Record {
	return protocol.Record{Prev: prev, Turn: 1, Events: []protocol.Event{{Kind: protocol.TurnStarted}}}
}

func TestOfRivalWritersOneWinsAndTheirGroupIsUnharmed(t *testing.T) {
	j := open(t)
	const conversations, rivals = 50, 3
	entries, errs := make([]Entry, conversations*rivals), make([]error, conversations*rivals)
	var writers sync.WaitGroup
	for i := range entries {
		writers.Go(func() { entries[i], errs[i] = j.AppendLog(t.Context(), strconv.Itoa(i/rivals), i, after(0)) })
	}
	writers.Wait()
	winners := map[string]int{}
	for i, entry := range entries {
		if errs[i] != nil {
			require.ErrorIs(t, errs[i], ErrConflict)
			continue
		}
		winners[entry.Conversation]++
		stored, err := j.At(t.Context(), entry.Seq)
		require.NoError(t, err)
		require.Equal(t, entry, stored)
	}
	require.Len(t, winners, conversations)
	info, err := j.stream.Info(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, conversations, info.State.Msgs)
}

func TestAWriteWhoseAnswerWasLostIsRecognisedEvenBehindLaterOnes(t *testing.T) {
	j := open(t)
	mine, err := j.AppendLog(t.Context(), "c", 1, after(0))
	require.NoError(t, err)
	_, err = j.AppendLog(t.Context(), "c", 2, after(mine.Seq))
	require.NoError(t, err)

	again := nats.NewMsg(j.bus.Subjects().Log("c"))
	again.Header.Set(jetstream.ExpectedLastSubjSeqHeader, "0")
	seq, err := j.writeAlone(t.Context(), again, again.Subject, mine)
	require.NoError(t, err)
	require.Equal(t, mine.Seq, seq)
}

func TestARecordFromALaterFormatIsRefusedByName(t *testing.T) {
	_, err := open(t).Decode(t.Context(), 1, []byte(`{"v":2,"content":{}}`))
	require.ErrorContains(t, err, "format version")
}

func TestAFullJournalCanBeEmptied(t *testing.T) {
	j := open(t)
	_, err := j.AppendLog(t.Context(), "c", 1, after(0))
	require.NoError(t, err)
	config := j.stream.CachedInfo().Config
	config.MaxMsgs = 1
	_, err = j.bus.JetStream().UpdateStream(t.Context(), config)
	require.NoError(t, err)

	require.NoError(t, j.Erase(t.Context(), "c"))
	head, err := j.LastLog(t.Context(), "c")
	require.NoError(t, err)
	require.True(t, head.Erased())
}

func TestOfInputsSentAtOnceOnlyOneFollowsTheSameRecord(t *testing.T) {
	j := open(t)
	const conversations, rivals = 20, 10
	var writers sync.WaitGroup
	for i := range conversations * rivals {
		writers.Go(func() { _, _ = j.AppendInput(t.Context(), strconv.Itoa(i/rivals), "team", NoKey, after(0)) })
	}
	writers.Wait()
	info, err := j.stream.Info(t.Context())
	require.NoError(t, err)
	require.EqualValues(t, conversations, info.State.Msgs)
}
