package passages

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/troupe/troupe/internal/words"
)

// Remembered wraps a pure function, keeping its last result for each of so many hashes. Replies use
// the same words, passages and descriptions over and over. Callers share each result.
func Remembered[T any](size uint64, read func(string) T) func(string) T {
	type result struct {
		text  string
		value T
	}
	slots, seed := make([]atomic.Pointer[result], size), maphash.MakeSeed()
	return func(text string) T {
		if len(text) > maxSection {
			return read(text)
		}
		slot := &slots[maphash.String(seed, text)%size]
		last := slot.Load()
		if last == nil || last.text != text {
			text = strings.Clone(text) // or it would keep its whole message alive
			last = &result{text, read(text)}
			slot.Store(last)
		}
		return last.value
	}
}

var stemOf = Remembered(1<<13, words.Stem)

// Stem is words.Stem, remembered.
func Stem(word string) string { return stemOf(word) }
