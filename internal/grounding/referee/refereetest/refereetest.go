// Package refereetest scripts a model that passes the referee's exam.
package refereetest

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/pkg/llm/llmtest"
)

// Qualified answers the exam rightly, and leaves any other request to a script.
func Qualified(others llmtest.Script) llmtest.Script {
	return func(r llmtest.Request) llmtest.Reply {
		asked := CaseIn(r)
		for _, question := range referee.Questions() {
			if question.Sentence == asked.Sentence {
				return Ruling(question.Supported)
			}
		}
		return others(r)
	}
}

// Await summons a referee until it has passed.
func Await(t *testing.T, judge *referee.Referee) {
	require.Eventually(t, func() bool {
		judge.Summon()
		return judge.Ready()
	}, time.Minute, time.Millisecond)
}

// CaseIn returns the case that a request puts, which is empty if it is not for a referee.
func CaseIn(r llmtest.Request) (c referee.Case) {
	_ = json.Unmarshal([]byte(r.Last().Text), &c)
	return c
}

// Ruling is a referee's answer.
func Ruling(supported bool) llmtest.Reply {
	if supported {
		return llmtest.Text(`{"verdict": "supported"}`)
	}
	return llmtest.Text(`{"verdict": "contradicted"}`)
}
