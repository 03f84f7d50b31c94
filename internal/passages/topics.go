package passages

import (
	"maps"

	"github.com/troupe/troupe/internal/words"
)

// Topics is a set of the things that shops' policies are about.
type Topics uint64

// The topics. Each narrow one, such as Abroad, is a question that its broad one leaves open.
const (
	Returns Topics = 1 << iota
	Refunds
	Exchanges
	Shipping
	Warranty
	Damage
	Sizing
	Care
	Payment
	Privacy
	Contact
	Membership
	Setup
	Abroad
	Tracking
	Cancelling
	Pickup
	POBoxes
	GiftWrap
	GiftCards
	PriceMatch
	Discounts
	Instalments
	Taxes
	Hours
	Wholesale
	// idiom marks phrases that hold a topic's word and are not about it.
	idiom
	// place marks a country, which raises Abroad where shipping is spoken of.
	place
)

// mentionedInPassing are the topics whose words turn up in passages about other things.
const mentionedInPassing = Payment | Sizing | Care | Setup | Membership | Damage

// afterSale are the topics whose passages speak of shipping and of each other in passing.
const afterSale = Returns | Refunds | Exchanges | Warranty | Damage

// ofTheShop are the topics for which no product's manual speaks.
const ofTheShop = Membership | Privacy | Discounts | PriceMatch | GiftCards | Payment | Abroad

type topic struct {
	is   Topics
	name string
	// within are the broad topics that a question stops being about once it raises this one.
	within Topics
	// near are the topics whose passages may answer it as well.
	near    Topics
	phrases string
}

var topics = []topic{
	{Returns, "returns", 0, Refunds, "return, return arrives, return shipping, return postage, returnable, send back, sent back, send it back, send one back, send both back, send them back, take back, take it back, taken back, bring back, bring it back, give it back, change my mind, changed my mind, change your mind, restocking fee, restock fee, restocking charge, final sale, rma, " +
		"satisfaction guarantee, night trial, day trial, night promise, day promise"},
	{Refunds, "refunds", 0, Returns, "refund, refundable, money back, get that back, reimburse, reimbursement, store credit"},
	{Exchanges, "exchanges", Sizing, Returns, "exchange, swap, wrong size, size is wrong, different size, another size, doesn't fit, don't fit, too small, too big"},
	{Shipping, "shipping", 0, 0, "ship, shipment, deliver, delivery, postage, dispatch, courier, freight, overnight, express, expedited, arrive, get here, get to me, get it by, reach me, get my order, be here, send to, order from, " +
		"order processing, orders are processed, order be processed, order to be processed, process an order, process my order, process your order, process orders"},
	{Warranty, "warranties", 0, 0, "warranty, guarantee, guaranty, repair, covered against, covered by, covered for, covered under"},
	{Damage, "damage", Shipping, Warranty | Returns, "damage, broken, broke, break, defect, defective, faulty, torn, ripped, snapped, dented, shattered, smashed, was leaking, arrived leaking, cracked, stopped working, come apart, came apart, fell apart, falling apart, wrong item"},
	{Sizing, "sizing", 0, 0, "size, measurement, measure, true to size, run small, run large"},
	{Care, "care", 0, 0, "care, wash, washable, clean, launder, tumble, bleach, maintain, maintenance, look after, reproof, dryer"},
	{Payment, "payment", 0, 0, "payment, pay with, pay by, can i pay, paypal, credit card, debit card, visa, mastercard, amex, apple pay, bitcoin, crypto, cash on delivery, invoice"},
	{Privacy, "privacy", Care, 0, "privacy, personal data, personal information, my data, your data, gdpr, cookie, unsubscribe, opt out"},
	{Contact, "contact details", 0, 0, "contact, customer support, customer service, support team, phone number, get in touch, speak to, talk to, human, complaint, reach you"},
	{Membership, "membership", 0, 0, "member, membership, subscription, loyalty, reward"},
	{Setup, "setup", 0, 0, "set up, setup, set it up, assemble, assembly, pitch, install, installation"},
	{Abroad, "shipping abroad", Shipping, 0, "international, abroad, overseas, worldwide, outside the us, outside the uk, customs duty"},
	{place, "", 0, 0, "country, canada, mexico, europe, eu, uk, united kingdom, england, ireland, australia, new zealand, germany, france, spain, italy, netherlands, sweden, norway, switzerland, india, japan, china, singapore, brazil, africa, asia, united states, usa"},
	{Tracking, "tracking orders", Shipping, 0, "track, where is my order, where is my package, where is my parcel, order status, never arrived, never came, never showed up, hasn't arrived, not arrived"},
	{Cancelling, "cancelling orders", Shipping, 0, "cancel, cancellation, change my order, change an order, change your order, modify my order, change my address, change the address"},
	{Pickup, "collecting orders", Shipping, 0, "pick up, order pickup, pickup point, pick it up, pick my order up, click and collect, curbside, store pickup, local pickup, collect in store"},
	{POBoxes, "PO boxes", Shipping, 0, "po box, p.o. box, apo, fpo"},
	{GiftWrap, "gift wrapping", Shipping, 0, "gift wrap, giftwrap, gift box, gift message, gift note"},
	{GiftCards, "gift cards", Payment, 0, "gift card, gift certificate, gift voucher"},
	{PriceMatch, "price matching", Refunds | Discounts, 0, "price match, match price, match a price, match the price, match competitor, match other, price adjustment, price drop, cheaper elsewhere, lower price"},
	{Discounts, "discounts", 0, 0, "discount, coupon, promo, promotion, voucher"},
	{Instalments, "paying in instalments", Payment, 0, "instalment, installment, financing, klarna, afterpay, layaway, pay later, payment plan"},
	{Taxes, "taxes", Payment, 0, "tax, vat, gst"},
	{Hours, "opening hours", 0, Contact, "opening hours, store hours, business hours, your hours, are you open, opening times"},
	{Wholesale, "wholesale", 0, 0, "wholesale, bulk order, reseller, trade account"},
	{idiom, "", 0, 0, "take care of you, we care, don't guarantee, cannot guarantee, not guarantee, not guaranteed, break in, break them in, contact with, pitch black, noise cancelling, noise cancellation"},
}

// phrases finds the topics in a run of stems.
var phrases = func() phrasebook[Topics] {
	all := phrasebook[Topics]{}
	for _, t := range topics {
		all.add(t.phrases, t.is)
	}
	return all
}()

// subjects is phrases, less the ways in which a sentence names a topic and is not about it.
var subjects = func() phrasebook[Topics] {
	all := maps.Clone(phrases)
	all.add("days of delivery, hours of delivery, months of delivery, day of delivery, date of delivery, after delivery, from delivery, "+
		"upon delivery, of the delivery, from the delivery, during shipping, during delivery, in shipping, shipping address, express or implied, auto ship, "+
		"guaranteed delivery, delivery guarantee, guarantee that, price guarantee, guaranteed to arrive, can't reach me, cannot reach me", idiom)
	all.add("arrives damaged, arrives broken, arrives faulty, arrives defective, delivered damaged, damaged shipment, wrong item shipped", Damage)
	all.add("original payment, original form of payment, original method of payment, same payment, original credit card, money is back, back on my card", Refunds)
	all.add("change my delivery address, change my shipping address, change the delivery address, change the shipping address, "+
		"change your address, change your shipping address, address change, wrong address, order changes, modify an order", Cancelling)
	all.add("lost package, lost parcel, lost shipment, lost order, lost in transit, lost or stolen, missing package, missing parcel, package is lost", Tracking)
	all.add("ship it back, ship them back, ship back, ship my return, ship your return, return shipment", Returns)
	all.add("store it, store them, store my, store your, i store, to store, storing my", Care)
	all.add("you have a store, you have a shop, you have a physical store, you have a showroom, stores to visit, visit our store, visit us", Hours)
	all.add("is that covered, is this covered, is it covered, are they covered, still covered, not covered", Warranty)
	all.add("charge my card, charge your card, card be charged, card charged", Payment)
	all.add("collect my order, collect your order, collect an order", Pickup)
	all.add("my information, my info, my details, my personal, customer data, what data, data do you, information do you, sell data, share data, sell my data, share my, card details", Privacy)
	all.add("pay customs, customs fee, customs charge, import duty, import tax, import fee, pay duty", Abroad)
	all.add("cash back, cost back, fee back, postage back", Refunds)
	all.add("the shipping back, my shipping back", Shipping|Refunds)
	all.add("warrant, express warranty", Warranty)
	all.add("transit time", Shipping)
	all.add("support hours, service hours, time do you open, time do you close", Hours)
	for _, c := range countries {
		all.add(c.names, place)
	}
	return all
}()

// TopicsOf returns the topics that a text's terms raise.
func TopicsOf(stems []string) Topics { return phrases.in(stems).settled() }

func (all Topics) settled() Topics {
	if all&place != 0 && all&Shipping != 0 {
		all |= Abroad
	}
	return all &^ (idiom | place)
}

// TopicsIn returns the topics that a text raises.
func TopicsIn(text string) Topics { return TopicsOf(withVerbsJoined(termsOf(text))) }

// IsPlace reports whether a stem names a country or a continent.
func IsPlace(stem string) bool { return phrases[stem]&place != 0 && stem != words.Stem("country") }

// widened adds the topics whose passages may answer a question about these.
func (all Topics) widened() Topics { return all.with(func(t topic) Topics { return t.near }) }

// broadened adds the broad topics that the narrow ones lie within.
func (all Topics) broadened() Topics { return all.with(func(t topic) Topics { return t.within }) }

func (all Topics) with(related func(topic) Topics) Topics {
	more := all
	for _, t := range topics {
		if all&t.is != 0 {
			more |= related(t)
		}
	}
	return more
}

// narrowed drops the broad topics that a narrow one stands in for.
func (all Topics) narrowed() Topics {
	narrow := all
	for _, t := range topics {
		if all&t.is != 0 {
			narrow &^= t.within
		}
	}
	return narrow
}
