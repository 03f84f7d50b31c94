package passages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// termsOf is words.Terms, with remembered stems.
func termsOf(text string) []string {
	terms := words.Split(text)
	for i, word := range terms {
		terms[i] = Stem(word)
	}
	return terms
}

func stemSet(list string) map[string]bool { return set(strings.Join(words.Terms(list), " ")) }

// vocabulary holds the words of some documents, to mend a question's spelling by.
type vocabulary struct {
	stemOf map[string]string
	stems  map[string]bool
	// byInitial lists the words by their first byte, which people seldom get wrong.
	byInitial map[byte][]string
}

func newVocabulary() vocabulary {
	return vocabulary{map[string]string{}, map[string]bool{}, map[byte][]string{}}
}

// shopWords are known beside those of any documents.
var shopWords = func() vocabulary {
	v := newVocabulary()
	for _, t := range topics {
		v.terms(t.phrases)
	}
	for _, p := range points {
		v.terms(p.asks + " " + p.phrases)
	}
	// These are one letter from a topic's word, and no misspelling of it.
	v.terms("shipping shipped returns returned refunds shopping shopped shirt shape short retune wish watch trick truck brake broker")
	return v
}()

func (v vocabulary) has(stem string) bool { return v.stems[stem] || shopWords.stems[stem] }

func (v vocabulary) stem(word string) string { return cmp.Or(v.stemOf[word], shopWords.stemOf[word]) }

// terms is words.Terms, and learns the words.
func (v vocabulary) terms(text string) []string {
	terms := words.Split(text)
	for i, word := range terms {
		stem, known := v.stemOf[word]
		if !known {
			stem = Stem(word)
			v.stemOf[word], v.stems[stem] = stem, true
			v.byInitial[word[0]] = append(v.byInitial[word[0]], word)
		}
		terms[i] = stem
	}
	return terms
}

// repair returns the stem of a word, of the known word that it misspells, or of the two known
// words that it runs together.
func (v vocabulary) repair(word string) []string {
	stem := Stem(word)
	if v.has(stem) || len(word) < 5 || len(word) > 30 || words.IsNumber(word) || IsFiller(stem) || related[stem] != nil {
		return []string{stem}
	}
	allowed, best := 1+len(word)/9, ""
	for _, known := range slices.Concat(shopWords.byInitial[word[0]], v.byInitial[word[0]]) {
		// In a short word, one letter for another is more often another word: boots, boats.
		if gap := len(known) - len(word); gap > allowed || -gap > allowed || gap == 0 && (len(word) < 6 || len(word) == 6 && phrases[v.stem(known)] == 0) && !anagrams(word, known) {
			continue
		}
		if distance := edlib.OSADamerauLevenshteinDistance(word, known); distance <= allowed {
			allowed, best = distance-1, known
		}
	}
	if best != "" && !lexicon.IsEnglish(word) {
		return []string{v.stem(best)}
	}
	for cut := 3; cut <= len(word)-4; cut++ {
		if left, right := v.stem(word[:cut]), v.stem(word[cut:]); left != "" && right != "" && (cut > 3 || left == "pre" || left == "non") {
			return []string{left, right}
		}
	}
	return []string{stem}
}

func anagrams(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// related maps a stem to the stems that a document may use in its place.
var related = func() map[string][]string {
	all := map[string][]string{}
	for _, group := range []string{
		"cost price fee charge rate pay free", "long days weeks months years", "fast quick express overnight expedited priority",
		"weigh weight heavy heaviest lightest lbs pounds kg ounces", "dimensions size inches length width height tall wide", "material fabric made",
		"color colour", "waterproof rain water wet", "worn unworn used unused wear", "opened unopened sealed", "dirty muddy soiled stained",
		"sale clearance discounted reduced", "receipt proof", "transfer transferable", "people person capacity sleeps", "hold capacity load support", "brand manufacturer maker",
		"include come contents", "store storage", "carry transport", "zip zipper", "parcel package shipment", "email mail", "call phone",
		"weekend saturday sunday weekdays", "gift present", "fit compatible", "lost missing", "outside outdoors exterior",
		"wash clean", "ship deliver delivery postage label", "warranty guarantee", "broken broke defect defective faulty damaged",
		"square sq", "feet ft", "cover coverage", "sun sunny sunshine sunlight sunlit uv", "liter litre capacity volume", "eco environment sustainable recycled",
		"return refund", "exchange swap", "discount coupon promo", "membership subscription", "perks benefits privileges",
		"refurbished reconditioned rebuilt", "wrong incorrect", "notice notify", "deducted subtracted withheld taken", "courier carrier", "pick pickup collect",
	} {
		stems := words.Terms(group)
		for _, stem := range stems {
			for _, other := range stems {
				if other != stem {
					all[stem] = append(all[stem], other)
				}
			}
		}
	}
	return all
}()
