package index

import (
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// opensWithQuantity tells how many are wanted, as in "250 nfc plates", from what each must be, as
// in "4 person tents". The word after a quantity is one that describes the kind with no number.
func (ix *Index) opensWithQuantity(r reading, k wanted) bool {
	const mostRead = 200
	next := k.from + 1
	if next >= k.kindFrom || !isPlural(r.tokens[k.kindTo-1]) || strings.Trim(r.tokens[k.from].word, digits) != "" {
		return false
	}
	t := r.tokens[next]
	if t.gap != words.Space || r.slots[next].minor || isCount(t) || isUnitAt(r.tokens, next) || lexicon.IsCounted(t.word) {
		return false
	}
	described := intersect(k.products, r.slots[next].having(false))
	for n, number := range members(described) {
		if n == mostRead {
			break
		}
		if p := ix.Product(number); followsNumber(ix.tokenize(p.Title+"\n"+p.Description), t.term) {
			return false
		}
	}
	return !described.IsEmpty() || lexicon.Is(t.term, lexicon.Color|lexicon.Feature|lexicon.Vague)
}

func followsNumber(tokens []token, term string) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].term == term && tokens[i].gap <= words.Space && isCount(tokens[i-1]) {
			return true
		}
	}
	return false
}
