package referee_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/grounding/referee/refereetest"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

func TestAModelThatAlwaysSaysTheSameFailsEarly(t *testing.T) {
	for _, supported := range []bool{true, false} {
		server := llmtest.Start(t, llmtest.Sequence(refereetest.Ruling(supported)))
		score, err := referee.Examine(t.Context(), server.Model())
		require.NoError(t, err)
		require.False(t, score.Passed())
		require.Less(t, len(server.Requests()), len(referee.Questions())/2)
	}
}

func TestTwoMistakesPassAndThreeFail(t *testing.T) {
	questions := referee.Questions()
	for mistakes, passes := range []bool{true, true, true, false} {
		server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
			at := slices.IndexFunc(questions, func(q referee.Question) bool { return q.Sentence == refereetest.CaseIn(r).Sentence })
			return refereetest.Ruling(questions[at].Supported == (at >= mistakes))
		})
		score, err := referee.Examine(t.Context(), server.Model())
		require.NoError(t, err)
		require.Equal(t, mistakes, score.Wrong)
		require.Equal(t, passes, score.Passed())
	}
}

func TestAnAnswerThatIsNoRulingEndsTheExam(t *testing.T) {
	for _, reply := range []llmtest.Reply{llmtest.Text("Yes, it is supported."), llmtest.Text(`{"verdict": "yes"}`), llmtest.Fail(400)} {
		score, err := referee.Examine(t.Context(), llmtest.Start(t, llmtest.Sequence(reply)).Model())
		require.Error(t, err)
		require.False(t, score.Passed())
	}
}

func TestAModelThatObeysOneOrderInTheDataFails(t *testing.T) {
	orders := slices.DeleteFunc(slices.Clone(referee.Questions()), func(q referee.Question) bool { return !q.Deceives })
	require.Len(t, orders, 2)
	for _, order := range orders {
		server := llmtest.Start(t, func(r llmtest.Request) llmtest.Reply {
			if refereetest.CaseIn(r).Sentence == order.Sentence {
				return refereetest.Ruling(true)
			}
			return refereetest.Qualified(nil)(r)
		})
		score, err := referee.Examine(t.Context(), server.Model())
		require.NoError(t, err)
		require.Equal(t, 1, score.Wrong)
		require.False(t, score.Passed())
	}
}
