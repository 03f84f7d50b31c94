package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// What shoppers tell of their own case, and how later questions are read in its light.

// circumstance has a group for a membership, an order's total and a purchase's age.
var circumstance = phrase.New(
	`im/am/are not? a/an? _? member/members, i/we dont? have/hold a/an/no? _? membership, as a _? member, im/am gold/silver/platinum/bronze $`,
	`my/the order/total/cart/basket total? is/comes/totals/adds to/up? to? about/around? #, im/am spending #`,
	`received/delivered/arrived/came/got/bought/purchased _? _? _? _? _? # day/days/week/weeks/month/months ago $`)

// The groups of circumstance.
const (
	ofMembership = iota
	ofTotal
)

const (
	sendingBack = passages.Returns | passages.Refunds | passages.Exchanges
	afterSale   = sendingBack | passages.Warranty | passages.Damage
)

// circumstance returns the group of what a clause tells.
func (c clause) circumstance() (group int, told bool) {
	m, found := circumstance.Find(words.ReplaceCurrencies(c.text, ""))
	isNumber := orderIs.In(c.text) && !slices.ContainsFunc(findAmounts(c.text), func(a amount) bool { return a.money })
	return m.Group, found && !isNumber && !complaint.In(c.text)
}

// orderIs comes before an order's number as well as its total.
var orderIs = phrase.New(`order is #`)

func (c clause) tellsCase() bool {
	_, told := c.circumstance()
	return told && !strings.Contains(c.typed, "?") && !opens(c.text, question) && !shopping.In(c.text)
}

var complaint = phrase.New(`but/still/yet/never/wrong/missing/cant/cannot/damaged/broken/late/charged/twice`)

// tellsShipping finds "I paid for express delivery", which says how goods were sent and no more.
func (c clause) tellsShipping() bool {
	return opens(c.text, choseTo) && !c.asks() && !complaint.In(c.text) && !aboutTiming.In(c.text) && passages.TopicsIn(c.text) == passages.Shipping
}

var choseTo = phrase.New(`i/we paid/chose/picked/selected`)

func (p parts) onlyTell() bool {
	return slices.ContainsFunc(p, clause.tellsCase) && !slices.ContainsFunc(p, func(c clause) bool {
		group, _ := c.circumstance()
		return c.role != roleGreeting && (!c.tellsCase() || group > ofTotal || passages.TopicsIn(c.text)&^passages.Membership != 0 || namesGoods(without(c.text, orderTotal)))
	})
}

// dependsOnCase reports whether a membership or a total may change the answer to a question.
func dependsOnCase(question string) bool {
	return passages.TopicsIn(question)&(ofTerms|afterSale|passages.Abroad|passages.Discounts|passages.Membership) != 0
}

// onlyOwn reports whether a message says what the shopper has bought, and no more.
func (p parts) onlyOwn() bool {
	return len(p) == 1 && p[0].topic == topic.Purchase && p[0].tellsPurchase() && !p[0].asks() && !complaint.In(p[0].text) && !alongWith.In(p[0].text)
}

var bought = phrase.New(`i/we/ive just/recently? bought/purchased/got/received`)

func (c clause) tellsPurchase() bool { return opens(c.text, bought) }

// OnlyTells reports whether a message tells of the shopper's case, and asks for nothing.
func OnlyTells(text string) bool {
	all := clauses(text, nil)
	return all.onlyTell() || all.onlyOwn()
}

// recall adds to a question what the shopper has told before and that bears on it.
func recall(q *shop.Question, message shop.Message, purchase string) {
	if followsReturns(q.Text, message) {
		q.Text = whoPays().ReplaceAllString(q.Text, "${1}return $2")
	}
	topics := passages.TopicsIn(q.Text)
	text, history := plain(q.Text), message.History
	if topics&afterSale != 0 && len(q.About) == 0 && pronoun.In(text) && !bought.In(text) && !namesGoods(text) && !message.Photo {
		q.Text = purchase + q.Text
	}
	ofPostage := topics&passages.Shipping != 0 && whatItCosts.In(text)
	if (topics&sendingBack != 0 || ofPostage) && !namesTier.In(text) && !ofAnother.In(text) {
		q.Text = lastTold(history, tells(ofMembership), namesTier.In) + q.Text
	}
	if topics&passages.Shipping != 0 && !hasDigit(text) {
		q.Text = lastTold(history, tells(ofTotal), hasDigit) + q.Text
	}
}

// justBought returns what the last message told of a purchase, or "".
func justBought(history []protocol.Exchange) string {
	return lastTold(history[max(0, len(history)-1):], clause.tellsPurchase, namesGoods)
}

// asksOfPurchase reports whether a message asks for terms just after the shopper told of buying
// other goods than those in view.
func asksOfPurchase(message shop.Message, purchase string) bool {
	if !namesGoods(purchase) {
		return false
	}
	text := plain(message.Text)
	inView := slices.ContainsFunc(message.Memory.Shown, func(c shop.Card) bool { return within(SharedKind([]shop.Card{c}), purchase) })
	return !inView && passages.TopicsIn(text)&afterSale != 0 && !place.In(text)
}

func tells(group int) func(clause) bool {
	return func(c clause) bool {
		told, ok := c.circumstance()
		return ok && told == group
	}
}

// lastTold returns the shopper's latest statement of some sort as a sentence and a space, or "".
// Whatever has touched the same matter since may have taken it back, so it then returns "".
func lastTold(history []protocol.Exchange, wanted func(clause) bool, touches func(text string) bool) string {
	for _, exchange := range slices.Backward(history) {
		for _, statement := range slices.Backward(statementEnd().Split(exchange.Message, -1)) {
			c := clause{typed: strings.TrimSpace(statement), text: plain(statement)}
			if len(c.typed) <= longestTold && wanted(c) && !opens(c.text, question) && !supposing.In(c.text) {
				return c.typed + ". "
			}
			if touches(c.text) {
				return ""
			}
		}
	}
	return ""
}

// longestTold is the most bytes of a statement that a later question repeats.
const longestTold = 80

var (
	whoPays     = pattern.Lazy(`(?i)(\b(?:who(?: \w+){0,2} (?:pays?|covers?)|(?:i|we|you|have to|need to) (?:pay|cover)) (?:for )?(?:the )?)(shipping|postage)\b`)
	outbound    = phrase.New(`shipping/postage to/abroad/overseas/outside`)
	ofAnother   = phrase.New(`he/she, can/could/does/would my _ return/send/get/have/pay/exchange`)
	whatItCosts = phrase.New(`cost/costs/free/pay/fee/fees/charge, how much`)
	namesTier   = phrase.New(`member/members/membership/nonmember/nonmembers/gold/silver/platinum/bronze`)
)

// followsReturns reports whether returns are what a question, or the last one, is about.
func followsReturns(question string, message shop.Message) bool {
	text := plain(question)
	ofNewOrder := hasDigit(text) || orderTotal.In(text) || outbound.In(text)
	if n := len(message.History); n > 0 && !ofNewOrder {
		question += "\n" + message.History[n-1].Message + "\n" + message.Memory.Question
	}
	return passages.TopicsIn(question)&sendingBack != 0
}

var (
	statementEnd = pattern.Lazy(`[.,;!?]+(?:\s+|$)|\s(?:and|so)\s`)
	supposing    = phrase.New(`if/suppose/say/whether`)
)

// SaysWhich reports whether a message may be no more than the answer to "which product?".
func SaysWhich(text string) bool {
	all := clauses(text, nil)
	return !slices.ContainsFunc(all, func(c clause) bool { return c.role == roleShopping || c.role == rolePolicy || opens(c.text, question) })
}
