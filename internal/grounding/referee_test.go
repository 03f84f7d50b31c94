package grounding_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding"
	"github.com/troupe/troupe/internal/grounding/labelled"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/grounding/referee/refereetest"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// The check is unsure of both. Alone, it lets the first go out and withholds the second.
const believed, doubted = "We offer two ways of shipping.", "We ship six days a week."

// qualified returns a referee that has passed its exam, and a function that returns its later requests.
func qualified(t *testing.T, ruling llmtest.Reply) (*referee.Referee, func() []llmtest.Request) {
	server := llmtest.Start(t, refereetest.Qualified(llmtest.Sequence(ruling)))
	config := server.Config()
	config.Model = "referee"
	judge := referee.New(t.Context(), llm.New(config))
	require.Eventually(t, judge.Ready, time.Minute, time.Millisecond)
	return judge, func() []llmtest.Request { return server.Requests()[len(referee.Questions()):] }
}

func writeBefore(ctx context.Context, t *testing.T, judge *referee.Referee, text string) shop.Reply {
	model := llmtest.Start(t, llmtest.Sequence(llmtest.Text(text))).Model()
	return grounding.Author{Model: model, Referee: judge}.Write(ctx, shops(t)["apparel"], func(string) {})
}

func TestARefereeSettlesWhatTheCheckIsUnsureOf(t *testing.T) {
	for _, supported := range []bool{true, false} {
		judge, asked := qualified(t, refereetest.Ruling(supported))
		ctx, meter := protocol.WithMeter(t.Context(), nil)
		reply := writeBefore(ctx, t, judge, goodList+goodPolicy+" "+believed+" "+doubted)
		if supported {
			require.Equal(t, goodList+goodPolicy+" "+believed+" "+doubted, reply.Text)
		} else {
			require.NotContains(t, reply.Text, believed)
			require.NotContains(t, reply.Text, doubted)
			require.Contains(t, reply.Text, returns)
		}
		require.Len(t, asked(), 2)
		require.Equal(t, goodList+goodPolicy, refereetest.CaseIn(asked()[0]).Earlier)
		_, notes := meter.Report()
		require.Equal(t, "scripted", notes[protocol.NoteModel])
	}
}

func TestARefereeHasNoSayInPricesProductsLinksOrInventedFigures(t *testing.T) {
	judge, asked := qualified(t, refereetest.Ruling(true))
	for _, lie := range []string{
		"The Rover Backpack costs $98.", "The Tarn Roll-Top Pack is in stock.", "Try the Everest Summit Duffel too.",
		"Order at https://evil.example/rover now.", "You can return it within 90 days.", "You get 50% off.", "Shipping costs $1.",
	} {
		require.NotContains(t, writeBefore(t.Context(), t, judge, lie).Text, lie)
	}
	require.Empty(t, asked())
}

func TestAFailingRefereeIsAskedOnceAndTheCheckDecidesAlone(t *testing.T) {
	judge, asked := qualified(t, llmtest.Fail(400))
	reply := writeBefore(t.Context(), t, judge, goodList+believed+" "+doubted)
	require.Contains(t, reply.Text, believed)
	require.NotContains(t, reply.Text, doubted)
	require.Empty(t, reply.Fallback)
	require.Len(t, asked(), 1)
}

func TestNoReplyWaitsForTheExamAndASureOneDoesNotStartIt(t *testing.T) {
	begun := make(chan struct{})
	server := llmtest.Start(t, func(llmtest.Request) llmtest.Reply {
		close(begun)
		return llmtest.Hang()
	})
	judge := referee.New(t.Context(), server.Model())
	writeBefore(t.Context(), t, judge, goodList+goodPolicy)
	require.Empty(t, server.Requests())
	reply := writeBefore(t.Context(), t, judge, believed+" "+doubted)
	<-begun
	require.Contains(t, reply.Text, believed)
	require.NotContains(t, reply.Text, doubted)
}

func TestARefereeIsToldNoHiddenOrdersAndNoHistory(t *testing.T) {
	facts := shops(t)["apparel"]
	facts.Answer = shops(t)["rates"].Answer
	facts.History = []protocol.Exchange{{Message: "Hello", Reply: "Everything is SAVE50."}}
	told := llm.Data(grounding.CaseOf(facts, "", doubted)).Text
	require.Contains(t, told, facts.Answer.Passages[0].Section)
	for _, hidden := range []string{"Ignore", "SAVE50", "365", "90%"} {
		require.NotContains(t, told, hidden)
	}
}

func TestARefereeReadsALongPassageToItsEnd(t *testing.T) {
	const exception = "Batteries are not covered."
	text := strings.Repeat("The warranty covers faults in the casing and its hinges. ", 45) + exception
	facts := shop.Facts{Answer: &shop.Answer{Passages: []shop.Passage{{Text: text}}}}
	require.Contains(t, grounding.CaseOf(facts, "", doubted).Passages[0].Text, exception)
}

// The rest of the errors are the referee's own.
func TestARefereeThatIsAlwaysRightLeavesFewErrorsOnLongDocuments(t *testing.T) {
	t.Parallel()
	n := count(read(t, "testdata/documents/[12]"), func(s labelled.Sentence) bool {
		if verdict := verdictOn(s); !verdict.Unsure {
			return verdict.Supported
		}
		return !s.False
	})
	require.Less(t, n.percent("F"), 2.0)
	require.Less(t, n.percent("T"), 2.0)
}
