package intent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// A shorter message is a plain search, and a longer one is not searched for titles.
const leastBesideTitle, mostBytesWithTitles = 4, 1000

var beforeTitles = set(`the your my and or vs`)

// MayHaveTitles reports whether a message could speak of particular products in a sentence.
func MayHaveTitles(text string) bool {
	return len(text) <= mostBytesWithTitles && len(strings.Fields(text)) >= leastBesideTitle &&
		slices.ContainsFunc(typedWords(text), func(w typedWord) bool { return w.capital && w.plain != "i" || beforeTitles[w.plain] })
}

// typedWord is a word of a text, from start to end.
type typedWord struct {
	plain, term string
	start, end  int
	// capital is set where neither a sentence's start explains it, nor that every word has one.
	capital bool
}

func typedWords(text string) (all []typedWord) {
	shouting := !slices.ContainsFunc(strings.Fields(text), func(field string) bool { return unicode.IsLower([]rune(field)[0]) })
	for start, end := phrase.Word(text, 0); start < end; start, end = phrase.Word(text, end) {
		word, before := plain(text[start:end]), strings.TrimSpace(text[:start])
		opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".?!")
		all = append(all, typedWord{word, words.Stem(word), start, end, !shouting && !opens && strings.ContainsFunc(text[start:end], unicode.IsUpper)})
	}
	return all
}

// isName reports whether a word of a title could not as well describe other products.
func (w typedWord) isName() bool {
	return len(w.plain) > 2 && !onlyAsks(w.plain) && !hasDigit(w.plain) && !lexicon.Is(w.term, ^lexicon.Class(0))
}

func (w typedWord) isGoods() bool { return lexicon.Is(w.term, lexicon.Kind|lexicon.Accessory) }

// naming is the part of a text, from start to end, that names some products.
type naming struct {
	start, end int
	cards      []shop.Card
}

// namings finds where a text gives the titles of some cards, whole or shortened.
func namings(text string, cards []shop.Card) (found []naming) {
	said, titles := typedWords(text), make([][]typedWord, len(cards))
	for i, card := range cards {
		titles[i] = slices.DeleteFunc(typedWords(card.Title), func(w typedWord) bool { return w.plain == "the" })
	}
	for at := 0; at < len(said); at++ {
		var n naming
		best, length := 0, 0
		for i, title := range titles {
			taken, score := takenBy(title, said, at)
			if score > best {
				n.cards, best, length = nil, score, taken
			}
			if score == best && score > 0 {
				n.cards = append(n.cards, cards[i])
			}
		}
		if len(n.cards) == 0 || len(n.cards) > mostNamesakes {
			continue
		}
		n.start, n.end = said[at].start, said[at+length-1].end
		if at > 0 && articles[said[at-1].plain] {
			n.start = said[at-1].start
		}
		found, at = append(found, n), at+length-1
	}
	return found
}

// mostNamesakes is how many products one name may fit, before it is a range to be searched.
const mostNamesakes = 3

var articles = set(`the a an your`)

// takenBy returns how many words, from at on, name a title. The score is higher for more words and
// then for a whole title, and 0 if they may as well ask for a kind of product.
func takenBy(title, said []typedWord, at int) (taken, score int) {
	rest := said[at:]
	first := slices.IndexFunc(title, func(w typedWord) bool { return w.term == rest[0].term })
	if first < 0 {
		return 0, 0
	}
	for _, word := range title[first:] {
		if taken < len(rest) && rest[taken].term == word.term {
			taken++
		}
	}
	whole := taken == len(title)
	for !whole && taken > 1 && onlyAsks(rest[taken-1].plain) {
		taken--
	}
	switch use := useOf(title, said, at, taken); {
	case use.goesOn && rest[taken].isGoods():
		if whole && use.definite && !slices.ContainsFunc(title, typedWord.isGoods) { // "the Lodge tee"
			return taken + 1, 2*taken + 1
		}
	case whole && use.namesWhole():
		return taken, 2*taken + 1
	case first == 0 && use.namesStart(), use.namesPart():
		return taken, 2 * taken
	}
	return 0, 0
}

// use is how a text uses some words of a title.
type use struct {
	words []typedWord
	// before is the word before them, and definite is set if that marks a particular thing.
	before   string
	definite bool
	// plural is set if the last word is not in the title's number, and goesOn if the phrase has more words.
	plural, goesOn bool
}

func useOf(title, said []typedWord, at, taken int) use {
	u, next := use{words: said[at : at+taken]}, at+taken
	if at > 0 {
		u.before = said[at-1].plain
	}
	u.definite = u.before == "the" || u.before == "your" || u.before == "my" && taken > 1
	u.plural = !slices.ContainsFunc(title, func(w typedWord) bool { return w.plain == said[next-1].plain })
	u.goesOn = next < len(said) && said[next].start == said[next-1].end+1 && !onlyAsks(said[next].plain) && !isAskedOf(said[next].plain, said[next-1].plain)
	return u
}

func (u use) namesWhole() bool {
	capital, several := u.words[0].capital, len(u.words) > 1
	return several && slices.ContainsFunc(u.words, typedWord.isName) || !u.plural && (u.before == "the" && !u.goesOn || capital && (u.definite || several && u.before != "a"))
}

// beforePlaces are the words after which a lone name is more likely a town's or a person's.
var beforePlaces = set(`to in from at my near`)

func (u use) namesStart() bool {
	capital, several := u.words[0].capital, len(u.words) > 1
	switch {
	case !slices.ContainsFunc(u.words, typedWord.isName):
		return false
	case !lexicon.IsEnglish(u.words[0].plain):
		return several || capital && !beforePlaces[u.before] || !u.goesOn && (u.definite || listing[u.before])
	}
	return (u.definite || listing[u.before]) && !u.plural && (several || capital && !u.goesOn)
}

// namesPart holds for "the Iron Ranger" of a "Red Wing Iron Ranger Boot".
func (u use) namesPart() bool {
	return u.before == "the" && len(u.words) > 1 && u.words[0].capital && u.words[0].isName() && !u.plural
}

// Titled returns the cards that a text names.
func Titled(text string, cards []shop.Card) (named []shop.Card) {
	for _, n := range namings(text, cards) {
		for _, card := range n.cards {
			if !slices.Contains(named, card) {
				named = append(named, card)
			}
		}
	}
	return named
}
