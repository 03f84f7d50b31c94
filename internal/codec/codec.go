// Package codec is the one place that chooses how values become JSON on the bus and in the journal.
//
// With encoding/json, that was over a third of a turn's CPU. The library used here writes the same
// bytes in a quarter of the time. Strings that it decodes share one buffer, so clone any that will
// outlive the rest. Bodies from the public are decoded by encoding/json, not here.
package codec

import "github.com/goccy/go-json"

// Marshal encodes as encoding/json does.
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal decodes as encoding/json does.
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }
