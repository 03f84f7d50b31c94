package intent

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	// place points at cards by where they stand in the list.
	place = phrase.New(`the? first/top/last two/three/four/2/3/4 ones?, number/option/item/no one/two/three/four/five/1/2/3/4/5/6/7/8/9
		the? first/second/third/fourth/fifth/last/1st/2nd/3rd/4th/5th one/pair/item/option/product?, the top/bottom/middle one`)
	// notPlace are phrases in which such a word points at no card.
	notPlace = phrase.New(`first aid/time/order/class/purchase, second hand, at first, they/it/will/to/that/battery/batteries last, gen/generation
		last week/month/year/night/time/order/long/longer/longest/for/minute`)
	notThat   = phrase.New(`^not/except/without the/number _ one? $, ^any/anything? other/apart than/from the _ one? $`)
	theOther  = phrase.New(`the other one/pair, the other $`)
	byPrice   = phrase.New(`the cheaper one/pair/option, the less expensive one/pair/option`, `the pricier/dearer one/pair/option, the more expensive one/pair/option`)
	positions = map[string]int{"first": 1, "top": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "fifth": 5, "5th": 5}
	// numbered makes "#2" a phrase, and "1 and 3" two.
	numbered   = strings.NewReplacer("#", "number ", "no. ", "number ")
	bareNumber = phrase.New(`^compare/and/or/vs/with? 1/2/3/4/5 and/or/vs/with 1/2/3/4/5 $, compare 1/2/3/4/5 and/with/to/vs 1/2/3/4/5 $
		^1/2/3/4/5 and/or/vs 1/2/3/4/5 which/what/whats`)
)

// pointedAt returns the cards that the text points at by place or by price, and the text without
// those words. It reports missing if the text points at a card that was never shown.
func pointedAt(text string, memory shop.Memory) (cards []shop.Card, rest string, missing bool) {
	shown := memory.Shown
	if notPlace.In(text) && !strings.Contains(text, " one") {
		return nil, text, false
	}
	var places []int
	if m, ok := bareNumber.Find(text); ok && len(shown) > 0 {
		for _, word := range tokens(text[m.Start:m.End]) {
			if number, err := strconv.Atoi(word); err == nil {
				places = append(places, number)
			}
		}
		text = "compare"
	}
	text = numbered.Replace(text)
	refuses := notThat.In(text)
	for m := range place.All(text) {
		places = append(places, placesIn(text[m.Start:m.End], len(shown))...)
	}
	place.Cut(&text)
	if len(shown) > 0 {
		places = append(places, cutPriced(&text, memory)...)
	}
	if len(shown) == 2 && len(memory.Focus) == 1 && theOther.Cut(&text) {
		places = append(places, 2-slices.Index(shown, memory.Focus[0]))
	}
	for _, at := range places {
		if at < 1 || at > len(shown) {
			missing = true
		} else if !slices.Contains(cards, shown[at-1]) {
			cards = append(cards, shown[at-1])
		}
	}
	if refuses && len(cards) > 0 {
		return slices.DeleteFunc(slices.Clone(shown), func(c shop.Card) bool { return slices.Contains(cards, c) }), "", missing
	}
	return cards, text, missing
}

// withoutPlaces puts "it" in place of "the second one", whose words no manual has.
func withoutPlaces(typed string) string {
	text := plain(typed)
	found := slices.Collect(place.All(text))
	if found == nil {
		found = slices.Collect(byPrice.All(text))
	}
	if len(found) == 0 || notPlace.In(text) && !strings.Contains(text, " one") {
		return typed
	}
	start, end := found[0].Start, found[len(found)-1].End
	switch next := tokens(text[end:]); {
	case len(next) > 0 && namesGoods(next[0]) && !strings.HasSuffix(text[:end], " one"): // "the second tent"
		return text[:start] + "the" + text[end:]
	case len(found) > 1 || len(placesIn(text[start:end], maxCards)) > 1:
		if beforeSubject.In(text[:start]) {
			return text[:start] + "they" + text[end:]
		}
		return text[:start] + "them" + text[end:]
	}
	return text[:start] + "it" + text[end:]
}

var beforeSubject = phrase.New(`are/were/do/did/will/would/can/could $`)

// namedIn returns the cards whose titles have the words, if those tell some cards from the rest.
func namedIn(searchWords string, shown []shop.Card) []shop.Card {
	named := slices.DeleteFunc(slices.Clone(shown), func(c shop.Card) bool { return !within(searchWords, c.Title) })
	if searchWords == "" || len(named) == len(shown) || namesGoods(searchWords) {
		return nil
	}
	return named
}

// placesIn reads a match of place, counting from 1.
func placesIn(pointer string, shown int) (places []int) {
	said := strings.FieldsFunc(strings.TrimPrefix(pointer, "the "), func(r rune) bool { return r == ' ' || r == '-' })
	count := 0
	if len(said) > 1 {
		digits, _ := strconv.Atoi(said[1]) // 0 for a word
		count = cmp.Or(digits, numberValues[said[1]])
	}
	if said[0] == "middle" {
		return []int{(shown + 1) / 2 * (shown % 2)} // an even list has none
	}
	first, fromEnd := positions[said[0]], said[0] == "last" || said[0] == "bottom"
	if first == 0 && !fromEnd {
		return []int{count}
	}
	if count = min(max(count, 1), max(shown, 1)); fromEnd {
		first = shown - count + 1
	}
	for i := range count {
		places = append(places, first+i)
	}
	return places
}

// cutPriced finds "the cheaper one" and "the $89 one". The cheaper is one of those last compared.
func cutPriced(text *string, memory shop.Memory) (places []int) {
	shown, compared := memory.Shown, memory.Shown
	if len(memory.Focus) > 1 {
		compared = memory.Focus
	}
	if m, ok := byPrice.Find(*text); ok {
		pick := []shop.Card{slices.MinFunc(compared, comparePrices), slices.MaxFunc(compared, comparePrices)}[m.Group]
		places = append(places, slices.Index(shown, pick)+1)
		byPrice.Cut(text)
	}
	for _, a := range findAmounts(*text) {
		if a.money && strings.HasSuffix((*text)[:a.start], "the ") {
			*text = (*text)[:a.start] + (*text)[a.end:]
			return append(places, slices.IndexFunc(shown, func(c shop.Card) bool { return (c.Price-a.value)/oneUnit == 0 })+1)
		}
	}
	return places
}
