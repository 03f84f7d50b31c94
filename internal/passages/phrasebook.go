package passages

import (
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// phrasebook maps a run of stems, joined by spaces, to a set of meanings. Its beginnings map to none.
type phrasebook[Set ~uint64] map[string]Set

// add takes phrases with commas between them.
func (book phrasebook[Set]) add(list string, meaning Set) {
	for phrase := range strings.SplitSeq(list, ", ") {
		stems := words.Terms(phrase)
		for n := 1; n < len(stems); n++ {
			book[strings.Join(stems[:n], " ")] |= 0
		}
		book[strings.Join(stems, " ")] |= meaning
	}
}

// at returns the meanings and the length of the longest phrase that stems begin with, or none and 1.
func (book phrasebook[Set]) at(stems []string) (found Set, length int) {
	run := make([]byte, 0, 64)
	for n, stem := range stems {
		run = append(run, stem...)
		meaning, begun := book[string(run)]
		if !begun {
			break
		}
		if meaning != 0 {
			found, length = meaning, n+1
		}
		run = append(run, ' ')
	}
	return found, max(length, 1)
}

// in returns the meanings of all the phrases in stems.
func (book phrasebook[Set]) in(stems []string) (all Set) {
	for len(stems) > 0 {
		found, length := book.at(stems)
		all, stems = all|found, stems[length:]
	}
	return all
}
