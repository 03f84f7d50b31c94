package grounding

import (
	"strings"

	"golang.org/x/text/currency"

	"github.com/troupe/troupe/internal/words"
)

// currencies gives the code for a sign, and for the stem of a name or of a code in lower case.
var currencies = map[string]string{
	"$": "$", "dollar": "$", "buck": "$", "usd": "USD", "cad": "CAD", "aud": "AUD", "nzd": "NZD", "€": "EUR", "euro": "EUR", "eur": "EUR",
	"£": "GBP", "gbp": "GBP", "quid": "GBP", "₹": "INR", "inr": "INR", "rupe": "INR", "rs": "INR", "¥": "JPY", "yen": "JPY", "jpi": "JPY",
	"chf": "CHF", "franc": "CHF", "sek": "SEK", "nok": "NOK", "dkk": "DKK", "pln": "PLN", "mxn": "MXN", "brl": "BRL", "zar": "ZAR", "sgd": "SGD",
	"rand": "ZAR", "₦": "NGN", "naira": "NGN", "₵": "GHS", "cedi": "GHS", "₩": "KRW", "₺": "TRY", "₱": "PHP", "₪": "ILS", "₫": "VND", "฿": "THB", "₴": "UAH",
}

// letterSigns stand before an amount, and mean other things elsewhere.
var letterSigns = map[string]string{"R": "ZAR", "RM": "MYR", "Rp": "IDR"}

// currencyOf returns the currency of a token's stem, or "". Only codeAt makes a stem in capitals.
func currencyOf(stem string) string {
	if len(stem) == len("USD") && 'A' <= stem[0] && stem[0] <= 'Z' {
		return stem
	}
	return currencies[stem]
}

// codeAt returns the currency that the word from start to end stands for beside an amount, or "".
func codeAt(text string, start, end int) string {
	word, after := text[start:end], strings.TrimPrefix(text[end:], " ")
	inCode := start > 0 && words.IsNumber(text[start-1:]) // "195/65R15"
	if code := letterSigns[word]; code != "" && !inCode && words.IsNumber(after) && (text[end] == ' ' || words.IsNumber(after[1:])) {
		return code
	}
	if len(word) != len("USD") || word != strings.ToUpper(word) {
		return ""
	}
	before := strings.TrimSuffix(text[:start], " ")
	beside := words.IsNumber(after) || before != "" && words.IsNumber(before[len(before)-1:])
	// ALL, TOP and CUP are codes too.
	if _, err := currency.ParseISO(word); err != nil || !beside || lookUp(strings.ToLower(word)).class != 0 {
		return ""
	}
	return word
}

func sameCurrency(a, b string) bool {
	dollar := func(code string) bool { return code == "$" || strings.HasSuffix(code, "D") || code == "MXN" }
	return a == b || a == "" || b == "" || a == "$" && dollar(b) || b == "$" && dollar(a)
}
