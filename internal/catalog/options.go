package catalog

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// OptionSets keeps one map for each set of options. A shop has few, and a map for each variant
// takes some hundreds of bytes. The zero value is ready to use.
type OptionSets struct {
	known map[string]map[string]string
	key   []byte
}

// Shared returns a map that is equal to options, and must not be changed.
func (s *OptionSets) Shared(options map[string]string) map[string]string {
	if len(options) == 0 {
		return options
	}
	s.key = s.key[:0]
	for _, name := range slices.Sorted(maps.Keys(options)) {
		s.key = strconv.AppendQuote(strconv.AppendQuote(s.key, name), options[name])
	}
	shared := s.known[string(s.key)]
	if shared == nil {
		shared = make(map[string]string, len(options))
		for name, value := range options {
			shared[strings.Clone(name)] = strings.Clone(value)
		}
		if s.known == nil || len(s.known) == maxOptionSets {
			s.known = map[string]map[string]string{}
		}
		s.known[string(s.key)] = shared
	}
	return shared
}

// maxOptionSets bounds the cost where no two variants are alike.
const maxOptionSets = 1 << 14
