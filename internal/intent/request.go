package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/pkg/shop"
)

func (r *reading) readRequest(requests parts, memory shop.Memory, photo bool) {
	text := r.request
	if _, rest, missing := pointedAt(text, memory); missing && (len(memory.Shown) > 0 || readQuery(rest).Words == "") && !photo {
		return
	}
	if scale, ok := ranking.Asked(text); ok && !photo && !thanFigure.In(text) && (r.readThan(scale, memory) || r.readRanking(scale, memory)) {
		return
	}
	if !photo && (r.readSeveral() || r.readBeside(memory)) {
		return
	}
	asks := !requests.has(roleShopping) && requests.has(roleQuestion)
	if query, cards := followUp(text, memory); query != nil {
		r.Query, r.continued = query, true
		sameVariant := askedRange.In(text) || query.Size == memory.Query.Size && query.Color == memory.Query.Color
		if len(cards) > 0 && asks && sameVariant && slices.ContainsFunc(requests, clause.asksFacts) {
			r.Question, r.Tentative = &shop.Question{Text: withoutPlaces(requests.typed()), About: titles(cards)}, true
		}
		return
	}
	q := readQuery(text)
	if kind, ok := chosenAmong(text); ok {
		q.Words = readQuery(kind).Words
	} else if asks && !photo && q.Sort == "" && (!q.OnSale || q.Words != "") && !comparing.In(text) && (!opens(text, continues) || opens(text, standsAlone)) && r.lookUp(requests) {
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
		q.Words = recipientIn(text)
	default:
		return
	}
	r.Query = &q
	if comparing.In(text) && !photo {
		r.Compare = sides(text)
	}
}

// readBeside reads a comparison of a card in view with some product that has yet to be found.
func (r *reading) readBeside(memory shop.Memory) bool {
	joint, joined := versus.Find(r.request)
	if !joined || !comparing.In(r.request) {
		return false
	}
	var named []string
	pointed := 0
	for _, side := range []string{r.request[:joint.Start], r.request[joint.End:]} {
		cards, _, _ := pointedAt(side, memory)
		if cards == nil && pronoun.In(side) {
			cards = inView(side, memory)
		}
		if found := readQuery(without(side, comparing)).Words; len(cards) == 1 {
			named, pointed = append(named, plain(cards[0].Title)), pointed+1
		} else if (definite.In(side) || namesGoods(found)) && !namesNothing(found) {
			named = append(named, found)
		}
	}
	if pointed != 1 || len(named) != 2 {
		return false
	}
	r.Query, r.Compare, r.continued = &shop.Query{Words: strings.Join(named, " and ")}, named, true
	return true
}

// readRanking reads a question of which product has the most of some quality. It asks for all the
// matches that a reply could weigh, and for their figures, which may be in the manuals.
func (r *reading) readRanking(scale ranking.Scale, memory shop.Memory) bool {
	text := ranking.Cut(r.request)
	pointed, text, _ := pointedAt(text, memory)
	q := readQuery(text)
	if kind, ok := chosenAmong(text); ok {
		q.Words = readQuery(kind).Words
	}
	about := kindsOf(q.Words)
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
		q.Limit, about, r.continued = maxCards, kindsOf(q.Words), true
	}
	if r.Compare != nil {
		about = r.Compare
	}
	r.Query, r.Question, r.Tentative = &q, &shop.Question{Text: scale.Question, About: about}, true
	return true
}

// kindsOf returns search words and their last, since a "camping table" may be called a folding table.
func kindsOf(searchWords string) []string {
	return slices.Compact([]string{searchWords, searchWords[strings.LastIndexByte(searchWords, ' ')+1:]})
}

var alternatives = phrase.New(`or/than/vs/versus`)

var (
	wantsToAct  = phrase.New(`want/need/like/help/trying/how to`)
	wantsToBuy  = phrase.New(`to buy/find/get/see/order/purchase/look/shop/browse/compare/spend/pay/have/choose/pick/replace`)
	standsAlone = phrase.New(`why is/are/does/do/isnt/arent/doesnt, how long is/are/does/do/will the/a/an/your`)
	browsing    = phrase.New(`what _? _? _? do you sell/have/carry/stock/offer, best seller/sellers, bestseller/bestsellers, price list, pricelist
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
	name, named := subject(asked.typed())
	if namesNothing(name) {
		return !asksOfRange.In(asked.text()) || pronoun.In(asked.text())
	}
	q := readQuery(asked.text())
	r.Query, r.Tentative = &shop.Query{Words: name}, true
	if strings.Contains(asked.text(), " in ") { // "does the Squall jacket come in red?"
		r.Query.Size, r.Query.Color = q.Size, q.Color
	}
	r.Question = &shop.Question{Text: asked.typed()}
	if named && namesGoods(name) { // any other subject, as in "do I need a primer?", is the point of the question
		r.Question.About = []string{name}
	}
	r.sure = aboutFacts.In(asked.text()) || len(q.Attributes) > 0
	return true
}

// AsksToKnow reports whether a message is a question, and not one of what the shop sells or charges.
func AsksToKnow(text string) bool {
	last := clauses(text, nil).asking()
	return len(last) > 0 && !slices.ContainsFunc(last, func(c clause) bool {
		return !opens(c.text, question) || opens(c.text, continues) || opens(c.text, ofSale) || ofTheOffer.In(without(c.text, howMuch)) || hasLimits(c.text)
	})
}

var ofSale = phrase.New(`how much is/are/for, do/did/have/can/could you, are/is there, where can i, can/could i get/see/buy/have/order
	what/which/whats _? _? _? _? do/have/would you`)

// MayNameService reports whether a search could be for a programme or a service: it has only
// words, and they do not end with a sort of product.
func MayNameService(q shop.Query) bool {
	return q.Words != "" && !narrows(q) && !endsInGoods(q.Words)
}

func endsInGoods(searchWords string) bool {
	return namesGoods(searchWords[strings.LastIndexByte(searchWords, ' ')+1:])
}
