package vision

import (
	"regexp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxKindWords   = 6
	maxDetailWords = 30
	maxWordBytes   = 60
)

const (
	amount   = `\d+(?:[.,]\d+)*`
	currency = `(?:usd|eur|gbp|cad|aud|nzd|chf|jpy|inr|sek|nok|dkk|kr|dollars?|euros?|pounds?|yen|rupees?|cents?|bucks)`
)

var (
	// offer matches what a price tag or a sign in the photo could put into a description.
	offer = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\S*(?:://|www\.|@|\.(?:com|net|org|shop|io)\b)\S*`,
		`(?:\b[a-z]{1,2})?\p{Sc}\s*` + amount,
		amount + `\s*(?:\p{Sc}|` + currency + `\b|%\s*off\b)`,
		`\b` + currency + `\s*` + amount,
		`\b(?:price[ds]?|costs?)\b\W*(?:(?:at|is|of|tag)\s+)*` + amount,
		`\b\d+[.,]9\d\b`,
	}, "|"))
	word = regexp.MustCompile(`[\pL\pN][\pL\pM\pN'’%-]*(?:\.\d\w*)?,?`)
	// capitalised words are left out where a maker's name would pass for a kind.
	capitalised = regexp.MustCompile(`\p{Lu}\S*`)
	nothing     = regexp.MustCompile(`(?i)^(none|nothing|null|unknown|empty|n a|no product.*|not a product)?$`)
)

// searchable reduces a model's description to a few plain words with no price or link, whatever
// the photo told it to write.
func (s sighting) searchable(prompt string) shop.Description {
	kind, details := plainWords(s.Kind, maxKindWords), plainWords(s.Details, maxDetailWords)
	if nothing.MatchString(kind) {
		return shop.Description{}
	}
	if saysNothing(details, prompt) {
		details = ""
	}
	// Small models echo the prompt for a kind, or give any word at all, and still name the thing.
	if named := firstKind(details); firstKind(kind) == "" && (saysNothing(kind, prompt) || named != "" && !shareAWord(kind, capitalised.ReplaceAllString(details, ""))) {
		kind = named
	}
	if kind == "" {
		return shop.Description{}
	}
	return shop.Description{Kind: kind, Details: details}
}

// saysNothing reports whether a text has only filler, and words of the prompt.
func saysNothing(text, prompt string) bool {
	echoed := words.Terms(prompt + " image picture")
	return !slices.ContainsFunc(words.Terms(text), func(term string) bool {
		return !slices.Contains(echoed, term) && !words.IsStop(term) && !words.IsNumber(term) && !lexicon.Is(term, lexicon.Filler)
	})
}

func shareAWord(a, b string) bool {
	terms := words.Terms(b)
	return slices.ContainsFunc(words.Terms(a), func(term string) bool { return !words.IsStop(term) && slices.Contains(terms, term) })
}

// setting begins the part of a sentence that is about what surrounds a product.
var setting = strings.Fields("on in at near beside under with for")

// firstKind returns the first sort of product that a text names before its setting, or "". The
// word must end its phrase: a laptop compartment is no laptop.
func firstKind(text string) string {
	for part := range strings.SplitSeq(text, ",") {
		all, terms := words.Split(part), words.Terms(part)
		for i, term := range terms {
			switch {
			case slices.Contains(setting, term):
				return ""
			case i+1 < len(terms) && !endsPhrase(all[i+1], terms[i+1]):
			case i > 0 && lexicon.Is(terms[i-1]+" "+term, lexicon.Kind):
				return all[i-1] + " " + all[i]
			case lexicon.Is(term, lexicon.Kind) && !lexicon.Is(term, lexicon.Vague):
				return all[i]
			}
		}
	}
	return ""
}

// endsPhrase holds for "that" and "made" in "a stove that folds" and "a stove made of steel".
func endsPhrase(next, term string) bool {
	return words.IsStop(term) || next == "made" || strings.HasSuffix(next, "ed") && !lexicon.Is(term, lexicon.Kind)
}

func plainWords(text string, limit int) string {
	var kept []string
	for _, found := range word.FindAllString(offer.ReplaceAllString(text, " "), limit) {
		kept = append(kept, strings.ToValidUTF8(found[:min(len(found), maxWordBytes)], ""))
	}
	return strings.TrimSuffix(strings.Join(kept, " "), ",")
}
