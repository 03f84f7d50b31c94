package intent

import (
	"cmp"
	"slices"
	"strings"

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
	all := clauses(respell(withPronouns(message.Text, spans), message.Names), message.Names)
	text := all.text()
	r := reading{sure: true, continued: true}
	if r.Query = alikeTo(named, text); r.Query != nil {
		r.Want = shop.WantProducts
		return r, true
	}
	scale, ranks := ranking.Asked(text)
	asking, policy := all.asking(), all.where(clause.asksTerms)
	if ranks && len(spans) == 1 && !ofSize.In(text) || slices.ContainsFunc(all, clause.seeksOthers) || all.isOfOtherMatter() {
		return reading{}, false
	}
	switch {
	case len(policy) > 0:
		r.Question = &shop.Question{Text: all.where(clause.bearsOnTerms).typed() + inDocumentsWords(policy), Slips: slipsIn(policy.typed(), message.Names)}
	case ranks && len(spans) > 1:
		r.Question, r.Tentative = &shop.Question{Text: scale.Question}, true
	case slices.ContainsFunc(asking, clause.asksFacts):
		r.Question, r.Tentative = &shop.Question{Text: asking.where(clause.asksFacts).typed()}, true
	}
	if r.Question != nil {
		r.Question.About = titles(named)
		if kind := SharedKind(named); kind != "" && passages.TopicsIn(r.Question.Text)&listedByKind != 0 {
			r.Question.Text += " (" + kind + ")"
		}
	}
	requested := spans[0].start == 0 || slices.ContainsFunc(all, func(c clause) bool { return opens(c.text, shopping) && !opens(c.text, question) })
	if requested || len(policy) < len(asking) || ofTheOffer.In(asking.text()) || policy.about(topic.Delivery) {
		r.Query = searchFor(named, asking.text())
		for _, card := range named {
			r.Named = append(r.Named, card.ID)
		}
	}
	r.Want = r.want(all)
	return r, true
}

// listedByKind are the topics on which documents have a row or a paragraph for each kind of goods.
const listedByKind = passages.Warranty | passages.Damage | passages.Care | passages.Sizing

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
