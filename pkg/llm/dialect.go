package llm

import (
	"net/http"
	"strings"
)

// dialect is the set of ways in which a server departs from the most widely understood request.
// It is learned from the server's answers, because model names say nothing lasting.
type dialect uint32

const (
	useResponses dialect = 1 << iota
	useCompletionTokens
	noTemperature
	noStreamOptions
	noSchema
	noSealedReasoning
	reasons // spends output tokens on reasoning
)

func (d dialect) has(trait dialect) bool { return d&trait != 0 }

func (m *Model) dialect() dialect { return dialect(m.learned.Load()) }

func (m *Model) learn(trait dialect) { m.learned.Or(uint32(trait)) }

// complaints map words in a refusal to the change that the server wants.
var complaints = []struct {
	words string
	trait dialect
}{
	{"v1/responses", useResponses},
	{"responses api", useResponses},
	{"max_completion_tokens", useCompletionTokens},
	{"temperature", noTemperature},
	{"stream_options", noStreamOptions},
	{"encrypted content is not supported", noSealedReasoning},
}

// adapt learns from a refused request, and reports whether the next one will differ.
func (m *Model) adapt(sent dialect, f *fault) bool {
	if f.status != http.StatusBadRequest && f.status != http.StatusNotFound && f.status != http.StatusUnprocessableEntity {
		return false
	}
	message := strings.ToLower(f.message)
	for _, complaint := range complaints {
		pinned := complaint.trait == useResponses && m.cfg.API == ChatCompletions
		if !pinned && !sent.has(complaint.trait) && strings.Contains(message, complaint.words) {
			m.learn(complaint.trait)
			return true
		}
	}
	return false
}

// refusesSchema reports whether the server objects to the schema. That is not learned, since it
// may take the next one.
func (f *fault) refusesSchema() bool {
	return f.status/100 == 4 && f.mentions("response_format", "json_schema", "text.format", "response_schema")
}
