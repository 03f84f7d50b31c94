// Package pattern compiles regular expressions on first use. Every role and command shares one
// binary, so those compiled at start-up cost time and memory in processes that never use them.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that gives the compiled expression, and panics if it is not valid.
func Lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
