// Package phrase finds set phrases in folded text, and mends slips in their words. A search costs
// one lookup for each word of the text, however many phrases there are.
package phrase

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Set is a list of phrases, parted by commas or line breaks. A phrase is a row of slots:
//
//	have/sell   one of these words
//	also/still? one of these, or nothing
//	_  #        any word; any number (neither may come first)
//	^  $        the start of the text; its end
//
// In the text, a space or a hyphen stands between the words of a phrase. A Set is read when first
// used, and is safe for concurrent use.
type Set struct {
	groups  []string
	once    sync.Once
	byFirst map[string][]entry
}

// entry is a phrase, less its first word.
type entry struct {
	group int
	opens bool
	rest  []slot
}

type slot struct {
	words    []string
	optional bool
}

// Match is the place of a phrase in a text.
type Match struct {
	Start, End int
	// Group counts from 0 the argument of New that the phrase is from.
	Group int
}

// New returns the set of the phrases in all the groups.
func New(groups ...string) *Set { return &Set{groups: groups} }

func (s *Set) compile() {
	s.byFirst = map[string][]entry{}
	for group, list := range s.groups {
		for written := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
			written, opens := strings.CutPrefix(strings.TrimSpace(written), "^")
			var slots []slot
			for field := range strings.FieldsSeq(written) {
				field, optional := strings.CutSuffix(field, "?")
				slots = append(slots, slot{strings.Split(field, "/"), optional})
			}
			for i, first := range slots {
				for _, word := range first.words {
					s.byFirst[word] = append(s.byFirst[word], entry{group, opens, slots[i+1:]})
				}
				if !first.optional {
					break
				}
			}
		}
	}
}

// Word returns the bounds of the first run of letters and digits at or after from. Both are the
// text's length if there is none.
func Word(text string, from int) (start, end int) {
	start = skip(text, from, false)
	return start, skip(text, start, true)
}

func skip(text string, at int, inWord bool) int {
	for at < len(text) {
		r, size := rune(text[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[at:])
		}
		if (unicode.IsLetter(r) || unicode.IsDigit(r)) != inWord {
			break
		}
		at += size
	}
	return at
}

// At returns the longest phrase that begins with the first word at or after from.
func (s *Set) At(text string, from int) (Match, bool) {
	start, end := Word(text, from)
	return s.longest(text, start, end)
}

func (s *Set) longest(text string, start, wordEnd int) (Match, bool) {
	s.once.Do(s.compile)
	best := Match{Start: start}
	for _, e := range s.byFirst[text[start:wordEnd]] {
		if e.opens && skip(text, 0, false) != start {
			continue
		}
		if end := fill(e.rest, text, wordEnd); end > best.End {
			best.End, best.Group = end, e.group
		}
	}
	return best, best.End > 0
}

// fill returns the furthest place in the text to which the slots reach from at, or 0.
func fill(slots []slot, text string, at int) (reach int) {
	if len(slots) == 0 {
		return at
	}
	if slots[0].optional {
		reach = fill(slots[1:], text, at)
	}
	start, end := Word(text, at)
	var fits bool
	switch word := text[start:end]; {
	case slots[0].words[0] == "$":
		fits, end = word == "", at
	case word == "" || start != at+1 || text[at] != ' ' && text[at] != '-':
	case slots[0].words[0] == "#":
		fits = word[0] <= '9'
	default:
		fits = slots[0].words[0] == "_" || slices.Contains(slots[0].words, word)
	}
	if fits {
		reach = max(reach, fill(slots[1:], text, end))
	}
	return reach
}

// All yields the phrases in a text from left to right, each the longest at its place.
func (s *Set) All(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for start, end := Word(text, 0); start < end; start, end = Word(text, end) {
			if m, ok := s.longest(text, start, end); ok {
				if !yield(m) {
					return
				}
				end = m.End
			}
		}
	}
}

// Find returns the first phrase in a text.
func (s *Set) Find(text string) (Match, bool) {
	for m := range s.All(text) {
		return m, true
	}
	return Match{}, false
}

// In reports whether a text has any of the phrases.
func (s *Set) In(text string) bool {
	_, found := s.Find(text)
	return found
}

// Cut puts a space in place of each phrase in a text, and reports whether there was one.
func (s *Set) Cut(text *string) bool {
	var kept strings.Builder
	done := 0
	for m := range s.All(*text) {
		kept.WriteString((*text)[done:m.Start])
		kept.WriteByte(' ')
		done = m.End
	}
	if done > 0 {
		*text = kept.String() + (*text)[done:]
	}
	return done > 0
}

// Skip returns a text without the phrases at its start.
func (s *Set) Skip(text string) string {
	for m, ok := s.At(text, 0); ok; m, ok = s.At(text, 0) {
		text = text[m.End:]
	}
	return text[skip(text, 0, false):]
}
