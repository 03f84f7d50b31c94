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
	named, spans := message.Titled, namings(message.Text, message.Titled)
	if len(spans) == 0 || message.Photo || isForeign(plain(message.Text)) {
		return reading{}, false
	}
	all := clauses(respell(withPronouns(message.Text, spans), message.Names), message.Names)
	r := reading{sure: true, continued: true}
	if r.Query = alikeTo(named, all.text()); r.Query != nil {
		r.Want = shop.WantProducts
		return r, true
	}
	scale, ranks := ranking.Asked(all.text())
	asking, policy := all.asking(), all.where(clause.asksTerms)
	if ranks && len(spans) == 1 && !ofSize.In(all.text()) || slices.ContainsFunc(all, clause.seeksOthers) || all.isOfOtherMatter() {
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
	if len(policy) < len(asking) || ofTheOffer.In(asking.text()) || policy.about(topic.Delivery) {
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
	if passages.TopicsIn(text) != 0 { // the sum is an order's total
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

var (
	// ofTheOffer is what the catalog says of every product: its price, its stock and its options.
	ofTheOffer = phrase.New(`price/prices/priced/cost/costs/costing/total/altogether/cheaper/dearer/pricier/expensive/afford/budget/quote, how much
		you charge, come/comes to, much/any more, more would/do/will, stock/available/availability/left/unavailable, sold out, you have/sell/carry/got
		sale/sales/discounted/reduced/clearance, before the discount, on offer, how many _? _? _? _? _? _? left, marked down, better deal, enough for, can/could i get/buy/have/order
		size/sizes/color/colors/colour/colours/shades, come/comes/sold/only in`)
	// asksOfOffer asks after the product in view, and not after a service.
	asksOfOffer = phrase.New(`how much is/are it/they $, what does/do it/they cost $, whats/what is? its/their price $`)
	ofSize      = phrase.New(`size/sizes`)
	asksAdvice  = phrase.New(`should/chart/guide/run/runs, true to size`)
	byCode      = phrase.New(`code/codes/coupon/coupons/voucher/promo/student/military/bulk/match/matching/member/members`)
	measuredBy  = phrase.New(`similar/alternative/alternatives/instead/besides/except, something/anything/other/others _? _? like/than/to, ^cheaper/pricier than, not/without it/them`)
	// goesWith ties other goods, which stand before or after it, to the product named.
	goesWith     = phrase.New(`for/fit/fits/match/matches/with/than/like/and/or it/them`, `it/them and/or, need/want/buy/get a/an/some`)
	forIt        = phrase.New(`have/sell/carry/need/want/buy/there a/an/any/some? _ _? _? for it/them, it/them and now? need/want a/an/some`)
	ofIt         = phrase.New(`is/are/does/do/has/have/can/will/would it/them`)
	orOther      = phrase.New(`it/them and/or the`)
	allIn        = phrase.New(`them both? available/come? in`)
	pointsAtCard = phrase.New(`the first/second/third/fourth/fifth/last one/two`)
	owning       = phrase.New(`i/we/ive/weve have/just/recently/already? bought/ordered/purchased/received/paid, my/our _? order/parcel/package/refund/account, my/our it/them, arrived`)
)

// asking returns the clauses that ask for something, or all if none seems to.
func (p parts) asking() parts {
	if asking := p.where(clause.asks); len(asking) > 0 {
		return asking
	}
	return p
}

func (c clause) asks() bool {
	return strings.Contains(c.typed, "?") || opens(c.text, question) && !opens(c.text, relative) || opens(c.text, shopping) || c.role == roleShopping
}

// isOfOtherMatter holds where a product is named only in passing: it is the shopper's own, or
// stands beside a card in view, or what is asked is not for the catalog or the documents.
func (p parts) isOfOtherMatter() bool {
	elsewhere := p.asking().where(func(c clause) bool {
		return c.topic == topic.Person || c.topic == topic.Change || (c.role == roleSupport || c.role == roleElsewhere) && !ofTheOffer.In(c.text) && !opens(c.text, ofIt)
	})
	return len(elsewhere) > 0 || owning.In(p.text()) || pointsAtCard.In(p.text())
}

// seeksOthers finds a request for products like the one named, in its stead, or to go with it.
func (c clause) seeksOthers() bool {
	const reach = 4
	if opens(c.text, ofIt) && !orOther.In(c.text) {
		return measuredBy.In(c.text)
	}
	for m := range goesWith.All(c.text) {
		before, after := tokens(c.text[:m.Start]), tokens(c.text[m.End:])
		if beside := [][]string{before[max(0, len(before)-reach):], after[:min(len(after), reach)]}[m.Group]; namesGoods(strings.Join(beside, " ")) {
			return true
		}
	}
	return measuredBy.In(c.text) || forIt.In(c.text) || opens(c.text, shopping) && !pronoun.In(c.text) && namesGoods(c.text)
}

// ofTerms are the topics that only the documents can answer.
const ofTerms = passages.Returns | passages.Refunds | passages.Exchanges | passages.Shipping | passages.Warranty | passages.Payment

// asksTerms reports whether a clause asks what the shop's policies are. The catalog knows of sales and sizes.
func (c clause) asksTerms() bool {
	worded := passages.TopicsIn(c.text)
	switch c.topic {
	case topic.Delivery, topic.Returns, topic.Payment, topic.Business:
		return worded != 0 || c.asks() && !ofTheOffer.In(c.text) && c.odds.Service() > plainlyService
	case topic.Sizing:
		return worded&ofTerms != 0 || worded&passages.Sizing != 0 && asksAdvice.In(c.text)
	case topic.Offers, topic.Haggling:
		return worded&ofTerms != 0 || byCode.In(c.text) || c.asks() && !ofTheOffer.In(c.text)
	}
	return (c.asks() || c.role == rolePhrase) && worded&ofTerms != 0
}

// bearsOnTerms keeps, beside the question, what the shopper tells of their case.
func (c clause) bearsOnTerms() bool {
	return c.asksTerms() || !c.asks() && (membership.In(c.text) || c.role.service())
}

// asksFacts reports whether a clause asks something that a description or a manual may answer.
func (c clause) asksFacts() bool {
	if ofTheOffer.In(c.text) {
		return asksWeight.In(c.text) || aboutFacts.In(without(c.text, ofTheOffer))
	}
	return !comparing.In(c.text) && (c.role != roleShopping && c.asks() || aboutFacts.In(c.text))
}
