package intent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// Cards is how many products a reply shows, until the shopper asks for more.
	Cards    = 5
	maxCards = 20
	cent     = oneUnit / 100
)

var (
	pronoun  = phrase.New(`it/its/them/they/theyre/their/these/those/this/both/either/each, that one, that $, is/does/about/return/buy/get/have that`)
	singular = phrase.New(`it/its, that/this one, than that`)
	plural   = phrase.New(`they/them/these/those`)
	// amongThem speaks of the cards in view without a pronoun.
	amongThem   = phrase.New(`which one? is/has/would/should/weighs/holds, which one? do you, compare $, the difference $`)
	cheaper     = phrase.New(`cheaper, less expensive/costly/pricey, more affordable, lower price/priced, too expensive/pricey/much/dear/costly, thats/its/theyre a? bit/so/very/quite/kinda? expensive/pricey/steep, for/cost/costs less $, over my budget, out of my budget/price`)
	dearer      = phrase.New(`more expensive/premium, pricier/fancier/dearer, higher end`)
	whichOne    = phrase.New(`which/whats/is/are, what is`)
	whichOfThem = phrase.New(`which one? is/has/would/should/do/weighs/holds, which of these/them/those`)
	asksMore    = phrase.New(`more/other/others/else/another/alternative/alternatives, similar`)
	asksDetails = phrase.New(`price/prices/cost/costs/details/features/specs/specifications/sizes/colors/colours/available, how much, tell me more, more information`)
	alike       = phrase.New(`similar/something/anything/any/ones, more/one/look/looks like, ^like, one with/for/that/in`)
	wholeShop   = phrase.New(`thing/things/item/items/product/products/anything/everything that? you/youve sell/have/carry/stock/got $
		in/from the/your/this whole/entire? shop/store/catalog/catalogue, everything $, anything at all`)
)

func comparePrices(a, b shop.Card) int { return cmp.Compare(a.Price, b.Price) }

// inView returns the cards that "it" or "them" would mean.
func inView(text string, memory shop.Memory) []shop.Card {
	switch {
	case len(memory.Focus) == 1 && meansSeveral(text, memory.Focus[0]):
		return memory.Shown
	case len(memory.Focus) > 0:
		return memory.Focus
	case len(memory.Shown) > 0 && memory.Query != nil && memory.Query.Sort != "" && singular.In(text), // the cheapest
		len(memory.Shown) > 0 && memory.Query != nil && memory.Query.Sort == shop.MostExpensive && cheaper.In(text) && !opens(text, whichOfThem):
		return memory.Shown[:1]
	}
	return memory.Shown
}

// meansSeveral reports whether a text cannot be about one card alone. "They" may be one pair of boots.
func meansSeveral(text string, card shop.Card) bool {
	return opens(text, whichOfThem) || eachOfThem.In(text) || plural.In(text) && !strings.HasSuffix(card.Title, "s")
}

var eachOfThem = phrase.New(`both, compare them/these/those`)

// followUp reads plain text as going on from the last search. It returns a nil query if the text
// starts a new one, and the cards if the query is for cards already shown.
func followUp(text string, memory shop.Memory) (*shop.Query, []shop.Card) {
	// With no condition to change, a search that found nothing would find nothing again, which is
	// the answer only to "the cheapest one".
	if memory.Query == nil || len(memory.Shown) == 0 && !narrows(*memory.Query) && !sameKind.In(text) && !opens(text, whichOfThem) || wholeShop.In(text) {
		return nil, nil
	}
	last := *memory.Query
	if q := amend(text, memory); q != nil {
		return q, nil
	}
	text = inContext(text, memory)
	cards, text, _ := pointedAt(text, memory)
	pointed := len(cards) > 0
	if !pointed {
		cards = inView(text, memory)
	}
	lower := cheaper.In(text) && !hasLimits(text)
	higher := !hasLimits(text) && dearer.Cut(&text)
	if lower {
		cheaper.Cut(&text)
	}
	now := readVariant(text)
	if last.Color != "" && inAnother.In(text) && now.Words != "" && !onlyQualities(now.Words) && !variantWord.In(text) && !hasDigit(text) {
		now.Color, now.Words = now.Words, "" // a shop's own name for a colour
	}
	if named := namedIn(now.Words, memory.Shown); !pointed && len(named) > 0 && definite.In(text) { // "the Scout"
		cards, pointed, now.Words = named, true, ""
	}
	same := within(now.Words, last.Words)
	refers := len(cards) > 0 && (pointed || pronoun.In(text) || amongThem.In(text)) && !alike.In(text)
	variant := now.Words == "" && (now.Size != "" || now.Color != "" || now.InStock)
	switch {
	case refers && opens(text, whichOfThem) && now.Sort == "" && lexicon.Is(words.Stem(now.Words), lexicon.Feature): // "which one is cotton?"
		q := lookAt(cards, shop.Query{}, last)
		q.Attributes = []string{now.Words}
		return q, cards
	case refers && opens(text, whichOfThem) && now.Sort == "",
		(lower || higher) && refers && len(cards) > 1 && opens(text, whichOne):
		return lookAt(cards, shop.Query{}, last), cards
	case (lower || higher) && (same || pointed):
		return byComparison(refine(likeThose(last, cards), now, ""), cards, lower), nil
	case (lower || higher) && !namesGoods(now.Words) && sameKind.In(text):
		return byComparison(refine(likeThose(last, cards), now, now.Words), cards, lower), nil
	case now.Sort != "" && same && !pointed && (now.Words != "" || isOverBudget(last, memory.Shown)): // the cheapest of them all
		return refine(*lift(last, anyPrice), now, ""), nil
	case now.Sort != "" && same && !pointed, (now.MinPrice != nil || now.MaxPrice != nil) && now.Words == "" && !pointed:
		return refine(last, now, ""), nil
	case refers && (pointed || same || opens(text, question) && !opens(text, shopping) || opens(text, howMuch)),
		variant && len(memory.Focus) > 0 && !alike.In(text),
		len(cards) > 0 && namesNothing(now.Words) && (!narrows(now) && asksDetails.In(text) || askedRange.In(text)),
		len(cards) > 0 && !namesGoods(now.Words) && elliptical.In(text),
		len(cards) == 1 && asksAttribute.In(text):
		return lookAt(cards, now, withoutAsked(last, text)), cards
	case now.Words == "" && narrows(now):
		return refine(last, now, ""), nil
	case now.Words == "" && (asksMore.In(text) || pointed):
		last = likeThose(last, cards)
		last.Limit = min(max(last.Limit, Cards)+Cards, maxCards)
		return &last, nil
	case now.Words != "" && (modifies.In(text) || onlyQualities(now.Words) || !namesGoods(now.Words) && (opens(text, narrowing) || describes(now.Words, memory.Shown))):
		return refine(last, now, now.Words), nil
	}
	return nil, nil
}

func isOverBudget(q shop.Query, shown []shop.Card) bool {
	return q.MaxPrice != nil && len(shown) > 0 && shown[0].Price > *q.MaxPrice
}

// likeThose widens a search for one product, by its name or its code, to others of its kind.
func likeThose(last shop.Query, cards []shop.Card) shop.Query {
	if len(cards) != 1 || last.Words == "" {
		return last
	}
	byName := within(last.Words, cards[0].Title) && slices.ContainsFunc(typedWords(last.Words), func(w typedWord) bool { return w.isName() && strings.HasPrefix(plain(cards[0].Title), w.plain) })
	if kind := SharedKind(cards); kind != "" && (byName || hasDigit(last.Words) && !strings.Contains(last.Words, " ")) {
		last.Words = kind
	}
	return last
}

// amend returns the last search with a condition taken back or something refused, or nil.
func amend(text string, memory shop.Memory) *shop.Query {
	last := *memory.Query
	if m, ok := anyAtAll.Find(text); ok && readQuery(without(text, anyAtAll)).Words == "" {
		return lift(last, m.Group)
	}
	if rest := text; len(memory.Shown) > 0 && !place.In(text) { // "not the kids' ones"
		if unwanted := cutRefused(&rest); len(unwanted) > 0 && searchWords(rest) == "" && last.Words != "" && len(tokens(last.Words)) < maxWords {
			return refuse(last, unwanted)
		}
	}
	return nil
}

var (
	sameKind  = phrase.New(`one/ones`)
	definite  = phrase.New(`the`)
	inAnother = phrase.New(`^and/ok? what/how? about? one? in _ $`)
	// elliptical questions leave out the product, as "how heavy?" does.
	elliptical = phrase.New(`^and/ok? how _ $, ^and/ok? how many _ _? $, ^and/ok? how much for # _? $, ^# pair/pairs $`)
	// asksAttribute asks "what's the weight?" of the one product in view.
	asksAttribute = phrase.New(`^and/ok? what/whats is/are? the ` + attribute + ` $, ^and/ok? how _ is/are the ` + attribute + ` $, ^any? reviews $`)
	askedRange    = phrase.New(`sizes, what/which/other/another size`, `colors/colours, what/which/other/another color/colour`)
)

// withoutAsked lifts the size or the colour of a search, if the text asks which there are.
func withoutAsked(last shop.Query, text string) shop.Query {
	for m := range askedRange.All(text) {
		last = *lift(last, []int{anySize, anyColor}[m.Group])
	}
	return last
}

// inContext spells out what bare numbers mean after a list: "2" is a place in it, unless one card
// is being sized, and "50-100" is a price range, unless it is as narrow as one of sizes.
func inContext(text string, memory shop.Memory) string {
	if place, err := strconv.Atoi(text); err == nil && place <= len(memory.Shown) && len(memory.Focus) == 0 {
		return "number " + text
	}
	if !hasDigit(text) || strings.Trim(text, "0123456789-to ") != "" {
		return text
	}
	if ends := findAmounts(text); len(ends) == 2 && ends[1].value >= max(20*oneUnit, ends[0].value*5/4) {
		return "between " + text
	}
	return text
}

const attribute = `battery/floor/temperature/waterproof/total/packed? weight/length/width/height/dimensions/capacity/area/rating/life/material/fabric/brand`

const lifting = `any/whatever/remove/drop/forget/ignore the/my? `

// anyAtAll has a group for each condition that a shopper can take back.
var anyAtAll = phrase.New(lifting+`price/budget limit/range/filter? $, no price/budget limit, price doesnt matter`, lifting+`color/colour $`, lifting+`size $`)

// The groups of anyAtAll.
const (
	anyPrice = iota
	anyColor
	anySize
)

func lift(last shop.Query, group int) *shop.Query {
	switch group {
	case anyPrice:
		last.MinPrice, last.MaxPrice = nil, nil
	case anyColor:
		last.Color = ""
	default:
		last.Size = ""
	}
	return &last
}

// within reports whether every word of part is in all.
func within(part, all string) bool {
	terms := words.Terms(all)
	return !slices.ContainsFunc(words.Terms(part), func(term string) bool { return !slices.Contains(terms, term) })
}

// byComparison asks for products that cost less, or more, than all the cards.
func byComparison(q *shop.Query, cards []shop.Card, lower bool) *shop.Query {
	switch {
	case len(cards) == 0 && lower:
		q.Sort, q.MinPrice = shop.Cheapest, nil
	case len(cards) == 0:
		q.Sort, q.MaxPrice = shop.MostExpensive, nil
	case lower:
		q.MinPrice, q.MaxPrice = nil, new(slices.MinFunc(cards, comparePrices).Price-cent)
	default:
		q.MinPrice, q.MaxPrice = new(slices.MaxFunc(cards, comparePrices).Price+cent), nil
	}
	return q
}

// StepsFrom reports whether a query asks for something cheaper, or dearer, than a price.
func StepsFrom(q shop.Query, price shop.Price) bool {
	return q.MaxPrice != nil && *q.MaxPrice == price-cent || q.MinPrice != nil && *q.MinPrice == price+cent
}

// Backtracks reports whether a price lies the wrong way from the card that a query steps from.
func Backtracks(q shop.Query, shown []shop.Card, price shop.Price) bool {
	return slices.ContainsFunc(shown, func(c shop.Card) bool {
		return StepsFrom(q, c.Price) && (q.MaxPrice != nil && price > c.Price || q.MaxPrice == nil && price < c.Price)
	})
}

// lookAt asks for the cards again, at today's prices, in the variant that the shopper now wants.
// A quality in such a message is being asked about, so it is no condition.
func lookAt(cards []shop.Card, now, last shop.Query) *shop.Query {
	q := &shop.Query{Size: cmp.Or(now.Size, last.Size), Color: cmp.Or(now.Color, last.Color), MinPrice: now.MinPrice, MaxPrice: now.MaxPrice}
	q.IDs, q.Limit = ids(cards), len(cards)
	return q
}

func ids(cards []shop.Card) []string {
	var all []string
	for _, card := range cards {
		all = append(all, card.ID)
	}
	return all
}

func titles(cards []shop.Card) []string {
	var names []string
	for _, card := range cards {
		names = append(names, card.Title)
	}
	return names
}
