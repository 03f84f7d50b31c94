package vision

import (
	"regexp"
	"strings"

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
	word    = regexp.MustCompile(`[\pL\pN][\pL\pM\pN'’%-]*(?:\.\d\w*)?,?`)
	nothing = regexp.MustCompile(`(?i)^(none|nothing|null|unknown|empty|n a|no product.*|not a product)?$`)
)

// searchable reduces a model's description to a few plain words with no price or link, whatever
// the photo told it to write.
func searchable(d shop.Description) shop.Description {
	kind := plainWords(d.Kind, maxKindWords)
	if nothing.MatchString(kind) {
		return shop.Description{}
	}
	return shop.Description{Kind: kind, Details: plainWords(d.Details, maxDetailWords)}
}

func plainWords(text string, limit int) string {
	var words []string
	for _, found := range word.FindAllString(offer.ReplaceAllString(text, " "), limit) {
		words = append(words, strings.ToValidUTF8(found[:min(len(found), maxWordBytes)], ""))
	}
	return strings.TrimSuffix(strings.Join(words, " "), ",")
}
