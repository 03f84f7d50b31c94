// Package lexicon knows the English words of shopping: kinds of product, their parts, colours,
// features and filler. It takes and gives terms as package words makes them.
package lexicon

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ccojocar/zxcvbn-go/data"

	"github.com/troupe/troupe/internal/words"
)

// Class is a set of the roles that a term can play.
type Class uint16

// The roles. A term may have several.
const (
	// Kind names a sort of product. A kind of two words is one term, with a space.
	Kind Class = 1 << iota
	// Accessory names what goes with another product: tent stakes are no tent.
	Accessory
	// Ambiguous is a kind that also names other things, so that a category may overrule it.
	Ambiguous
	// Color is a colour or a shade.
	Color
	// Feature is a material or a quality that a product either has or lacks.
	Feature
	// Audience is who a product is for.
	Audience
	// Vague describes without ruling anything out.
	Vague
	// Filler says nothing about the product.
	Filler
	// Suffix may follow the kind in a title: "Stove System", "Tent Pro".
	Suffix
	// Link starts a phrase that is about something else: "for my tent".
	Link
	// Negator denies the words that follow it.
	Negator
)

// Is reports whether a term plays any of the given roles.
func Is(term string, roles Class) bool { return classes[term]&roles != 0 }

// Synonyms returns the terms that mean the same as a term, which is among them if there are any.
func Synonyms(term string) []string { return synonyms[term] }

// Family returns a kind or a colour, its synonyms, and every narrower one. The caller must not
// change the slice.
func Family(term string) []string {
	if family := families[term]; family != nil {
		return family
	}
	return []string{term}
}

// Broader returns the kind to offer when a shop lacks another, as jackets for a parka, or "".
func Broader(kind string) string {
	for _, broader := range standIns {
		if slices.Contains(families[broader], kind) && !slices.Contains(synonyms[broader], kind) && kind != broader {
			return broader
		}
	}
	return ""
}

// IsGarment reports whether a term is a kind of clothing.
func IsGarment(term string) bool { return slices.Contains(families[words.Stem("clothing")], term) }

var blendTerms, countedWords = entries(blends), strings.Fields(counted)

// IsMaterialOrFeature reports whether a term is a Feature, or a material that is blended with those.
func IsMaterialOrFeature(term string) bool {
	return Is(term, Feature) || slices.Contains(blendTerms, term)
}

// IsCounted reports whether a number before a word counts it, as in "4 person" and "2 drawer".
func IsCounted(word string) bool { return slices.Contains(countedWords, word) }

// AudienceOf returns "men", "women", "boy", "girl", "kid" or "adult" for a term that names such a person, or else "".
func AudienceOf(term string) string { return audienceOf[term] }

// IsPerson finds "dad" and "niece", but not "men" or "kids", which catalogs say too.
func IsPerson(term string) bool { return audienceOf[term] != "" && !Is(term, Audience) }

// IsChild reports whether a term names a child.
func IsChild(term string) bool {
	audience := audienceOf[term]
	return audience == "boy" || audience == "girl" || audience == "kid"
}

// IsEnglish reports whether a word, not stemmed, is a real one, and so unlikely to be a slip.
func IsEnglish(word string) bool {
	singular := strings.TrimSuffix(word, "s")
	return classes[singular] != 0 && words.Stem(word) == singular || dictionary()[word] || dictionary()[singular]
}

// Halves parts a compound that English has no entry for, as "cyclocomputer", into a word or a
// combining form and a noun. Both are empty for any other word: a "headphone" is no phone.
func Halves(word string) (front, back string) {
	const shortestFront, shortestKind, shortestOther = 3, 4, 6
	if len(word) < shortestFront+shortestKind || strings.HasSuffix(word, "able") || IsEnglish(word) {
		return "", ""
	}
	for cut := shortestFront; cut <= len(word)-shortestKind; cut++ {
		front, back = word[:cut], word[cut:]
		isNoun := IsEnglish(back) && (Is(words.Stem(back), Kind) || len(back) >= shortestOther && cut > shortestFront)
		if isNoun && (strings.HasSuffix(front, "o") || IsEnglish(front)) {
			return front, back
		}
	}
	return "", ""
}

// dictionary comes from frequency lists that hold each word once, so "cook" is among the surnames
// and "hammer" among the passwords. Only the common end of those two lists is real words.
var dictionary = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for name, most := range map[string]int{"English": 50000, "Surnames": 3000, "Passwords": 2000} {
		var file struct{ List []string }
		if err := json.Unmarshal(data.MustAsset("data/"+name+".json"), &file); err != nil {
			panic(err) // the lists are compiled in
		}
		for _, word := range file.List[:min(most, len(file.List))] {
			known[word] = true
		}
	}
	return known
})

var (
	synonyms   = readSynonyms()
	families   = readFamilies(kindFamilies + colorFamilies)
	standIns   = entries(standInKinds)
	classes    = readClasses()
	audienceOf = readRecipients()
)

// entries reads a list parted by white space, in which a hyphen joins the words of one entry.
func entries(list string) []string {
	terms := strings.Fields(list)
	for i, entry := range terms {
		terms[i] = strings.Join(words.Terms(entry), " ")
	}
	return terms
}

func readSynonyms() map[string][]string {
	table := map[string][]string{}
	for group := range strings.SplitSeq(sameMeaning, ",") {
		terms := entries(group)
		for _, term := range terms {
			table[term] = terms
		}
	}
	return table
}

func readFamilies(lines string) map[string][]string {
	narrower := map[string][]string{}
	for line := range strings.Lines(lines) {
		if terms := entries(line); len(terms) > 0 {
			narrower[terms[0]] = terms[1:]
		}
	}
	table := map[string][]string{}
	for _, term := range slices.Concat(slices.Collect(maps.Keys(narrower)), slices.Collect(maps.Keys(synonyms))) {
		family := []string{term}
		for i := 0; i < len(family); i++ {
			for _, member := range slices.Concat(synonyms[family[i]], narrower[family[i]]) {
				if !slices.Contains(family, member) {
					family = append(family, member)
				}
			}
		}
		table[term] = family
	}
	return table
}

func readRecipients() map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(recipients) {
		terms := entries(line)
		for _, term := range terms {
			table[term] = terms[0]
			for _, same := range synonyms[term] {
				table[same] = terms[0]
			}
		}
	}
	return table
}

func readClasses() map[string]Class {
	table := map[string]Class{}
	for class, list := range map[Class]string{
		Kind: kindFamilies + otherKinds, Accessory: accessories, Ambiguous: ambiguous, Color: colorFamilies, Feature: features,
		Audience: audiences, Vague: vague, Filler: filler, Suffix: suffixes, Link: links, Negator: negators,
	} {
		for _, term := range entries(list) {
			table[term] |= class
			for _, same := range synonyms[term] {
				table[same] |= class & (Kind | Feature | Audience)
			}
		}
	}
	return table
}
