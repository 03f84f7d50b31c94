package llm

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/troupe/troupe/pkg/protocol"
)

const schemaName = "answer"

// Schema infers a strict JSON Schema from the struct T: every field is required, in the order
// declared; a pointer may be null; a `jsonschema:"..."` tag describes its field. Each edit may then
// add what a Go type cannot say, such as an enum or a length. It panics if T has no JSON form.
func Schema[T any](edits ...func(*jsonschema.Schema)) json.RawMessage {
	raw, err := inferSchema[T](edits)
	if err != nil {
		panic(err)
	}
	return raw
}

func inferSchema[T any](edits []func(*jsonschema.Schema)) (json.RawMessage, error) {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		return nil, protocol.Errorf(protocol.Invalid, "infer a schema: %w", err)
	}
	walk(schema, func(s *jsonschema.Schema) {
		s.Required = s.PropertyOrder
		if slices.Contains(s.Types, "array") { // "none" is the empty list: offered null, small models take it
			s.Type, s.Types = "array", nil
		}
	})
	for _, edit := range edits {
		edit(schema)
	}
	return json.Marshal(schema)
}

func walk(s *jsonschema.Schema, visit func(*jsonschema.Schema)) {
	if s == nil {
		return
	}
	visit(s)
	for _, child := range slices.Concat(slices.Collect(maps.Values(s.Properties)), slices.Collect(maps.Values(s.Defs)), s.AnyOf) {
		walk(child, visit)
	}
	walk(s.Items, visit)
}

// resolved remembers schemas that have been read, since that costs more than the rest of a request.
var resolved, _ = lru.New[string, *jsonschema.Resolved](256) // it fails only for a size below 1

func resolve(raw json.RawMessage) (*jsonschema.Resolved, error) {
	if known, ok := resolved.Get(string(raw)); ok {
		return known, nil
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(raw, &schema); err != nil {
		return nil, err
	}
	read, err := schema.Resolve(nil)
	if err == nil {
		resolved.Add(string(raw), read)
	}
	return read, err
}

// isStrict reports whether OpenAI's strict mode can take the schema. Others are sent as guidance.
func isStrict(raw json.RawMessage) bool {
	root, err := resolve(raw)
	if err != nil {
		return false
	}
	strict := root.Schema().Type == "object"
	walk(root.Schema(), func(s *jsonschema.Schema) {
		typed := s.Type != "" || len(s.Types) > 0 || s.Ref != "" || len(s.AnyOf) > 0
		object := s.Type == "object" || slices.Contains(s.Types, "object")
		closed := s.AdditionalProperties != nil && s.AdditionalProperties.Not != nil && len(s.Required) == len(s.Properties)
		strict = strict && typed && (!object || closed)
	})
	return strict
}
