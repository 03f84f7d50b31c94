package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/protocol"
)

// maxRepairs is how often a model is shown its mistake and asked again.
const maxRepairs = 1

// Extract asks for JSON that fits req.Schema, or Schema[T] if that is empty, and decodes it. The
// answer is checked here, by the schema and then by T's method `Validate() error` if it has one.
// A model that errs is told why and asked once more; after that the fallback model is asked.
// Tools and OnText are not used.
//
// The schema is also written into the instructions, unless they name each of its fields in quotes
// and the server has always kept to the response format.
func Extract[T any](ctx context.Context, m *Model, req Request) (T, error) {
	var none T
	if err := m.usable(); err != nil {
		return none, err
	}
	if err := req.check(); err != nil {
		return none, err
	}
	if len(req.Schema) == 0 {
		var err error
		if req.Schema, err = inferSchema[T](nil); err != nil {
			return none, err
		}
	}
	value, err := extractFrom[T](ctx, m, req)
	if !m.fallsBack(err) {
		return value, err
	}
	value, fallbackErr := Extract[T](ctx, m.cfg.Fallback, req)
	return value, afterFallback(err, fallbackErr)
}

func extractFrom[T any](ctx context.Context, m *Model, req Request) (T, error) {
	var none T
	schema, err := resolve(req.Schema)
	if err != nil {
		return none, protocol.Errorf(protocol.Invalid, "read the schema: %w", err)
	}
	req.Tools, req.OnText = nil, nil
	told := req.Messages[0].Role == RoleSystem && explains(req.Messages[0].Text, schema.Schema())
	conversation := slices.Clip(req.Messages)
	for repairs := range 1 + maxRepairs {
		req.Messages = conversation
		if !told || repairs > 0 || m.dialect().has(ignoresSchema) {
			req.Messages = withSchemaShown(conversation, req.Schema)
		}
		res, err := (&chatCall{model: m, req: req}).run(ctx)
		if err != nil {
			return none, err
		}
		value, mistake := decode[T](res, schema)
		if mistake == nil {
			return value, nil
		}
		if errors.As(mistake, new(misfit)) {
			m.learn(ignoresSchema)
		}
		conversation = append(conversation, Assistant(clip(res.Text, 2000)),
			User(fmt.Sprintf("That answer cannot be used: %s\nReply with the corrected JSON alone.", clip(mistake.Error(), 500))))
	}
	// The mistake stays out of the error: it quotes the answer, and errors are logged.
	return none, m.failed(fmt.Sprintf("its answer did not fit the schema in %d tries", 1+maxRepairs))
}

// explains reports whether instructions name every field of a schema that has nothing more to tell.
func explains(instructions string, schema *jsonschema.Schema) bool {
	all := len(schema.Properties) > 0
	walk(schema, func(s *jsonschema.Schema) {
		all = all && s.Description == ""
		for name := range s.Properties {
			all = all && strings.Contains(instructions, `"`+name+`"`)
		}
	})
	return all
}

// misfit is a mistake that a server which kept to the response format could not have made.
type misfit struct{ error }

// withSchemaShown adds the schema to the instructions. Some servers ignore the response format,
// and those that enforce it while decoding never show the model its descriptions.
func withSchemaShown(messages []Message, schema json.RawMessage) []Message {
	shown := "Reply with JSON alone, fitting this schema:\n" + string(schema)
	if messages[0].Role != RoleSystem {
		return slices.Concat([]Message{System(shown)}, messages)
	}
	return slices.Concat([]Message{System(strings.TrimSpace(messages[0].Text) + "\n\n" + shown)}, messages[1:])
}

func decode[T any](res Response, schema *jsonschema.Resolved) (T, error) {
	var value T
	raw, err := findJSON(res.Text)
	if err != nil && res.Truncated {
		return value, errors.New("it was too long and was cut off; be brief")
	}
	if err != nil {
		return value, misfit{fmt.Errorf("it is not JSON: %w", err)}
	}
	var instance any
	if err := json.Unmarshal(raw, &instance); err != nil {
		return value, err
	}
	if err := schema.Validate(instance); err != nil {
		return value, misfit{err}
	}
	if err := json.Unmarshal(raw, &value); err != nil {
		return value, err
	}
	if checked, ok := any(&value).(interface{ Validate() error }); ok {
		return value, checked.Validate()
	}
	return value, nil
}

// findJSON returns the text if it is JSON, or else the one object that a code fence or a sentence
// surrounds. Two objects are refused: either might be a quotation.
func findJSON(text string) (json.RawMessage, error) {
	start, end := strings.IndexByte(text, '{'), strings.LastIndexByte(text, '}')
	if !json.Valid([]byte(text)) && start >= 0 && end > start {
		text = text[start : end+1]
	}
	var raw json.RawMessage
	err := json.Unmarshal([]byte(text), &raw)
	return raw, err
}
