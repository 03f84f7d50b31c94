// Package intent reads what a shopper wants by rule. It is the plan agent's default mode and its
// fallback, and the judge of what a model proposes.
package intent

import (
	"slices"
	"strings"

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

// parts are a message's clauses, by topic.
type parts []clause

func (p parts) of(topics ...topic) parts {
	return slices.DeleteFunc(slices.Clone(p), func(c clause) bool { return !slices.Contains(topics, c.topic) })
}

func (p parts) has(topics ...topic) bool { return len(p.of(topics...)) > 0 }

func (p parts) join(separator string, field func(clause) string) string {
	texts := make([]string, len(p))
	for i, c := range p {
		texts[i] = field(c)
	}
	return strings.Join(texts, separator)
}

func (p parts) text() string  { return p.join(", ", func(c clause) string { return c.text }) }
func (p parts) typed() string { return p.join(" ", func(c clause) string { return c.typed }) }

func read(message shop.Message) reading {
	all := parts(clauses(respell(message.Text)))
	if len(all) == 1 && all[0].topic == topicTrade && tellsOfOrder().MatchString(all[0].text) {
		all[0].topic = topicSupport
	}
	memory := message.Memory
	if message.Photo {
		memory = shop.Memory{} // "this" is what the photo shows
	}
	requests, asked := sortOut(all, memory)
	r := reading{request: requests.text(), sure: true}
	r.Support = all.has(topicSupport)
	if len(requests) > 0 {
		r.readRequest(requests, memory, message.Photo)
	}
	if len(asked) > 0 {
		r.readQuestion(asked, memory, message.Photo)
	}
	if r.Query != nil && r.Question == nil && !r.continued && !message.Photo && asksOfFit(all.text(), r.Query.Words) {
		r.Question, r.Tentative = &shop.Question{Text: all.typed()}, true
	}
	if message.Photo && r.Query == nil {
		r.Query = &shop.Query{}
	}
	r.settle(all)
	return r
}

// sortOut parts the clauses that ask for products from those that ask about the policies. Clauses
// that only tell a story go with whichever the message asks for.
func sortOut(all parts, memory shop.Memory) (requests, asked parts) {
	switch {
	case memory.Question != "" && continuesQuestion(all):
		return nil, append(parts{newClause(memory.Question)}, all...)
	case all.has(topicPolicy):
		requests = all.of(topicShopping, topicPhrase)
		// "Is shipping free? Even under $20?" asks one thing.
		if all[0].topic != topicShopping && all[0].topic != topicPhrase {
			requests = slices.DeleteFunc(requests, func(c clause) bool {
				return readQuery(c.text).Words == "" || !shopping().MatchString(c.text) && (!hasLimits(c.text) || aboutTheOrder().MatchString(c.text))
			})
		}
		if haggles().MatchString(all.text()) { // "that's too much" is part of the haggling
			requests = slices.DeleteFunc(requests, func(c clause) bool { return namesNothing(readQuery(c.text).Words) })
		}
		if len(requests) > 0 {
			return requests, all.of(topicPolicy, topicQuestion)
		}
		return nil, all.of(topicPolicy, topicQuestion, topicStory, topicTrade, topicPhrase, topicShopping)
	case all.has(topicSupport):
		return slices.DeleteFunc(all.of(topicShopping), func(c clause) bool {
			return asksToKnow().MatchString(c.text) || wantsOtherAct(c.text) || !shopping().MatchString(c.text) || namesNothing(readQuery(c.text).Words)
		}), nil
	case all.has(topicTrade) && !all.has(topicShopping):
		return nil, all.of(topicTrade, topicQuestion, topicStory, topicPhrase)
	}
	// What the shopper tells of their trip would only blur a request that names its product.
	if requests = all.of(topicShopping, topicPhrase); !namesNothing(readQuery(requests.text()).Words) {
		for _, c := range all.of(topicStory, topicQuestion) {
			if q := readQuery(c.text); narrows(q) && len(strings.Fields(q.Words)) <= 1 {
				requests = append(requests, c)
			}
		}
		return requests, nil
	}
	return all.of(topicShopping, topicPhrase, topicQuestion, topicStory), nil
}

// tellsOfOrder, with no question after it, is how people begin to ask where an order is.
var tellsOfOrder = opening(`(?:i|we|ive) (?:have |had |already )?ordered(?: \w+){0,5} (?:on|last|ago|yesterday|back|already)`)

var (
	ownMeasure    = anywhere(`my (?:\w+ )?(?:size|weight|height|waist|chest|torso|measurements?) (?:is|are|\d\w*|king|queen)|(?:i|we) have an?(?: \w+){1,2} size[d]?|(?:im|i am) \d\S* ?(?:feet|foot|ft|cm|kg|lbs)`)
	namesMeasure  = pattern.Lazy(`size|inch|feet|\d ?(?:ft|cm)|\d ?(?:[x*]|by) ?\d`)
	sizeByMeasure = pattern.Lazy(`size.*\d ?[x*] ?\d|\d ?[x*] ?\d.*size`)
	measureAlone  = whole(`\d[\w.]*|x\d\w*|x|by|inch(?:es)?|feet|foot|ft|cm|mm|sizes?|king|queen|twin|single|double|in|for|of|and|or`)
)

// asksOfFit finds a search that a sizing guide may answer better than the catalog: one with the
// shopper's own measurements, with a size given by measurements, or with measurements and no product.
func asksOfFit(text, searchWords string) bool {
	return ownMeasure().MatchString(text) || measureAlone().MatchString(searchWords) && !digitsAlone().MatchString(searchWords) && namesMeasure().MatchString(text) ||
		sizeByMeasure().MatchString(text)
}

var membership = anywhere(`members?`)

// continuesQuestion finds a message such as "what about sale items?", which raises no topic of
// its own and only varies the last question.
func continuesQuestion(all parts) bool {
	text := all.text()
	if topicOf(membership().ReplaceAllString(text, "x")).service() {
		return false
	}
	return (continues().MatchString(text) || andMore().MatchString(text) && !shopping().MatchString(text)) &&
		!narrows(readQuery(text)) && !ordinal().MatchString(text)
}

func (r *reading) readRequest(requests parts, memory shop.Memory, photo bool) {
	text := r.request
	asks := !requests.has(topicShopping) && requests.has(topicQuestion)
	if _, rest, missing := pointedAt(text, memory.Shown); missing && (len(memory.Shown) > 0 || readQuery(rest).Words == "") && !photo {
		return
	}
	if query, cards := followUp(text, memory); query != nil {
		r.Query, r.continued = query, true
		if len(cards) > 0 && asks && query.Size == memory.Query.Size && query.Color == memory.Query.Color && !pricesOrStock().MatchString(text) {
			r.Question, r.Tentative = &shop.Question{Text: requests.typed(), About: titles(cards)}, true
		}
		return
	}
	q := readQuery(text)
	if m := choosing().FindStringSubmatch(text); m != nil && !namesNothing(searchWords(m[1])) && !aboutFacts().MatchString(m[1]) {
		q.Words = readQuery(m[1] + purpose().FindString(m[2])).Words
	} else if asks && !comparing().MatchString(text) && (!continues().MatchString(text) || asksWhy().MatchString(text)) && !photo && q.Sort == "" {
		r.lookUp(requests)
		return
	}
	switch {
	case photo && namesNothing(q.Words):
		q.Words = ""
	case !namesNothing(q.Words):
		r.phrase = len(requests) == len(requests.of(topicPhrase)) && !narrows(q)
		r.sure = photo || requests.has(topicShopping) || narrows(q) || asks
		if wantsOtherAct(text) && !photo && !narrows(q) {
			r.sure, r.phrase = false, false
		}
		r.Tentative = !r.sure && !r.phrase || digitsAlone().MatchString(q.Words)
	case browsing().MatchString(text), q.MinPrice != nil, q.MaxPrice != nil, q.OnSale,
		(q.Sort != "" || len(q.Attributes) > 0) && !cheaper().MatchString(text) && !pronoun().MatchString(text):
		q.Words = ""
	default:
		return
	}
	r.Query = &q
	if Ranks(text) && q.Words != "" && !photo { // the figures may be in the manuals
		r.Question, r.Tentative = &shop.Question{Text: requests.typed(), About: []string{q.Words}}, true
	}
	if comparing().MatchString(text) && !photo {
		r.Compare = sides(text)
	}
}

var (
	wantsToAct = anywhere(`(?:want|need|like|help|trying|how) to`)
	wantsToBuy = anywhere(`to (?:buy|find|get|see|order|purchase|look|shop|browse|compare|spend|pay|have|choose|pick|replace)`)
	// digitsAlone may be a SKU, or as well a postcode or an order number.
	digitsAlone   = whole(`\d+`)
	asksWhy       = opening(`why (?:is|are|does|do|isnt|arent|doesnt)`)
	pricesOrStock = anywhere(`price|cost|costs|stock|available|cheaper|more expensive`)
	browsing      = anywhere(`what (?:\w+ ){0,3}do you (?:sell|have|carry|stock|offer)|(?:show|see|list|browse)(?: me)? (?:all |your |the )*(?:products|catalog|catalogue|everything|range)|best ?sellers?|price ?list`)
)

// wantsOtherAct finds "I want to ..." with a verb that the rules do not know.
func wantsOtherAct(text string) bool {
	return wantsToAct().MatchString(text) && !wantsToBuy().MatchString(text)
}

// lookUp treats a question as being about a product's facts, which are in the catalog or in a
// manual. Whether it names a product at all, only they can tell.
func (r *reading) lookUp(asked parts) {
	phrase, _ := subject(asked.typed())
	if namesNothing(phrase) {
		return
	}
	q := readQuery(asked.text())
	r.Query, r.Tentative = &shop.Query{Words: phrase}, true
	if strings.Contains(asked.text(), " in ") { // "does the Squall jacket come in red?"
		r.Query.Size, r.Query.Color = q.Size, q.Color
	}
	r.Question = &shop.Question{Text: asked.typed(), About: []string{phrase}}
	r.sure = aboutFacts().MatchString(asked.text()) || len(q.Attributes) > 0
}

func (r *reading) readQuestion(asked parts, memory shop.Memory, photo bool) {
	text := asked.text()
	r.Question, r.sure = &shop.Question{Text: asked.typed()}, true
	if haggles().MatchString(text) {
		r.Question.Text += " Is there a discount?" // the documents' word for it
	}
	cards, _, _ := pointedAt(text, memory.Shown)
	if len(cards) == 0 && pronoun().MatchString(text) && !asked.has(topicStory, topicTrade) {
		cards = inView(memory)
	}
	phrase, named := subject(asked.of(topicPolicy).typed())
	switch {
	case r.Query != nil && len(r.Query.IDs) > 0:
		r.Question.About = titles(slices.DeleteFunc(slices.Clone(memory.Shown), func(c shop.Card) bool { return !slices.Contains(r.Query.IDs, c.ID) }))
	case r.Query != nil && r.Query.Words != "":
		r.Question.About = []string{r.Query.Words}
	case r.Query != nil:
	case len(cards) > 0:
		r.Question.About = titles(cards)
	case named && !photo && (aboutWarranty().MatchString(text) || aboutCare().MatchString(text)):
		r.Query, r.Tentative, r.Question.About = &shop.Query{Words: phrase}, true, []string{phrase}
	}
}

// settle names what is wanted, from what was found.
func (r *reading) settle(all parts) {
	switch {
	case r.Query != nil && r.Question != nil:
		r.Want = shop.WantBoth
	case r.Query != nil:
		r.Want = shop.WantProducts
	case r.Question != nil:
		r.Want = shop.WantPolicy
	case r.Support:
		r.Want = shop.WantSupport
	case all.has(topicElsewhere):
		r.Want = shop.WantOffTopic
	case len(all) == 0 || r.request != "" && !all.has(topicThanks):
		r.Want, r.sure = shop.WantUnclear, !all.has(topicStory, topicQuestion) || pronoun().MatchString(r.request)
	case all.has(topicThanks):
		r.Want = shop.WantThanks
	default:
		r.Want = shop.WantGreeting
	}
}
