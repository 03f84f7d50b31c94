package passages

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// settlingPoints are those that a shopper needs no person for, once told the rule.
const settlingPoints = selfContained&^repairs | lostParcel | lateRefund | wrongItem

var (
	ownStory     = NewPattern(`^\W*(?:i|my|we|our)\b`)
	asksForThing = NewPattern(`\?|\b(?:want|need|like|how|what|can i|please)\b`)
)

// Settles reports whether a passage plainly answers a message that would else be left to the shop's
// staff: the message repeats its heading, as "I typed the wrong address" does "Wrong address", or
// the passage tells the very point that is raised, or has most of a request in one sentence.
func Settles(message string, p shop.Passage) bool {
	said, heading := words.Terms(message), words.Terms(LastHeading(p.Section))
	if len(heading) > 0 && !slices.ContainsFunc(heading, func(term string) bool { return !slices.Contains(said, term) }) {
		return len(LeftOpen(message, []shop.Passage{p})) == 0
	}
	q, text := readQuestion(message, vocabulary{}, 0), p.Section+"\n"+p.Text
	whole := phraseOf(text, termsOf(text))
	if q.points&whole.points&settlingPoints != 0 {
		return len(LeftOpen(message, []shop.Passage{p})) == 0
	}
	// A report of trouble shares words with many a rule that does not meet it.
	lower := strings.ToLower(message)
	onlyReports := ownStory.MatchString(lower) && !asksForThing.MatchString(lower)
	return !onlyReports && closeness(q, p, func(string) float64 { return 1 }) >= closeEnough
}
