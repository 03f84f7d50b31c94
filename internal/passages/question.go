package passages

import (
	"math/bits"
	"regexp"
	"slices"

	"github.com/troupe/troupe/internal/words"
)

// maxQuestionWords bounds the work for one question.
const maxQuestionWords = 200

// fillers are the stems with which people ask, as opposed to what they ask about.
var fillers = stemSet(`can cant may might must shall need want like know tell get got give go going
	hi hello hey thanks thank ok okay yes no not dont doesnt isnt wont one ones thing things item product stuff policy policies
	work works happen offer accept allow possible able way much many kind sort info information detail question wonder
	still really actually ever else out up all shop store guy u ur pls let use buy bought explain under around proper
	most more less best right good take make option available rule id ill`)

// IsFiller reports whether a stem says nothing of what a question or a claim is about.
func IsFiller(stem string) bool { return words.IsStop(stem) || fillers[stem] }

// idleWords are fillers in a question, though not in a claim.
var idleWords = stemSet("say think keep put instead once already anyone someone difference between compare versus vs")

func isIdle(stem string) bool { return IsFiller(stem) || idleWords[stem] }

// plainWords maps two terms of a question to the one that a document would use for them.
var plainWords = map[[2]string]string{
	{"who", "make"}: "brand", {"made", "of"}: "materi", {"made", "from"}: "materi", {"how", "big"}: "dimens", {"how", "larg"}: "dimens",
	{"mani", "peopl"}: "capac", {"capac", "fit"}: "capac",
	{"come", "in"}: "in", {"box", "with"}: "content", {"box", "of"}: "content",
}

var headWords = map[Topics][]string{Returns: {"return"}, Refunds: {"refund"}}

var (
	carryingWords = stemSet("send sent take bring ship post mail")
	// notCarried show that "back" is of a refund, a reply or a back order.
	notCarried = stemSet("money cash cost fee get to for on me")
)

// withVerbsJoined puts "back" beside its verb, whatever goods stand between: "send my old boots back".
func withVerbsJoined(terms []string) []string {
	const reach = 4
	for at, term := range terms {
		if !carryingWords[term] || slices.Contains(terms[at:], "stock") {
			continue
		}
		next := terms[at+1 : min(len(terms), at+1+reach)]
		if n := slices.Index(next, "back"); n > 0 && !hasAny(next[:n], notCarried) {
			copy(next[1:], next[:n])
			copy(terms[at:], []string{"send", "back"})
		}
	}
	return terms
}

func plainly(terms []string) []string {
	for i := 0; i+1 < len(terms); i++ {
		if plain := plainWords[[2]string{terms[i], terms[i+1]}]; plain != "" {
			terms, i = slices.Replace(terms, i, i+2, plain), i-1
		}
	}
	// "How much does it hold?" asks for no cup holder.
	if at := slices.Index(terms, "hold"); at >= 0 && asksCount.in(terms[:at]) != 0 {
		terms[at] = "capac"
	}
	return terms
}

// askingWords raise a point, and say no more than it does.
var askingWords = stemSet("long fast quick quickly soon pay cost fee charge price rate after day week month")

// concept is one thing that a question asks about, with the stems that may stand for it.
type concept struct {
	stem    string
	related []string
	topics  Topics
}

// question is a shopper's question, read.
type question struct {
	terms    []string
	concepts []concept
	// wide adds to its topics those whose passages may answer as well.
	topics, wide Topics
	points       pointSet
	// counts says that it asks for a figure.
	counts bool
	// joint says that its topics make one question, as in "is shipping refunded?".
	joint       bool
	destination destination
}

var asksCount = func() phrasebook[pointSet] {
	book := phrasebook[pointSet]{}
	book.add("how long, how much, how many, how soon, how fast, how quickly, when", amount)
	return book
}()

// readQuestion reads a question to a shop in the country home, which may be 0.
func readQuestion(text string, known vocabulary, home countryID) question {
	var q question
	to := destinationIn(text)
	// A town that the documents name is found by its name.
	if to.in == 0 && to.name != nil && known.stems[to.name[0]] {
		to = destination{}
	}
	for word := range words.Scan(text) {
		if len(q.terms) >= maxQuestionWords {
			break
		}
		if slices.Contains(to.name, Stem(word)) {
			q.terms = append(q.terms, Stem(word))
		} else {
			q.terms = append(q.terms, known.repair(word)...)
		}
	}
	q.terms = plainly(withVerbsJoined(q.terms))
	for rest := q.terms; len(rest) > 0; {
		found, length := subjects.at(rest)
		q.topics |= found
		stems := rest[:length]
		// "Send it back" is about returns, and not about sending.
		if head := headWords[found]; head != nil && length > 1 && askedPoints.in(stems) == 0 {
			stems = head
		}
		for _, stem := range stems {
			seen := slices.ContainsFunc(q.concepts, func(c concept) bool { return c.stem == stem })
			if !seen && !isIdle(stem) {
				q.concepts = append(q.concepts, concept{stem: stem, related: related[stem], topics: found &^ (idiom | place)})
			}
		}
		rest = rest[length:]
	}
	q.goTo(to, home)
	asked, implied := pointsAsked(q.terms, q.topics.settled().narrowed())
	q.topics, q.points = (q.topics | implied).settled().narrowed(), asked
	if isOnOrdering(q.terms) {
		q.points |= ordering
	}
	// A point says which sentences tell of a cost or a time better than "fee" and "days" do.
	for i, c := range q.concepts {
		if q.points&(costs|period) != 0 && askingWords[c.stem] {
			q.concepts[i].related = nil
		}
	}
	// The rule on cancelling an order is not that for a membership.
	if q.topics&Membership != 0 && !q.says("order") {
		q.topics &^= Cancelling
	}
	if q.topics&(Sizing|Care) != 0 && q.topics&(sendingBack|Shipping) != 0 {
		q.topics &^= (Sizing | Care) &^ askedApart(text)
	}
	q.wide, q.counts = q.topics.widened(), asksCount.in(q.terms) != 0
	// "Do I get the postage back if I return it?" is on refunds of shipping.
	if q.topics == Shipping|Returns|Refunds && !q.says("and") {
		q.topics &^= Returns
	}
	q.joint = bits.OnesCount64(uint64(q.topics)) > 1 && !q.says("and") && !q.says("also")
	return q
}

// clauseEnd takes in a condition, which asks nothing of its own.
var clauseEnd = regexp.MustCompile(`(?i)\bif\b.*?(?:[.,;?!]|\band\b|$)|[.,;?!]|\b(?:and|also|or)\b`)

// askedApart returns the topics that a question raises outside its clauses on returns and shipping.
// "What size is the return label?" is not on sizing, nor "Can I return it if I wash it?" on care.
func askedApart(text string) (apart Topics) {
	for _, clause := range clauseEnd.Split(text, maxQuestionWords) {
		if raised := subjects.in(termsOf(clause)); raised&(sendingBack|Shipping) == 0 {
			apart |= raised
		}
	}
	return apart
}

var orderingWords = stemSet("order place purchase checkout online website")

// isOnOrdering reports whether a question or a heading is on how to order, and on nothing else.
func isOnOrdering(terms []string) bool {
	return slices.Contains(terms, "order") && !slices.ContainsFunc(terms, func(term string) bool { return !isIdle(term) && !orderingWords[term] })
}

func (q question) says(stem string) bool { return slices.Contains(q.terms, stem) }

// turn returns the terms after the last "what about", with which a shopper asks the same of something else.
func (q question) turn() []string {
	for at := len(q.terms) - 1; at > 1; at-- {
		if q.terms[at] == "about" && (q.terms[at-1] == "what" || q.terms[at-1] == "how") {
			return q.terms[at+1:]
		}
	}
	return nil
}

var (
	pointingWords = stemSet("it them they this these those")
	// These stand before and after a word that points at goods, as the "it" of "is it possible?" does not.
	beforeGoods   = stemSet("return send take exchange swap refund replace repair on for")
	afterGoods    = stemSet("have come covered under still broke arrived")
	anyGoodsWords = stemSet("something anything")
)

// isOnOwnGoods reports whether a question is on the terms for one thing that it only points at, as
// "Can I return them?" is. Some other product's terms would be taken for that thing's.
func (q question) isOnOwnGoods() bool {
	for i, term := range q.terms {
		if pointingWords[term] && (i > 0 && beforeGoods[q.terms[i-1]] || i+1 < len(q.terms) && afterGoods[q.terms[i+1]]) {
			return q.topics&afterSale != 0 && !hasAny(q.terms, anyGoodsWords)
		}
	}
	return false
}

func hasAny(terms []string, set map[string]bool) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return set[term] })
}

// isPolicy reports whether the question has a topic that is seldom named in passing.
func (q question) isPolicy() bool { return q.topics&^mentionedInPassing != 0 }

// wantsRule reports whether an answer needs the general rule, as one about a fee does not.
func (q question) wantsRule() bool {
	apart := q.points&(costs|carriers|weekends|lostParcel|lateRefund|storeCredit) != 0 || q.topics == Refunds && q.points&period != 0
	return !apart || (q.says("can") || q.says("ago")) && q.topics&sendingBack != 0 || q.says("and")
}

var wholeWords = stemSet("all full fully whole entire much")

// asksWhatIsKept reports whether a question is on what a return costs, or on how much is refunded.
func (q question) asksWhatIsKept() bool {
	return q.topics == Returns && q.points&cost != 0 || q.topics&^Returns == Refunds && hasAny(q.terms, wholeWords)
}

// hints returns the fillers of a question with no topic, where "work" or "use" may be the point.
func (q question) hints() []string {
	if q.topics != 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(q.terms))), func(stem string) bool { return !isIdle(stem) })
}
