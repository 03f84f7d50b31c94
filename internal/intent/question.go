package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	aboutWarranty = phrase.New(`warranty/warranties/guarantee/guarantees/guaranteed/covered`)
	anyOffer      = phrase.New(`deal/deals/offers/specials/code/codes, any/an offer`)
	ofSizing      = phrase.New(`chart/guide/fit/fits/order`)
)

func (r *reading) readQuestion(asked parts, memory shop.Memory, photo bool) {
	text := asked.text()
	r.Question, r.sure = &shop.Question{Text: asked.typed() + inDocumentsWords(asked)}, true
	cards, _, _ := pointedAt(text, memory)
	ofWarranty := passages.TopicsIn(topic.Mend(r.Question.Text))&(passages.Warranty|passages.Damage) != 0
	if len(cards) == 0 && asked.areOfView(r.Question.Text, memory) {
		cards = inView(text, memory)
	}
	if len(cards) == 0 && r.Query == nil && asked.about(topic.Sizing) && namesNothing(readQuery(without(text, ofSizing)).Words) {
		cards = inView(text, memory)
	}
	switch {
	case r.Query == nil && len(cards) > 0 && memory.Query != nil && asked.about(topic.Sizing): // the catalog has their sizes
		r.Query, r.continued, r.Tentative = lookAt(cards, shop.Query{}, shop.Query{}), true, true
		r.Question.About = titles(cards)
	case r.Query != nil && len(r.Query.IDs) > 0:
		r.Question.About = titles(slices.DeleteFunc(slices.Clone(memory.Shown), func(c shop.Card) bool { return !slices.Contains(r.Query.IDs, c.ID) }))
	case r.Query != nil && r.Query.Words != "":
		r.Question.About = []string{r.Query.Words}
	case r.Query != nil:
	case len(cards) > 0:
		r.Question.About = titles(cards)
		if kind := SharedKind(cards); ofWarranty && kind != "" && !namesGoods(text) { // periods are listed by kind
			r.Question.Text += " (" + kind + ")"
		}
	case !photo && (aboutWarranty.In(text) || asked.about(topic.Care)):
		if name, named := subject(mendAsking(asked.of(rolePolicy).typed(), r.names)); named {
			r.Query, r.Tentative, r.Question.About = &shop.Query{Words: name}, true, []string{name}
		}
	}
}

// areOfView reports whether a question is about the products in view: it points at them, or asks
// for terms that may differ by product and names no other goods.
func (p parts) areOfView(question string, memory shop.Memory) bool {
	goesOn := memory.Question != "" && len(memory.Focus) > 0
	if goesOn && len(p) > 1 && strings.HasSuffix(memory.Question, p[0].typed) {
		p = p[1:] // the last question was about those in focus, whatever it called them
	}
	if goods := p[len(p)-1].turnsTo(); goods != "" {
		return len(memory.Focus) == 1 && within(goods, memory.Focus[0].Title)
	}
	text := p.text()
	if slices.ContainsFunc(p.of(roleStory, rolePurchase), func(c clause) bool { return !c.tellsCase() && !pronoun.In(c.text) || namesGoods(c.text) }) {
		return false
	}
	if pronoun.In(text) || andMore.In(text) {
		return true
	}
	ofGoods := passages.TopicsIn(topic.Mend(question))&afterSale != 0
	return (ofGoods || goesOn) && !namesGoods(text) && !outOfView.In(text) && !hasName(p[len(p)-1].typed)
}

var outOfView = phrase.New(`my/our/your other, on/about other/another, gift card/cards/voucher/vouchers`)

// hasName reports whether a text has a capital that may begin some product's name.
func hasName(typed string) bool {
	return slices.ContainsFunc(typedWords(typed), func(w typedWord) bool { return w.capital && w.isName() && !namesTier.In(w.plain) })
}

// inDocumentsWords asks again in the words that documents use, where the shopper used none of them.
func inDocumentsWords(asked parts) string {
	var again string
	for _, c := range asked {
		switch unnamed := passages.TopicsIn(c.text) == 0; {
		case c.topic == topic.Haggling:
			return " Is there a discount?"
		case !unnamed:
		case c.topic == topic.Delivery && aboutTiming.In(c.text):
			again = " How long does delivery take?"
		case c.topic == topic.Offers && anyOffer.In(c.text):
			again = " Is there a discount?"
		case c.topic == topic.Returns && topic.TellsOfFault(c.text), c.tellsFault():
			again = " It is faulty."
		}
	}
	return again
}

// SharedKind returns the sort of product that all the cards' titles name, or "".
func SharedKind(cards []shop.Card) string {
	for _, word := range slices.Backward(words.Split(cards[0].Title)) {
		if namesGoods(word) && !slices.ContainsFunc(cards, func(c shop.Card) bool { return !within(word, c.Title) }) {
			return word
		}
	}
	return ""
}

var (
	ownMeasure = phrase.New(`my _? size/weight/height/waist/chest/torso/measurement/measurements is/are/king/queen, my _? size/weight/height/waist/chest/torso #
		i/we have a/an _ _? size/sized, i/we have a/an _ of size, im/am # feet/foot/ft/cm/kg/lbs`)
	asksOfSizes  = phrase.New(`dimensions/measurements`)
	namesMeasure = phrase.New(`size/sizes/inch/inches/feet/ft/cm`)
	measureWord  = set(`x by inch inches feet foot ft cm mm size sizes king queen twin single double in for of and or`)
	crossed      = pattern.Lazy(`\d(?:"|'|in|ft|cm)? ?(?:[x*]|by) ?\d`)
)

// asksOfFit finds a search that a sizing guide may answer better than the catalog: one with the
// shopper's own measurements, with a size given by measurements, or with measurements and no product.
func asksOfFit(text, searchWords string) bool {
	alone := searchWords != "" && !slices.ContainsFunc(strings.Fields(searchWords), func(word string) bool { return !measureWord[word] && !hasDigit(word) })
	return ownMeasure.In(text) || alone && !allDigits(searchWords) && namesMeasure.In(text) ||
		(alone || strings.Contains(text, "size") || opens(text, shopping)) && hasDigit(text) && crossed().MatchString(text)
}
