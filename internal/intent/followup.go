package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/pattern"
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
	firstFew = pattern.Lazy(`\b(?:the )?(first|top|last) (two|three|four|[234])\b(?: ones)?`)
	ordinal  = pattern.Lazy(`(?:\b(?:the )?(first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|5th)\b(?: (?:one|pair|item|option|product)\b)?|(?:#|\b(?:number|option|item|no\.) ?)([1-9])\b)`)
	// notOrdinal are phrases in which such a word points at no card.
	notOrdinal  = anywhere(`first (?:aid|time|order|class|purchase)|second[ -]?hand|last (?:week|month|year|night|time|order|long\w*|for|minute)|(?:they|it|will|to|that|battery|batteries) last|at first|\d+ second|(?:\w+ )gen(?:eration)?`)
	byPrice     = pattern.Lazy(`\bthe (cheaper|cheapest|less expensive|more expensive|most expensive|pricier) (?:one|pair|option)\b`)
	pronoun     = anywhere(`it|its|them|they|theyre|their|these|those|this|that one|that\W*$|(?:is|does|about|return|buy|get|have) that|both|either|each|which(?: one)? (?:is|has|would|should|do you)|compare\W*$|the difference\W*$`)
	cheaper     = anywhere(`cheaper|less (?:expensive|costly|pricey)|more affordable|lower[ -]priced?|too (?:expensive|pricey|much|dear)|(?:for|costs?) less\W*$|(?:over|out of) my (?:budget|price range)`)
	dearer      = anywhere(`more expensive|pricier|higher[ -]end|more premium|fancier`)
	whichOne    = opening(`which|what is|whats|is|are`)
	whichOfThem = opening(`which(?: one| of (?:these|them|those))? (?:is|has|would|should|do you)`)
	asksMore    = anywhere(`more|others?|else|another|alternatives?`)
	alike       = anywhere(`like|similar|something|anything|any|ones|one (?:with|for|that|in)`)
	continues   = opening(`what about|how about|what if|even if|even for|even when|if|for|to|how long|how much (?:is|does|will) (?:that|it)|why|really`)
	wholeShop   = anywhere(`(?:things?|items?|products?|anything|everything) (?:that )?(?:you|youve) (?:sell|have|carry|stock|got)\W*$|(?:in|from) (?:the|your|this) (?:whole |entire )?(?:shop|store|catalog|catalogue)|everything\W*$|anything at all`)
	andMore     = pattern.Lazy(`^\W*(?:and|but)\b`)
	positions   = map[string]int{"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "fifth": 5, "5th": 5}
)

// pointedAt returns the cards that the text points at by place or by price, and the text without
// those words. It reports missing if the text points at a card that was never shown.
func pointedAt(text string, shown []shop.Card) (cards []shop.Card, rest string, missing bool) {
	if notOrdinal().MatchString(text) && !strings.Contains(text, " one") {
		return nil, text, false
	}
	add := func(place int) {
		if place < 1 || place > len(shown) {
			missing = true
		} else if !slices.Contains(cards, shown[place-1]) {
			cards = append(cards, shown[place-1])
		}
	}
	for _, m := range firstFew().FindAllStringSubmatch(text, maxCards) {
		count := min(cmp.Or(numberValues[m[2]], int(m[2][0]-'0')), max(len(shown), 1))
		for i := range count {
			if m[1] == "last" {
				i += len(shown) - count
			}
			add(i + 1)
		}
	}
	cut(&text, firstFew)
	for _, m := range ordinal().FindAllStringSubmatch(text, maxCards) {
		if m[2] != "" {
			add(int(m[2][0] - '0'))
		} else {
			add(cmp.Or(positions[m[1]], len(shown)))
		}
	}
	cut(&text, ordinal)
	if m := byPrice().FindStringSubmatch(text); m != nil && len(shown) > 0 && !strings.HasSuffix(m[1], "est") && !strings.HasPrefix(m[1], "most") {
		pick := slices.MaxFunc(shown, comparePrices)
		if cheaper().MatchString(m[1]) {
			pick = slices.MinFunc(shown, comparePrices)
		}
		add(slices.Index(shown, pick) + 1)
		cut(&text, byPrice)
	}
	for _, a := range findAmounts(text) { // "the $89 one"
		if a.money && strings.HasSuffix(text[:a.start], "the ") && len(shown) > 0 {
			add(slices.IndexFunc(shown, func(c shop.Card) bool { return (c.Price-a.value)/oneUnit == 0 }) + 1)
			return cards, text[:a.start] + text[a.end:], missing
		}
	}
	return cards, text, missing
}

func comparePrices(a, b shop.Card) int { return cmp.Compare(a.Price, b.Price) }

// inView returns the cards that "it" or "them" would mean.
func inView(memory shop.Memory) []shop.Card {
	if len(memory.Focus) > 0 {
		return memory.Focus
	}
	return memory.Shown
}

// followUp reads plain text as going on from the last search. It returns a nil query if the text
// starts a new one, and the cards if the query is for cards already shown.
func followUp(text string, memory shop.Memory) (*shop.Query, []shop.Card) {
	// With no condition to change, a search that found nothing would find nothing again.
	if memory.Query == nil || len(memory.Shown) == 0 && !narrows(*memory.Query) || wholeShop().MatchString(text) {
		return nil, nil
	}
	last := *memory.Query
	cards, text, _ := pointedAt(text, memory.Shown)
	pointed := len(cards) > 0
	if !pointed {
		cards = inView(memory)
	}
	lower := cheaper().MatchString(text) && !hasLimits(text)
	higher := !hasLimits(text) && cut(&text, dearer)
	if lower {
		cut(&text, cheaper)
	}
	now := readQuery(text)
	if now.Size == "" && sizeAlone().MatchString(now.Words) {
		now.Size, now.Words = now.Words, ""
	}
	same := within(now.Words, last.Words)
	refers := len(cards) > 0 && (pointed || pronoun().MatchString(text)) && !alike().MatchString(text)
	variant := now.Words == "" && (now.Size != "" || now.Color != "" || now.InStock)
	switch {
	case refers && whichOfThem().MatchString(text) && now.Sort == "",
		(lower || higher) && refers && len(cards) > 1 && whichOne().MatchString(text):
		return lookAt(cards, shop.Query{}, last), cards
	case (lower || higher) && (same || pointed):
		return byComparison(refine(last, now, ""), cards, lower), nil
	case now.Sort != "" && same && !pointed, (now.MinPrice != nil || now.MaxPrice != nil) && now.Words == "" && !pointed:
		return refine(last, now, ""), nil
	case refers && (pointed || same || question().MatchString(text) && !shopping().MatchString(text) || howMuch().MatchString(text)),
		variant && len(memory.Focus) > 0 && !alike().MatchString(text):
		return lookAt(cards, now, last), cards
	case now.Words == "" && narrows(now):
		return refine(last, now, ""), nil
	case now.Words == "" && (asksMore().MatchString(text) || pointed):
		last.Limit = min(max(last.Limit, Cards)+Cards, maxCards)
		return &last, nil
	case now.Words != "" && modifies().MatchString(text):
		return refine(last, now, now.Words), nil
	}
	return nil, nil
}

// modifies is a request that names a quality and leaves the kind of product understood.
var modifies = pattern.Lazy(`\bones\b|\b(?:a|an|any|the) [\w-]+ one\W*$|^\W*(?:(?:and|but|any|one|anything|something|what about|how about|do you have (?:any|one)) )*(?:with|in|made of) |^\W*(?:something |anything )?(?:light|warm|bigg|small|larg|long|short|wid|thick|thinn|soft|tough)er\W*$|\bfor (?:wo)?men\W*$|^\W*(?:what about |any |and )?for kids\W*$`)

// within reports whether every word of part is in all.
func within(part, all string) bool {
	terms := words.Terms(all)
	return !slices.ContainsFunc(words.Terms(part), func(term string) bool { return !slices.Contains(terms, term) })
}

// refine lays the conditions of a new message over the last search.
func refine(last, now shop.Query, quality string) *shop.Query {
	q := last
	if now.MinPrice != nil || now.MaxPrice != nil {
		q.MinPrice, q.MaxPrice = cmp.Or(now.MinPrice, last.MinPrice), cmp.Or(now.MaxPrice, last.MaxPrice)
		if q.MinPrice != nil && q.MaxPrice != nil && *q.MinPrice >= *q.MaxPrice {
			q.MinPrice, q.MaxPrice = now.MinPrice, now.MaxPrice
		}
	}
	q.Size, q.Color, q.Sort = cmp.Or(now.Size, last.Size), cmp.Or(now.Color, last.Color), cmp.Or(now.Sort, last.Sort)
	q.InStock, q.OnSale = now.InStock || last.InStock, now.OnSale || last.OnSale
	for _, attribute := range now.Attributes {
		q.Attributes = addOnce(q.Attributes, attribute)
	}
	if !within(quality, last.Words) && len(strings.Fields(last.Words)) < maxWords {
		q.Words = strings.TrimSpace(quality + " " + last.Words)
	}
	return &q
}

// byComparison asks for products that cost less, or more, than all the cards.
func byComparison(q *shop.Query, cards []shop.Card, lower bool) *shop.Query {
	switch {
	case len(cards) == 0 && lower:
		q.Sort, q.MinPrice = shop.Cheapest, nil
	case len(cards) == 0:
		q.Sort, q.MaxPrice = shop.MostExpensive, nil
	case lower:
		ceiling := max(0, slices.MinFunc(cards, comparePrices).Price-cent)
		if q.MaxPrice != nil {
			ceiling = min(ceiling, *q.MaxPrice)
		}
		q.MinPrice, q.MaxPrice = nil, &ceiling
	default:
		q.MinPrice, q.MaxPrice = new(slices.MaxFunc(cards, comparePrices).Price+cent), nil
	}
	return q
}

// lookAt asks for the cards again, at today's prices, in the variant that the shopper now wants.
// A quality in such a message is being asked about, so it is no condition.
func lookAt(cards []shop.Card, now, last shop.Query) *shop.Query {
	q := &shop.Query{Size: cmp.Or(now.Size, last.Size), Color: cmp.Or(now.Color, last.Color), MinPrice: now.MinPrice, MaxPrice: now.MaxPrice}
	for _, card := range cards {
		q.IDs = append(q.IDs, card.ID)
	}
	q.Limit = len(cards)
	return q
}

func titles(cards []shop.Card) []string {
	var names []string
	for _, card := range cards {
		names = append(names, card.Title)
	}
	return names
}
