package phrase

import (
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

const (
	// shortestMended is the shortest word of which one slip leaves no doubt.
	shortestMended = 5
	// twoSlips is the length from which a word may have two.
	twoSlips      = 8
	longestMended = 24
)

// Speller mends slips in the words of a vocabulary. It is safe for concurrent use.
type Speller struct {
	known map[string]bool
	// near has each word under itself, and under each way to leave out one of its letters.
	near map[string][]string
}

// NewSpeller returns a speller for a vocabulary. Of two words that are as near, it takes the
// earlier. Small words are never mended to, but are parted from a word that they were run into.
func NewSpeller(vocabulary, small []string) *Speller {
	s := &Speller{known: map[string]bool{}, near: map[string][]string{}}
	for _, word := range small {
		s.known[word] = true
	}
	for _, word := range vocabulary {
		if !s.known[word] && len(word) >= shortestMended {
			s.near[word] = append(s.near[word], word)
			for i := 1; i < len(word); i++ {
				s.near[word[:i]+word[i+1:]] = append(s.near[word[:i]+word[i+1:]], word)
			}
		}
		s.known[word] = true
	}
	return s
}

// Mend returns what a folded word was meant as: one of the vocabulary, or two that were run
// together, with a space. Any other word, and any real one, comes back as it is.
func (s *Speller) Mend(word string) string {
	if len(word) < shortestMended || len(word) > longestMended || s.known[word] || s.known[strings.TrimSuffix(word, "s")] {
		return word
	}
	mended := s.nearest(word)
	if mended == word {
		mended = s.separate(word)
	}
	if mended != word && (lexicon.IsEnglish(word) || words.Stem(mended) != words.Stem(word) && formOfRealWord(word)) {
		return word
	}
	return mended
}

// formOfRealWord finds what the dictionary lacks, as "hiking" and "hoody", by what it comes from.
func formOfRealWord(word string) bool {
	stem := words.Stem(word)
	inflected := strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed")
	return lexicon.Is(stem, lexicon.Kind) || inflected && lexicon.IsEnglish(stem)
}

func (s *Speller) nearest(word string) string {
	candidates := slices.Clip(s.near[word])
	var shorter [longestMended]byte
	for i := 1; i < len(word); i++ {
		candidates = append(candidates, s.near[string(append(append(shorter[:0], word[:i]...), word[i+1:]...))]...)
	}
	best, fewest := word, 2
	if len(word) >= twoSlips {
		fewest++
	}
	for _, known := range candidates {
		if slips := edlib.OSADamerauLevenshteinDistance(word, known); slips < fewest {
			best, fewest = known, slips
		}
	}
	return best
}

func (s *Speller) separate(word string) string {
	for i := 1; i < len(word); i++ {
		if head, tail := word[:i], word[i:]; max(len(head), len(tail)) >= shortestMended && s.known[head] && s.known[tail] {
			return head + " " + tail
		}
	}
	return word
}

// Rewrite passes each word of a text, in lower case, to mend, and keeps as it was typed whatever
// comes back the same.
func Rewrite(text string, mend func(word string) string) string {
	var out strings.Builder
	done := 0
	for start, end := Word(text, 0); start < end; start, end = Word(text, end) {
		word := strings.ToLower(text[start:end])
		if mended := mend(word); mended != word {
			out.WriteString(text[done:start])
			out.WriteString(mended)
			done = end
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
