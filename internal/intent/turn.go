package intent

import (
	"slices"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
)

var (
	turning = phrase.New(`^and/ok? what/how about for/on?, ^and for/on?`)
	// varying sets a condition, as "what about without the box?" does, and names no other goods.
	varying = phrase.New(`if/when/with/without/in/to/even/after`)
)

// turnsTo returns the goods of which "what about the stove?" asks the last question, or "".
func (c clause) turnsTo() string {
	opening, found := turning.Find(c.text)
	if rest := c.text[opening.End:]; found && !varying.In(rest) && !opens(rest, question) {
		if goods := searchWords(rest); endsInGoods(goods) || passages.TopicsIn(goods) == passages.GiftCards {
			return goods
		}
	}
	return ""
}

// after puts the last question before the clauses that vary it, and asks it of the goods that they
// turn to. It leaves out a tier or a total, which recall puts back if it still holds.
func (p parts) after(question string) parts {
	last := clauses(question, nil).where(func(c clause) bool { return !(parts{c}).onlyTell() })
	typed := last.typed()
	if goods := p[0].turnsTo(); goods != "" && len(last) > 0 {
		typed = askedOf(goods, slices.Concat(last[:1], last[1:].where(func(c clause) bool { return c.turnsTo() == "" })).typed())
	}
	return append(parts{newClause(typed, nil)}, p...)
}

// askedOf returns a question with some goods in place of those that it was about, and of the words
// that described those.
func askedOf(goods, question string) string {
	said, turned := typedWords(question), question
	for last := len(said) - 1; last >= 0; last-- {
		if !namesGoods(said[last].plain) {
			continue
		}
		first := last
		for first > 0 && !onlyAsks(said[first-1].plain) && passages.TopicsIn(said[first-1].plain) == 0 && said[first].start == said[first-1].end+1 {
			first--
		}
		// The word may be a topic's, as in "PO box".
		if next := turned[:said[first].start] + goods + turned[said[last].end:]; passages.TopicsIn(turned)&^passages.TopicsIn(next) == 0 {
			turned = next
		}
		last = first
	}
	return turned
}
