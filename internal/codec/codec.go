// Package codec is the one place that chooses how values become JSON on the bus and in the journal.
//
// That is a large part of a turn's CPU, and the library used here gives the same results as
// encoding/json in half the time. Strings that it decodes share one buffer, so clone any that will
// outlive the rest. Bodies from the public are decoded by encoding/json, not here.
package codec

import "github.com/goccy/go-json"

// Marshal encodes as encoding/json does.
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// Unmarshal decodes as encoding/json does.
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }
