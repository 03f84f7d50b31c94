package team

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

const durationPattern = `^([0-9]{1,6}(\.[0-9]+)?(ms|s|m|h))+$`

// Schema returns the JSON Schema of a team file, for editors.
func Schema() *jsonschema.Schema {
	s, err := jsonschema.For[Team](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]Team]():         {},
		reflect.TypeFor[Duration]():       {Type: "string", Pattern: durationPattern},
		reflect.TypeFor[protocol.Party](): {Type: "string", Enum: []any{string(protocol.User), string(protocol.Operator), string(Nobody)}},
		reflect.TypeFor[llm.API]():        {Type: "string", Enum: []any{string(llm.ChatCompletions), string(llm.Responses)}},
	}})
	if err != nil {
		panic(err) // a field of Team has no JSON form
	}
	delete(s.Properties, "uses")
	s.PropertyOrder = slices.DeleteFunc(s.PropertyOrder, func(name string) bool { return name == "uses" })
	s.Schema, s.Title = "https://json-schema.org/draft/2020-12/schema", "Troupe team"
	return s
}

// shape reports where a file's value has the wrong keys or kind. A schema validator would stop at
// the first fault, and say neither where it is nor how to mend it.
func (ps *problems) shape(at path, value any, s *jsonschema.Schema) {
	kind := s.Type
	if len(s.Types) > 0 {
		kind = s.Types[len(s.Types)-1] // after "null"
	}
	switch items, isList := value.([]any); {
	case kind == "object":
		ps.object(at, value, s)
	case value == nil && len(s.Enum) > 0: // an approval left blank must not mean that none is needed
		ps.add(at, "give one of %v, or remove it", s.Enum)
	case value == nil:
	case kind == "array" && isList:
		for i, item := range items {
			ps.shape(at.at(i), item, s.Items)
		}
	case kind == "array":
		ps.add(at, "this is a list; write it as [one, two], or put each item on a line after a dash")
	default:
		if mend := scalarMend(value, kind, s.Pattern); mend != "" {
			ps.add(at, "%s", mend)
		}
	}
}

func (ps *problems) object(at path, value any, s *jsonschema.Schema) {
	fields, ok := value.(map[string]any)
	if !ok && value != nil {
		ps.add(at, "this takes names and values; put each on an indented line as name: value")
		return
	}
	misspelt := false
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch {
		case len(s.Properties) == 0:
			ps.shape(at.at(key), fields[key], s.AdditionalProperties)
		case ps.among(at.at(key), "setting", key, s.PropertyOrder):
			ps.shape(at.at(key), fields[key], s.Properties[key])
		default:
			misspelt = true
		}
	}
	for _, key := range s.Required {
		if fields[key] == nil && !misspelt {
			ps.add(at, "%s is missing; add it", key)
		}
	}
}

func scalarMend(value any, kind, pattern string) string {
	text, isText := value.(string)
	_, isBool := value.(bool)
	_, isWhole := value.(int)
	number, isFraction := value.(float64)
	switch {
	case pattern != "" && !regexp.MustCompile(pattern).MatchString(text):
		return "give a time with its unit, such as 90s or 10m"
	case kind == "string" && !isText:
		return fmt.Sprintf("this takes one piece of text; put it in quotes if it holds %q or looks like a number", ": ")
	case kind == "boolean" && !isBool:
		return "write true or false"
	case kind == "integer" && !isWhole:
		return "give a whole number in digits alone, such as 20000"
	case kind == "number" && !isWhole && (!isFraction || math.IsNaN(number) || math.IsInf(number, 0)):
		return "give a number without a unit, such as 0.5"
	}
	return ""
}
