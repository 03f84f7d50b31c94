package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// parts are a message's clauses.
type parts []clause

func (p parts) where(holds func(clause) bool) (found parts) {
	for _, c := range p {
		if holds(c) {
			found = append(found, c)
		}
	}
	return found
}

func (p parts) of(roles ...role) parts {
	return p.where(func(c clause) bool { return slices.Contains(roles, c.role) })
}

func (p parts) has(roles ...role) bool {
	return slices.ContainsFunc(p, func(c clause) bool { return slices.Contains(roles, c.role) })
}

func (p parts) about(topics ...topic.Topic) bool {
	return slices.ContainsFunc(p, func(c clause) bool { return slices.Contains(topics, c.topic) })
}

func (p parts) join(separator string, field func(clause) string) string {
	texts := make([]string, len(p))
	for i, c := range p {
		texts[i] = field(c)
	}
	return strings.Join(texts, separator)
}

func (p parts) text() string  { return p.join(", ", func(c clause) string { return c.text }) }
func (p parts) typed() string { return p.join(" ", func(c clause) string { return c.typed }) }

// followPurchase reads a message in the light of a purchase that it tells of. A question about
// delivery is then about that order, and so is a message that asks for nothing else.
func (p parts) followPurchase() {
	if !p.about(topic.Purchase, topic.Order) {
		return
	}
	asks := p.has(rolePolicy, roleShopping) || p.has(roleQuestion) && !namesNothing(readQuery(p.of(roleQuestion).text()).Words)
	for i, c := range p {
		if c.topic == topic.Delivery && aboutTiming.In(c.text) || c.role == rolePurchase && !asks {
			p[i].role, p[i].topic = roleSupport, topic.Order
		}
	}
}

// followPolicy reads "I'm a member" or "my order comes to $60" as part of a question on the policies.
func (p parts) followPolicy(last string) {
	asks := p.has(rolePolicy) || p.onlyTell()
	for i, c := range p {
		switch {
		case asks && c.tellsCase() && (c.role == roleSupport || (parts{c}).onlyTell()),
			asks && c.role == roleSupport && c.tellsShipping() && passages.TopicsIn(p.text())&passages.Refunds != 0:
			p[i].role = roleStory
		case c.role == roleSupport && howToClaim.In(c.text) && passages.TopicsIn(last)&(passages.Warranty|passages.Damage) != 0:
			p[i].role, p[i].topic = rolePolicy, topic.Returns
			p[i].typed = strings.Replace(c.typed, "claim", "warranty claim", 1)
		}
	}
}

var howToClaim = phrase.New(`how do/can/would/to i? make/file/start a claim $`)

func (p parts) mostlyForStaff() bool {
	odds := topic.Weigh(p.text())
	return odds.Best().ForStaff()
}

var (
	aboutTiming = phrase.New(`when/soon/days/time/date/long/yet/still/fast/quick/quickly/tomorrow
		by/before/for this/next/the? monday/tuesday/wednesday/thursday/friday/saturday/sunday/weekend/week/christmas`)
	// placed marks an order that has been made.
	placed = phrase.New(`my/our/order/ordered/bought/paid/refund/parcel/package/yet/still/late/been/tracking`)
)

// followSearch reads "when will it arrive?" as being about the products in view, and no order.
func (p parts) followSearch(memory shop.Memory) {
	if len(memory.Shown) == 0 || placed.In(p.text()) {
		return
	}
	for i, c := range p {
		if c.topic == topic.Order && opens(c.text, question) && aboutTiming.In(c.text) {
			p[i].role, p[i].topic = rolePolicy, topic.Delivery
		}
	}
}

// sortOut parts the clauses that ask for products from those that ask about the policies. Clauses
// that only tell a story go with whichever the message asks for.
func (p parts) sortOut(memory shop.Memory) (requests, asked parts) {
	switch {
	case memory.Question != "" && p.continueQuestion(memory):
		return nil, p.after(memory.Question)
	case p.has(rolePolicy):
		if requests = p.requestsBesidePolicy(); len(requests) > 0 {
			return requests, p.of(rolePolicy, roleQuestion)
		}
		return nil, p.of(rolePolicy, roleQuestion, roleStory, rolePurchase, rolePhrase, roleShopping)
	case p.has(roleSupport):
		return slices.DeleteFunc(p.of(roleShopping), func(c clause) bool {
			return asksToKnow.In(c.text) || wantsOtherAct(c.text) || !opens(c.text, shopping) || namesNothing(readQuery(c.text).Words)
		}), nil
	}
	// What the shopper tells of their trip would only blur a request that names its product.
	if requests = p.of(roleShopping, rolePhrase); len(requests) == len(p) {
		return requests, nil
	} else if !namesNothing(readQuery(requests.text()).Words) {
		for _, c := range p.of(roleStory, roleQuestion) {
			if q := readQuery(c.text); narrows(q) && len(strings.Fields(q.Words)) <= 1 {
				requests = append(requests, c)
			}
		}
		return requests, nil
	}
	return p.of(roleShopping, rolePhrase, roleQuestion, roleStory), nil
}

func (p parts) requestsBesidePolicy() parts {
	return slices.DeleteFunc(p.of(roleShopping, rolePhrase), func(c clause) bool {
		if p.about(topic.Haggling) && namesNothing(readQuery(c.text).Words) { // "that's too much" is part of it
			return true
		}
		// "Is shipping free? Even under $20?" asks one thing.
		return p[0].role != roleShopping && p[0].role != rolePhrase &&
			(readQuery(c.text).Words == "" || !opens(c.text, shopping) && (!hasLimits(c.text) || aboutTheOrder.In(c.text)))
	})
}

var (
	membership = phrase.New(`member/members`)
	continues  = phrase.New(`what/how about, what if, even if/for/when, if/for/to/why/really, how long, how much is/does/will that/it, how much $`)
	andMore    = phrase.New(`^and/but`)
)

// continueQuestion finds a message such as "what about sale items?", which raises no topic of
// its own and only varies the last question.
func (p parts) continueQuestion(memory shop.Memory) bool {
	if p.onlyTell() {
		return true
	}
	text := p.text()
	if !opens(text, continues) && (!andMore.In(text) || opens(text, shopping)) || place.In(text) {
		return false
	}
	if asksOfOffer.In(text) && len(memory.Focus) > 0 && passages.TopicsIn(memory.Question)&passages.Shipping == 0 {
		return false
	}
	if q := readQuery(text); narrows(q) {
		return givesTotal(text, q, memory)
	}
	if p[0].turnsTo() != "" && passages.TopicsIn(text)&^passages.GiftCards == 0 && passages.TopicsIn(memory.Question)&sendingBack != 0 {
		return true
	}
	return !p.has(rolePolicy, roleSupport) || membership.In(text) || len(tokens(text)) <= 4 && !p.has(roleSupport) && passages.TopicsIn(text) == 0
}

var orderTotal = phrase.New(`spend/spent/order/orders/total/cart/basket`)

// givesTotal tells "and for $300?", after a question on shipping, from a limit on the price of
// products that are in view.
func givesTotal(text string, q shop.Query, memory shop.Memory) bool {
	if q.MinPrice == nil && q.MaxPrice == nil || passages.TopicsIn(memory.Question)&passages.Shipping == 0 {
		return false
	}
	return orderTotal.In(text) && !namesGoods(text) || q.Words == "" && len(memory.Shown) == 0
}
