package passages

import (
	"slices"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	// questionOpeners start a question of what can be done, and how.
	questionOpeners = stemSet("how can could may do is")
	// selfServicePoints are those that a shopper may see to alone, once told how.
	selfServicePoints = sharing | keeping | erasing | optingOut | security
)

// Settles reports whether a passage plainly answers a message that would else be left to the shop's
// staff: the message repeats its heading, as "I typed the wrong address" does "Wrong address", or
// the passage tells the very point that is raised, or has all that is asked.
func Settles(message string, p shop.Passage) bool {
	said, heading := words.Terms(message), words.Terms(LastHeading(p.Section))
	if len(heading) > 0 && !slices.ContainsFunc(heading, func(term string) bool { return !slices.Contains(said, term) }) {
		return len(LeftOpen(message, []shop.Passage{p})) == 0
	}
	q, text := readQuestion(message, vocabulary{}, 0), p.Section+"\n"+p.Text
	whole := phraseOf(text, termsOf(text))
	if q.points&whole.points&selfServicePoints != 0 {
		return true
	}
	const opening = 3
	if !slices.ContainsFunc(q.terms[:min(len(q.terms), opening)], func(term string) bool { return questionOpeners[term] }) {
		return false
	}
	lacks := func(c concept) bool { return !whole.has(c.stem) && !slices.ContainsFunc(c.related, whole.has) }
	return q.topics&whole.topics&Pickup != 0 || len(q.concepts) > 1 && !slices.ContainsFunc(q.concepts, lacks)
}
