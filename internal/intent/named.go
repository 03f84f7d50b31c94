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
	if len(named) == 0 || message.Photo {
		return reading{}, false
	}
	all := clauses(respell(withPronouns(message.Text, named), message.Names), message.Names)
	if q := alikeTo(named, all.text()); q != nil {
		return reading{Want: shop.WantProducts, Query: q, sure: true, continued: true}, true
	}
	scale, ranks := ranking.Asked(all.text())
	alone := len(namings(message.Text, named)) == 1
	if ranks && alone && !ofSize.In(all.text()) || slices.ContainsFunc(all, clause.seeksOthers) || all.needStaff() {
		return reading{}, false
	}
	r := reading{sure: true, continued: true}
	asking, policy := all.asking(), all.where(clause.asksTerms)
	switch {
	case len(policy) > 0:
		r.Question = &shop.Question{Text: all.where(clause.bearsOnTerms).typed() + inDocumentsWords(policy)}
		r.Question.Slips = slipsIn(policy.typed(), message.Names)
	case ranks && !alone:
		r.Question, r.Tentative = &shop.Question{Text: scale.Question}, true
	case slices.ContainsFunc(asking, clause.asksFacts):
		r.Question, r.Tentative = &shop.Question{Text: asking.where(clause.asksFacts).typed()}, true
	}
	if r.Question != nil {
		r.Question.About = titles(named)
	}
	if len(policy) == 0 || !owning.In(all.text()) && (len(policy) < len(asking) || ofTheOffer.In(asking.text()) || policy.about(topic.Delivery)) {
		r.Query = &shop.Query{Words: cmp.Or(SharedKind(named), plain(strings.Join(titles(named), " and ")))} // for "cheaper?" to go on from
		if variant := readQuery(asking.text()); len(named) == 1 && !askedRange.In(asking.text()) {
			r.Query.Size, r.Query.Color = variant.Size, variant.Color
		}
		for _, card := range named {
			r.Named = append(r.Named, card.ID)
		}
	}
	r.Want = r.want(all)
	return r, true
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
	byCode      = phrase.New(`code/codes/coupon/coupons/voucher/promo/student/military/bulk/match/matching/member/members`)
	measuredBy  = phrase.New(`similar/alternative/alternatives/instead/besides/except, something/anything/other/others _? _? like/than/to, ^cheaper/pricier than`)
	// goesWith ties other goods, which stand before or after it, to the product named.
	goesWith = phrase.New(`for/fit/fits/match/matches/with/than/like/and/or it/them`, `it/them and/or`)
	owning   = phrase.New(`i/we/ive/weve have/just/recently/already? bought/ordered/purchased/received/paid, my/our _? order/parcel/package/refund/account, arrived`)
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

// needStaff holds where a message asks for a person, or tells of an order and does not ask what the terms are.
func (p parts) needStaff() bool {
	asked := p.asking()
	return asked.about(topic.Person, topic.Change) || asked.about(topic.Trouble) && !asked.has(rolePolicy, roleShopping) && !slices.ContainsFunc(p, clause.asks) || owning.In(p.text()) && p.has(roleSupport, rolePurchase) && !asked.has(rolePolicy, roleShopping)
}

// seeksOthers finds a request for products like the one named, or to go with it.
func (c clause) seeksOthers() bool {
	const reach = 4
	for m := range goesWith.All(c.text) {
		before, after := tokens(c.text[:m.Start]), tokens(c.text[m.End:])
		beside := [][]string{before[max(0, len(before)-reach):], after[:min(len(after), reach)]}[m.Group]
		if namesGoods(strings.Join(beside, " ")) && !slices.ContainsFunc(beside, func(word string) bool { return word == "have" && opens(c.text, doesIt) }) {
			return true
		}
	}
	return measuredBy.In(c.text) || opens(c.text, shopping) && !pronoun.In(c.text) && namesGoods(c.text)
}

var doesIt = phrase.New(`does/do it/them/they`)

// ofTerms are the topics that only the documents can answer.
const ofTerms = passages.Returns | passages.Refunds | passages.Exchanges | passages.Shipping | passages.Warranty | passages.Payment

// asksTerms reports whether a clause asks what the shop's policies are. The catalog knows of sales and sizes.
func (c clause) asksTerms() bool {
	worded := passages.TopicsIn(c.text)
	switch c.topic {
	case topic.Delivery, topic.Returns, topic.Payment, topic.Business:
		return worded != 0 || c.asks() && !ofTheOffer.In(c.text) && c.odds.Service() > plainlyService
	case topic.Offers, topic.Haggling:
		return worded&ofTerms != 0 || byCode.In(c.text) || c.asks() && !ofTheOffer.In(c.text)
	}
	return (c.asks() || c.role == rolePhrase) && worded&ofTerms != 0
}

// bearsOnTerms keeps, beside the question, what the shopper tells of their case.
func (c clause) bearsOnTerms() bool {
	return c.asksTerms() || !c.asks() && (owning.In(c.text) || membership.In(c.text) || c.role.service())
}

// asksFacts reports whether a clause asks something that a description or a manual may answer.
func (c clause) asksFacts() bool {
	if ofTheOffer.In(c.text) {
		return asksWeight.In(c.text) || aboutFacts.In(without(c.text, ofTheOffer)) || c.topic == topic.Sizing && ofSizing.In(c.text)
	}
	return !comparing.In(c.text) && (c.role != roleShopping && c.asks() || aboutFacts.In(c.text))
}
