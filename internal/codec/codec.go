// Package codec is the one place that chooses how values become JSON on the bus and in the journal.
package codec

import "encoding/json"

// Marshal encodes as encoding/json does.
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal decodes as encoding/json does.
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }
