package referee_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/grounding/referee/refereetest"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
)

var anyCase = referee.Case{Sentence: "We ship daily."}

func TestAModelThatFailsIsNeitherUsedNorExaminedAgain(t *testing.T) {
	judge, attend := referee.Unattended(llmtest.Start(t, llmtest.Sequence(refereetest.Ruling(true))).Model())
	judge.Summon()
	attend(t.Context())
	require.False(t, judge.Ready())
}

func TestAnExamThatWasBrokenOffIsHeldAgain(t *testing.T) {
	var refused atomic.Bool
	server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
		if !refused.Swap(true) {
			return llmtest.Fail(400)
		}
		return refereetest.Qualified(nil)(r)
	})
	refereetest.Await(t, referee.New(t.Context(), server.Model()))
	require.Len(t, server.Requests(), 1+len(referee.Questions()))
}

func TestThreeFailuresSetARefereeAsideButASpentOrCancelledTurnDoesNot(t *testing.T) {
	server := llmtest.Start(t, refereetest.Qualified(llmtest.Sequence(llmtest.Fail(400))))
	judge := referee.New(t.Context(), server.Model())
	refereetest.Await(t, judge)
	spent, _ := protocol.WithMeter(t.Context(), &protocol.Allowance{})
	cancelled, meter := protocol.WithMeter(t.Context(), nil)
	meter.Guard(func(context.Context) error { return context.Canceled })
	for range 3 {
		require.True(t, judge.Ready())
		_, err := judge.Supports(spent, anyCase)
		require.Equal(t, protocol.LimitReached, protocol.CodeOf(err))
		_, err = judge.Supports(cancelled, anyCase)
		require.Equal(t, protocol.Cancelled, protocol.CodeOf(err))
		_, err = judge.Supports(t.Context(), anyCase)
		require.Error(t, err)
	}
	require.False(t, judge.Ready())
}

func TestASilentModelIsLeftBeforeItsOwnTimeout(t *testing.T) {
	t.Parallel()
	_, err := referee.Ask(t.Context(), llmtest.Start(t, llmtest.Sequence(llmtest.Hang())).Model(), anyCase)
	require.ErrorContains(t, err, "gave no ruling within 5s")
}
