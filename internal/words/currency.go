package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/currency"
)

var (
	// everydayCodes are known in any case, and on either side of a figure.
	everydayCodes = strings.Fields("usd eur gbp cad aud nzd inr rs")
	currencyNames = strings.Fields("dollar dollars bucks euro euros quid rupees")
	// englishCodes are ISO codes that are likelier to be words, as in "TOP 10".
	englishCodes = strings.Fields("ALL TOP CUP")
)

// IsCurrency reports whether a word in lower case is the name or the code of an everyday currency.
func IsCurrency(word string) bool {
	return slices.Contains(everydayCodes, word) || slices.Contains(currencyNames, word)
}

// ReplaceCurrencies puts a mark in place of each currency sign, and of each name or code that makes
// a sum of a figure: "40 dollars", "KES 400", "R 65".
func ReplaceCurrencies(text, mark string) string {
	var out strings.Builder
	done := 0
	for at := range text {
		if size := currencyAt(text, at); size > 0 {
			out.WriteString(text[done:at] + mark)
			done = at + size
		}
	}
	return out.String() + text[done:]
}

// currencyAt returns the length of the currency that starts at a place in a text, or zero.
func currencyAt(text string, at int) int {
	if sign, size := utf8.DecodeRuneInString(text[at:]); unicode.Is(unicode.Sc, sign) && sign != '¢' {
		return size
	}
	if last, _ := utf8.DecodeLastRuneInString(text[:at]); unicode.IsLetter(last) {
		return 0
	}
	before, after := strings.TrimSuffix(text[:at], " "), strings.TrimLeftFunc(text[at:], unicode.IsLetter)
	word := text[at : len(text)-len(after)]
	follows := before != "" && isDigit(before, len(before)-1)
	leads := strings.HasPrefix(after, " ") && isDigit(after, 1)
	if follows && IsCurrency(strings.ToLower(word)) || leads && isCode(word) {
		return len(word)
	}
	return 0
}

func isCode(word string) bool {
	if word == "R" || slices.Contains(everydayCodes, strings.ToLower(word)) {
		return true
	}
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word) && !slices.Contains(englishCodes, word)
}
