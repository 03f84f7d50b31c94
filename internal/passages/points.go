package passages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// pointSet is a set of the things that a question may want to know of a topic. Unlike a narrow
// topic, a point that the documents pass over leaves the topic's general rule worth quoting.
type pointSet uint64

const (
	cost pointSet = 1 << iota
	period
	steps
	returnPostage
	restocking
	condition
	packaging
	receipt
	saleItems
	gifts
	madeToOrder
	inStore
	storeCredit
	wrongItem
	onArrival
	lostParcel
	lateRefund
	wrongAddress
	idleTracking
	missedDelivery
	rush
	weekends
	carriers
	remotePlaces
	exclusions
	storing
	freeShipping
	cashOnDelivery
	allCountries
	cutoff
	signature
	presence
	repairs
	sharing
	keeping
	erasing
	optingOut
	security
	ordering
	// amount marks a sentence that says how much, and not only that there is a cost.
	amount
	// pointless marks phrases that hold a point's word and are not about it.
	pointless
)

const (
	// costs are the points that are asked apart from the rule.
	costs = cost | returnPostage | restocking
	// selfContained points are answered in full by the passage that tells them.
	selfContained = onArrival | missedDelivery | wrongAddress | idleTracking | cutoff | signature | presence | repairs | sharing | keeping | erasing | optingOut | security
	// broadPoints are told by many sentences of a topic.
	broadPoints = cost | period | steps

	sendingBack = Returns | Refunds | Exchanges
	sending     = Shipping | Abroad | POBoxes | Pickup | Tracking
)

type point struct {
	is pointSet
	// name, if there is one, goes into a reply that found nothing on the point.
	name string
	of   Topics
	// implies is the topic of a question that raises the point and no topic.
	implies Topics
	// phrases raise the point anywhere, asks in a question, and tells in a document.
	phrases, asks, tells string
}

var points = []point{
	{cost, "what that costs", sending | Returns | Exchanges | Warranty | Membership | GiftWrap | Cancelling, 0,
		"cost, fee, charge, rate, free, pay for", "how much, price, who pays, have to pay, expensive",
		"surcharge, complimentary, prepaid, your expense, deduct, you pay, responsible for, calculated, full refund"},
	{period, "", sending | afterSale | Cancelling, 0,
		"", "how long, how soon, how fast, how quickly, how much time, how much notice, how many days, when will, when do, when can, time limit, deadline, window, delivery time, shipping time, warranty period",
		"lifetime, same day, next day, next business day"},
	{period, "the warranty's time limits", Warranty, 0, "", "", ""},
	{steps, "", afterSale | Cancelling, 0,
		"procedure, initiate, how to, how do i, how can i", "how should i, where do i, where should i, where can i, what do i do, what should i do, process for, the process, make a claim, start a return",
		"what to do, to start, to request, to make a, contact us, contact our, contact customer, email, portal, packing slip, rma, authorization, return process, claim process, warranty claim, by mail, step, instructions"},
	{returnPostage, "return shipping", sendingBack | Damage, 0,
		"return shipping, return postage, return label, shipping label, prepaid", "pay to return, pay to send, pay to ship",
		"free returns, returns are free, own shipping, your expense, own cost, shipping both ways, costs for returning, cost of returning, return costs"},
	{restocking, "restocking fees", sendingBack, 0, "restock", "", "handling fee, processing fee"},
	{condition, "", sendingBack, 0, "worn, wore, washed, opened", "already used, used it, used them, been used, i used, used item, tried, dirty",
		"unworn, unused, unwashed, unopened, sealed, original condition, same condition, new condition, been used, used merchandise, used items, used on"},
	{packaging, "", sendingBack, 0, "packaging, box, tags, original container", "", ""},
	{receipt, "receipts", afterSale, 0, "receipt, proof of purchase, invoice", "", ""},
	{saleItems, "sale items", sendingBack, 0, "sale, clearance, discounted, markdown, marked down, outlet", "", "full price, regular price"},
	{gifts, "returning gifts", sendingBack, 0, "gift", "a present", ""},
	{madeToOrder, "", sendingBack | Cancelling, 0, "custom order, custom made, custom item, custom tinted, personalized, personalised, engraved, monogrammed, made to order, bespoke", "", ""},
	{inStore, "returns in a store", sendingBack, 0, "in store, in person, to a store, at a store, in a store, retail store, retail location", "to the store, to your store, at the store", "any store, our stores, no stores, online only"},
	{storeCredit, "store credit", Refunds, 0, "store credit, credit note", "", "for credit, as credit, shop credit, merchandise credit, receive a credit, issue a credit, as a gift card, gift card will be issued"},
	{wrongItem, "wrong items", Damage, 0, "wrong, incorrect", "", "not what you ordered, not as described, mismatch, our error, our mistake"},
	{onArrival, "", Damage, 0, "damaged in shipping, damaged during shipping, damaged in transit, damaged during transit, damaged during delivery, damaged on arrival, broken in transit, " +
		"arrives damaged, arrives broken, arrives faulty, arrives defective, arrives leaking, delivered damaged", "came damaged, came broken, broken in shipping", "receive a damaged"},
	{missedDelivery, "missed deliveries", Shipping | Cancelling, Shipping, "miss the delivery, miss a delivery, miss my delivery, missed delivery, failed delivery, delivery fails, delivery attempt, redelivery, redeliver, not home, not at home, nobody is home, no one is home", "",
		"unsuccessfully, undeliverable, unable to deliver"},
	{wrongAddress, "", Shipping | Cancelling, Shipping, "wrong address, incorrect address, incomplete address, wrong shipping address, wrong delivery address, incorrect shipping address, address is wrong, address is incorrect", "", "address correction"},
	{idleTracking, "", Tracking, 0, "", "not working, isn't working, doesn't work, not updating, isn't updating, not updated, hasn't updated, no update, shows nothing", "become active, to activate, to appear, to update, to show"},
	{lostParcel, "lost parcels", sending, 0, "lost, stolen, missing, never came, never showed, never arrived, not arrived, hasn't arrived", "", "trace, delay"},
	{lateRefund, "", Refunds, 0, "late refund, missing refund, delayed refund, haven't received, not received",
		"hasn't shown, not shown, hasn't come, not come, hasn't appeared, haven't got, haven't had, didn't get, never got, still waiting, no sign, refund is late, refund is missing", ""},
	{rush, "faster delivery", Shipping, Shipping, "overnight, express, expedited, next day, same day, rush", "by tomorrow, it tomorrow, faster, fastest, asap", "priority, next business day"},
	{weekends, "weekend delivery", Shipping, 0, "weekend, saturday, sunday", "", "weekdays, monday to friday, monday through friday"},
	{carriers, "carriers", sending, Shipping, "usps, fedex, dhl, royal mail, canada post, australia post, dpd, evri", "which carrier, what carrier, which courier, what courier, who delivers", "shipping partner, delivery partner, courier partner, via ups, with ups, or ups, ups or, ups ground"},
	{remotePlaces, "shipping there", Shipping, 0, "alaska, hawaii, puerto rico, guam", "", "50 states, contiguous, continental, lower 48, worldwide, nationwide"},
	{exclusions, "", Warranty | Returns, 0, "can't be returned, cannot be returned, non returnable, not returnable, not cover, doesn't cover, isn't covered, exclude, exclusion, void", "can't i return, accident, accidental, dropped, wear and tear", "not apply, not eligible, ineligible"},
	{storing, "", Care, 0, "store, storage", "", ""},
	{cashOnDelivery, "cash on delivery", Payment, Payment, "cash on delivery, pay on delivery, cod", "", ""},
	{freeShipping, "free shipping", Shipping, 0, "free", "", "complimentary, no charge, no cost"},
	{allCountries, "", 0, 0, "", "", "no other country, other countries, all countries, worldwide, rest of the world, not ship outside, not deliver outside, don't ship outside, don't deliver outside, not ship international, don't ship international, not offer international, not ship abroad"},
	{cutoff, "a cut-off time", Shipping, Shipping, "cutoff, cut off", "what time do i, order by", "placed by, placed before, order before, ordered by"},
	{signature, "signatures", Shipping, Shipping, "signature, sign for", "", ""},
	{presence, "being home for a delivery", Shipping, Shipping, "be home, be at home, be present", "be in for, be there for", "available to receive, someone must be"},
	{repairs, "", Warranty, 0, "", "you repair, you fix, repair service, it repaired", "we repair, repair service"},
	{sharing, "selling or sharing data", Privacy, 0, "sell, sold, share, third party", "", "disclose, rent"},
	{keeping, "", Privacy, 0, "keep, kept, retain, retention", "", ""},
	{erasing, "deleting data", Privacy, 0, "delete, erase, erasure, deletion", "remove", ""},
	{optingOut, "stopping our e-mails", Privacy, Privacy, "unsubscribe, opt out",
		"stop the newsletter, stop your newsletter, cancel the newsletter, off the mailing list, off your mailing list, from your mailing list, " +
			"stop email, stop the email, stop your email, stop marketing, stop the marketing, stop receiving, stop getting", ""},
	{security, "", Privacy, 0, "safe, secure, security, protect", "", "encrypt, encryption, ssl, tls, safeguard"},
	{ordering, "", 0, 0, "", "", "orders can be placed, orders may be placed, to place an order, you can order"},
	{pointless, "", 0, 0, "wrong size, express or implied, express warranty, feel free, toll free, hassle free, free from, free of defects, price match, gift wrap, po box, upon receipt, receipt of, after receipt, gift card, cost back, fee back, prevent damage, avoid damage", "", ""},
}

// askedPoints and toldPoints find the points of a question and of a document.
var askedPoints, toldPoints = func() (asked, told phrasebook[pointSet]) {
	asked, told = phrasebook[pointSet]{}, phrasebook[pointSet]{}
	for _, p := range points {
		asked.add(p.phrases+", "+p.asks, p.is)
		told.add(p.phrases+", "+p.tells, p.is)
	}
	return asked, told
}()

// pointsAsked returns what a question wants to know of its topics, and the topic that this implies.
func pointsAsked(terms []string, about Topics) (asked pointSet, implied Topics) {
	raised := askedPoints.in(terms) | pointsTold("", terms)&period
	for _, p := range points {
		if raised&p.is != 0 && about == 0 {
			implied |= p.implies
		}
	}
	switch {
	case about == 0 && raised&(period|cost) == period && hasAny(terms, parcelWords):
		implied |= Shipping
	case about == 0 && raised&wrongItem != 0 && hasAny(terms, arrivalWords):
		implied |= Damage
	case about == Damage && raised&(wrongItem|onArrival) == 0 && !hasAny(terms, arrivalWords):
		// What breaks in use is a matter for the warranty.
		implied |= Warranty
	}
	for _, p := range points {
		if (about|implied)&p.of != 0 {
			asked |= raised & p.is
		}
	}
	if asked&(returnPostage|restocking) != 0 {
		asked &^= cost
	}
	return asked, implied
}

var (
	parcelWords  = stemSet("parcel package order")
	arrivalWords = stemSet("arrive came received sent delivered box parcel package order")
	timeUnits    = stemSet("hour day week month year")
	// numberWords are stems, with the least that each may mean.
	numberWords = map[string]int{
		"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelv": 12,
		"fourteen": 14, "fifteen": 15, "twenti": 20, "thirti": 30, "forti": 40, "sixti": 60, "nineti": 90, "coupl": 2, "few": 3, "sever": 3,
	}
	amountWords = stemSet("free complimentary calculated")
)

// pointsTold returns the points that a sentence speaks to.
func pointsTold(text string, terms []string) pointSet {
	told := toldPoints.in(terms) &^ pointless
	for i, term := range terms {
		if timeUnits[term] && slices.ContainsFunc(terms[max(0, i-3):i], func(t string) bool { return words.IsNumber(t) || numberWords[t] > 0 }) {
			told |= period
		}
		if words.IsCurrency(term) || amountWords[term] && (term != "free" || told&cost != 0) {
			told |= amount
		}
	}
	if strings.Contains(words.ReplaceCurrencies(text, "$"), "$") {
		told |= amount
	}
	return told
}

// LeftOpen names what a question asks and the passages found for it say nothing of: a whole topic
// of a question of several parts, or a point such as a restocking fee.
func LeftOpen(asked string, found []shop.Passage) []string {
	var home countryID
	for _, p := range found {
		home = cmp.Or(home, readText(p.Text).home)
	}
	q := readQuestion(asked, vocabulary{}, home)
	var covered Topics
	var told pointSet
	for _, p := range found {
		heading, text := readHeading(p.Document+"\n"+p.Section), readText(p.Text)
		covered, told = covered|heading.topics|text.topics, told|heading.points|text.points
		if told&amount != 0 && q.topics&sendingBack == 0 {
			told |= cost
		}
	}
	covered = covered.settled()
	var open []string
	for _, t := range topics {
		if q.topics&t.is&^mentionedInPassing != 0 && t.is.widened()&covered == 0 && q.topics != t.is {
			open = append(open, t.name)
		}
	}
	for _, p := range points {
		if q.points&p.is&^told != 0 && (p.is != cost || q.points&freeShipping == 0) && p.name != "" && (q.topics&p.of).widened()&covered != 0 {
			open = append(open, p.name)
		}
	}
	settles := func(p shop.Passage) bool { return q.destination.settledBy(p.Section + "\n" + p.Text) }
	if q.topics&covered&Abroad != 0 && q.destination.name != nil && !slices.ContainsFunc(found, settles) {
		open = append(open, "shipping there")
	}
	return open
}
