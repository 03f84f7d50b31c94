package passages

import (
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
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
	{Returns, "returns", 0, Refunds, "return, return arrives, return shipping, return postage, returnable, send back, sent back, send it back, send them back, take back, take it back, taken back, bring back, bring it back, give it back, change my mind, changed my mind, change your mind, restocking fee, restock fee, restocking charge, final sale, rma"},
	{Refunds, "refunds", 0, Returns, "refund, refundable, money back, reimburse, reimbursement, store credit"},
	{Exchanges, "exchanges", Sizing, Returns, "exchange, swap, wrong size, different size, another size, doesn't fit, don't fit, too small, too big"},
	{Shipping, "shipping", 0, 0, "ship, shipment, deliver, delivery, postage, dispatch, courier, freight, overnight, express, expedited, arrive, get here, get my order, be here, send to, order from"},
	{Warranty, "warranties", 0, 0, "warranty, guarantee, guaranty, repair, covered against, covered by, covered for, covered under"},
	{Damage, "damage", Shipping, Warranty | Returns, "damage, broken, broke, break, defect, defective, faulty, torn, ripped, cracked, stopped working, come apart, came apart, fell apart, falling apart, wrong item"},
	{Sizing, "sizing", 0, 0, "size, measurement, measure, true to size, run small, run large"},
	{Care, "care", 0, 0, "care, wash, washable, clean, launder, tumble, bleach, maintain, maintenance, look after, reproof, dryer"},
	{Payment, "payment", 0, 0, "payment, pay with, pay by, can i pay, paypal, credit card, debit card, visa, mastercard, amex, apple pay, bitcoin, crypto, cash on delivery, invoice"},
	{Privacy, "privacy", 0, 0, "privacy, personal data, personal information, my data, your data, gdpr, cookie, unsubscribe"},
	{Contact, "contact details", 0, 0, "contact, customer support, customer service, support team, phone number, get in touch, speak to, talk to, human, complaint, reach you"},
	{Membership, "membership", 0, 0, "member, membership, loyalty, reward"},
	{Setup, "setup", 0, 0, "set up, setup, set it up, assemble, assembly, pitch, install, installation"},
	{Abroad, "shipping abroad", Shipping, 0, "international, abroad, overseas, worldwide, outside the us, outside the uk, customs duty"},
	{place, "", 0, 0, "country, canada, mexico, europe, eu, uk, united kingdom, england, ireland, australia, new zealand, germany, france, spain, italy, netherlands, sweden, norway, switzerland, india, japan, china, singapore, brazil, africa, asia, united states, usa"},
	{Tracking, "tracking orders", Shipping, 0, "track, where is my order, where is my package, where is my parcel, order status, never arrived, never came, never showed up, hasn't arrived, not arrived"},
	{Cancelling, "cancelling orders", Shipping, 0, "cancel, cancellation, change my order, change an order, change your order, modify my order, change my address, change the address"},
	{Pickup, "collecting orders", Shipping, 0, "pick up, pick it up, click and collect, curbside, store pickup, local pickup, collect in store"},
	{POBoxes, "PO boxes", Shipping, 0, "po box, p.o. box, apo, fpo"},
	{GiftWrap, "gift wrapping", Shipping, 0, "gift wrap, giftwrap, gift box, gift message, gift note"},
	{GiftCards, "gift cards", Payment, 0, "gift card, gift certificate, gift voucher"},
	{PriceMatch, "price matching", Refunds, 0, "price match, match price, match a price, match the price, match competitor, price adjustment, price drop, cheaper elsewhere, lower price"},
	{Discounts, "discounts", 0, 0, "discount, coupon, promo, promotion, voucher"},
	{Instalments, "paying in instalments", Payment, 0, "instalment, installment, financing, klarna, afterpay, layaway, pay later, payment plan"},
	{Taxes, "taxes", Payment, 0, "tax, vat, gst"},
	{Hours, "opening hours", 0, Contact, "opening hours, store hours, business hours, your hours, are you open, opening times"},
	{Wholesale, "wholesale", 0, 0, "wholesale, bulk order, reseller, trade account"},
	{idiom, "", 0, 0, "take care of you, we care, don't guarantee, cannot guarantee, not guarantee, not guaranteed, break in, break them in, contact with, pitch black, noise cancelling, noise cancellation"},
}

// phrases maps a run of stems, joined by spaces, to its topics. Its beginnings map to none.
var phrases = func() map[string]Topics {
	all := map[string]Topics{}
	for _, t := range topics {
		for phrase := range strings.SplitSeq(t.phrases, ", ") {
			stems := words.Terms(phrase)
			for n := 1; n < len(stems); n++ {
				all[strings.Join(stems[:n], " ")] |= 0
			}
			all[strings.Join(stems, " ")] |= t.is
		}
	}
	return all
}()

// phraseAt returns the topics and the length of the longest phrase that stems begin with.
func phraseAt(stems []string) (found Topics, length int) {
	for n := 1; n <= len(stems); n++ {
		is, begun := phrases[strings.Join(stems[:n], " ")]
		if !begun {
			break
		}
		if is != 0 {
			found, length = is, n
		}
	}
	return found, length
}

// TopicsOf returns the topics that a text's terms raise.
func TopicsOf(stems []string) Topics {
	var all Topics
	for i := 0; i < len(stems); {
		found, length := phraseAt(stems[i:])
		all |= found
		i += max(length, 1)
	}
	return all.settled()
}

func (all Topics) settled() Topics {
	if all&place != 0 && all&Shipping != 0 {
		all |= Abroad
	}
	return all &^ (idiom | place)
}

// TopicsIn returns the topics that a text raises.
func TopicsIn(text string) Topics { return TopicsOf(words.Terms(text)) }

// LeftOpen names the topics of a question of several parts on which the passages say nothing.
func LeftOpen(asked string, found []shop.Passage) []string {
	var covered Topics
	for _, p := range found {
		covered |= TopicsIn(p.Document + "\n" + p.Section + "\n" + p.Text)
	}
	raised := TopicsIn(asked).narrowed()
	var open []string
	for _, t := range topics {
		if raised&t.is&^mentionedInPassing != 0 && t.is.widened()&covered == 0 && raised != t.is {
			open = append(open, t.name)
		}
	}
	return open
}

// IsPlace reports whether a stem names a country or a continent.
func IsPlace(stem string) bool { return phrases[stem]&place != 0 && stem != words.Stem("country") }

// widened adds the topics whose passages may answer a question about these.
func (all Topics) widened() Topics {
	wide := all
	for _, t := range topics {
		if all&t.is != 0 {
			wide |= t.near
		}
	}
	return wide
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

// related maps a stem to the stems that a document may use in its place.
var related = func() map[string][]string {
	all := map[string][]string{}
	for _, group := range []string{
		"cost price fee charge rate pay free", "long days weeks months years", "fast quick express overnight expedited priority",
		"weigh weight heavy heaviest lightest lbs pounds kg ounces", "dimensions size inches length width height tall wide", "material fabric made",
		"color colour", "waterproof rain water wet", "worn unworn used unused wear", "opened unopened sealed", "dirty muddy soiled stained",
		"sale clearance discounted reduced", "receipt proof", "transfer transferable", "people person capacity", "hold capacity load", "brand manufacturer maker",
		"include come contents", "store storage", "carry transport", "zip zipper", "parcel package", "email mail", "call phone",
		"weekend saturday sunday weekdays", "gift present", "fit compatible", "lost missing", "outside outdoors exterior",
		"wash clean", "ship deliver delivery postage label", "warranty guarantee", "broken broke defect defective faulty damaged",
		"return refund", "exchange swap", "discount coupon promo",
	} {
		stems := words.Terms(group)
		for _, stem := range stems {
			for _, other := range stems {
				if other != stem {
					all[stem] = append(all[stem], other)
				}
			}
		}
	}
	return all
}()
