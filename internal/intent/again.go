package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/pkg/protocol"
)

// anotherOne opens a message that asks the same of one more product.
var anotherOne = phrase.New(`^ok? and the, ^ok? and? what/how about the`)

// AddsAnother reports whether a message such as "and the cap?" sets a product beside the last one.
func AddsAnother(text string) bool { return anotherOne.In(plain(text)) }

// SpellOut turns "and the second?" into the last question about a place in the list, asked of that
// one. It returns any other text as it is.
func SpellOut(text string, history []protocol.Exchange) string {
	now := onlyPlace(text)
	if now == "" {
		return text
	}
	for _, exchange := range slices.Backward(history) {
		if onlyPlace(exchange.Message) != "" {
			continue
		}
		last := plain(exchange.Message)
		if places := slices.Collect(place.All(last)); len(places) == 1 && opens(last, question) && !notPlace.In(last) {
			return last[:places[0].Start] + now + last[places[0].End:]
		}
		break
	}
	return text
}

// onlyPlace returns the place in "and the second?", or "" if a text says anything more.
func onlyPlace(typed string) string {
	text := plain(typed)
	m, found := place.Find(text)
	if !found || !anotherOne.In(text) || hasWords(text[m.End:]) || hasWords(without(text[:m.Start]+"the", anotherOne)) {
		return ""
	}
	return strings.TrimSuffix(text[m.Start:m.End], " one") + " one"
}

var afresh = phrase.New(`^ok/okay? lets/please? start over/again, ^can/could we/i start over/again`)

// StartsOver reports whether a message opens by setting aside what was said before.
func StartsOver(text string) bool { return afresh.In(plain(text)) }
