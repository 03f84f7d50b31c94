package intent

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/passages"
)

// role is the part that a clause plays in a message.
type role int

const (
	// rolePhrase has no cue and no verb: it is what people type into a search box.
	rolePhrase   role = iota
	roleShopping      // asks for products outright
	roleQuestion      // any other question
	roleStory         // any other sentence
	rolePurchase      // tells of a purchase, and asks for nothing
	rolePolicy
	roleSupport
	roleGreeting
	roleThanks
	roleElsewhere
)

func (r role) service() bool { return r == rolePolicy || r == roleSupport }

// clause is a part of a message with one topic.
type clause struct {
	typed string
	text  string // plain, and without courtesies
	odds  topic.Odds
	topic topic.Topic
	role  role
	// kept are the names of products and brands, which tell no topic.
	kept []string
}

const (
	greetings = `hi/hii/hiii/hy/hello/helo/hlo/hey/heyy/heya/hiya/howdy/hola/bonjour/hallo/namaste/greetings/dear`
	addressee = `there/team/guys/sir/madam/mam/maam/bro`
)

var (
	courtesy = phrase.New(`^` + greetings + ` ` + addressee + `?, ^good morning/afternoon/evening ` + addressee + `?, sir/madam/maam $, ^sir/madam/maam
		thanks/thankyou/thx/thnx/thanx/cheers/gracias/merci/danke, thank you, in advance
		nevermind, never mind, ^ok/okay, ^go? back to`)
	// asides come between the words of a cue, and name nothing.
	asides = phrase.New(`please/kindly/damn/damned/goddamn/goddamned/fucking/freaking/frigging/effing/bloody`)
	// forGoods is what is left of "thanks for the tent".
	forGoods = phrase.New(`^for the/my _ _? $`)
	// courteousName begins like a courtesy.
	courteousName = phrase.New(`hello kitty, hi vis/viz/fi/top/hat/rise, hey dude, thank you card/cards/note/notes/gift/gifts, back to school/back, never mind the/about/on/my`)

	shopping = phrase.New(`
		i/we/im? am/are/were? also/really/just/still/only? need/want/require/looking/searching/shopping/after
		i/we/im? am/are? look/search for, i/we/im? am/are? interested in, i/we/im? am/are? in the market, i/we/im? am/are? hoping/trying to find
		id/wed also? like/love/prefer, i/we would also? like/love/prefer
		can/could/would/will you also? show/find/recommend/suggest, can/could/would/will? you? also? help me find/choose/pick
		do/did you guys/also/still? have/sell/carry/stock/make/got, have you got, you have/sell/got, got any, are/is there
		where can i find/buy/get, can/could i get/see/buy/have/order, get/give me
		show/find/recommend/suggest/buy/browse/list/any/anything/something/compare/comparison, what/whats? is? the? difference/differences/different between
		what/which/whats _? _? _? _? do you have/sell/carry/stock/recommend/suggest, what/which/whats _? _? _? _? have/would you
		what/which/whats _? _? _? _? can/should i get/buy, what/which/whats _? _? _? _? best/cheapest/available, what/which/whats _? _? _? _? a good
		how much, what/whats? is/are? the? price/prices/cost/costs/rate/prize of/for/on`)
	question = phrase.New(`what/whats/which/who/whos/how/hows/when/where/why/is/are/am/was/does/do/did/can/could/will/would/should/may/has/have/explain, tell me`)
	// story opens a sentence that tells of something, and asks for nothing.
	story = phrase.New(`i/im/ive/id/we/weve/my/our/it/its/they/theyre/this/that/these/those/he/she/you/your/youre/if/as/since/because/after/there/theres/bought/ordered/got/received
		the _ _? _? _? is/are/was/were/has/have/i/arrived/came`)
	// speaker marks a sentence wherever it stands, unless that is about some goods.
	speaker = phrase.New(`i/im/ive/they/theyre/theres`)
	// statement tells of a thing, as "zip has come off", unless its verb is in a relative clause.
	statement = phrase.New(`is/are/was/were/has/keeps/turned/stopped/isnt/wasnt/wont/doesnt/didnt _ _`)
	relative  = phrase.New(`that/which/who`)
	howMuchOf = phrase.New(`how much weight, how much does/do/can/will _ _? _? _? _? _? _? _? weigh/hold/carry/cover, how much _ does/do/can/will/should`)
	ofMoney   = phrase.New(`how much money/cash/more/less/extra/cheaper/exactly/each/now`)
)

// asksQuantity finds a "how much" that asks for no price.
func asksQuantity(text string) bool { return howMuchOf.In(text) && !ofMoney.In(text) }

// costOfService has a group for returns and one for delivery. Their price is not that of the goods named.
var costOfService = phrase.New(costOf("return/exchange/swap", "returning/exchanging"), costOf("ship/deliver/send/post/mail", "delivering/sending"))

func costOf(verbs, gerunds string) string {
	const cost = "cost/costs/fee/fees/charge/price/pay"
	return cost + " me/us? to " + verbs + ", how much is/will/would? it? be? to " + verbs + ", " + cost + " of/for " + gerunds +
		", how much does/is/will/would/for " + gerunds + ", how much does/is/will/would a/an " + verbs + " cost? $"
}

// ownTerms asks what the documents say, though "my" makes it sound like an order.
var ownTerms = phrase.New(`what/whats is? my return/exchange window/period/deadline
	^will/would/does my refund/money go/come/be back/paid/issued/sent? on/onto/to/as, ^how will/would my refund be paid/issued/sent`)

// asksFee asks the price of what is no product.
var asksFee = phrase.New(`^how much is/are the/your _? _? fee/fees/surcharge, ^what/whats is/are? the/your _? _? fee/fees/surcharge`)

func newClause(typed string, names []string) clause {
	c := clause{typed: strings.Trim(typed, " ,\t\r\n"), text: plain(typed), kept: names}
	asides.Cut(&c.text)
	c.text = strings.Trim(tidy(c.text), " ,!.?;")
	c.weigh()
	c.dropCourtesies()
	if c.topic == topic.Products && asksOfPlace(c.typed, c.text) {
		c.topic = topic.Delivery
	}
	if m, ok := costOfService.Find(c.text); ok && c.topic == topic.Products {
		c.topic = []topic.Topic{topic.Returns, topic.Delivery}[m.Group]
	}
	if c.topic == topic.Products && comparing.In(c.text) && passages.TopicsIn(c.text)&(ofTerms|passages.Membership) != 0 && !namesGoods(c.text) && !pronoun.In(c.text) {
		c.topic = topic.Business // tiers or services are compared, and no goods
	}
	if c.topic.ForStaff() && ownTerms.In(c.text) {
		c.topic = topic.Returns
	}
	if (c.topic == topic.Purchase || jammed.In(c.text)) && c.tellsFault() {
		c.topic = topic.Returns
	}
	if c.topic == topic.Products && asksFee.In(c.text) {
		c.topic = topic.Business
	}
	if (c.topic == topic.Sizing || c.topic == topic.Thanks) && (!opens(c.text, question) || opens(c.text, proposing)) && namesOnlyVariant(c.text) {
		c.topic = topic.Products
	}
	if c.topic == topic.Sizing && namesGoodsInASize(c.text) {
		c.topic = topic.Products
	}
	if c.role = roleOf(c.topic, c.text); c.role == rolePolicy {
		c.text = topic.Mend(c.text)
	}
	return c
}

// dropCourtesies leaves what is asked, unless the courtesy is all that the clause has to say.
func (c *clause) dropCourtesies() {
	rest := *c
	if courteousName.In(c.text) || !courtesy.Cut(&rest.text) {
		return
	}
	rest.text = strings.Trim(tidy(rest.text), " ,!.?;")
	rest.weigh()
	smallTalk := c.topic == topic.Greeting || c.topic == topic.Thanks
	// A pause sets a request apart, as in "hello, kayaks?". "Hello lovely people" has none.
	asksForGoods := rest.topic == topic.Products && (namesGoods(rest.text) && !forGoods.In(rest.text) || strings.Contains(c.text, ",") && strings.HasSuffix(c.typed, "?"))
	if !smallTalk || asksForGoods {
		*c = rest
	}
}

func (c *clause) weigh() {
	c.odds = topic.Weigh(withoutNames(c.text, c.kept))
	c.topic = c.odds.Best()
}

func roleOf(about topic.Topic, text string) role {
	switch {
	case about.ForStaff():
		return roleSupport
	case about == topic.Elsewhere, isSum(text):
		return roleElsewhere
	case about.ForDocuments():
		return rolePolicy
	case about == topic.Purchase:
		return rolePurchase
	case about == topic.Greeting:
		return roleGreeting
	case about == topic.Thanks:
		return roleThanks
	case opens(text, howMuchOf) && asksQuantity(text):
		return roleQuestion
	case opens(text, shopping), hasLimits(text), turnToRequest(text) > 0, inStock.In(text) && pronoun.In(text), opens(text, asksOfOffer):
		return roleShopping
	case opens(text, question):
		return roleQuestion
	case opens(text, story), speaker.In(text) && !namesGoods(text), statement.In(text) && !relative.In(text):
		return roleStory
	}
	return rolePhrase
}

var proposing = phrase.New(`what/how about`)

func namesOnlyVariant(text string) bool {
	q := readVariant(text)
	return (q.Size != "" || q.Color != "") && q.Words == ""
}

// namesGoodsInASize finds "hoodie for my son in size S", which asks for no advice.
func namesGoodsInASize(text string) bool {
	if role := roleOf(topic.Products, text); role != rolePhrase && role != roleShopping || ofSizing.In(text) || !strings.Contains(text, " in ") {
		return false
	}
	q := readQuery(text)
	return q.Size != "" && namesGoods(q.Words)
}

var whatIs = phrase.New(`what is, whats`)

// isSum finds "what is 12 * 7".
func isSum(text string) bool {
	rest := whatIs.Skip(text)
	return len(rest) < len(text) && allDigits(rest) && strings.ContainsAny(rest, "+*/^-")
}

var (
	availableIn = phrase.New(`^is/are? it/its/this/they/these/you? is? available/availability in/at _ $, ^availability _ $`)
	variantWord = phrase.New(`size/sizes/king/queen/twin/single/double/full/long/regular/wide/petite/tall/gold/silver/leather/cotton/wool`)
)

// asksOfPlace tells "is it available in Lisbon?" from "is it available in linen?" by the capital,
// or by the word being none of English.
func asksOfPlace(typed, text string) bool {
	if !availableIn.In(text) {
		return false
	}
	fields := tokens(typed)
	last := fields[len(fields)-1]
	first, _ := utf8.DecodeRuneInString(last)
	if word := plain(last); hasDigit(word) || variantWord.In(word) || narrows(readQuery("in "+word)) {
		return false
	}
	return unicode.IsUpper(first) && last != strings.ToUpper(last) || !lexicon.IsEnglish(plain(last))
}

// names reports whether the clause says anything that a search could use.
func (c clause) names() bool {
	q := readQuery(c.text)
	return narrows(q) || !namesNothing(q.Words)
}
