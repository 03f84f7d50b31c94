package llm

import "net/http"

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
	reasons       // spends output tokens on reasoning
	ignoresSchema // takes a response format and does not keep to it
)

func (d dialect) has(trait dialect) bool { return d&trait != 0 }

func (m *Model) dialect() dialect { return dialect(m.learned.Load()) }

func (m *Model) learn(trait dialect) { m.learned.Or(uint32(trait)) }

// complaints map words in a refusal to the change that the server wants.
var complaints = []struct {
	words []string
	trait dialect
}{
	{[]string{"v1/responses", "responses api"}, useResponses},
	{[]string{"max_completion_tokens"}, useCompletionTokens},
	{[]string{"temperature"}, noTemperature},
	{[]string{"stream_options"}, noStreamOptions},
	{[]string{"encrypted content is not supported"}, noSealedReasoning},
	{[]string{"response_format", "json_schema", "text.format", "response_schema"}, noSchema},
}

// wanted returns the change that a refusal asks for, if any, leaving aside those already tried.
func (f *fault) wanted(tried dialect) dialect {
	if f.status != http.StatusBadRequest && f.status != http.StatusNotFound && f.status != http.StatusUnprocessableEntity {
		return 0
	}
	for _, complaint := range complaints {
		if !tried.has(complaint.trait) && f.mentions(complaint.words...) {
			return complaint.trait
		}
	}
	return 0
}
