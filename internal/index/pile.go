package index

import (
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// doubtPile looks for signs that a title is a pile of keywords, in which the kind at some place is
// only what the product goes with: a whole name, or the name of some parts, comes before it.
func (b *builder) doubtPile(number uint32, title []token, place int) {
	const wholeName = 6 // words and pauses; a brand and a model have fewer
	said := 0
	for _, p := range phrases(title[:place+1]) {
		if p.from > 0 && title[p.from].gap >= words.Pause {
			if said++; said >= wholeName {
				b.doubted.Add(number)
			}
		}
		for i := p.from; i < min(p.to, place); i++ {
			if isParts(title, i, title[place].term) {
				b.doubted.Add(number)
			}
			if !isMinor(title, i) && !words.IsNumber(title[i].word) && !isInCode(title, i) {
				said++
			}
		}
		if at := head(title, p, afterTitleKind); p.to <= place && title[p.to].gap >= words.Pause && at >= 0 {
			b.rivals[title[at].term] = append(b.rivals[title[at].term], number)
		}
	}
}

// isParts finds the plurals of "Tuning Pegs Electric Guitar" and "Guitar Picks Bass Guitar". A word
// that only describes the next is singular, unless it is counted: "2 Batteries Drill".
func isParts(title []token, i int, kind string) bool {
	if !isPlural(title[i]) || i > 0 && isCount(title[i-1]) {
		return false
	}
	return lexicon.Is(title[i].term, lexicon.Accessory) || i > 0 && title[i-1].term == kind && title[i].gap == words.Space && isName(title[i].word)
}

func isPlural(t token) bool {
	return strings.HasSuffix(t.word, "s") && !strings.HasSuffix(t.word, "ss")
}

// weighRivals doubts "Pickguard, Electric Guitar" in a shop where other products are pickguards.
func (b *builder) weighRivals() {
	const several = 2
	for rival, numbers := range b.rivals {
		// A brand may be all that some titles say, but it heads more that go on to a kind.
		if t := b.terms[sureKind+rival]; t != nil && int(t.products.GetCardinality()) >= max(several, len(numbers)) {
			b.doubted.AddMany(numbers)
		}
	}
}
