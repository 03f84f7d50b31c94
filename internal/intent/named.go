package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// readNamed reads a message that names products, and reports whether it asks about them. With
// pronouns in their place, their titles' words pass neither for conditions nor for topics.
func readNamed(message shop.Message) (reading, bool) {
	named := message.Titled
	if len(named) == 0 || message.Photo || isForeign(plain(message.Text)) {
		return reading{}, false
	}
	spans := namings(message.Text, named)
	if len(spans) == 0 {
		return reading{}, false
	}
	all := namedClauses(message.Text, spans, message.Names)
	text := all.text()
	r := reading{sure: true, continued: true}
	beside := besideNamed(message, text)
	named = slices.Concat(beside, named)
	if r.Query = alikeTo(named, text); r.Query != nil && beside == nil {
		r.Want = shop.WantProducts
		return r, true
	}
	r.Query = nil
	if message.Memory.Question != "" && turnsToNamed.In(text) {
		all = all.after(askedOf(cmp.Or(SharedKind(named), "product"), message.Memory.Question))
		r.Want, r.Question = shop.WantPolicy, &shop.Question{Text: all.typed(), About: titles(named)}
		return r, true
	}
	scale, ranks := ranking.Asked(text)
	asking, policy := all.asking(), all.where(clause.asksTerms)
	several := len(spans)+len(beside) > 1
	if ranks && !several && !ofSize.In(text) || beside == nil && slices.ContainsFunc(all, clause.seeksOthers) || all.isOfOtherMatter() {
		return reading{}, false
	}
	switch {
	case len(policy) > 0:
		r.Question = &shop.Question{Text: all.where(clause.bearsOnTerms).typed() + inDocumentsWords(policy), Slips: slipsIn(policy.typed(), message.Names)}
	case ranks && several:
		r.Question, r.Tentative = &shop.Question{Text: scale.Question}, true
	case slices.ContainsFunc(asking, clause.asksFacts):
		r.Question, r.Tentative = &shop.Question{Text: asking.where(clause.asksFacts).typed()}, true
	}
	if r.Question != nil {
		r.Question.About = titles(named)
	}
	requested := spans[0].start == 0 || slices.ContainsFunc(all, func(c clause) bool { return opens(c.text, shopping) && !opens(c.text, question) })
	if requested || len(policy) < len(asking) || ofTheOffer.In(asking.text()) || policy.about(topic.Delivery) {
		r.Query, r.Named = searchFor(named, asking.text()), ids(named)
	}
	r.Want = r.want(all)
	return r, true
}

var (
	// turnsToNamed asks the last question of another product.
	turnsToNamed = phrase.New(`^and/ok? what/how about for/on? it/them $, ^and for/on? it/them $`)
	// weighedAgainst has a pronoun of the shopper's own beside one that stands for a name.
	weighedAgainst = phrase.New(`it/this/that/they one? compare/compares/differ/different/better/cheaper? to/with/from/than/against/vs/versus it/them
		it/this/that one? _ _? than it/them, compare/between it/this/that one? and it/them`)
)

// besideNamed returns the cards in view that a message puts beside the products that it names.
func besideNamed(message shop.Message, text string) []shop.Card {
	cards, _, _ := pointedAt(text, message.Memory)
	if view := inView(text, message.Memory); cards == nil && len(view) <= mostNamesakes && weighedAgainst.In(text) && len(message.Titled) == 1 {
		cards = slices.Clone(view)
	}
	cards = slices.DeleteFunc(cards, func(c shop.Card) bool { return slices.Contains(ids(message.Titled), c.ID) })
	if len(cards) == 0 {
		return nil
	}
	return cards
}

// searchFor returns the conditions that a text sets on the products named, with words for "cheaper?" to go on from.
func searchFor(named []shop.Card, text string) *shop.Query {
	asked := readQuery(text)
	q := &shop.Query{Words: cmp.Or(SharedKind(named), plain(strings.Join(titles(named), " and "))), MinPrice: asked.MinPrice, MaxPrice: asked.MaxPrice}
	if (len(named) == 1 || allIn.In(text)) && !askedRange.In(text) {
		q.Size, q.Color = asked.Size, asked.Color
	}
	if passages.TopicsIn(text) != 0 || !bounding.In(text) { // the sum is an order's total, or a guess at the price
		q.MinPrice, q.MaxPrice = nil, nil
	}
	return q
}

// alikeTo returns the search for "something like it" or "anything cheaper than it", or nil.
func alikeTo(named []shop.Card, text string) *shop.Query {
	kind := SharedKind(named)
	if kind == "" || !measuredBy.In(text) || namesGoods(text) || passages.TopicsIn(text) != 0 {
		return nil
	}
	lower, higher := cheaper.Cut(&text), dearer.Cut(&text)
	q := readQuery(without(text, measuredBy))
	if !namesNothing(q.Words) {
		return nil
	}
	if q.Words = kind; lower || higher {
		return byComparison(&q, named, lower)
	}
	return &q
}
