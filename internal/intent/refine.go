package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// readVariant reads a follow-up, in which a bare size or shade is a condition.
func readVariant(text string) shop.Query {
	q := readQuery(text)
	switch {
	case q.Size == "" && len(q.Words) <= len("extra large") && sizeAlone().MatchString(q.Words):
		q.Size, q.Words = q.Words, ""
	case q.Color == "" && lexicon.Is(words.Stem(q.Words), lexicon.Color) && strings.Contains(" "+text, " in "+q.Words):
		q.Color, q.Words = q.Words, ""
	}
	return q
}

// narrowing opens a message that keeps the kind of product, unless it names another.
var narrowing = phrase.New(`for, only _ _? _? $, its/theyre for, it is for`)

// modifies is a request that names a quality and leaves the kind of product understood.
var modifies = phrase.New(`ones, a/an/any/the _ _? one $, for men/women $, ^what/how? about/any/and? for kids $
	^and/but? what/how? about? any/one/anything/something? with/in _, ^and/but? any/one/anything/something? made of, ^do you have any/one with/in
	^something/anything? lighter/warmer/bigger/smaller/larger/longer/shorter/wider/thicker/thinner/softer/tougher $`)

// onlyQualities finds "leather?" and "wide".
func onlyQualities(searchWords string) bool {
	return !slices.ContainsFunc(words.Terms(searchWords), func(term string) bool {
		return !cuts[term] && !lexicon.Is(term, lexicon.Feature|lexicon.Vague|lexicon.Audience) || lexicon.Is(term, lexicon.Kind)
	})
}

var cuts = set(`wide narrow tall slim petit regular fit`)

// describes finds "4 person", and "v-neck" after a list that has one. A plural names other goods.
func describes(searchWords string, shown []shop.Card) bool {
	if terms := words.Terms(searchWords); len(terms) == 2 && words.IsNumber(terms[0]) && (words.IsUnit(terms[1]) || len(terms[1]) < 3 || terms[1] == "person") {
		return true
	}
	return !strings.HasSuffix(searchWords, "s") && slices.ContainsFunc(shown, func(c shop.Card) bool { return within(searchWords, c.Title) })
}

// refine lays the conditions of a new message over the last search.
func refine(last, now shop.Query, quality string) *shop.Query {
	if wanted, refused, ok := strings.Cut(last.Words, " without "); ok { // what is asked for now is no longer refused
		last.Words = wanted
		if still := notIn(strings.Split(refused, " or "), quality+" "+now.Color+" "+strings.Join(now.Attributes, " ")); len(still) > 0 {
			last.Words = refusing(wanted, still)
		}
	}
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
		q.Words = qualified(last.Words, quality)
	}
	return &q
}

// refuse adds what is not wanted to the last search, in place of any wish for it.
func refuse(last shop.Query, unwanted []string) *shop.Query {
	all := strings.Join(unwanted, " ")
	last.Attributes = notIn(last.Attributes, all)
	if last.Color != "" && within(last.Color, all) {
		last.Color = ""
	}
	wanted := cmp.Or(strings.Join(notIn(strings.Fields(last.Words), all), " "), last.Words)
	last.Words = refusing(strings.TrimSuffix(wanted, " with"), unwanted)
	return &last
}

// notIn returns the phrases that a text does not have.
func notIn(phrases []string, text string) []string {
	return slices.DeleteFunc(slices.Clone(phrases), func(p string) bool { return len(words.Terms(p)) > 0 && within(p, text) })
}

// qualified adds a quality to search words. It takes the place of its rival there, as "men" does
// of "women" and "4 person" of "2 person".
func qualified(searchWords, quality string) string {
	kept, terms := strings.Fields(searchWords), words.Terms(quality)
	forOthers := slices.ContainsFunc(strings.Fields(quality), namesAudience)
	for i := len(kept) - 1; i >= 0; i-- {
		here := words.Terms(strings.Join(kept[i:min(len(kept), i+2)], " "))
		switch {
		case forOthers && (namesAudience(kept[i]) || kept[i] == "for" && i == len(kept)-1):
			kept = slices.Delete(kept, i, i+1)
		case len(terms) == 2 && len(here) > 1 && words.IsNumber(terms[0]) && words.IsNumber(here[0]) && here[1] == terms[1]:
			if allDigits(kept[i]) && i+1 < len(kept) {
				kept = slices.Delete(kept, i+1, i+2)
			}
			kept = slices.Delete(kept, i, i+1)
		}
	}
	if strings.HasPrefix(quality, "for ") {
		return strings.Join(append(kept, quality), " ")
	}
	return tidy(quality + " " + strings.Join(kept, " "))
}
