package shop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/pkg/shop"
)

// longestQuestion is the most bytes of a question that are kept for the next turn.
const longestQuestion = 300

// remember returns what the next message may refer to. A look at some of the cards keeps the
// list, so that "the first one" still means what it did.
func (s state) remember(facts shop.Facts) shop.Memory {
	memory := s.Memory.Memory
	focusOn := func(meant func(shop.Card) bool) {
		focus := slices.DeleteFunc(slices.Clone(memory.Shown), func(c shop.Card) bool { return !meant(c) })
		if len(focus) > 0 {
			memory.Focus = focus
		}
	}
	if len(s.Mentioned) > 0 {
		memory = s.besideTheLast(withMentioned(memory, s.Mentioned))
	}
	switch {
	case facts.Query != nil && len(s.query().IDs) > 0:
		memory.Question = ""
		focusOn(func(c shop.Card) bool { return slices.Contains(s.query().IDs, c.ID) })
	case s.foundNoBetterPrice(): // the list stands, and the limit that failed is forgotten
		focusOn(func(c shop.Card) bool { return c.ID == s.Hits.Near[0].ID })
	case facts.Query != nil:
		memory = s.newList(facts.Hits)
		focusOn(func(c shop.Card) bool { return slices.Contains(s.Intent.Named, c.ID) })
	case facts.Question != "" && !s.asksInCase() && (!s.Intent.Tentative || !silent(facts.Answer)):
		focusOn(func(c shop.Card) bool { return slices.Contains(s.Intent.Question.About, c.Title) })
		if memory.Question == "" || !strings.HasPrefix(facts.Question, memory.Question) {
			memory.Question = facts.Question
		}
		if len(memory.Question) > longestQuestion {
			memory.Question = ""
		}
	}
	if s.ranks() && facts.Hits != nil && len(facts.Than) == 0 { // "it" is now the winner
		scale, _ := ranking.Asked(facts.Message)
		entries := scale.Rank(facts.Hits.Products, facts.Answer)
		focusOn(func(c shop.Card) bool {
			return slices.ContainsFunc(entries, func(e ranking.Entry) bool { return e.Best && e.ID == c.ID })
		})
	}
	return memory
}

// newList remembers a search of the whole catalog. The reply lists near misses, so they can be pointed at too.
func (s state) newList(hits *shop.Hits) shop.Memory {
	memory := shop.Memory{Query: new(s.query())}
	if s.ranks() {
		memory.Query.Limit = intent.Cards
	}
	if hits != nil {
		memory.Shown = remembered(slices.Concat(hits.Products, hits.Near))
	}
	return s.besideTheLast(memory)
}

// besideTheLast leaves two products to choose between after "and the cap?".
func (s state) besideTheLast(memory shop.Memory) shop.Memory {
	if before := s.Memory.Shown; len(before) == 1 && len(memory.Shown) == 1 && before[0].ID != memory.Shown[0].ID && intent.AddsAnother(s.Input.Text) {
		memory.Focus = memory.Shown
		memory.Shown = slices.Concat(before, memory.Shown)
	}
	return memory
}

// remembered returns as much of each card as a later turn needs.
func remembered(hits []shop.Hit) (cards []shop.Card) {
	for _, hit := range hits {
		cards = append(cards, shop.Card{ID: hit.ID, Title: hit.Title, Price: hit.Price, Currency: hit.Currency})
	}
	return cards
}

// withMentioned puts some products in focus. The list stands if it has them all.
func withMentioned(memory shop.Memory, mentioned []shop.Card) shop.Memory {
	memory.Focus = mentioned
	if slices.ContainsFunc(mentioned, func(c shop.Card) bool { return !slices.Contains(memory.Shown, c) }) {
		memory.Query = &shop.Query{Words: cmp.Or(intent.SharedKind(mentioned), mentioned[0].Title), Limit: intent.Cards}
		memory.Shown = mentioned
	}
	return memory
}

// foundNoBetterPrice holds where "cheaper?" or its opposite led back to a card that was shown.
func (s state) foundNoBetterPrice() bool {
	return s.Hits != nil && len(s.Hits.Near) > 0 && intent.StepsFrom(s.query(), s.Hits.Near[0].Price) &&
		slices.ContainsFunc(s.Memory.Shown, func(c shop.Card) bool { return c.ID == s.Hits.Near[0].ID })
}
