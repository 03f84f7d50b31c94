// Package intent reads what a shopper wants with no language model. It is the plan agent's default
// mode and its fallback, and the judge of what a model proposes.
package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/pkg/shop"
)

// Read returns what the rules make of a message.
func Read(message shop.Message) shop.Intent { return read(message).Intent }

// reading is an Intent with how far a model may correct it.
type reading struct {
	shop.Intent
	// sure is set where the message plainly says what it wants.
	sure bool
	// phrase is set for a few words with no cue, which are most likely a search.
	phrase bool
	// continued is set for a search that goes on from the last one.
	continued bool
	// request is the plain text that a search may take its words and limits from.
	request string
}

func read(message shop.Message) reading {
	all := clauses(respell(message.Text))
	all.followPurchase()
	memory := message.Memory
	if message.Photo {
		memory = shop.Memory{} // "this" is what the photo shows
	}
	requests, asked := all.sortOut(memory)
	r := reading{request: requests.text(), sure: true}
	r.Support = all.has(roleSupport)
	if len(requests) > 0 {
		r.readRequest(requests, memory, message.Photo)
	}
	if len(asked) > 0 {
		r.readQuestion(asked, memory, message.Photo)
	}
	if r.Query != nil && r.Question == nil && !r.continued && !message.Photo && asksOfFit(all.text(), r.Query.Words) {
		r.Question, r.Tentative = &shop.Question{Text: all.typed()}, true
	}
	if r.Query == nil && r.Question == nil && !r.Support && !message.Photo && asksOfSizes.In(r.request) && !pronoun.In(r.request) {
		r.Question = &shop.Question{Text: all.typed()} // of no product, so a sizing guide may say
	}
	if message.Photo && r.Query == nil {
		r.Query = &shop.Query{}
	}
	r.Want = r.want(all)
	if r.Want == shop.WantUnclear {
		r.sure = !all.has(roleStory, roleQuestion) || pronoun.In(r.request)
		// "Can I use it outside?" names nothing, but a shop with one kind of product has an answer.
		if len(memory.Shown) == 0 && all.has(roleQuestion) && !namesNothing(searchWords(r.request)) {
			r.Question = &shop.Question{Text: all.typed()}
		}
	}
	// "How do I track my order?" is for a person, but the documents may say how.
	if r.Want == shop.WantSupport && r.Question == nil && all.about(topic.Order, topic.Change) && asksTheRule.In(all.text()) {
		r.Question = &shop.Question{Text: topic.Mend(all.of(roleSupport).typed())}
	}
	return r
}

var asksTheRule = phrase.New(`how _? _? _? track/cancel/change, can i track/cancel/change, when/long _? _? _? _? _? refund/arrive/get/receive/come/delivered`)

// want names what is wanted, from what was found.
func (r *reading) want(all parts) shop.Want {
	switch {
	case r.Query != nil && r.Question != nil:
		return shop.WantBoth
	case r.Query != nil:
		return shop.WantProducts
	case r.Question != nil && (!r.Support || !all.mostlyForStaff()):
		return shop.WantPolicy
	case r.Support:
		return shop.WantSupport
	case all.has(roleElsewhere):
		return shop.WantOffTopic
	case all.has(roleThanks):
		return shop.WantThanks
	case r.request == "" && all.has(roleGreeting):
		return shop.WantGreeting
	}
	return shop.WantUnclear
}

func (p parts) mostlyForStaff() bool {
	odds := topic.Weigh(p.text())
	return odds.Best().ForStaff()
}

var (
	ownMeasure = phrase.New(`my _? size/weight/height/waist/chest/torso/measurement/measurements is/are/king/queen, my _? size/weight/height/waist/chest/torso #
		i/we have a/an _ _? size/sized, i/we have a/an _ of size, im/am # feet/foot/ft/cm/kg/lbs`)
	asksOfSizes  = phrase.New(`dimensions/measurements`)
	namesMeasure = phrase.New(`size/sizes/inch/inches/feet/ft/cm`)
	measureWord  = set(`x by inch inches feet foot ft cm mm size sizes king queen twin single double in for of and or`)
	crossed      = pattern.Lazy(`\d(?:"|'|in|ft|cm)? ?(?:[x*]|by) ?\d`)
)

// asksOfFit finds a search that a sizing guide may answer better than the catalog: one with the
// shopper's own measurements, with a size given by measurements, or with measurements and no product.
func asksOfFit(text, searchWords string) bool {
	alone := searchWords != "" && !slices.ContainsFunc(strings.Fields(searchWords), func(word string) bool { return !measureWord[word] && !hasDigit(word) })
	return ownMeasure.In(text) || alone && !allDigits(searchWords) && namesMeasure.In(text) ||
		(alone || strings.Contains(text, "size") || opens(text, shopping)) && hasDigit(text) && crossed().MatchString(text)
}

func (r *reading) readRequest(requests parts, memory shop.Memory, photo bool) {
	text := r.request
	if _, rest, missing := pointedAt(text, memory.Shown); missing && (len(memory.Shown) > 0 || readQuery(rest).Words == "") && !photo {
		return
	}
	if scale, ok := ranking.Asked(text); ok && !photo && r.readRanking(scale, memory) {
		return
	}
	asks := !requests.has(roleShopping) && requests.has(roleQuestion)
	if query, cards := followUp(text, memory); query != nil {
		r.Query, r.continued = query, true
		sameVariant := query.Size == memory.Query.Size && query.Color == memory.Query.Color
		if len(cards) > 0 && asks && sameVariant && !pricesOrStock.In(text) {
			r.Question, r.Tentative = &shop.Question{Text: requests.typed(), About: titles(cards)}, true
		}
		return
	}
	q := readQuery(text)
	if kind, ok := chosenAmong(text); ok {
		q.Words = readQuery(kind).Words
	} else if asks && !photo && q.Sort == "" && !comparing.In(text) && (!opens(text, continues) || opens(text, asksWhy)) && r.lookUp(requests) {
		return
	}
	switch {
	case photo && namesNothing(q.Words):
		q.Words = ""
	case !namesNothing(q.Words):
		r.phrase = len(requests) == len(requests.of(rolePhrase)) && !narrows(q)
		r.sure = photo || requests.has(roleShopping) || narrows(q) || asks
		if wantsOtherAct(text) && !photo && !narrows(q) {
			r.sure, r.phrase = false, false
		}
		// Digits alone may be a SKU, or as well a postcode or an order number.
		r.Tentative = !r.sure && !r.phrase || allDigits(q.Words)
	case browsing.In(text), q.MinPrice != nil, q.MaxPrice != nil, q.OnSale,
		(q.Sort != "" || len(q.Attributes) > 0 || asksOfRange.In(text)) && !cheaper.In(text) && !pronoun.In(text):
		q.Words = ""
	default:
		return
	}
	r.Query = &q
	if comparing.In(text) && !photo {
		r.Compare = sides(text)
	}
}

// readRanking reads a question of which product has the most of some quality. It asks for all the
// matches that a reply could weigh, and for their figures, which may be in the manuals.
func (r *reading) readRanking(scale ranking.Scale, memory shop.Memory) bool {
	text := ranking.Cut(r.request)
	pointed, text, _ := pointedAt(text, memory.Shown)
	q := readQuery(text)
	if kind, ok := chosenAmong(text); ok {
		q.Words = readQuery(kind).Words
	}
	about := []string{q.Words}
	switch {
	case q.Sort != "":
		return false
	case !namesNothing(q.Words):
		q.Limit = maxCards
		if alternatives.In(text) {
			r.Compare = sides(text)
		}
	case memory.Query == nil || len(memory.Shown) == 0:
		return false
	case len(pointed) > 1 || !narrows(q) && !alike.In(r.request):
		if len(pointed) < 2 {
			pointed = memory.Shown
		}
		q, about, r.continued = *lookAt(pointed, shop.Query{}, *memory.Query), titles(pointed), true
	default:
		q = *refine(*memory.Query, q, "")
		q.Limit, about, r.continued = maxCards, []string{q.Words}, true
	}
	if r.Compare != nil {
		about = r.Compare
	}
	r.Query, r.Question, r.Tentative = &q, &shop.Question{Text: scale.Question, About: about}, true
	return true
}

var alternatives = phrase.New(`or/than/vs/versus`)

var (
	wantsToAct    = phrase.New(`want/need/like/help/trying/how to`)
	wantsToBuy    = phrase.New(`to buy/find/get/see/order/purchase/look/shop/browse/compare/spend/pay/have/choose/pick/replace`)
	asksWhy       = phrase.New(`why is/are/does/do/isnt/arent/doesnt`)
	pricesOrStock = phrase.New(`price/prices/cost/costs/stock/available/cheaper, more expensive`)
	browsing      = phrase.New(`what _? _? _? do you sell/have/carry/stock/offer, best seller/sellers, bestseller/bestsellers, price list, pricelist
		show/see/list/browse/send me? all? your/the? products/catalog/catalogue/everything/range`)
	// asksOfRange, with no product named or in view, is answered by showing some.
	asksOfRange = phrase.New(`price/prices/pricing/cost/costs/rate/rates/prize/mrp/features/specs/specifications/products/options/variants/types/kinds/models/range/catalog/catalogue
		compare/comparison/difference, product details/information, how much, which _? _? best/better/good`)
)

// wantsOtherAct finds "I want to ..." with a verb that the rules do not know.
func wantsOtherAct(text string) bool { return wantsToAct.In(text) && !wantsToBuy.In(text) }

// aboutFacts is a question about what a product is like.
var aboutFacts = phrase.New(`material/materials/fabric/weigh/weighs/weight/dimension/dimensions/measurements/spec/specs/specification/specifications
	feature/features/capacity/brand/color/colors/colour/colours/sizes/include/includes/included/temperature/reviews
	made of/from/in/out, come/comes with/in, how big/heavy/tall/wide/long/warm/many/large`)

// lookUp treats a question as being about a product's facts, which are in the catalog or in a
// manual. Whether it names a product at all, only they can tell. It reports false if it cannot.
func (r *reading) lookUp(asked parts) bool {
	name, _ := subject(asked.typed())
	if namesNothing(name) {
		return !asksOfRange.In(asked.text()) || pronoun.In(asked.text())
	}
	q := readQuery(asked.text())
	r.Query, r.Tentative = &shop.Query{Words: name}, true
	if strings.Contains(asked.text(), " in ") { // "does the Squall jacket come in red?"
		r.Query.Size, r.Query.Color = q.Size, q.Color
	}
	r.Question = &shop.Question{Text: asked.typed(), About: []string{name}}
	r.sure = aboutFacts.In(asked.text()) || len(q.Attributes) > 0
	return true
}

var (
	aboutWarranty = phrase.New(`warranty/warranties/guarantee/guarantees/guaranteed/covered`)
	ofSizing      = phrase.New(`chart/guide/fit/fits/order`)
)

func (r *reading) readQuestion(asked parts, memory shop.Memory, photo bool) {
	text := asked.text()
	r.Question, r.sure = &shop.Question{Text: asked.typed()}, true
	if asked.about(topic.Haggling) {
		r.Question.Text += " Is there a discount?" // the documents' word for it
	}
	cards, _, _ := pointedAt(text, memory.Shown)
	if len(cards) == 0 && (pronoun.In(text) || andMore.In(text)) && !asked.has(roleStory, rolePurchase) {
		cards = inView(memory)
	}
	if len(cards) == 0 && r.Query == nil && asked.about(topic.Sizing) && namesNothing(readQuery(without(text, ofSizing)).Words) {
		cards = inView(memory)
	}
	switch {
	case r.Query == nil && len(cards) > 0 && memory.Query != nil && asked.about(topic.Sizing): // the catalog has their sizes
		r.Query, r.continued, r.Tentative = lookAt(cards, shop.Query{}, shop.Query{}), true, true
		r.Question.About = titles(cards)
	case r.Query != nil && len(r.Query.IDs) > 0:
		r.Question.About = titles(slices.DeleteFunc(slices.Clone(memory.Shown), func(c shop.Card) bool { return !slices.Contains(r.Query.IDs, c.ID) }))
	case r.Query != nil && r.Query.Words != "":
		r.Question.About = []string{r.Query.Words}
	case r.Query != nil:
	case len(cards) > 0:
		r.Question.About = titles(cards)
	case !photo && (aboutWarranty.In(text) || asked.about(topic.Care)):
		if name, named := subject(asked.of(rolePolicy).typed()); named {
			r.Query, r.Tentative, r.Question.About = &shop.Query{Words: name}, true, []string{name}
		}
	}
}
