package intent

import (
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
)

// What a clause asks of a product that it calls "it".

var (
	// ofTheOffer is what the catalog says of every product: its price, its stock and its options.
	ofTheOffer = phrase.New(`price/prices/priced/cost/costs/costing/total/altogether/cheaper/dearer/pricier/expensive/afford/budget/quote, how much
		you charge, come/comes to, much/any more, more would/do/will, stock/available/availability/left/unavailable, sold out, you have/sell/carry/got
		sale/sales/discounted/reduced/clearance, before the discount, deal/discount on it/them, on offer, how many _? _? _? _? _? _? left, marked down, better deal, enough for, can/could i get/buy/have/order
		size/sizes/color/colors/colour/colours/shades, come/comes/sold/only in`)
	// asksOfOffer asks after the product in view, and not after a service.
	asksOfOffer = phrase.New(`how much is/are it/they $, what does/do it/they cost $, how much does/do it/they cost $, whats/what is? its/their price $`)
	bounding    = phrase.New(`under/below/less/within/max/budget/between, up to`)
	ofSize      = phrase.New(`size/sizes`)
	asksAdvice  = phrase.New(`should/chart/guide/run/runs, true to size`)
	byCode      = phrase.New(`code/codes/coupon/coupons/voucher/promo/student/military/bulk/match/matching/member/members`)
	measuredBy  = phrase.New(`similar/alternative/alternatives/instead/besides/except, something/anything/other/others _? _? like/than/to, ^cheaper/pricier than, not/without it/them`)
	// goesWith ties other goods, which stand before or after it, to the product named.
	goesWith = phrase.New(`for/fit/fits/match/matches/with/than/like/and/or it/them`, `it/them and/or, need/want/buy/get a/an/some`)
	forIt    = phrase.New(`have/sell/carry/need/want/buy/there a/an/any/some? _ _? _? for it/them, it/them and now? need/want a/an/some`)
	ofIt     = phrase.New(`is/are/does/do/has/have/can/will/would it/them`)
	orOther  = phrase.New(`it/them and/or the`)
	allIn    = phrase.New(`them both? available/come? in`)
	owning   = phrase.New(`i/we/ive/weve have/just/recently/already? bought/ordered/purchased/received/paid, my/our _? order/parcel/package/refund/account, my/our it/them, arrived`)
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
// what is asked is not for the catalog or the documents.
func (p parts) isOfOtherMatter() bool {
	elsewhere := p.asking().where(func(c clause) bool {
		return c.topic == topic.Person || c.topic == topic.Change || (c.role == roleSupport || c.role == roleElsewhere) && !ofTheOffer.In(c.text) && !opens(c.text, ofIt)
	})
	return len(elsewhere) > 0 || owning.In(p.text())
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
const ofTerms = sendingBack | passages.Shipping | passages.Warranty | passages.Payment

// asksTerms reports whether a clause asks what the shop's policies are. The catalog knows of sales and sizes.
func (c clause) asksTerms() bool {
	worded := passages.TopicsIn(c.text)
	if c.tellsFault() && pronoun.In(c.text) {
		return true
	}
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

// outOfOrder is a fault only where it is said of goods, and not of a code or a website.
var outOfOrder = phrase.New(`doesnt/dont/wont/isnt/arent/not work/working`)

// jammed names the part, since a parcel or a web page may be stuck too.
var jammed = phrase.New(`zip/zips/zipper/zippers/lid/clasp/buckle/valve/drawer/hinge/latch/pole/poles/wheel/wheels is/are/has/got/gets/keeps? getting? stuck/sticks/sticking`)

// tellsFault reports whether a clause says that some goods are at fault, and asks nothing.
func (c clause) tellsFault() bool {
	return !c.asks() && (topic.TellsOfFault(c.text) || jammed.In(c.text) || (c.topic == topic.Returns || !c.role.service()) && outOfOrder.In(c.text))
}

// bearsOnTerms keeps, beside the question, what the shopper tells of their case.
func (c clause) bearsOnTerms() bool {
	return c.asksTerms() || !c.asks() && (c.tellsCase() || membership.In(c.text) || c.role.service())
}

// asksFacts reports whether a clause asks something that a description or a manual may answer.
func (c clause) asksFacts() bool {
	if ofTheOffer.In(c.text) {
		// A catalog with no options leaves colours and sizes to the manual.
		return asksQuantity(c.text) || askedRange.In(c.text) || aboutFacts.In(without(c.text, ofTheOffer))
	}
	return !comparing.In(c.text) && (c.role != roleShopping && c.asks() || aboutFacts.In(c.text))
}
